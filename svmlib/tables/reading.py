"""From a CSV, TSV or Excel file to X and y, with a report of all that was dropped or recoded."""

import os
import re
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..common.language import _
from . import files, leaks
from .columns import Spelling, zeros_and_ones
from .words import class_sizes, folded, listed

MOST_WORDS = 50  # a column with more different words holds names or notes, and not categories
MOST_RANGES = 15  # lines of the report
DATE = r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d"


def read(
    path: str | os.PathLike[str],
    label: str | int,
    features: Iterable[str | int] | None = None,
    *,
    exclude: Iterable[str | int] = (),
    keep_repeats: bool = False,
    merge_case: bool = True,
    **options: Any,
) -> tuple[pd.DataFrame, pd.Series]:
    """The features and the labels in a file. Read the report that this prints.

    By default every usable column but the label and those in `exclude` is a feature. A column
    that is named in `features` is used even if it looks like an ID. Other options, such as sep,
    decimal, thousands, encoding, skiprows, na_values and sheet_name, mean what they do in pandas.
    """
    file, report = os.path.expanduser(path), list[str]()
    options = files.past_blank_lines(file, options)
    spelling = _spelling(options, merge_case)
    cells = files.cells(file, spelling.decimal, options)
    label = _find_label(cells, label, has_header="header" in options or "names" in options)
    unwanted = find_columns(cells, exclude)
    asked = None if features is None else find_columns(cells, features)
    if asked and label in asked:
        raise ValueError(
            _("The label {label!r} is among the features, which gives the answer away.").format(
                label=label
            )
        )
    names = [name for name in (cells if asked is None else asked) if name not in (label, *unwanted)]
    files.refuse_repeated_header(file, options, cells, [label, *names])
    cells = cells.loc[:, ~cells.columns.duplicated()]

    y = spelling.labels(spelling.present(cells[label]), report)
    if y.empty:
        raise ValueError(_("The column {label!r} holds no labels.").format(label=label))
    once = y.index.intersection(cells.drop_duplicates().index)  # copied rows would hide an ID
    used = {}
    for name in names:
        column = _feature(cells[name], y[once], spelling, asked is not None, report)
        if column is not None:
            used[name] = column
    if not used:
        raise ValueError("\n".join([_("No column is left to use as a feature."), *report]))

    if "na_values" in options:  # pandas has blanked those cells, and the report quotes them
        written = files.cells(file, spelling.decimal, options | {"na_values": None})
        cells = written.loc[cells.index, ~written.columns.duplicated()]
    complete = _complete_rows(cells, {**used, label: y}, report)
    y = y[complete]
    table = pd.DataFrame({name: column[complete] for name, column in used.items()})
    words = table.select_dtypes(exclude="number")
    report += leaks.too_good(table, y)
    parts = [
        zeros_and_ones(table[name], report) if name in words else table[name] for name in table
    ]
    X, y = leaks.without_repeats(pd.concat(parts, axis=1), y, keep_repeats, report)
    if any(isinstance(name, str) for name in X):
        X = X.rename(columns=str)  # scikit-learn refuses a mixture of names and numbers

    print("\n".join([*_summary(file, X, y), *report]))
    X, y = X.reset_index(drop=True), y.reset_index(drop=True)
    X.attrs = {"features": list(X), "keep_repeats": keep_repeats}  # so that assess keeps to them
    return X, y


def find_columns(table: pd.DataFrame, wanted: Any) -> list[Any]:
    """The columns with these names, in any letter case, or at these positions."""
    found = []
    for name in [wanted] if isinstance(wanted, str | int) else wanted:
        if not (matches := _matches(table, name)):
            raise ValueError(
                _("There is no column {name!r}. The columns are {columns}.").format(
                    name=name, columns=listed(table, 20)
                )
            )
        if len(matches) > 1:
            raise ValueError(
                _("{name!r} could be any of the columns {columns}. Spell it exactly.").format(
                    name=name, columns=listed(matches)
                )
            )
        found += matches
    return list(dict.fromkeys(found))


def _matches(table: pd.DataFrame, name: Any) -> list[Any]:
    if name in table.columns:
        return [name]
    if pd.api.types.is_integer(name):
        return [table.columns[name]] if -table.shape[1] <= name < table.shape[1] else []
    return [column for column in table if folded(column) == folded(name)]


def _spelling(options: dict[str, Any], merge_case: bool) -> Spelling:
    """Takes over the options about numbers: with thousands=".", pandas would read 2.5 as 25."""
    thousands = options.pop("thousands", None) or ""
    decimal = options.pop("decimal", "," if thousands == "." else ".")
    if decimal == thousands:
        raise ValueError(_("decimal and thousands cannot both be {mark!r}.").format(mark=decimal))
    thousands = " " if thousands.isspace() else thousands
    default_na = options.pop("keep_default_na", True)
    return Spelling(decimal, thousands, merge_case, default_na, files.skipped(options))


