"""From a file as people save it to a DataFrame of text: find the header, and line up the cells."""

import io
import os
import re
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from . import files
from .spelling import number_pattern, number_style
from .words import as_list, find_columns, folded, listed, matching_columns, tidy

OPTIONS = (
    *("sep", "delimiter", "decimal", "encoding", "encoding_errors", "compression", "sheet_name"),
    *("comment", "lineterminator", *files.QUOTING, "header", "names", "skiprows", "skipfooter"),
    *("nrows", "usecols", "converters", "on_bad_lines"),
)
LARGE = 500_000  # bytes
BULK = ("sep", "decimal", "encoding", "header", "names", "skiprows", "comment")
# pandas' options for what is done here in any case.
NEEDLESS = ("dtype", "engine", "low_memory", "parse_dates", "skip_blank_lines", "true_values",
            "false_values", "dayfirst", "date_format", "float_precision")  # fmt: skip


def read_text(
    path: str | os.PathLike[str], known: Any = None, report: list[str] | None = None, **options: Any
) -> pd.DataFrame:
    """Every cell as tidy text, with "" for a blank. The index is the line in the file, from 1.

    `known` is the name of a column, which helps to find the header. What was done is added to
    `report`. The options mean what they do in pandas.
    """
    return _text(os.path.expanduser(path), known, [] if report is None else report, options)


def read_cells(path: str, known: Any, report: list[str], options: dict[str, Any]) -> pd.DataFrame:
    """As `read_text`, but in a large and regular file pandas reads the plain numbers, as floats."""
    large = os.path.isfile(path) and os.path.getsize(path) > LARGE
    if large and set(options) <= set(BULK) and not path.lower().endswith(files.WORKBOOKS):
        found, notes = options | {"nrows": 1000}, list[str]()
        head = _text(path, known, notes, found)
        with suppress(ValueError, KeyError):
            table = _in_bulk(head, known, found)
            report += notes
            return table
    return _text(path, known, report, options)


def _in_bulk(head: pd.DataFrame, known: Any, found: dict[str, Any]) -> pd.DataFrame:
    """Raises ValueError at anything irregular, which is left to `_text`."""
    sep, first, names = found["sep"], head.index[0], head.columns
    style = (found["decimal"], "") if "decimal" in found else number_style(head, sep == ";")
    plain = number_pattern(style[0], "").pattern
    label = matching_columns(names, known)
    as_text = [n for n, c in head.items() if n in label or c.str.fullmatch(plain).mean() < 0.7]
    lines = found["lines"][first - 1 :]
    if len(sep) > 1 or lines[0].count(sep) >= len(names):
        raise ValueError
    table = pd.read_csv(
        io.BytesIO("".join(lines).encode()), sep=sep, decimal=style[0], names=names, header=None,
        dtype=dict.fromkeys(as_text, object), keep_default_na=False, na_values=[""],
        skip_blank_lines=False, skipinitialspace=True, low_memory=False,
    )  # fmt: skip
    table = table.set_axis(np.arange(first, first + len(lines))).dropna(how="all")
    for name, column in table.items():
        if column.dtype.kind == "O":
            cells = _tidied(column.astype(object).fillna("").to_numpy())
            table[name] = pd.Series(cells, table.index, object)
        if column.isin([name, np.inf, -np.inf]).any() or len(names) != found["width"]:
            raise ValueError
    table.attrs = head.attrs | {"style": style}
    return table


