"""The pages: copy the notebooks and documents with what the site adds, and run Sphinx on them."""

import copy
import html
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from svmlib import live
from svmlib.course.widgets.playground import page as playground
from svmlib.course.widgets.save_hook import WIDGET

from ..course import language_of
from ..language import _
from ..notebooks import LINK, exercises_in
from ..notebooks import title as title_of
from ..set_up import with_set_up
from . import answering, front, marks
from .edition import ABOUT, NAMES, NUMBERED_HEADING, TAGS, Edition, up
from .outputs import Outputs, write

START = "docs/start"
# What Sphinx and its theme write that no page asks for.
LEFTOVERS = [
    ".buildinfo*",
    "objects.inv",
    "_sources",
    "locales",
    "*.map",
    "*macros.html",
    "*-stemmer.js",
]


def stage_pages(
    edition: Edition,
    notebooks: dict[str, Outputs],
    decks: dict[str, str],
    picture: str,
    stage: Path,
) -> None:
    """Write what Sphinx is to read."""
    for page, source in edition.sources.items():
        bar = _bar(edition, page, page in decks)
        with edition.reading(page):
            if page in notebooks:
                text = nbformat.writes(_notebook(edition, page, notebooks[page], bar))
            else:
                text = (edition.course.root / source).read_text("utf-8")
                text = _below_title(edition.relink(text, page), bar)
        for link in LINK.finditer(text):
            if (link["target"] or "").startswith("/"):
                (stage / link["target"][1:]).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(
                    edition.course.root / link["target"][1:], stage / link["target"][1:]
                )
        write(stage / f"{page}{Path(source).suffix}", text)
    made = {
        "index": front.front_page(edition, notebooks, picture) + _contents(edition),
        "practice": answering.practice_page(),
        "playground": _playground(),
        "slides": _list_of_decks(decks),
    }
    for page, text in made.items():
        write(stage / f"{page}.md", _below_title(text, _bar(edition, page)))


def write_downloads(edition: Edition, notebooks: dict[str, Outputs], folder: Path) -> None:
    for page, outputs in notebooks.items():
        notebook = with_set_up(outputs.notebook, edition.wheel, edition.address)
        write(folder / f"{page}.ipynb", nbformat.writes(notebook))


def start_sphinx(edition: Edition, stage: Path, out: Path) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning"]
    command += ["--conf-dir", str(Path(__file__).parent), "--doctree-dir", f"{stage}.doctrees"]
    command += ["-D", f"language={TAGS[edition.language].replace('-', '_')}"]
    command += ["-D", "html_title=" + _("Support vector machines")]
    return subprocess.Popen([*command, stage, out])


def _below_title(markdown: str, addition: str) -> str:
    return re.sub(r"(?m)^# .*", lambda title: f"{title[0]}\n\n{addition}\n", markdown, count=1)


def _bar(edition: Edition, page: str, has_deck: bool = False) -> str:
    """The links under a page's title."""
    links = []
    if page == "index":
        links.append((f'href="{edition.lessons[0]}.html"', _("Start reading")))
        links += [('href="practice.html"', _("Practice")), ('href="slides.html"', _("Slides"))]
        links.append(('href="playground.html"', _("Playground")))
    if has_deck:
        links.append((f'href="slides/{page}.html"', _("Slides")))
    if page in edition.notebooks:
        links.append((f'href="{Path(page).name}.ipynb" download', _("Download the notebook")))
    if page == START or (page in edition.notebooks and not edition.address):
        links.append((f'href="{up(page)}{edition.wheel}" download', _("Download svmlib")))
    for language, name in NAMES.items():
        if language != edition.language:
            twin = f'href="{up(page)}{language}/{page}.html" hreflang="{TAGS[language]}"'
            links.append((twin, name))
    anchors = "".join(f"<a {attributes}>{html.escape(text)}</a>" for attributes, text in links)
    if page in edition.sources and language_of(edition.sources[page]) != edition.language:
        notice = _("This page has not been translated.")
        anchors += f"<span>{notice}</span>"
    return f'<nav class="bar">{anchors}</nav>'


