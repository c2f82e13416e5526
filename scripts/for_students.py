"""What the site and the hand-out share: the wheel, the set-up cell, and what is withheld."""

import io
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svmlib.common.language import _

FOR_TEACHERS = re.compile(r"^docs/(teaching|marking|changing|site)\b|^tests/|solution")
EXERCISE = re.compile(r"""^[^#\n]*?exercises\.check\(\s*["']([^"']+)["']""", re.MULTILINE)
PLACEHOLDER = re.compile(r"^[^#\n]*(\.\.\.|(=|return) None)", re.MULTILINE)
# Code and formulas come first, so that brackets inside them are not taken for links.
LINK = re.compile(
    r"```.*?```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$"
    r"|(?P<image>!?)\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?P<target>[^()\s]+)\)",
    re.DOTALL,
)
# pip is given the wheel's address, never the bare name: on an index, "svmlib" is not this library.
SET_UP = """\
# {comment}
import importlib.util
import pathlib
import site
import subprocess
import sys

if not importlib.util.find_spec("svmlib"):
    wheels = {hosted}[file.as_uri() for file in pathlib.Path.cwd().glob("svmlib-*-any.whl")]
    problem = {no_wheel!r}
    for wheel in wheels:
        print({installing!r}, wheel)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", f"svmlib[course] @ {{wheel}}"]
        done = subprocess.run(pip, capture_output=True, text=True, errors="replace")
        if done.returncode == 0:
            break
        print(done.stderr)
        problem = {failed!r}
    else:
        raise RuntimeError(problem)
    if site.ENABLE_USER_SITE:  # {why_site}
        site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()
    print({ready!r})"""


class Refusal(Exception):
    """Why the course cannot go to students as it stands."""


def build_wheel(project: Path, folder: Path) -> Path:
    """Write the project's wheel into the folder."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", empty]
        done = subprocess.run(command, cwd=project, capture_output=True, text=True)
        if done.returncode:
            raise Refusal(f"svmlib's wheel could not be built.\n{done.stderr}")
        [built] = Path(empty).iterdir()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / built.name).write_bytes(built.read_bytes())
    return folder / built.name


def site_address(text: str) -> str:
    """The top of the published site, from what a teacher copies out of the browser."""
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text):
        raise ValueError(text)
    return re.sub(r"/((en|zh)/)?[^/]*\.html$", "", text).rstrip("/") + "/"


def with_set_up(notebook: NotebookNode, wheel: str, address: str | None) -> NotebookNode:
    """The notebook after one cell, in the present language, that installs svmlib if need be."""
    where = _(
        "Get {wheel} from the course's site (“Download svmlib”) or from your teacher's hand-out, "
        "put it beside this notebook (on Colab, upload it under Files), and run this cell again."
    ).format(wheel=wheel)
    code = SET_UP.format(
        comment=_("Run this first. It installs svmlib, the course's library, if that is missing."),
        hosted=f"[{address + wheel!r}]\n    wheels += " if address else "",
        no_wheel=_("svmlib is not installed. {where}").format(where=where),
        failed=_("pip failed, as it says above. If it could not find the file: {where}").format(
            where=where
        ),
        installing=_("Installing, which may take a minute:"),
        why_site=_("on a hub, pip may have made this folder just now"),
        ready=_("svmlib is installed. Go on to the next cell."),
    )
    cell = nbformat.v4.new_code_cell(code, id="set-up")
    if notebook.nbformat_minor < 5:
        del cell["id"]
    return nbformat.from_dict({**notebook, "cells": [cell, *notebook.cells]})


def last_commit(root: Path, *paths: str) -> dict[str, bytes]:
    """The committed files under these paths. There are none outside a repository."""
    if not (root / ".git").exists():
        return {}
    packed = subprocess.check_output(["git", "archive", "--format=zip", "HEAD", *paths], cwd=root)
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def starters(committed: dict[str, bytes]) -> dict[str, set[str]]:
    """The code of the committed cells that check each exercise."""
    found: dict[str, set[str]] = {}
    for name, content in committed.items():
        if name.endswith(".ipynb") and not FOR_TEACHERS.search(name):
            for cell, number in _exercises(nbformat.reads(content.decode(), as_version=4)):
                found.setdefault(number, set()).add(cell.source)
    return found


def take_out_answers(notebook: NotebookNode, committed: dict[str, set[str]]) -> list[str]:
    """Put back each exercise that differs from the last commit, since class leaves answers in them.

    Returns their numbers.
    """
    restored = []
    for cell, number in _exercises(notebook):
        if number in committed and cell.source not in committed[number]:
            cell.update(source=min(committed[number]), outputs=[], execution_count=None)
            restored.append(number)
        elif number not in committed and not PLACEHOLDER.search(cell.source):
            raise Refusal(
                f"Exercise {number} has no `...` left, so it seems to hold its answer. "
                "Take the answer out or, if students are meant to see it, commit the notebook."
            )
    return restored


def say_restored(name: str, numbers: list[str]) -> str:
    return (
        f"{name}: students get exercise {', '.join(numbers)} as last committed, in case your "
        "change is an answer. If it is not, commit it."
    )


def _exercises(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, str]]:
    for cell in notebook.cells:
        if cell.cell_type == "code" and (found := EXERCISE.search(cell.source)):
            yield cell, found[1]
