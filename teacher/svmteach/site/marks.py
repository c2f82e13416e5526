"""Read the marks in a notebook: the alt text of its figures, and what is on each slide."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from ..notebooks import EXERCISE, FORMULA, title
from . import SourceError


def _for_mathjax(tex: str, options: dict[str, bool]) -> str:
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(html.escape(tex))


MARKDOWN = MarkdownIt().enable("table")
MARKDOWN.use(dollarmath_plugin, double_inline=True, renderer=_for_mathjax)
MARK = re.compile(r"<!--\s*(slide|alt|question)\b[:：]?(.*?)-->", re.DOTALL)
KINDS = {
    "heading_open": "heading",
    "math_block": "formula",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "table_open": "table",
}
SPAN = re.compile(r"\$[^$]+\$|`[^`]+`|\]\([^)]*\)")  # a full stop in these ends no sentence
SENTENCE_END = re.compile(r"[.?!][*)\"”]*(?=\s|$)|[。？！][*）”]*|\n(?=\s*(?:[-*]|\d+\.) )")


@dataclass(frozen=True)
class Block:
    """A mark, a piece of markdown, or the code or the output of the cell with this index."""

    kind: str
    text: str
    cell: int


@dataclass
class Slide:
    heading: str
    kind: str = "slide"  # or "title", or "question"
    plans: list[str] = field(default_factory=list)
    shown: list[Block] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def blocks(notebook: NotebookNode) -> Iterator[Block]:
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            yield Block("code", cell.source, index)
            if cell.outputs:
                yield Block("output", cell.source, index)
        elif cell.cell_type == "markdown":
            prose, *rest = MARK.split(cell.source)
            yield from _prose(prose, index)
            for kind, text, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
                yield Block(kind, text.strip(), index)
                yield from _prose(prose, index)


def _prose(markdown: str, cell: int) -> Iterator[Block]:
    lines = markdown.split("\n")
    for token in MARKDOWN.parse(markdown):
        if token.level == 0 and token.map:
            text = "\n".join(lines[slice(*token.map)]).strip()
            yield Block(KINDS.get(token.type, "paragraph"), text, cell)


def pictures(cell: NotebookNode) -> list[NotebookNode]:
    return [output for output in cell.get("outputs", []) if "image/png" in output.get("data", {})]


def alt_texts(notebook: NotebookNode) -> dict[int, list[str]]:
    """For each cell with pictures, a text for each: "" where the author gave none."""
    waiting, texts = [], {}
    for block in blocks(notebook):
        if block.kind == "alt":
            waiting.append(" ".join(block.text.split()))
        elif block.kind == "output" and (count := len(pictures(notebook.cells[block.cell]))):
            texts[block.cell], waiting = (waiting + [""] * count)[:count], waiting[count:]
    if waiting:
        raise SourceError(f'No figure follows the alt text "{waiting[0]}"')
    return texts


def slides(notebook: NotebookNode) -> list[Slide]:
    """The title slide, a slide for each mark, and the place of the question for the room."""
    lesson = _before_exercises(list(blocks(notebook)))
    deck = [Slide(title(notebook), "title")]
    speaking = deck[0]
    for at, block in enumerate(lesson):
        if block.kind == "slide":
            deck.append(speaking := _slide(lesson, at))
        elif block.kind == "question":
            deck.append(Slide("", "question"))
        elif block.kind in ("paragraph", "formula", "list", "table"):
            speaking.notes.append(block.text)
    if not any(slide.kind == "question" for slide in deck):
        deck.append(Slide("", "question"))
    return deck


def _before_exercises(lesson: list[Block]) -> list[Block]:
    """Leave out the section that holds the last exercise, and what follows, unless it has marks."""
    end, section = len(lesson), len(lesson)
    for at, block in enumerate(lesson):
        if block.kind == "heading" and block.text.startswith("## "):
            section = at
        elif block.kind == "code" and EXERCISE.search(block.text):
            end = section
    return lesson if any(b.kind in ("slide", "question") for b in lesson[end:]) else lesson[:end]


def _slide(lesson: list[Block], at: int) -> Slide:
    heading, *lines = lesson[at].text.split("\n")
    slide = Slide(heading.strip())
    for line in filter(str.strip, lines):
        kind, words = (part.strip() for part in [*re.split("[:：]", line, maxsplit=1), ""][:2])
        try:
            if kind == "plans":
                slide.plans = words.replace(",", " ").split()
            else:
                slide.shown.append(_pick(kind, words, lesson[at:], lesson[at::-1], slide.shown))
        except SourceError as error:
            raise SourceError(f'Slide "{slide.heading}", "{line.strip()}": {error}') from None
    if not slide.shown:
        raise SourceError(f'Slide "{slide.heading}" shows nothing.')
    return slide


def _pick(
    kind: str, words: str, after: list[Block], before: list[Block], taken: list[Block]
) -> Block:
    if kind == "words":
        if re.search(r"[0-9$]", words):
            raise SourceError("numbers and formulas must come from the lesson. Use `line`.")
        return Block("paragraph", words, after[0].cell)
    if kind == "line":
        for block in after + before:
            if block.kind in ("paragraph", "list") and (line := excerpt(block.text, words)):
                return Block("paragraph", line, block.cell)
    elif kind in ("output", "code", "formula", "list", "table"):
        if kind == "formula" and re.fullmatch(r"\w+\.\d+\w?", words):
            words = rf"\tag{{{words}}}"
        for block in _with_formulas(after + before if words else after):
            if block.kind == kind and words in block.text and block not in taken:
                return block
    else:
        raise SourceError("use output, code, formula, list, table, line, words or plans.")
    raise SourceError("nothing in the lesson matches.")


def _with_formulas(lesson: list[Block]) -> Iterator[Block]:
    """The blocks, and also the displayed formulas that stand inside them."""
    for block in lesson:
        yield block
        if block.kind in ("paragraph", "list"):
            yield from (Block("formula", text, block.cell) for text in FORMULA.findall(block.text))


def excerpt(prose: str, words: str) -> str:
    """The sentence that holds the words, or the stretch "first … last", or "" if there is none."""
    first, dots, last = (part.strip() for part in words.partition("…"))
    quoted = re.search(f"{re.escape(first)}.*?{re.escape(last)}", prose, re.DOTALL)
    if not first or not quoted:
        return ""
    masked = SPAN.sub(lambda span: "x" * len(span[0]), prose)
    ends = [0, *(end.end() for end in SENTENCE_END.finditer(masked)), len(prose)]
    start = quoted.start() if dots else max(end for end in ends if end <= quoted.start())
    stop = quoted.end() if last else min(end for end in ends if end >= quoted.end())
    line = re.sub(r"^(?:[-*]|\d+\.) ", "", prose[start:stop].strip()).rstrip(",;，；")
    if line.count("$") % 2:
        raise SourceError("the line starts or ends inside a formula.")
    for stars in (r"\*\*", r"(?<!\*)\*(?!\*)"):  # emphasis that the cut has left open
        if len(found := list(re.finditer(stars, SPAN.sub(lambda s: "x" * len(s[0]), line)))) % 2:
            opened_before = len(re.findall(stars, masked[:start])) % 2
            lone = found[0 if opened_before else -1]
            line = line[: lone.start()] + line[lone.end() :]
    if line.count("(") == line.count(")") - 1 and line.endswith(")"):
        line = line[:-1]
    return re.sub(r"^\**[a-z](?=[a-z]*\b(?![_(]))", lambda letter: letter[0].upper(), line)
