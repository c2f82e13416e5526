"""From columns of numbers, dates and words to an X that remembers the columns that it lacks."""

import json
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from .words import folded, listed

ROW = "row"  # the name of X's index, which is lost when the rows are renumbered
Columns = dict[Any, pd.Series]  # of floats, dates or words, with the index of the labels


def without(columns: dict[Any, Any], *names: Any) -> dict[Any, Any]:
    return {name: columns[name] for name in columns if name not in names}


def is_whole(column: pd.Series) -> bool:
    return column.dtype == float and np.array_equal(column, np.round(column.array), equal_nan=True)


def in_order(column: pd.Series) -> bool:
    """Mostly rising or falling down the table, and not as sorted ages do, which repeat."""
    steps = np.diff(column.dropna())
    repeats = np.mean(steps == 0) > 0.15 and 1 < column.min() < 100
    return not repeats and abs(np.sign(steps).sum()) > np.count_nonzero(steps) / 2


def filled_down(column: pd.Series) -> pd.Series:
    """A case's name, or a date, may be written only on the first of its rows."""
    return column.ffill() if column.hasnans and column.nunique() > 0.9 * column.count() else column


def encoded(column: pd.Series) -> pd.DataFrame:
    """Words become 0/1 columns, as numbering them would invent an order. Dates become days."""
    if column.dtype.kind == "M":
        column = (column - pd.Timestamp(0, tz=column.dt.tz)) / pd.Timedelta(days=1)
    if column.dtype != object:
        return column.to_frame()
    words = sorted(column.dropna().unique(), key=folded)
    ones = pd.get_dummies(column, dtype=float)[words[1:] if len(words) == 2 else words]
    return ones.add_prefix(f"{column.name}=").mask(column.isna(), axis=0)


def standardised(columns: Columns, rows: np.ndarray) -> np.ndarray:
    """These rows as numbers, with the mean for a missing one."""
    parts = [
        c.to_numpy()[rows] if c.dtype == float else encoded(c.iloc[rows]) for c in columns.values()
    ]
    X = pd.DataFrame(np.column_stack(parts or [0.0 * rows])).where(np.isfinite)
    return np.nan_to_num(((X - X.mean()) / X.std()).to_numpy(), posinf=0, neginf=0)


def as_numbers(
    columns: Columns, y: pd.Series, keep_repeats: bool, report: list[str]
) -> tuple[pd.DataFrame, pd.Series]:
    """The rows that y has."""
    if not columns:
        raise ValueError("\n".join([_("No column is left to use as a feature."), *report]))
    parts = {name: encoded(column.reindex(y.index)) for name, column in columns.items()}
    for name in [name for name in parts if columns[name].dtype == object]:
        message = _("{column!r} holds words, and became 0/1 columns: {columns}.")
        report.append(message.format(column=name, columns=listed(parts[name])))
    X = pd.concat(parts.values(), axis=1)
    if not keep_repeats:
        again = pd.concat([X, y], axis=1, ignore_index=True).duplicated()
        report.append(_("Repeated rows dropped: {count}.").format(count=again.sum()))
        X, y = X[~again], y[~again]
    # scikit-learn refuses a mixture of names and numbers.
    return X.rename(columns=str) if any(isinstance(name, str) for name in X) else X, y


def set_aside(X: pd.DataFrame, columns: Columns, cases: dict[str, Any]) -> pd.DataFrame:
    """X numbered from 0, remembering for `assess` the columns that it lacks."""
    aside = {}
    for name in [name for name in columns if name not in X]:
        ordered = columns[name].dtype != object
        codes = pd.factorize(filled_down(columns[name]).reindex(X.index), sort=ordered)[0]
        aside[name] = json.dumps([ordered, codes.tolist()])  # pandas would copy a list at each step
    X = X.set_axis(pd.RangeIndex(len(X), name=ROW if aside else None))
    X.attrs = {"features": list(X), "aside": aside, "cases": cases}
    return X


def take_back(X: pd.DataFrame) -> Columns:
    """The columns that were set aside, as codes that keep which rows agree and which come first."""
    columns = {}
    for name, text in X.attrs.get("aside", {}).items() if X.index.name == ROW else []:
        ordered, codes = json.loads(text)
        column = pd.Series(np.array(codes)[X.index], name=name).where(lambda code: code >= 0)
        columns[name] = column if ordered else column.astype(object)
    return columns


def why_no_classes(y: pd.Series) -> str | None:
    sizes = y.value_counts()
    values = pd.to_numeric(sizes.index.astype(str).str.replace(",", "."), errors="coerce")
    rare = (sizes < 4).sum()
    # Classes that are numbered start from 0 or 1, and have no fractions.
    measured = len(sizes) > 20 and values.notna().all()
    measured = measured and (rare > 1 or values.min() not in (0, 1) or (values % 1).any())
    if not (measured or rare > max(len(sizes) / 2, 5)):
        return None
    return _(
        "The label has {count} different values in {rows} rows, so it is a quantity or a name and "
        "not a class. To predict a quantity, use regression: svmlib.estimator.SVMRegressor, as in "
        "lesson 11. Otherwise choose another label."
    ).format(count=len(sizes), rows=len(y))
