"""From a text file or a workbook to its rows of cells, by line number."""

import csv
import io
import math
import os
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from charset_normalizer import from_bytes
from pandas.io.common import get_handle
from python_calamine import CalamineError, CalamineWorkbook

from ..common.language import _
from .words import folded, listed, matching_columns

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
SEPARATORS = ("\t", ";", "|", ",", "，")  # on a tie the first wins, since commas stand in numbers
QUOTING = ("quotechar", "escapechar", "doublequote", "quoting", "skipinitialspace")
Rows = dict[int, list[str]]


def rows(path: str, known: Any, skip: Callable[[int], bool], options: dict[str, Any]) -> Rows:
    """`known` may be a column's name. What is found out about the file is left in `options`."""
    file, compression = os.path.basename(path), options.get("compression", "infer")
    try:
        with get_handle(path, "rb", compression=compression, is_text=False) as opened:
            data = opened.handle.read()
    except FileNotFoundError:
        message = _(
            "There is no file {path}. Put it in that folder, or give its full path. Check the "
            "ending too, such as .csv or .xlsx, which your computer may hide."
        )
        raise FileNotFoundError(message.format(path=os.path.abspath(path))) from None
    if not data:
        raise ValueError(_("{file} is empty.").format(file=file))
    if file.lower().endswith(WORKBOOKS) or data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return {n: row for n, row in _sheet(file, data, options).items() if not skip(n - 1)}

    if encoding := options.get("encoding"):
        try:
            text = data.decode(encoding, options.get("encoding_errors", "strict"))
        except (UnicodeError, LookupError):
            message = _("{file} is not text in the encoding {encoding}. Leave out encoding=.")
            raise ValueError(message.format(file=file, encoding=encoding)) from None
    else:
        match = from_bytes(data, cp_isolation=ENCODINGS).best()
        text, options["encoding"] = (str(match), match.encoding) if match else ("\0", None)
    if text.count("\0") > len(text) / 50:
        raise _no_table(file)
    text = text.removeprefix("\ufeff").replace("\0", "").rstrip("\x1a")
    lines = io.StringIO(text.replace(options.get("lineterminator") or "\n", "\n"), None).readlines()
    lines = ["\n" if skip(i) else line for i, line in enumerate(lines)]
    if comment := options.get("comment"):
        start = re.compile(rf'("[^"]*")|{re.escape(comment)}.*')
        lines = [start.sub(r"\1", line) for line in lines]
    options["sep"] = options.get("sep") or options.get("delimiter") or _separator(lines, known)
    options["lines"] = lines
    return {n: row for n, row in _split(lines, options).items() if not skip(n - 1)}


def _no_table(file: str) -> ValueError:
    message = _(
        "{file} is neither a table in text nor a workbook that can be opened. Save it as CSV "
        "(UTF-8) or .xlsx from the program that made it. If it is text, name its encoding=."
    )
    return ValueError(message.format(file=file))


def _separator(lines: list[str], known: Any) -> str:
    """The one that sets the known name apart, and cuts the most lines into equally many cells."""
    sample = [line for line in lines[:300] if line.strip()]

    def merit(sep: str) -> tuple[bool, int]:
        cut = [re.sub(r'"[^"]*"', lambda q: q[0].replace(sep, ""), s).split(sep) for s in sample]
        cut = [cells for cells in cut if len(cells) > 1]
        named = any(folded(cell).strip('"') == folded(known) for row in cut[:50] for cell in row)
        return named, max(Counter(map(len, cut)).values(), default=0)

    best = max(SEPARATORS, key=merit)
    spaces = merit(best)[1] < merit(" ")[1] / 2 and not merit(best)[0]
    return r"\s+" if spaces else best


def _split(lines: list[str], options: dict[str, Any]) -> Rows:
    sep = options["sep"]
    enough = math.inf if options.get("nrows") is None else options["nrows"] + 1000
    if sep == r"\s+":
        sep, lines = " ", [line.strip().replace("\t", " ") for line in lines]
    if len(sep) > 1:
        return {n: re.split(sep, line.strip("\n")) for n, line in enumerate(lines, 1)}
    quoting: Any = {key: options[key] for key in QUOTING if key in options}
    quoting.setdefault("skipinitialspace", True)
    trimmed = (line.rstrip(" \n") + "\n" for line in lines)
    reader, found, line = csv.reader(trimmed, delimiter=sep, strict=True, **quoting), {}, 1
    try:
        for row in reader:
            found[line], line = row, reader.line_num + 1
            if (enough := enough - bool(row)) < 0:
                break
    except csv.Error:
        message = _("Line {line} has a quotation mark that is not closed at the end of a cell.")
        raise ValueError(message.format(line=line)) from None
    return found


def _sheet(file: str, data: bytes, options: dict[str, Any]) -> Rows:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        options["sheets"], wanted = book.sheet_names, options.get("sheet_name", 0)
        if not (names := matching_columns(book.sheet_names, wanted)):
            message = _("{file} has no sheet {name!r}. Give sheet_name= one of {sheets}.")
            raise ValueError(
                message.format(file=file, name=wanted, sheets=listed(book.sheet_names))
            )
        sheet = book.get_sheet_by_name(names[0])
    except CalamineError:
        raise _no_table(file) from None

    def text(cell: Any) -> str:  # numbers as a CSV file with this decimal mark would hold them
        if isinstance(cell, float):
            return repr(cell).removesuffix(".0").replace(".", options.get("decimal") or ".")
        return str(cell)

    grid = [[text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        for row in grid[top + 1 : bottom + 1]:
            options["merged"] = True
            row[left : left + 1] = grid[top][left : left + 1]
    return dict(enumerate(grid, 1))
