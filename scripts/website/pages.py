"""The pages: copy the notebooks and documents with what the site adds, and run Sphinx on them."""

import copy
import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell, new_output

from svmlib import exercises, live  # noqa: F401  (importing exercises registers their hints)
from svmlib.common.language import _
from svmlib.course.marking import EXERCISES
from svmlib.course.widgets.playground import page as playground
from svmlib.course.widgets.save_hook import WIDGET

from . import SourceError, marks
from .edition import LINK, NAMES, TAGS, Edition, up
from .outputs import Outputs, write


def write_pages(
    edition: Edition, notebooks: dict[str, Outputs], decks: dict[str, str], site: Path, stage: Path
) -> None:
    for page, source in edition.sources.items():
        bar = _bar(edition, page, page in decks)
        with edition.reading(page):
            if page in notebooks:
                text = nbformat.writes(_notebook(edition, page, notebooks[page], bar))
                download = site / edition.language / f"{page}.ipynb"
                download.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, download)
            else:
                text = _below_title(edition.relink(source.read_text("utf-8"), page), bar)
        for link in LINK.finditer(text):
            if (link["target"] or "").startswith("/"):
                (stage / link["target"][1:]).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(edition.root / link["target"][1:], stage / link["target"][1:])
        if page == "index":
            text += _contents(edition)
        write(stage / f"{page}{source.suffix}", text)
    for page, text in {"playground": _playground(), "slides": _list_of_decks(decks)}.items():
        write(stage / f"{page}.md", _below_title(text, _bar(edition, page)))

    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
    command += ["--conf-dir", str(Path(__file__).parent), "--doctree-dir", f"{stage}.doctrees"]
    command += ["-D", f"language={TAGS[edition.language].replace('-', '_')}"]
    command += ["-D", "html_title=" + _("Support vector machines")]
    if subprocess.run([*command, stage, site / edition.language]).returncode:
        raise SourceError("Sphinx found the faults above.")


def _below_title(markdown: str, addition: str) -> str:
    return re.sub(r"(?m)^# .*", lambda title: f"{title[0]}\n\n{addition}\n", markdown, count=1)


def _bar(edition: Edition, page: str, has_deck: bool = False) -> str:
    """The links under a page's title."""
    links = []
    if page == "index":
        links.append((f'href="{edition.lessons[0]}.html"', _("Start reading")))
        links += [('href="slides.html"', _("Slides")), ('href="playground.html"', _("Playground"))]
    if has_deck:
        links.append((f'href="slides/{page}.html"', _("Slides")))
    if page in edition.notebooks:
        links.append((f'href="{Path(page).name}.ipynb" download', _("Download the notebook")))
    for language, name in NAMES.items():
        if language != edition.language:
            twin = f'href="{up(page)}{language}/{page}.html" hreflang="{TAGS[language]}"'
            links.append((twin, name))
    anchors = "".join(f"<a {attributes}>{html.escape(text)}</a>" for attributes, text in links)
    if page in edition.sources and edition.language_of(edition.sources[page]) != edition.language:
        notice = _("This page has not been translated.")
        anchors += f"<span>{notice}</span>"
    return f'<nav class="bar">{anchors}</nav>'


def _notebook(edition: Edition, page: str, outputs: Outputs, bar: str) -> nbformat.NotebookNode:
    notebook = copy.deepcopy(outputs.notebook)
    title = f"# {marks.title(notebook)}"
    cells = []
    for index, cell in enumerate(notebook.cells):
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = edition.relink(marks.MARK.sub("", cell.source), page)
            for name, bundle in cell.pop("attachments", {}).items():  # pictures pasted in Jupyter
                address = "data:{};base64,{}".format(*next(iter(bundle.items())))
                cell.source = cell.source.replace(f"attachment:{name}", address)
            if title in cell.source.split("\n"):
                cell.source = _below_title(cell.source, bar)
            if page not in edition.lessons:
                cell.source = re.sub(r"(?m)^#+ \D*(\w+\.\d+)", _with_anchor, cell.source)
        elif cell.cell_type == "code":
            for output, figure in zip(
                marks.pictures(cell), outputs.figures(index, up(page)), strict=True
            ):
                output.clear()
                output.update(new_output("display_data", {"text/html": figure}))
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)  # it would load a script from elsewhere
            if page in edition.lessons and (numbers := marks.EXERCISE.findall(cell.source)):
                cell.outputs = []  # they only say that there is no answer yet
                cells += [new_markdown_cell(_help(edition, page, number)) for number in numbers]
    notebook.cells, notebook.nbformat_minor = cells, 5
    notebook.metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    return notebook


def _with_anchor(heading: re.Match[str]) -> str:
    return f'<div id="solution-{heading[1]}"></div>\n\n{heading[0]}'


def _help(edition: Edition, page: str, number: str) -> str:
    """An exercise's hint, folded away, and the link to its solution."""
    parts = []
    if number in EXERCISES:  # not so if a teacher defines it in the notebook itself
        summary, words = _("Hint"), html.escape(_(EXERCISES[number][1]))
        parts.append(f"<details><summary>{summary}</summary><p>{words}</p></details>")
    if f"solutions/{page}" in edition.sources:
        words = _("Solution to {number}").format(number=number)
        parts.append(f'<a href="solutions/{page}.html#solution-{number}">{words}</a>')
    return f'<div class="help">{"".join(parts)}</div>'


def _contents(edition: Edition) -> str:
    documents = [page for page in edition.sources if page.startswith("docs/")]
    parts = {
        _("Lessons"): edition.lessons,
        _("In class"): ["playground", "slides"],
        _("Documentation"): sorted(documents, key=lambda page: page != "docs/teaching"),
        _("Solutions"): [page for page in edition.notebooks if page not in edition.lessons],
    }
    return "".join(
        "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```\n"])
        for caption, pages in parts.items()
        if pages
    )


def _playground() -> str:
    title, board = _("Playground"), playground.fragment(live.playground(), link=True)
    return f"# {title}\n\n````{{raw}} html\n{board}\n````\n"


def _list_of_decks(decks: dict[str, str]) -> str:
    about = _(
        "In a deck, the arrow keys turn the slides and S opens the speaker's notes. For a PDF, "
        "open the version for printing in Chrome or Edge, print it, and choose to save as PDF."
    )
    heading, printable = _("Slides"), _("for printing")
    lines = [
        f'- <a href="slides/{name}.html">{html.escape(title)}</a> · '
        f'<a href="slides/{name}.html?print-pdf">{printable}</a>'
        for name, title in decks.items()
    ]
    return "\n".join([f"# {heading}", "", about, "", *lines, ""])