def _find_label(cells: pd.DataFrame, label: Any, has_header: bool) -> Any:
    found = _matches(cells, label)
    if not found and isinstance(label, str):
        top = cells.head(20).map(folded).eq(folded(label)).any(axis=1)
        if top.any():
            raise ValueError(
                _(
                    "The name {label!r} is in line {line}, below other lines. If the header is "
                    "there, pass skiprows={above}."
                ).format(label=label, line=top.idxmax(), above=top.idxmax() - 1)
            )
    by_name = found and isinstance(label, str)
    numbers = any(re.fullmatch(r"[-+]?[\d.,]+(e[-+]?\d+)?", folded(name)) for name in cells)
    if numbers and not (has_header or by_name):
        raise ValueError(
            _(
                "The file seems to have no header row: its first line holds numbers. Pass "
                "header=None with the label's position, such as label=-1 for the last column, or "
                "name the columns with names=[...]. If that line is a title, pass skiprows=, and "
                "if it is the header, header=0."
            )
        )
    if not found:
        raise ValueError(
            _(
                "There is no column {name!r}. The columns were read as {columns}. If those are "
                "not the names, pass skiprows= to skip a title, header=None if there is no "
                "header, sep= if they are split wrongly, encoding= if they are garbled, or "
                "sheet_name= for another sheet of a workbook."
            ).format(name=label, columns=listed(cells, 20))
        )
    return find_columns(cells, [label])[0]


def _feature(
    cells: pd.Series, y: pd.Series, spelling: Spelling, asked: bool, report: list[str]
) -> pd.Series | None:
    """The column as numbers or words, without its missing cells. None if it is left out."""
    present, merges = spelling.present(cells), list[str]()
    reason = None if asked else _why_unusable(present, len(cells))
    if not reason:
        numbers = spelling.numbers(present)
        column = spelling.words(present, merges) if numbers is None else numbers
        rows = y.index.intersection(column.index)
        reason = leaks.why_suspect(column[rows], y[rows])
        if numbers is None:
            reason = reason or _why_no_category(column[rows])
    if reason:
        report.append(leaks.kept_anyway(reason) if asked else leaks.left_out(reason))
        if not asked:
            return None
    report += merges
    return column


def _why_unusable(present: pd.Series, rows: int) -> str | None:
    if 2 * len(present) < rows:
        return _("{column!r} has a value in only {count} of {rows} rows.").format(
            column=present.name, count=len(present), rows=rows
        )
    if leaks.named_like_an_id(present) and not present.str.fullmatch(r"[-+\d.,eE]+").all():
        return _("{column!r} looks like an ID.").format(column=present.name)
    return None


def _why_no_category(words: pd.Series) -> str | None:
    count = words.nunique()
    if count == 1:
        return _("{column!r} says the same in every row.").format(column=words.name)
    if words.str.match(DATE).all():
        return _("{column!r} holds dates.").format(column=words.name)
    if count > min(MOST_WORDS, max(len(words) / 2, 5)):
        return _(
            "{column!r} holds {count} different texts ({examples}), too many for categories. If "
            "they are measurements, take the units out of the cells."
        ).format(column=words.name, count=count, examples=listed(words.unique(), 2))
    return None


def _complete_rows(cells: pd.DataFrame, used: dict[Any, pd.Series], report: list[str]) -> pd.Index:
    """The lines that have a value in every column that is used."""
    complete, gaps = cells.index, []
    for name, column in used.items():
        if len(missing := cells[name].drop(column.index)):
            complete = complete.difference(missing.index)
            gaps.append(
                _("  {column!r}: {count} missing, written as {marks} (line {lines})").format(
                    column=name,
                    count=len(missing),
                    marks=listed(missing.unique(), 4),
                    lines=listed(missing.index, 4),
                )
            )
    if complete.empty:
        advice = _("Every row has a missing value. Leave out the emptiest columns with exclude=.")
        raise ValueError("\n".join([advice, *gaps[:MOST_RANGES]]))
    if gaps:
        dropped = _("Rows dropped for a missing value: {count}.")
        report += [dropped.format(count=len(cells) - len(complete)), *_shortened(gaps)]
    return complete


def _summary(file: str, X: pd.DataFrame, y: pd.Series) -> list[str]:
    ranges = [
        _("  {column!r}: {low:g} to {high:g}").format(column=name, low=low, high=high)
        for name, low, high in zip(X, X.min(), X.max(), strict=True)
    ]
    size = _("Read {file}. Rows kept: {rows}. Features: {features}.")
    return [
        size.format(file=os.path.basename(file), rows=len(X), features=X.shape[1]),
        *_shortened(ranges),
        class_sizes(y),
    ]


def _shortened(lines: list[str]) -> list[str]:
    more = _("  … and {count} more").format(count=len(lines) - MOST_RANGES)
    return lines if len(lines) <= MOST_RANGES else [*lines[:MOST_RANGES], more]
