"""Get the cells of a file as text, with pandas, or say what is wrong with its layout."""

import csv
import itertools
import os
import re
from collections.abc import Collection
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from ..common.language import _
from .words import listed, tidy

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
UNNAMED = r"Unnamed: \d+"  # what pandas calls a column with an empty header


def cells(path: str, decimal: str, options: dict[str, Any]) -> pd.DataFrame:
    """Every cell as text, with "" for a blank. The index is the line in the file, from 1."""
    table = _load(path, options)
    names, lines = table.columns, _line_numbers(len(table), options)
    # pandas takes cells beyond the header for an index, and so shifts every column.
    if not isinstance(table.index, pd.RangeIndex) and options.get("index_col") in (None, False):
        table = table.reset_index(allow_duplicates=True)
        if (beyond := table.iloc[:, len(names) :].fillna("").ne("").any(axis=1)).any():
            raise _too_many_cells(lines[beyond.argmax()], table.shape[1], len(names), options)
        table = table.iloc[:, : len(names)].set_axis(names, axis=1)
    # A workbook's numbers are written as a CSV file with this decimal mark would hold them.
    text = table.astype(object).map(
        lambda cell: str(cell).replace(".", decimal) if isinstance(cell, float) else tidy(str(cell))
    )
    text = text.where(table.notna(), "").set_axis(lines).rename(columns=_name)
    spare = text.eq("").all() & text.columns.astype(str).str.fullmatch(UNNAMED)
    text = text.loc[text.ne("").any(axis=1), ~spare]
    if text.empty:
        raise ValueError(_("{file} has no rows of data.").format(file=os.path.basename(path)))
    return text


def past_blank_lines(path: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options, with empty lines above the header added to skiprows."""
    skip = options.get("skiprows") or 0
    is_text = os.path.isfile(path) and not _is_workbook(path)
    if not (is_text and isinstance(skip, int) and options.get("header") in (None, 0)):
        return options
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        blank = list(itertools.takewhile(str.isspace, itertools.islice(file, skip, None)))
    return options | {"skiprows": skip + len(blank)}


def skipped(options: dict[str, Any]) -> list[int]:
    """skiprows as a list. Advice to skip a line must keep those that are skipped already."""
    skip: Any = options.get("skiprows") or 0
    return [] if callable(skip) else list(skip if np.ndim(skip) else range(skip))


def refuse_repeated_header(
    path: str, options: dict[str, Any], text: pd.DataFrame, used: Collection[Any]
) -> None:
    """A name that two columns share, or a line that holds the names again."""
    names = list(text.columns)
    if "names" not in options and any(f"{name}.1" in names for name in used):
        # pandas renames a second "a" to "a.1", so only the header as written can tell.
        layout = {k: v for k, v in options.items() if k not in ("usecols", "index_col")}
        header = options.get("header", 0)
        top = _load(path, layout | {"header": None, "nrows": header + 1})
        names = [_name(name) for name in top.iloc[header]]
    for name in used:
        if len(places := [i for i, other in enumerate(names, 1) if other == name]) > 1:
            raise ValueError(
                _(
                    "The header is repeated: columns {first} and {second} are both named {name!r}. "
                    "Rename one, or name every column yourself with header=0, names=[...]."
                ).format(first=places[0], second=places[1], name=name)
            )
    unnamed = text.columns.astype(str).str.fullmatch(UNNAMED)
    if len(again := text.index[((text.to_numpy() == text.columns.to_numpy()) | unnamed).all(1)]):
        raise ValueError(
            _(
                "The header is repeated in line {lines}, as when files are joined. Delete it "
                "there, or leave it out with skiprows={skip}."
            ).format(lines=listed(again), skip=skipped(options) + [line - 1 for line in again])
        )


def _is_workbook(path: str) -> bool:
    return path.lower().endswith(WORKBOOKS)


def _load(path: str, options: dict[str, Any]) -> pd.DataFrame:
    file = os.path.basename(path)
    if os.path.isfile(path) and not os.path.getsize(path):
        raise ValueError(_("{file} is empty.").format(file=file))
    # As text, since pandas would make one number of the labels 1.1 and 1.10.
    options = options | {"dtype": object, "keep_default_na": False}
    try:
        if _is_workbook(path):
            return pd.read_excel(path, **options)
        defaults = {
            "sep": options.pop("delimiter", None),
            "engine": "python",
            "encoding": "utf-8-sig",
            "skipinitialspace": True,
            "skip_blank_lines": "comment" in options,  # blank lines count in the line numbers
        }
        return pd.read_csv(path, **defaults | options)
    except FileNotFoundError:
        raise FileNotFoundError(
            _(
                "There is no file {path}. Put it in that folder, or give its full path. Check the "
                "ending too, such as .csv or .xlsx, which your computer may hide."
            ).format(path=os.path.abspath(path))
        ) from None
    except UnicodeError as error:
        raise ValueError(
            _(
                "{file} is not text in the encoding {encoding}. Pass the one it was saved in: "
                'encoding="gb18030" for Chinese Windows, "cp1252" for Western Windows, or "utf-16" '
                "for Excel's Unicode text. If it is a workbook, its name must end in .xlsx."
            ).format(file=file, encoding=options.get("encoding", "UTF-8"))
        ) from error
    except (ValueError, csv.Error, BadZipFile) as error:
        if found := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", str(error)):
            wanted, line, seen = map(int, found.groups())
            raise _too_many_cells(line, seen, wanted, options) from None
        raise ValueError(
            _(
                "pandas could not read {file} as a table: {error}. Check that the name has the "
                "right ending and that every quotation mark is closed. Pass skiprows= to skip "
                "lines above the header, and sep= to name the separator."
            ).format(file=file, error=str(error).rstrip("."))
        ) from error


def _too_many_cells(line: int, seen: int, wanted: int, options: dict[str, Any]) -> ValueError:
    return ValueError(
        _(
            "Line {line} has {seen} cells, but the header has {wanted}. If that line has a stray "
            "separator or a decimal comma, correct it, or leave it out with skiprows={skip}. "
            "If a title stands above the header, pass skiprows= with the number of lines to skip. "
            'If the columns are split in the wrong places, name the separator, as in sep=";".'
        ).format(line=line, seen=seen, wanted=wanted, skip=[*skipped(options), line - 1])
    )


def _line_numbers(rows: int, options: dict[str, Any]) -> list[int]:
    skip = options.get("skiprows")
    is_skipped = skip if callable(skip) else set(skipped(options)).__contains__
    header = options.get("header", None if "names" in options else 0)
    first = 0 if header is None else int(np.max(header)) + 1
    kept = (i + 1 for i in itertools.count() if not is_skipped(i))
    return list(itertools.islice(kept, first, first + rows))


def _name(header: Any) -> Any:
    return tidy(header) if isinstance(header, str) else header
