"""Keep the Chinese notebooks in step with the English ones, whose cells have the same ids.

Each Chinese text cell remembers a digest of the English that it translates. Once you have brought
a translation up to date, record that with: svmteach translated
"""

import copy
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .notebooks import FORMULA, code_cells

# This opens the first code cell, so that whoever runs the imports has set the language too.
SET_UP = 'import svmlib\n\nsvmlib.set_language("zh")\n\n'
DIGEST = "english"  # the key in a cell's metadata
SAME_IN_BOTH = {
    "displayed formulas": FORMULA,
    "headings or exercises": re.compile(r"^(#+) (?:(?:Exercise|练习) (\S+?\.\d+))?", re.MULTILINE),
    "slide and alt marks": re.compile(r"<!--\s*(slide|alt|question)\b"),
}
WORDS_IN_A_FORMULA = re.compile(r"\\text\{([^{}]*)\}")
EQUATION_NUMBER = re.compile(r"[(（]((?:\d+|A)\.\d+)[)）]")


def original_of(path: Path) -> Path | None:
    """The original of a Chinese notebook, or None for any other notebook."""
    path = path.resolve()
    for folder in path.parents[:2]:
        if folder.name == "zh":
            return folder.parent / path.relative_to(folder)
    return None


def carry_across(english: NotebookNode, chinese: NotebookNode) -> None:
    """Give `chinese` the English code and order of cells. No translated text is lost."""
    old = {cell.id: cell for cell in chinese.cells}
    cells = []
    for original in _with_set_up(english):
        twin = old.pop(original.id, None)
        if twin is None or twin.cell_type != original.cell_type:
            twin = nbformat.from_dict(original)
        elif original.cell_type == "code":
            twin.source, twin.metadata = original.source, original.metadata
        cells.append(twin)
    chinese.cells = cells + [cell for cell in old.values() if cell.cell_type == "markdown"]


def differences(english: NotebookNode, chinese: NotebookNode) -> Iterator[str]:
    twins = {cell.id: cell for cell in chinese.cells}
    originals = {cell.id: cell for cell in english.cells}
    for cell in twins.values():
        if cell.id not in originals:
            yield f"{_name(cell)} is not in the English notebook"
    if [id for id in twins if id in originals] != [id for id in originals if id in twins]:
        yield "the cells are in another order: run make refresh"
    for cell in _with_set_up(english):
        for fault in _faults(cell, twins.get(cell.id)):
            yield f"{_name(cell)} {fault}"


def behind(english: NotebookNode, chinese: NotebookNode) -> Iterator[str]:
    """The cells that have changed, come or gone in English since they were translated."""
    translated = {cell.id: cell for cell in chinese.cells if DIGEST in cell.metadata}
    code = {cell.id: cell.source for cell in code_cells(chinese)}
    for cell in _with_set_up(english) if translated else ():
        if cell.cell_type == "code":
            is_same = code.get(cell.id) == cell.source
        else:
            is_same = cell.id in translated and translated.pop(cell.id).metadata[DIGEST] == _digest(
                cell
            )
        if cell.source.strip() and not is_same:
            yield _name(cell)
    yield from map(_name, translated.values())


def accept(english: NotebookNode, chinese: NotebookNode) -> None:
    """Record that the Chinese text translates the English as it now stands."""
    texts = {cell.id: cell for cell in english.cells if cell.cell_type == "markdown"}
    for cell in chinese.cells:
        if cell.id in texts:
            cell.metadata[DIGEST] = _digest(texts[cell.id])


def _with_set_up(english: NotebookNode) -> list[NotebookNode]:
    cells = copy.deepcopy(english.cells)
    first = next(cell for cell in cells if cell.cell_type == "code")
    first.source = SET_UP + first.source
    return cells


def _faults(cell: NotebookNode, twin: NotebookNode | None) -> Iterator[str]:
    if twin is None or twin.cell_type != cell.cell_type:
        yield "has no Chinese twin: run make refresh"
    elif cell.cell_type != "markdown":
        if twin.source != cell.source:
            yield "has other code in Chinese: run make refresh"
    else:
        if twin.metadata.get(DIGEST) != _digest(cell):
            yield "has changed since it was translated: see docs/changing.md"
        for what, pattern in SAME_IN_BOTH.items():
            if _found(pattern, twin) != _found(pattern, cell):
                yield f"has other {what} in Chinese"
        if re.search("[A-Za-z][a-z]", " ".join(WORDS_IN_A_FORMULA.findall(twin.source))):
            yield "has English words in a Chinese formula"
        if set(EQUATION_NUMBER.findall(twin.source)) != set(EQUATION_NUMBER.findall(cell.source)):
            yield "has other equation numbers in Chinese"


def _found(pattern: re.Pattern, cell: NotebookNode) -> list[str]:
    """Without the words in formulas, which are translated, and without spaces."""
    matches = pattern.findall(WORDS_IN_A_FORMULA.sub("", cell.source))
    return ["".join("".join(match).split()) for match in matches]


def _digest(cell: NotebookNode) -> str:
    return hashlib.sha256(cell.source.encode("utf-8")).hexdigest()[:12]


def _name(cell: NotebookNode) -> str:
    return f'cell {cell.id} ("{" ".join(cell.source.split())[:40]}…")'