def _notebook(edition: Edition, page: str, outputs: Outputs, bar: str) -> NotebookNode:
    originals, cells = copy.deepcopy(outputs.notebook.cells), []
    title, top = f"# {title_of(outputs.notebook)}", "../" * page.count("/")
    left_out = answering.reading_a_playground(originals) if page in edition.lessons else set()
    for index, cell in enumerate(originals):
        if cell.cell_type == "markdown":
            text = edition.relink(marks.MARK.sub("", cell.source), page)
            if index + 1 in left_out:
                text = answering.LAST_IF_MARKED.sub("", text)
            asks = any(map(answering.can_be_answered, originals[index + 1 : index + 2]))
            text = answering.prose(text, asks and page in edition.lessons, top)
            for name, bundle in cell.pop("attachments", {}).items():  # pictures pasted in Jupyter
                address = "data:{};base64,{}".format(*next(iter(bundle.items())))
                text = text.replace(f"attachment:{name}", address)
            if title in text.split("\n"):
                text = _below_title(text, bar)
            cells.append(new_markdown_cell(text))
        elif index in left_out:
            words = _("In the notebook, a cell here reads the model as you move the points.")
            cells.append(new_markdown_cell(answering.needs_notebook(words, top)))
        elif cell.cell_type == "code":
            _show_figures(cell, outputs.figures(index, up(page)))
            above = cells[-1].source if cells else ""
            cells += _in_lesson(edition, page, cell, above) if page in edition.lessons else [cell]
    _add_anchors(cells, "section" if page in edition.lessons else "solution")
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    return nbformat.from_dict(dict(cells=cells, metadata=metadata, nbformat=4, nbformat_minor=5))


def _show_figures(cell: NotebookNode, figures: list[str]) -> None:
    for output, figure in zip(marks.pictures(cell), figures, strict=True):
        output.clear()
        output.update(new_output("display_data", {"text/html": figure}))
    for output in cell.outputs:
        output.get("data", {}).pop(WIDGET, None)  # it would load a script from elsewhere


def _in_lesson(
    edition: Edition, page: str, cell: NotebookNode, above: str
) -> Iterator[NotebookNode]:
    """What stands for a lesson's code cell."""
    numbers = exercises_in(cell)
    if answering.can_be_answered(cell):
        yield new_markdown_cell(answering.box(cell))
    elif numbers:
        cell.outputs = []  # they only say that there is no answer yet
        yield cell
        yield new_markdown_cell(
            answering.needs_notebook(_("This exercise needs the notebook."), "")
        )
    elif links := answering.link_to_practice(cell, above):
        yield new_markdown_cell(links)
    else:
        yield cell
    solutions = f"solutions/{page}" if f"solutions/{page}" in edition.sources else None
    yield from (new_markdown_cell(answering.help_with(number, solutions)) for number in numbers)


def _add_anchors(cells: list[NotebookNode], kind: str) -> None:
    """Give a heading an address that is the same in every language.

    It holds the heading's own number, or else that of the first exercise that is checked below it.
    """
    below: list[str] = []

    def anchored(heading: re.Match[str]) -> str:
        numbers = NUMBERED_HEADING.findall(heading[0]) or below
        return "".join(f'<div id="{kind}-{n}"></div>\n\n' for n in numbers[:1]) + heading[0]

    for cell in reversed(cells):
        below = exercises_in(cell) or below
        if cell.cell_type == "markdown":
            cell.source, found = re.subn(r"(?m)^#{2,} .*", anchored, cell.source)
            below = [] if found else below


def _contents(edition: Edition) -> str:
    documents = [p for p in edition.sources if p not in (*edition.notebooks, ABOUT)]
    documents.sort(key=lambda page: (page != START, page != "docs/teaching", "/" not in page))
    parts = {
        _("Lessons"): edition.lessons,
        _("In class"): ["practice", "playground", "slides"],
        _("Documentation"): [_("About, and installing") + f" <{ABOUT}>", *documents],
        _("Solutions"): [page for page in edition.notebooks if page not in edition.lessons],
    }
    return "".join(
        "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```\n"])
        for caption, pages in parts.items()
        if pages
    )


def _playground() -> str:
    title, board = _("Playground"), playground.fragment(live.playground(), link=True)
    return f"# {title}\n\n````{{raw}} html\n<div class='shared'>{board}</div>\n````\n"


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
