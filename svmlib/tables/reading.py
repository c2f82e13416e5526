"""From a file to X and y, with a report of all that was dropped or recoded."""

import json
import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from . import leaks
from .features import Choice, Columns, as_numbers, find_cases, first_copies, why_no_classes
from .layout import other_sheets, read_cells
from .spelling import MISSING, MISSING_CELLS, STYLES, TICKS, Spelling, number_style
from .words import as_list, class_sizes, find_columns, folded, listed, matching_columns

MOST_LINES = 15  # of one list in the report
ROW = "row"  # the name of X's index, which is lost when the rows are renumbered


def read(
    path: str | os.PathLike[str],
    label: str | int,
    features: Iterable[Any] | None = None,
    *,
    exclude: Iterable[str | int] = (),
    keep_repeats: bool = True,
    merge_case: bool = True,
    **options: Any,
) -> tuple[pd.DataFrame, pd.Series]:
    """The features and the labels in a file. Read the report that this prints.

    By default every usable column but the label and those in `exclude` is a feature. A column
    that is named in `features` is used even if it looks like an ID, and ... there stands for the
    usable ones. Other options, such as sep, decimal, thousands, encoding, skiprows, na_values and
    sheet_name, mean what they do in pandas.
    """
    report: list[str] = []
    marks, default_na = options.pop("na_values", None), options.pop("keep_default_na", True)
    index, thousands = options.pop("index_col", None), options.pop("thousands", None) or ""
    if thousands:
        options.setdefault("decimal", "," if thousands == "." else ".")
    cells = read_cells(os.path.expanduser(path), label, report, dict(options))
    layout, cells.attrs = cells.attrs, {}
    index = find_columns(cells, None if index is False else index)
    names = [name for name in cells if name not in index]
    if isinstance(label, str) and not matching_columns(cells, label):
        message = _("There is no column {name!r}. The columns are {columns}.")
        message = message.format(name=label, columns=listed(cells, 20))
        advice = _("If they are split wrongly or garbled, name the sep= or the encoding=.")
        raise ValueError(" ".join([message, *(other_sheets(layout["sheets"]) or [advice])]))
    (label,) = find_columns(cells if isinstance(label, str) else names, label)
    asked = find_columns(names, ... if features is None else features)
    choice = Choice("tables.read", asked, find_columns(names, exclude))
    if label in asked:
        message = _("The label {label!r} is among the features, which gives the answer away.")
        raise ValueError(message.format(label=label))
    names = [name for name in choice.candidates(names) if name != label]
    cells = _without_namesakes(cells, [label, *names])

    style = _style(cells[names], options.get("decimal"), thousands, layout, report)
    if isinstance(marks, dict):
        marks = {find_columns(cells, key)[0]: as_list(value) for key, value in marks.items()}
    marks = marks if isinstance(marks, dict) else as_list(marks)
    spelling = Spelling(*style, merge_case, marks, choice.exclude, layout["skip"])
    text = _fill_blanks(cells, label, report)
    matched = _drop_missing(text, spelling, default_na)
    y = spelling.labels(text.pop(label), report)
    if y.empty:
        raise ValueError(_("The column {label!r} holds no labels.").format(label=label))

    columns = {}
    for name, column in text.items():
        column = column if len(y) == len(cells) else column[column.index.isin(y.index)]
        wanted = name in names and 2 * len(column) >= len(y)
        strict = wanted and not leaks.named(column, leaks.ID_NAME, leaks.CASE_NAME)
        columns[name] = spelling.column(column, report if wanted else [], strict)
    cases = find_cases(columns, y)
    used = choice.usable({name: columns[name] for name in names}, y, cases, report)
    y = y.loc[_complete_rows(cells, y, used, report)]
    X = as_numbers(used, y.index, report)
    if not keep_repeats:
        first = first_copies(X, y, report)
        X, y = X[first], y[first]

    summary = _("Read {file}. Rows kept: {rows}. Features: {features}.")
    print(summary.format(file=os.path.basename(path), rows=len(X), features=X.shape[1]))
    line = _("  {column!r}: {low:g} to {high:g}")
    ranges = [line.format(column=name, low=X[name].min(), high=X[name].max()) for name in X]
    print("\n".join([*_shortened(ranges), why_no_classes(y) or class_sizes(y), *report]))

    # For assess: the columns that X lacks, as text, which pandas need not copy at every step.
    aside = {name: _order(c.reindex(X.index)) for name, c in columns.items() if name not in X}
    rows = pd.RangeIndex(len(X), name=ROW if aside else None)
    X, y = X.set_axis(rows), y.set_axis(rows)
    X.attrs = {"features": list(X), "cases": cases, "aside": aside, "na_values": matched}
    return X, y


def _order(column: pd.Series) -> str:
    """Numbers that keep which rows agree, and which come first. -1 is a blank."""
    ordered = column.dtype.kind != "O"
    return json.dumps([ordered, pd.factorize(column, sort=ordered)[0].tolist()])


