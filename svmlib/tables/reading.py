"""From a file to X and y, with a report of all that was dropped or recoded."""

import os
import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..common.language import _
from . import layout
from .choosing import MOST_WORDS, Request, choose, named_as_id
from .features import Columns, as_numbers, set_aside, why_no_classes
from .files import FilePath
from .spelling import ANY_NUMBER, MISSING, MISSING_NUMBER, STYLES, Spelling, styles_for
from .trial import compare
from .words import as_list, class_sizes, find_columns, folded, listed, tidied

MOST_LINES = 15  # of one list in the report


def read(
    path: FilePath,
    label: str | int,
    features: Iterable[Any] | None = None,
    *,
    exclude: Iterable[str | int] = (),
    keep_repeats: bool = True,
    merge_case: bool | None = None,
    **options: Any,
) -> tuple[pd.DataFrame, pd.Series]:
    """The features and the labels in a file. Read the report that this prints.

    By default every usable column but the label and those in `exclude` is a feature. A column
    that is named in `features` is used even if it looks like an ID, and ... there stands for the
    usable ones. Other options, such as skiprows, na_values and sheet_name, are those of pandas.
    """
    report: list[str] = []
    cells, sep, skiprows, twice = layout.find(path, label, report, **options)
    every = [n for n in cells.columns.tolist() if "Unnamed: " not in str(n) or cells[n].any()]
    index = options.get("index_col")
    names = [n for n in every if n not in find_columns(every, None if index is False else index)]
    hint = _("If they are split wrongly or garbled, name the sep= or the encoding=.")
    (label,) = find_columns(every if isinstance(label, str) else names, label, [*report, hint])
    asked = find_columns(names, ... if features is None else features)
    options |= {} if merge_case is None else {"merge_case": merge_case}
    options |= {} if keep_repeats else {"keep_repeats": False}
    start = f"X, y = tables.read({os.fspath(path)!r}, {label!r}"
    request = Request(start, options, asked, find_columns(names, exclude))
    names = [name for name in request.candidates(names) if name != label]
    if label in asked:
        message = _("The label {label!r} is among the features, which gives the answer away.")
        raise ValueError(message.format(label=label))
    if twice := twice & {label, *names}:
        message = _("Two columns are both named {name}. Rename one, or give header=0, names=[...].")
        raise ValueError(message.format(name=listed(twice, 1)))

    spelling = _spelling(cells[names][: layout.HEAD], sep, options, report)
    missing = {"", *(MISSING if options.get("keep_default_na", True) else [])}
    columns = {n: _written(cells[n].rename(n), n == label, missing, report) for n in every}
    marks = options.get("na_values")
    if isinstance(marks, dict):
        marks = {find_columns(every, key)[0]: as_list(value) for key, value in marks.items()}
    marks = marks if isinstance(marks, dict) else as_list(marks)
    for key, given in marks.items() if isinstance(marks, dict) else [(None, marks)]:
        for mark in given:
            columns |= _unmarked(columns if key is None else {key: columns[key]}, mark, spelling)
    y = spelling.labels(tidied(columns.pop(label)))
    if y.empty:
        raise ValueError(_("The column {label!r} holds no labels.").format(label=label))
    y = _one_case(y, None, request, report).infer_objects()
    for name, column in columns.items():
        column = spelling.column(column[column.index.isin(y.index)])
        columns[name] = column.reindex(y.index)
        if name in names and column.dtype == object and 2 * len(column) >= len(y):
            if not named_as_id(column):
                _refuse_strays(column, spelling, marks, skiprows, request.exclude)
            columns[name] = _one_case(columns[name], y, request, report)

    used, split = choose(columns, names, y, request, None, report)
    y = y[_complete_rows(cells, used, y, report)]
    X, y = as_numbers(used, y, keep_repeats, report)
    report += [split["question"]] if "question" in split else []
    summary = _("Read {file}. Rows kept: {rows}. Features: {features}.")
    print(summary.format(file=os.path.basename(path), rows=len(X), features=X.shape[1]))
    line = _("  {column!r}: {low:g} to {high:g}")
    ranges = [line.format(column=name, low=X[name].min(), high=X[name].max()) for name in X]
    print("\n".join([*_shortened(ranges), why_no_classes(y) or class_sizes(y), *report]))
    X = set_aside(X, columns, split)
    return X, y.set_axis(X.index)


def _spelling(head: pd.DataFrame, sep: str, options: dict[str, Any], report: list[str]) -> Spelling:
    """The marks for decimals and thousands. 3,750 alone decides nothing, but among semicolons."""
    thousands = (options.get("thousands") or "").replace("\xa0", " ")
    decimal = options.get("decimal") or ("," if thousands == "." else ".")
    if decimal == thousands:
        raise ValueError(_("decimal and thousands cannot both be {mark!r}.").format(mark=thousands))
    if thousands or options.get("decimal"):
        return Spelling(decimal, thousands)
    styles = styles_for(head.to_numpy().ravel())
    if styles[0] == STYLES[0] or {(",", ""), (".", ",")} <= set(styles) and sep != ";":
        return Spelling()
    message = _("Numbers were read with decimal={decimal!r} and thousands={thousands!r}.")
    report.append(message.format(decimal=styles[0][0], thousands=styles[0][1] or None))
    return Spelling(*styles[0])


