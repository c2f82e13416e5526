"""From a file to X and y, with a report of all that was dropped or recoded."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from . import leaks
from .features import Choice, Columns, as_numbers, find_cases, set_aside, why_no_classes
from .layout import HEAD, Table
from .spelling import ANY_NUMBER, MISSING, MISSING_NUMBER, STYLES, Spelling, styles_for
from .words import as_list, class_sizes, find_columns, listed, tidied

MOST_LINES = 15  # of one list in the report
TICKS = {"x", "×", "✓", "✔", "√", "y", "yes", "true", "ja", "oui", "是", "有"}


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
    usable ones. Other options, such as skiprows, na_values and sheet_name, are those of pandas.
    """
    report: list[str] = []
    marks, index = options.pop("na_values", None), options.get("index_col")
    missing = MISSING if options.pop("keep_default_na", True) else set()
    thousands = (options.pop("thousands", None) or "").replace("\xa0", " ")
    if thousands and options.setdefault("decimal", "," if thousands == "." else ".") == thousands:
        raise ValueError(_("decimal and thousands cannot both be {mark!r}.").format(mark=thousands))
    table = Table(os.path.expanduser(path), label, report, **options)
    head = table.cells(nrows=options.get("nrows") or HEAD)[:HEAD]
    if head.empty:
        raise ValueError("\n".join([_("The file has no rows of data."), *report]))
    every = [name for name in head if head[name].any() or "Unnamed: " not in str(name)]
    index = find_columns(every, None if index is False else index)
    names = [name for name in every if name not in index]
    hint = _("If they are split wrongly or garbled, name the sep= or the encoding=.")
    (label,) = find_columns(every if isinstance(label, str) else names, label, [*report, hint])
    asked = find_columns(names, ... if features is None else features)
    choice = Choice("tables.read", asked, find_columns(names, exclude))
    names = [name for name in choice.candidates(names) if name != label]
    if label in asked:
        message = _("The label {label!r} is among the features, which gives the answer away.")
        raise ValueError(message.format(label=label))
    if twice := table.twice & {label, *names}:
        message = _("Two columns are both named {name}. Rename one, or give header=0, names=[...].")
        raise ValueError(message.format(name=listed(twice, 1)))

    if not (decimal := options.get("decimal")):
        decimal, thousands = _style(head[names], table.sep, report)
    spelling = Spelling(decimal, thousands, merge_case)
    if isinstance(marks, dict):
        marks = {find_columns(every, key)[0]: as_list(value) for key, value in marks.items()}
    marks = marks if isinstance(marks, dict) else as_list(marks)
    columns, lines = _columns(table, head[every], label, spelling, missing, report)
    matched = _drop_marked(columns, marks, spelling)
    y = spelling.labels(columns.pop(label), report)
    if y.empty:
        raise ValueError(_("The column {label!r} holds no labels.").format(label=label))
    for name, column in columns.items():
        column = column if len(y) == len(lines) else column[column.index.isin(y.index)]
        wanted = name in names and 2 * len(column) >= len(y)
        column = columns[name] = spelling.column(column, report if wanted else [])
        if wanted and column.dtype == object and not leaks.named_as_id(column):
            _refuse_strays(column, spelling, marks, table.skiprows, choice.exclude)

    cases = find_cases(columns, y)
    used = choice.usable({name: columns[name] for name in names}, y, cases, report)
    y = y.loc[_complete_rows(table, lines, y, used, report)]
    X, y = as_numbers(used, y, keep_repeats, report)
    summary = _("Read {file}. Rows kept: {rows}. Features: {features}.")
    print(summary.format(file=os.path.basename(path), rows=len(X), features=X.shape[1]))
    line = _("  {column!r}: {low:g} to {high:g}")
    ranges = [line.format(column=name, low=X[name].min(), high=X[name].max()) for name in X]
    print("\n".join([*_shortened(ranges), why_no_classes(y) or class_sizes(y), *report]))
    X = set_aside(X, columns, cases=cases, na_values=matched)
    return X, y.set_axis(X.index)


def _style(head: pd.DataFrame, sep: str, report: list[str]) -> tuple[str, str]:
    """The marks for decimals and thousands. 3,750 alone decides nothing, but among semicolons."""
    styles = styles_for(head.to_numpy().ravel())
    if styles[0] == STYLES[0] or {(",", ""), (".", ",")} <= set(styles) and sep != ";":
        return STYLES[0]
    message = _("Numbers were read with decimal={decimal!r} and thousands={thousands!r}.")
    report.append(message.format(decimal=styles[0][0], thousands=styles[0][1] or None))
    return styles[0]


def _columns(
    table: Table, head: Any, label: Any, spelling: Spelling, missing: set[str], report: list[str]
) -> tuple[Columns, pd.Index]:
    """Each column without its missing cells, as numbers where pandas can read it so."""
    numeric = [n for n in head if n != label and spelling.numbers(tidied(head[n])).count()]
    gaps = {n: ["", *missing, *MISSING_NUMBER] if n in numeric else [""] for n in table.names}
    text = {name: object for name in table.names if name not in numeric}
    cells = table.cells(dtype=text, na_values=gaps, decimal=spelling.decimal)
    columns = {}
    for name in head:
        column = cells[name].dropna()
        if column.dtype.kind == "f" and np.isinf(column).any():  # "inf" is a word like any other
            column = table.cells()[name]
        if column.dtype.kind in "iuf" and name != label:
            columns[name] = column.astype(float)
        else:
            column = _fill_blanks(tidied(column), cells.index, name == label, report)
            columns[name] = column[~column.isin(missing)]
    return columns, cells.index


