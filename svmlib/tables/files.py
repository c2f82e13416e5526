"""From a text file or a workbook to rows of cells."""

import csv
import io
import os
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from charset_normalizer import from_bytes
from pandas.io.common import get_handle
from python_calamine import CalamineError, CalamineWorkbook

from ..common.language import _
from .words import folded, listed, matching_columns

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
SEPARATORS = "\t;|,，"  # on a tie the first wins, since commas stand in numbers
QUOTING = ("quotechar", "escapechar", "doublequote", "quoting")
FilePath = str | os.PathLike[str]


def bytes_of(path: FilePath, compression: Any = "infer") -> bytes:
    path = os.path.abspath(os.path.expanduser(path))  # so that an error shows the folder
    with get_handle(path, "rb", compression=compression, is_text=False) as opened:
        return opened.handle.read()


def read_rows(
    path: FilePath, known: Any, say: Any = str, spaces: bool = False, **options: Any
) -> tuple[list[list[str]], str]:
    """Every row as it stands, and the separator, which is a space only if `spaces` allows it.

    `known` may be a column's name, `say` is told what was found, and the options are pandas'.
    """
    data = bytes_of(path, options.get("compression", "infer"))
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):  # .xlsx or .ods, and .xls
        with suppress(CalamineError):
            return _sheet(data, options.get("sheet_name", 0), options.get("decimal"), say), ","
    is_utf8 = b"\0" not in data and data.decode(errors="ignore").encode() == data
    encoding = options.get("encoding") or ("utf-8" if is_utf8 else None)
    if not encoding and (match := from_bytes(data, cp_isolation=ENCODINGS).best()):
        encoding = match.encoding.replace("_", "-")
        say(_("Read in the encoding {encoding}.").format(encoding=encoding))
    try:
        text = data.decode(encoding, options.get("encoding_errors", "strict")) if encoding else "\0"
    except UnicodeError:
        message = _("The file is not in the encoding {encoding}. Leave out encoding=.")
        raise ValueError(message.format(encoding=encoding)) from None
    if "\0" in text:
        message = _("{file} is neither text nor a workbook. Save it as CSV (UTF-8) or .xlsx.")
        raise ValueError(message.format(file=os.path.basename(path)))

    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    if comment := options.get("comment"):
        text = re.sub(f"{re.escape(comment)}.*", "", text)
    sep = options.get("sep") or options.get("delimiter") or _separator(text, known, spaces)
    if sep != ",":
        say(_("Read with the separator {sep!r}.").format(sep=sep))
    if sep == r"\s+":
        text, sep = text.replace("\t", " "), " "
    elif len(sep) > 1:
        text, sep = "\n".join(re.sub(sep, "\t", line) for line in text.split("\n")), "\t"
    quoting = {key: options[key] for key in QUOTING if key in options}
    with suppress(csv.Error):  # an open quotation mark swallows the rest, with this empty line
        *rows, last = _cut(text.removesuffix("\n") + "\n\n", sep, **quoting)
        if not last:
            return rows, sep
    raise ValueError(_("A quotation mark in the file is never closed."))


def _sheet(data: bytes, name: str | int, decimal: str | None, say: Any) -> list[list[str]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = _("The workbook has the sheets {sheets}. Choose one with sheet_name=.")
    sheets = sheets.format(sheets=listed(book.sheet_names))
    if not (found := matching_columns(book.sheet_names, name)):
        raise ValueError(_("There is no sheet {name!r}.").format(name=name) + " " + sheets)
    if len(book.sheet_names) > 1:
        say(_("Read the sheet {name!r}.").format(name=found[0]) + " " + sheets)
    sheet = book.get_sheet_by_name(found[0])
    grid = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    if sheet.merged_cell_ranges:
        say(_("Merged cells were filled down."))

    def written(cell: Any) -> str:
        is_float = isinstance(cell, float)
        return str(cell).removesuffix(".0").replace(".", decimal or ".") if is_float else str(cell)

    return [[written(cell) for cell in row] for row in grid]


def _cut(text: str, sep: str, **quoting: Any) -> Any:
    return csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True, **quoting)


def _separator(text: str, known: Any, spaces: bool) -> str:
    """The one that sets the known name apart, and cuts the most lines into equally many cells."""
    sample = "\n".join(text.split("\n", 100)[:100])

    def merit(sep: str) -> tuple[bool, float]:
        cut = [cells for cells in _cut(sample, sep) if len(cells) > 1]
        named = sep != " " and any(folded(known) in map(folded, row) for row in cut)
        lines = max(Counter(map(len, cut)).values(), default=0)
        return named and isinstance(known, str), lines / 2 if sep == " " else lines

    return max(SEPARATORS + " " * spaces, key=merit).replace(" ", r"\s+")