def _written(cells: pd.Series, is_label: bool, missing: set[str], report: list[str]) -> pd.Series:
    """The cells that hold something. A blank may also mean "no", or "as above"."""
    blank, written = cells == "", cells[~cells.isin(missing)]
    if not blank.any() or written.empty:
        return written
    if is_label:
        apart = not blank.iloc[0] and blank.shift(-1, fill_value=True)[~blank].mean() > 0.8
        if apart and (written != written.shift()).all():
            message = _("{column!r} is written once for each block of rows, and was filled down.")
            report.append(message.format(column=cells.name))
            return cells.mask(blank).ffill().loc[lambda cell: ~cell.isin(missing)]
    elif len(words := set(written.str.lower())) == 1 and not re.search(r"[-\d]", words.pop()):
        message = _("{column!r} holds {mark!r} or a blank, which were read as 1 and 0.")
        report.append(message.format(column=cells.name, mark=written.iloc[0]))
        return cells.mask(~blank, "1").mask(blank, "0")[blank | ~cells.isin(missing)]
    return written


def _one_case(words: pd.Series, y: Any, request: Request, report: list[str]) -> pd.Series:
    """Spellings that differ only in case become the commonest of them, unless that loses much."""
    merge = request.options.get("merge_case")
    spellings = words.value_counts(sort=False).sort_values(ascending=False, kind="stable").index
    usual = {folded(word): word for word in spellings[::-1]}
    if merge is False or len(usual) == len(spellings) or merge is None and len(usual) == 1:
        return words  # in the genotypes AA, Aa and aa, the case is all that there is
    merged = words.map({word: usual[folded(word)] for word in spellings}).astype(object)
    facts = {"column": words.name, "spellings": listed(words[words != merged].dropna().unique())}
    tried = merge is None and y is not None and len(usual) <= MOST_WORDS and not why_no_classes(y)
    if tried and (scores := compare(y, ({0: words}, None), ({0: merged}, None))).falls:
        doubt = _("Does the letter case matter in {column!r}, which holds {spellings}?")
        calls = request.call(merge_case=False), request.call(merge_case=True)
        raise ValueError(scores.question(doubt.format(**facts), *calls))
    message = _("In {column!r}, {spellings} were merged with spellings that differ only in case.")
    report.append(message.format(**facts))
    return merged


def _unmarked(columns: Columns, mark: Any, spelling: Spelling) -> Columns:
    """Without the cells that hold one of the user's na_values, however a number is written."""
    value = spelling.numbers(pd.Series([mark]))[0] if isinstance(mark, str) else mark
    hits = {name: c.eq(mark) | spelling.numbers(c).eq(value) for name, c in columns.items()}
    if not any(map(any, hits.values())) and str(mark) not in {"", *MISSING, *MISSING_NUMBER}:
        message = _("No cell holds {marks}. Correct that in na_values, or take it out.")
        raise ValueError(message.format(marks=listed([mark])))
    return {name: column[~hits[name]] for name, column in columns.items()}


def _refuse_strays(column: Any, spelling: Spelling, marks: Any, skip: Any, exclude: Any) -> None:
    """Each piece of advice includes what the user has given already."""
    if (odd := spelling.strays(column)).empty:
        return
    name, words = odd.name, odd[~odd.str.fullmatch(ANY_NUMBER)][:20]
    if new := words.unique().tolist():
        by_column = isinstance(marks, dict)
        marks = marks | {name: marks.get(name, []) + new} if by_column else marks + new
        mends = [f"na_values={marks}", f"skiprows={sorted(skip + as_list(words.index - 1))}"]
    else:
        styles = sorted(dict(styles_for(column)[::-1]).items())  # the simplest for each decimal
        mends = [f"decimal={d!r}, thousands={t or None!r}" for d, t in styles]
    message = _(
        "Line {line}, column {column!r}: {cell!r} stands among numbers, and cannot be read as "
        "one. Correct the cell, or give tables.read whichever fits:"
    ).format(line=odd.index[0], column=name, cell=odd.iloc[0])
    raise ValueError("\n  ".join([message, *mends, f"exclude={[*exclude, name]}"]))


def _complete_rows(cells: pd.DataFrame, used: Columns, y: pd.Series, report: list[str]) -> Any:
    """The lines that have a label, and a value in every column that is used."""
    complete, notes = cells.index, []
    for name, column in (used | {y.name: y.reindex(cells.index)}).items():
        if len(gap := column.index[column.isna()]):
            marks, complete = listed(cells[name][gap].unique(), 4), complete.difference(gap)
            note = _("  {column!r}: {count} missing, written as {marks} (line {lines})")
            notes += [note.format(column=name, count=len(gap), marks=marks, lines=listed(gap, 4))]
    if complete.empty:
        advice = _("Every row has a missing value. Leave out the emptiest columns with exclude=.")
        raise ValueError("\n".join([advice, *_shortened(notes)]))
    if notes:
        dropped = _("Rows dropped for a missing value: {count}.")
        report += [dropped.format(count=len(cells) - len(complete)), *_shortened(notes)]
    return complete


def _shortened(lines: list[str]) -> list[str]:
    more = _("  … and {count} more").format(count=len(lines) - MOST_LINES)
    return lines if len(lines) <= MOST_LINES else [*lines[:MOST_LINES], more]