def _fill_blanks(column: pd.Series, lines: Any, is_label: bool, report: list[str]) -> pd.Series:
    """Blanks that mean "no" beside ticks, or "as above" where merged cells were saved as text."""
    if len(column) in (0, len(lines)):
        return column
    words, places = {word.lower() for word in column.unique()}, lines.get_indexer(column.index)
    if len(words) == 1 and words <= TICKS:
        message = _("{column!r} holds {mark!r} or a blank, which were read as 1 and 0.")
        report.append(message.format(column=column.name, mark=column.iloc[0]))
        return pd.Series("1", column.index, object, column.name).reindex(lines, fill_value="0")
    apart = places[0] == 0 and (np.diff(places) > 1).sum() > 0.8 * (len(places) - 1)
    if apart and (is_label or leaks.named_as_id(column)) and (column != column.shift()).all():
        message = _("{column!r} is written once for each block of rows, and was filled down.")
        report.append(message.format(column=column.name))
        return column.reindex(lines, method="ffill")
    return column


def _drop_marked(columns: Columns, marks: Any, spelling: Spelling) -> dict[Any, list[Any]]:
    """Takes the user's na_values out of `columns`, and gives the marks that each column had."""
    matched: dict[Any, list[Any]] = {}
    for name, column in columns.items():
        for mark in marks.get(name, []) if isinstance(marks, dict) else marks:
            value = (
                spelling.numbers(pd.Series([mark], dtype=object))[0] if mark == str(mark) else mark
            )
            hits = column.eq(mark) | (value == value and spelling.numbers(column).eq(value))
            if hits.any():
                column = columns[name] = column[~hits]
                matched.setdefault(name, []).append(mark)
    for name, given in marks.items() if isinstance(marks, dict) else [(None, marks)]:
        found = sum(matched.values(), []) if name is None else matched.get(name, [])
        if idle := [
            m for m in given if m not in found and str(m) not in {"", *MISSING, *MISSING_NUMBER}
        ]:
            message = _("No cell holds {marks}. Correct that in na_values, or take it out.")
            raise ValueError(message.format(marks=listed(idle)))
    return matched


def _refuse_strays(column: Any, spelling: Spelling, marks: Any, skip: Any, exclude: Any) -> None:
    """Each piece of advice includes what the user has given already."""
    if (odd := spelling.strays(column)).empty:
        return
    name, words = odd.name, odd[~odd.str.fullmatch(ANY_NUMBER)][:20]
    if new := words.unique().tolist():
        marks = (
            marks | {name: marks.get(name, []) + new} if isinstance(marks, dict) else marks + new
        )
        mends = [f"na_values={marks}", f"skiprows={sorted(skip + as_list(words.index - 1))}"]
    else:
        styles = sorted(dict(styles_for(column)[::-1]).items())  # the simplest for each decimal
        mends = [f"decimal={d!r}, thousands={t or None!r}" for d, t in styles]
    message = _(
        "Line {line}, column {column!r}: {cell!r} stands among numbers, and cannot be read as "
        "one. Correct the cell, or give tables.read whichever fits:"
    ).format(line=odd.index[0], column=name, cell=odd.iloc[0])
    raise ValueError("\n  ".join([message, *mends, f"exclude={[*exclude, name]}"]))


def _complete_rows(table: Table, lines: Any, y: pd.Series, used: Columns, report: list[str]) -> Any:
    """The lines that have a label, and a value in every column that is used."""
    gaps = {name: y.index.difference(column.index) for name, column in used.items()}
    gaps = {n: gap for n, gap in (gaps | {y.name: lines.difference(y.index)}).items() if len(gap)}
    if not gaps:
        return lines
    complete = lines.difference(np.concatenate(list(gaps.values())))
    written = table.cells({line for gap in gaps.values() for line in gap[:20]}, na_values=[])
    notes = []
    for name, gap in gaps.items():
        marks = listed(written[name].reindex(gap[:20]).fillna("").unique(), 4)
        note = _("  {column!r}: {count} missing, written as {marks} (line {lines})")
        notes.append(note.format(column=name, count=len(gap), marks=marks, lines=listed(gap, 4)))
    if complete.empty:
        advice = _("Every row has a missing value. Leave out the emptiest columns with exclude=.")
        raise ValueError("\n".join([advice, *_shortened(notes)]))
    dropped = _("Rows dropped for a missing value: {count}.")
    report += [dropped.format(count=len(lines) - len(complete)), *_shortened(notes)]
    return complete


def _shortened(lines: list[str]) -> list[str]:
    more = _("  … and {count} more").format(count=len(lines) - MOST_LINES)
    return lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], more]
