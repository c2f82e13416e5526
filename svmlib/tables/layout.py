"""Find the table in a file as people save it, and let pandas read it."""

import io
import os
import re
import warnings
from collections.abc import Container
from itertools import count, filterfalse, islice
from typing import Any

import numpy as np
import pandas as pd
from pandas.io.excel._util import maybe_convert_usecols

from ..common.language import _
from . import files
from .words import as_list, folded, listed, tidy

HEAD = 300  # lines that show the layout
QUOTING = ("quotechar", "escapechar", "doublequote", "quoting")
OVERRULED = ("dtype", "engine", "low_memory", "skip_blank_lines", "na_filter", "float_precision")
Rows = dict[int, list[str]]  # by line, counted from 1


class Table:
    """A file's table. `known` may be a column's name, and the options are those of pandas."""

    def __init__(self, path: str, known: Any, report: list[str], **options: Any) -> None:
        text, alias = files.text_of(path, options, report), options.pop("delimiter", None)
        text = text.replace(options.pop("lineterminator", None) or "\n", "\n")
        alias = files.SPACES if options.pop("delim_whitespace", False) else alias
        if footer := options.pop("skipfooter", 0):
            text = text.removesuffix("\n").rsplit("\n", footer)[0]
        if comment := options.get("comment"):  # pandas would not count these lines
            text = re.sub(f"(?m)^{re.escape(comment)}.*", "", text)
        self.sep = options.pop("sep", None) or alias or files.separator(text, known)
        if self.sep != ",":
            report.append(_("Read with the separator {sep!r}.").format(sep=self.sep))
        if len(self.sep.encode()) > 1:
            cut = str.split if self.sep == files.SPACES else re.compile(self.sep).split
            text, self.sep = "\n".join("\t".join(cut(line)) for line in text.split("\n")), "\t"

        skip = options.pop("skiprows", None)
        skip = filter(skip, range(text.count("\n") + 1)) if callable(skip) else skip
        self.skiprows = list(range(skip)) if isinstance(skip, int) else as_list(skip)
        rows = files.rows(text, self.sep, **{k: options[k] for k in QUOTING if k in options})
        skipped = set(self.skiprows)
        head = dict(islice((row for row in enumerate(rows, 1) if row[0] - 1 not in skipped), HEAD))
        given, header = as_list(options.pop("names", None)), options.pop("header", "infer")
        line, names = _header(head, known, None if given and header == "infer" else header, report)
        *above, body = text.split("\n", line)
        if names and (again := f"\n{above[-1]}\n") in body:
            report.append(_("The header is repeated further down, and was skipped there."))
            text = "\n".join([*above, body.replace(again, "\n\n")])
        width = max((len(row) for n, row in head.items() if n > line), default=0)
        names = given or names or list(range(width))
        first = next((row for n, row in head.items() if n > line and any(row)), [])
        if str(options.pop("index_col", None)) == "0" and any(first[len(names) :]):
            names = ["", *names]  # R writes no heading over the names of the rows
        names = [f"Unnamed: {i}" if name == "" else name for i, name in enumerate(names)]
        self.twice = {name for i, name in enumerate(names) if name in names[:i]}
        self.names = [f"{n} ({i + 1})" if n in names[:i] else n for i, n in enumerate(names)]
        self.spare = [f"Beyond: {i}" for i in range(len(names), width)]
        self.data, self.skipped = text.encode(), skipped | set(range(line))
        self.options = {key: value for key, value in options.items() if key not in OVERRULED}
        self.options["usecols"] = maybe_convert_usecols(options.get("usecols"))  # "B:D"

    def cells(self, lines: Container[int] | None = None, **options: Any) -> pd.DataFrame:
        """These lines, or all, indexed by line. By default every cell is text, as it is written."""

        def skip(i: int) -> bool:
            return i in self.skipped or lines is not None and i + 1 not in lines

        options = {"dtype": object, "keep_default_na": False, "na_values": [""]} | options
        options |= {"sep": self.sep, "names": self.names + self.spare, "skiprows": skip}
        options |= {"skip_blank_lines": False, "skipinitialspace": True, "low_memory": False}
        try:
            with warnings.catch_warnings(action="ignore"):  # that a converter overrules the dtype
                table = pd.read_csv(io.BytesIO(self.data), **self.options | options)
        except pd.errors.ParserError as error:
            if long := re.search(r"fields in line (\d+)", str(error)):
                raise self._too_long([int(long[1])]) from None
            if "inside string" in str(error):
                raise ValueError(_("A quotation mark in the file is never closed.")) from None
            raise
        table.index = np.fromiter(filterfalse(skip, count()), int, len(table)) + 1
        beyond = table.filter(self.spare).fillna("").ne("").any(axis=1)
        if beyond.any() and self.options.get("on_bad_lines", "error") == "error":
            raise self._too_long(table.index[beyond].tolist())
        return table[~beyond].drop(columns=self.spare, errors="ignore").dropna(how="all")

    def _too_long(self, lines: list[int]) -> ValueError:
        message = _(
            "Line {line} has more cells than the header. Correct the one or the other, or give "
            "tables.read skiprows={skip}, or the right sep= if the columns are split wrongly."
        )
        skip = sorted(self.skiprows + [line - 1 for line in lines[:20]])
        return ValueError(message.format(line=lines[0], skip=skip))


def read_text(path: str | os.PathLike[str], known: Any = None, **options: Any) -> pd.DataFrame:
    """Every cell as tidy text, with "" for a blank. The index is the line in the file, from 1."""
    return Table(os.path.expanduser(path), known, [], **options).cells().fillna("").map(tidy)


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
