"""Find the table in a file as people save it: its header, and the text of each cell."""

import inspect
import re
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.io.excel._util import maybe_convert_usecols

from ..common.language import _
from . import files
from .words import as_list, find_columns, folded, listed, tidy

HEAD = 300  # lines that show the layout
Rows = dict[int, list[str]]  # by line, counted from 1


class Layout(NamedTuple):
    cells: pd.DataFrame  # text, indexed by line
    sep: str
    skiprows: list[int]
    twice: set[Any]  # names that head two columns


def find(path: files.FilePath, known: Any, report: list[str], **options: Any) -> Layout:
    """`known` may be a column's name, and the options are those of pandas."""
    allowed = {*inspect.signature(pd.read_csv).parameters, "sheet_name", "delim_whitespace"}
    if unknown := options.keys() - allowed:
        message = _("tables.read has no option {name}. To split by cases, tell tables.assess.")
        raise ValueError(message.format(name=listed(unknown)))
    written, sep = files.read_rows(path, known, report.append, spaces=True, **options)
    skip = options.get("skiprows")
    skip = filter(skip, range(len(written))) if callable(skip) else skip
    skip = list(range(skip)) if isinstance(skip, int) else as_list(skip)
    kept = set(range(len(written) - options.get("skipfooter", 0))) - set(skip)
    rows = {n + 1: written[n] for n in sorted(kept)}

    given, header = as_list(options.get("names")), options.get("header", "infer")
    head = dict(islice(rows.items(), HEAD))
    line, names = _header(head, known, None if given and header == "infer" else header, report)
    body = {n: row for n, row in rows.items() if n > line and any(row)}
    if names and rows[line] in body.values():
        report.append(_("The header is repeated further down, and was skipped there."))
        body = {n: row for n, row in body.items() if row != rows[line]}
    if not (body := dict(islice(body.items(), options.get("nrows")))):
        raise ValueError("\n".join([_("The file has no rows of data."), *report]))
    names = given or names or list(range(max(map(len, body.values()))))
    if str(options.get("index_col")) == "0" and any(body[min(body)][len(names) :]):
        names = ["", *names]  # R writes no heading over the names of the rows
    long = [n for n, row in body.items() if any(row[len(names) :])]
    if long and options.get("on_bad_lines", "error") == "error":
        message = _(
            "Line {line} has more cells than the header. Correct the one or the other, or give "
            "tables.read skiprows={skip}, or the right sep= if the columns are split wrongly."
        )
        skip = sorted(skip + [n - 1 for n in long[:20]])
        raise ValueError(message.format(line=long[0], skip=skip))

    names = [f"Unnamed: {i}" if name == "" else name for i, name in enumerate(names)]
    twice = {name for i, name in enumerate(names) if name in names[:i]}
    names = [f"{name} ({i + 1})" if name in names[:i] else name for i, name in enumerate(names)]
    lines, blanks = sorted(body.keys() - long), [""] * len(names)
    grid = [[*map(str.strip, body[n]), *blanks][: len(names)] for n in lines]
    cells = pd.DataFrame(np.array(grid, dtype=object), lines, names, dtype=object)
    if wanted := maybe_convert_usecols(options.get("usecols")):  # a workbook's "B:D" too
        wanted = filter(wanted, names) if callable(wanted) else find_columns(names, wanted)
        cells = cells.loc[:, cells.columns.isin(list(wanted))]
    for name, convert in options.get("converters", {}).items():
        (name,) = find_columns(cells, name)
        cells[name] = cells[name].map(convert).map(str).astype(object)
    return Layout(cells, sep, skip, twice)


def _header(head: Rows, known: Any, header: Any, report: list[str]) -> tuple[int, list[Any]]:
    """The last line above the data, and the names in it."""
    top = {n: [folded(cell) for cell in row] for n, row in head.items()}
    filled = {n: sum(map(bool, row)) for n, row in top.items() if any(row)}
    if not filled:
        raise ValueError(_("The file has no rows of data."))
    if header not in (None, "infer"):
        lines = [n for n in head if header or n in filled]
        if header not in range(len(lines)):
            raise ValueError(_("header must be the number of one line, counted from 0, or None."))
        return lines[header], [tidy(cell) for cell in head[lines[header]]]

    # A title, a comment or Excel's "sep=;" fills fewer cells than the table does.
    usual = np.quantile(list(filled.values()), 0.75, method="higher")
    full = [n for n in filled if filled[n] > usual / 2 and not re.match(r"#.|sep=", top[n][0])]
    line, name = min(full or filled), folded(known) if isinstance(known, str) else None
    named = [n for n in filled if name in [cell.lstrip("# ") for cell in top[n]]]
    if named and header and (len(named) < 3 or line not in named and named[0] < line + 3):
        line = max(named[:2], key=filled.__getitem__)
    if above := [n for n in filled if n < line]:
        report.append(_("Skipped above the table: line {lines}.").format(lines=listed(above)))
    if header is None:
        return line - 1, []

    below = [row for n, row in top.items() if n > line and row != top[line]]
    recur = [any(row[i : i + 1] == [c] for row in below) for i, c in enumerate(top[line]) if c]
    numbers = any(re.fullmatch(r"[-+]?[\d.,]+(e[-+]?\d+)?", cell) for cell in top[line])
    headless = np.mean(recur) > 0.5 or line not in named and (numbers or any(recur))
    if headless and not re.search("[;\t]", "".join(head[line])):  # or else the sep= is wrong
        message = _(
            "The file seems to have no header row: line {line} holds {cells}. Give tables.read "
            "header=None and the label's position, such as label=-1 for the last column. If that "
            "line is the header, give header=0, skiprows={above}."
        )
        raise ValueError(message.format(line=line, cells=listed(head[line], 5), above=line - 1))
    first, *others = map(tidy, head[line])
    return line, [first.removeprefix("# "), *others]  # as numpy's savetxt writes it