def _text(path: str, known: Any, report: list[str], options: dict[str, Any]) -> pd.DataFrame:
    if unknown := [key for key in options if key not in OPTIONS + NEEDLESS]:
        message = _("There is no option {names} here. The options for the file are {options}.")
        raise TypeError(message.format(names=listed(unknown), options=", ".join(OPTIONS)))
    skip = options.get("skiprows") or 0
    skip = range(skip) if isinstance(skip, int) else skip
    skip = skip if callable(skip) else set(skip).__contains__
    known = known if isinstance(known, str) else None
    rows = files.rows(path, known, skip, options)
    sep, encoding = options.get("sep", ","), options.get("encoding", "utf_8")
    if "sheets" not in options and (sep != "," or encoding not in ("utf_8", "ascii")):
        message = _("Read as {encoding}, with the separator {sep!r}.")
        report.append(message.format(encoding=encoding.replace("_", "-"), sep=sep))
    report += [_("Merged cells were filled down.")] * options.get("merged", 0)
    rows = dict(islice(rows.items(), max(len(rows) - options.get("skipfooter", 0), 0)))
    first, names = _header(rows, known, options, report)
    body = (item for item in rows.items() if item[0] > first and "".join(item[1]).strip())
    rows = dict(islice(body, options.get("nrows")))
    if not rows:
        message = _("{file} has no rows of data.").format(file=os.path.basename(path))
        raise ValueError(" ".join([message, *other_sheets(options.get("sheets", []))]))
    if names is None:
        names = list(range(max(map(len, rows.values()))))
    if again := [n for n, row in rows.items() if row[:2] == names[:2] and row == names]:
        report.append(_("Skipped the header again in line {lines}.").format(lines=listed(again)))
    width = options["width"] = len(names)
    long = [n for n, row in rows.items() if len(row) > width and "".join(row[width:]).strip()]
    skipped = [i for i in range(max(rows)) if skip(i)]
    if long and options.get("on_bad_lines", "error") == "error":
        message = _(
            "Line {line} has {seen} cells, but the header has {wanted}. If the header lacks a "
            "name, add it. If that line has a stray separator or a decimal comma, correct it, or "
            "leave it out with skiprows={skip}. If the columns are split wrongly, name the sep=."
        )
        skip = sorted(skipped + [line - 1 for line in long[:20]])
        raise ValueError(
            message.format(line=long[0], seen=len(rows[long[0]]), wanted=width, skip=skip)
        )
    for line in again + long:
        del rows[line]

    cells = [row if len(row) == width else (row + [""] * width)[:width] for row in rows.values()]
    grid = np.array(cells, dtype=object).reshape(-1, width)
    names = [tidy(name) if isinstance(name, str) else name for name in names]
    columns = {i: _tidied(grid[:, i]) for i in range(width) if names[i] or any(grid[:, i])}
    table = pd.DataFrame(columns, np.array(list(rows)), dtype=object)
    table.columns = [f"Unnamed: {i}" if names[i] == "" else names[i] for i in columns]
    if (used := options.get("usecols")) is not None:
        used = filter(used, table) if callable(used) else find_columns(table, used)
        table = table.loc[:, table.columns.isin(list(used))]
    for name, convert in options.get("converters", {}).items():
        (name,) = find_columns(table, name)
        table[name] = table[name].map(convert).map(str).astype(object)
    table.attrs = {"sep": sep, "sheets": options.get("sheets", []), "skip": skipped}
    return table


def other_sheets(sheets: list[str]) -> list[str]:
    message = _("The workbook has the sheets {sheets}. Choose one with sheet_name=.")
    return [message.format(sheets=listed(sheets))] if len(sheets) > 1 else []


def _tidied(cells: np.ndarray) -> np.ndarray:
    text = "\0".join(["", *cells.tolist(), ""])
    if text.isascii() and not any(odd in text for odd in ("\t", "\n", "  ", "\0 ", " \0")):
        return cells
    places, values = pd.factorize(cells)
    return np.array([tidy(value) for value in values], dtype=object)[places]


def _header(
    rows: files.Rows, known: str | None, options: dict[str, Any], report: list[str]
) -> tuple[int, list[Any] | None]:
    """The last line above the data, and the names of the columns."""
    given = as_list(options.get("names")) or None
    header = options.get("header", "infer")
    top = {n: [folded(cell) for cell in row] for n, row in islice(rows.items(), 300)}
    filled = {n: sum(map(bool, row)) for n, row in top.items() if any(row)}
    if not filled:
        return max(rows, default=0), None
    if isinstance(header, int):
        lines = [n for n in rows if header or n in filled]
        line = lines[min(header, len(lines) - 1)]
        return line, given or rows[line]
    if header not in (None, "infer"):
        raise ValueError(_("header must be the number of one line, counted from 0, or None."))

    # A title, a comment or Excel's "sep=;" fills fewer cells than the table does.
    usual = np.quantile(list(filled.values()), 0.75, method="higher")
    full = [n for n in filled if filled[n] > usual / 2 and not re.match(r"#.|sep=", top[n][0])]
    line = min(full or filled)
    headless = header is None or given
    named = [n for n in filled if known and folded(known) in [c.lstrip("# ") for c in top[n]]]
    if named and not headless and (len(named) < 3 or line not in named and named[0] < line + 3):
        line = max(named[:2], key=filled.__getitem__)
    if above := [n for n in filled if n < line]:
        report.append(_("Skipped above the table: line {lines}.").format(lines=listed(above)))
    if headless:
        return line - 1, given

    below = [row for n, row in top.items() if n > line and row != top[line]]
    recur = [any(row[i : i + 1] == [c] for row in below) for i, c in enumerate(top[line]) if c]
    numbers = any(re.fullmatch(r"[-+]?[\d.,]+(e[-+]?\d+)?", cell) for cell in top[line])
    unsplit = re.search("[;\t]", "".join(rows[line]))
    if not unsplit and (np.mean(recur) > 0.5 or line not in named and (numbers or any(recur))):
        message = _(
            "The file seems to have no header row: line {line} holds {cells}. Pass header=None "
            "and give the label by its position, such as label=-1 for the last column. If that "
            "line is the header, pass header=0 with skiprows={above}."
        )
        raise ValueError(message.format(line=line, cells=listed(rows[line], 5), above=line - 1))
    return line, [re.sub(r"^# (?=\w)", "", rows[line][0]), *rows[line][1:]]