def _without_namesakes(cells: pd.DataFrame, used: list[Any]) -> pd.DataFrame:
    for name in cells.columns[cells.columns.duplicated()].intersection(used):
        first, second = np.flatnonzero(cells.columns == name)[:2] + 1
        message = _(
            "The header is repeated: columns {first} and {second} are both named {name!r}. "
            "Rename one, or name every column yourself with header=0, names=[...]."
        )
        raise ValueError(message.format(first=first, second=second, name=name))
    return cells.loc[:, ~cells.columns.duplicated()]


def _style(
    cells: pd.DataFrame, decimal: str | None, thousands: str, layout: Any, report: list[str]
) -> tuple[str, str]:
    if decimal == thousands:
        raise ValueError(_("decimal and thousands cannot both be {mark!r}.").format(mark=decimal))
    if decimal:
        return decimal, " " if thousands.isspace() else thousands
    decimal, thousands = style = layout.get("style") or number_style(cells, layout["sep"] == ";")
    if style != STYLES[0]:
        message = _("Numbers were read with decimal={decimal!r} and thousands={thousands!r}.")
        report.append(message.format(decimal=decimal, thousands=thousands or None))
    return style


def _fill_blanks(cells: pd.DataFrame, label: Any, report: list[str]) -> Columns:
    """Blanks that mean "no" beside ticks, or "as above" where merged cells were saved as text."""
    text, blocks = dict(cells.items()), np.array([])
    for name in sorted(text, key=lambda name: name == label):
        column = text[name]
        if column.dtype != object or (filled := column.to_numpy() != "").all() or not filled.any():
            continue
        values = column.to_numpy()[filled]
        heads = (
            filled[0] and filled.sum() > 1 and np.mean(np.diff(np.flatnonzero(filled)) > 1) > 0.8
        )
        heads = heads and ((values[1:] != values[:-1]).all() or np.array_equal(filled, blocks))
        if folded(values[0]) in TICKS and len({folded(value) for value in set(values)}) == 1:
            text[name] = column.where(filled, "0").mask(filled, "1")
            message = _("{column!r} holds {mark!r} or a blank, which were read as 1 and 0.")
        elif heads and (name == label or leaks.named(column, leaks.ID_NAME, leaks.CASE_NAME)):
            blocks = filled
            text[name] = pd.Series(values[filled.cumsum() - 1], column.index, object, name)
            message = _("{column!r} is written once for each block of rows, and was filled down.")
        else:
            continue
        report.append(message.format(column=name, mark=values[0]))
    return text


def _drop_missing(text: Columns, spelling: Spelling, default_na: bool) -> dict[Any, list[Any]]:
    """Takes the missing cells out of `text`, and gives the user's marks that each column had."""
    given, matched = spelling.na_values, dict[Any, list[Any]]()
    for name, column in text.items():
        missing = {"", *MISSING_CELLS} if default_na else {""}
        column = column[~column.isin(missing)] if column.dtype == object else column.dropna()
        if marks := given.get(name) if isinstance(given, dict) else given:
            numbers = spelling.numbers(column)
            values = column.map(spelling.value) if numbers is None else numbers
            hits = [values.eq(spelling.value(mark)) | column.eq(mark) for mark in marks]
            matched[name] = [mark for mark, hit in zip(marks, hits, strict=True) if hit.any()]
            column = column[~np.any(hits, axis=0)]
        text[name] = column
    for name, marks in given.items() if isinstance(given, dict) else [(None, given)]:
        found = sum(matched.values(), []) if name is None else matched.get(name, [])
        if idle := [m for m in marks if m not in found and folded(m) not in ("", *MISSING)]:
            message = _("No cell holds {marks}. Correct that in na_values, or take it out.")
            raise ValueError(message.format(marks=listed(idle)))
    return {name: marks for name, marks in matched.items() if marks}


def _complete_rows(cells: pd.DataFrame, y: pd.Series, used: Columns, report: list[str]) -> pd.Index:
    """The lines that have a label, and a value in every column that is used."""
    complete, gaps = y.index, []
    for name, column in {**used, y.name: y}.items():
        rows = cells.index if column is y else y.index
        if len(column) < len(rows):
            missing = cells.loc[rows.difference(column.index), name]
            complete = complete.difference(missing.index)
            marks = [m if isinstance(m, str) else f"{m:g}" * int(m == m) for m in missing.unique()]
            facts = {
                "marks": listed(marks, 4),
                "lines": listed(missing.index, 4),
            }
            gap = _("  {column!r}: {count} missing, written as {marks} (line {lines})")
            gaps.append(gap.format(column=name, count=len(missing), **facts))
    if complete.empty:
        advice = _("Every row has a missing value. Leave out the emptiest columns with exclude=.")
        raise ValueError("\n".join([advice, *gaps[:MOST_LINES]]))
    if gaps:
        dropped = _("Rows dropped for a missing value: {count}.")
        report += [dropped.format(count=len(cells) - len(complete)), *_shortened(gaps)]
    return complete


def _shortened(lines: list[str]) -> list[str]:
    more = _("  … and {count} more").format(count=len(lines) - MOST_LINES)
    return lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], more]
