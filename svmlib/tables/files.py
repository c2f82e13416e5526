"""From a text file or a workbook to text, and from text to rows of cells."""

import csv
import io
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any

from charset_normalizer import from_bytes
from pandas.io.common import get_handle
from python_calamine import CalamineError, CalamineWorkbook

from ..common.language import _
from .words import folded, listed, matching_columns

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
SEPARATORS = ("\t", ";", "|", ",", "，")  # on a tie the first wins, since commas stand in numbers
SPACES = r"\s+"


def text_of(path: str, options: dict[str, Any], report: list[str]) -> str:
    """Takes the options that it applies out of `options`. A sheet becomes CSV text."""
    compression, sheet = options.pop("compression", "infer"), options.pop("sheet_name", 0)
    encoding, errors = options.pop("encoding", None), options.pop("encoding_errors", "strict")
    refusal = _("{file} is neither text nor a workbook. Save it as CSV (UTF-8) or .xlsx.")
    refusal = refusal.format(file=os.path.basename(path))
    try:
        with get_handle(path, "rb", compression=compression, is_text=False) as opened:
            data = opened.handle.read()
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):  # .xlsx or .ods, and .xls
            options["sep"] = ","
            return _sheet(data, sheet, options.get("decimal") or ".", report)
        if not encoding and (match := from_bytes(data, cp_isolation=ENCODINGS).best()):
            encoding = match.encoding.replace("_", "-")
            if encoding != "utf-8":
                report.append(_("Read in the encoding {encoding}.").format(encoding=encoding))
        text = data.decode(encoding, errors) if encoding else "\0"
    except FileNotFoundError:
        message = _("There is no file {path}. Check its folder, and its ending, such as .csv.")
        raise FileNotFoundError(message.format(path=os.path.abspath(path))) from None
    except UnicodeError:
        message = _("The file is not in the encoding {encoding}. Leave out encoding=.")
        raise ValueError(message.format(encoding=encoding)) from None
    except CalamineError:
        raise ValueError(refusal) from None
    if "\0" in text or data.startswith(b"MATLAB"):
        raise ValueError(refusal)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _sheet(data: bytes, name: str | int, decimal: str, report: list[str]) -> str:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = _("The workbook has the sheets {sheets}. Choose one with sheet_name=.")
    sheets = sheets.format(sheets=listed(book.sheet_names))
    if not (found := matching_columns(book.sheet_names, name)):
        raise ValueError(_("There is no sheet {name!r}.").format(name=name) + " " + sheets)
    if len(book.sheet_names) > 1:
        report.append(_("Read the sheet {name!r}.").format(name=found[0]) + " " + sheets)
    sheet = book.get_sheet_by_name(found[0])
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    if sheet.merged_cell_ranges:
        report.append(_("Merged cells were filled down."))

    def written(cell: Any) -> Any:
        is_float = isinstance(cell, float)
        return repr(cell).removesuffix(".0").replace(".", decimal) if is_float else cell

    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(map(written, r) for r in grid)
    return text.getvalue()


def rows(text: str, sep: str, **quoting: Any) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True, **quoting)


def read_rows(path: str, known: str) -> tuple[list[list[str]], str]:
    """Every row as it stands, and the separator, which is never a space."""
    text = text_of(path, options := dict[str, Any](), [])
    sep = options.get("sep") or separator(text, known).replace(SPACES, "\t")
    try:
        return list(rows(text, sep, strict=True)), sep
    except csv.Error:
        raise ValueError(_("A quotation mark in the file is never closed.")) from None


def separator(text: str, known: Any) -> str:
    """The one that sets the known name apart, and cuts the most lines into equally many cells."""
    sample = "\n".join(text.split("\n", 100)[:100])

    def merit(sep: str) -> tuple[bool, int]:
        cut = [cells for cells in rows(sample, sep) if len(cells) > 1]
        named = isinstance(known, str) and any(folded(known) in map(folded, row) for row in cut)
        return named, max(Counter(map(len, cut)).values(), default=0)

    merits = {sep: merit(sep) for sep in SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return SPACES if not merits[best][0] and merits[best][1] < merit(" ")[1] / 2 else best
