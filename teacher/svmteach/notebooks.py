"""A notebook as a file: reading, writing, running, its exercises and its links."""

import contextlib
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from . import statements

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
ROLE = "svmlib_role"  # in a cell's metadata, since a copy of a cell gets a new id
EXERCISE = re.compile(r"""^[^#\n]*?exercises\.check\(\s*["']([^"']+)["']""", re.MULTILINE)
USES = re.compile(r"<!--\s*uses:(.*?)-->")  # in a question: the lesson's names that it needs
FORMULA = re.compile(r"\$\$.+?\$\$", re.DOTALL)
# Code and formulas come first, so that brackets inside them are not taken for links.
LINK = re.compile(
    r"```.*?```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$"
    r"|(?P<image>!?)\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?P<target>[^()\s]+)\)",
    re.DOTALL,
)


def parse(content: bytes) -> NotebookNode:
    return nbformat.reads(content.decode(), as_version=4)


def stored(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def read(path: Path) -> NotebookNode:
    return parse(path.read_bytes())


def write(notebook: NotebookNode, path: Path) -> None:
    path.write_bytes(stored(notebook))


def title(notebook: NotebookNode) -> str:
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next((found[1] for text in texts if (found := re.search("(?m)^# (.+)", text))), "")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def id_of(exercise: str) -> str:
    """Its number, as a cell's id may hold it."""
    return re.sub(r"[^A-Za-z0-9]", "-", exercise)


def exercises_in(cell: NotebookNode) -> list[str]:
    """The numbers of the exercises that a cell checks."""
    return list(dict.fromkeys(EXERCISE.findall(cell.source) if cell.cell_type == "code" else []))


def question(above: list[NotebookNode]) -> str:
    """The text from the last heading on, but not from before another exercise."""
    parts: list[str] = []
    for cell in reversed(above):
        if exercises_in(cell) or (parts and re.search(r"(?m)^#+ ", parts[0])):
            break
        parts[:0] = [cell.source] if cell.cell_type == "markdown" else []
    return "\n\n".join(parts)


def names_in(text: str) -> set[str]:
    """Those of the lesson's code that a question mentions, less attributes and keywords."""
    quoted = " ".join(re.findall(r"`([^`]+)`", text) + USES.findall(text))
    return set(re.findall(r"[^\W\d]\w*", re.sub(r"\.\w+|\w+=", " ", quoted)))


@dataclass(frozen=True)
class Link:
    """To one of the course's files. `path` is "" for a place in the same one."""

    text: str
    path: str
    anchor: str
    image: str  # "!" or ""
    written: str

    def to(self, address: str) -> str:
        return f"{self.image}[{self.text}]({address})"


def relink(markdown: str, replace: Callable[[Link], str]) -> str:
    """Replace each link to a file of the course. Links to the web stay."""

    def each(found: re.Match[str]) -> str:
        if not found["target"] or re.match(r"[a-z]+:", found["target"]):
            return found[0]
        path, _hash, anchor = unquote(found["target"]).partition("#")
        return replace(Link(found["text"], path, anchor, found["image"], found[0]))

    return LINK.sub(each, markdown)


def run_cells(notebook: NotebookNode, folder: Path) -> Iterator[tuple[NotebookNode, Any]]:
    """Run a notebook in this process. Yields each cell and its value, with its figures open."""
    import matplotlib.pyplot as plt

    names = {"__name__": "__main__", "display": lambda *shown, **how: None}
    plt.switch_backend("agg")
    for cell in code_cells(notebook):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.chdir(folder):
            value = statements.run(cell.source.replace("plt.show()", "None"), "<cell>", names)
        yield cell, value
        plt.close("all")
