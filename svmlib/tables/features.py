"""Decide what each column is for: a feature, the names of the cases, the time, or nothing."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from . import leaks
from .words import folded, listed

MOST_WORDS = 50  # a column with more different words holds names or notes, and not categories
# A column may cost a class this share of its rows, or this many.
BLANK_SHARE, BLANK_ROWS = 0.2, 4
ROW = "row"  # the name of X's index, which is lost when the rows are renumbered
Columns = dict[Any, pd.Series]  # each without its missing cells


def find_cases(columns: Columns, y: pd.Series) -> dict[str, Any]:
    """{"groups": name} or {"time": name}, or nothing."""
    y = pd.Series(pd.factorize(y)[0], y.index)
    columns = {name: c for name, c in columns.items() if len(c) > 0.8 * len(y)}
    numbers = [name for name, column in columns.items() if leaks.is_number(column)]
    others = pd.DataFrame({n: columns[n] for n in numbers[:: 1 + len(numbers) // 12]}, y.index)
    others = (others - others.groupby(y).transform("mean")).fillna(0)
    times = [name for name, c in columns.items() if leaks.is_time(c, y.reindex(c.index))]
    rest = {name: column for name, column in columns.items() if name not in times}
    sure = {name: leaks.names_cases(c, y.reindex(c.index), others) for name, c in rest.items()}
    if any(sure.values()):  # patients before their samples
        return {"groups": min(sure, key=lambda name: (-sure[name], columns[name].nunique()))}
    times = [name for name in times if not leaks.named(columns[name], leaks.BIRTH_NAME)]
    return next(({"time": name} for name in times if columns[name].nunique() > 1), {})


@dataclass(frozen=True)
class Choice:
    """What the user asked of `function`. In `features`, ... stands for every usable column."""

    function: str
    features: list[Any]
    exclude: list[Any]
    settled: Collection[Any] = ()  # kept by an earlier choice

    def candidates(self, names: Any) -> list[Any]:
        wanted = names if ... in self.features else self.features
        return [name for name in wanted if name not in self.exclude]

    def usable(
        self, columns: Columns, y: pd.Series, cases: dict[str, Any], report: list[str]
    ) -> Columns:
        used, left_out, y = {}, [], pd.Series(pd.factorize(y)[0], y.index)
        for name, column in columns.items():
            if not (reason := self._objection(column, y, cases)):
                used[name] = column
            elif name in [*self.features, *self.settled]:
                used[name] = column
                report.append(_("Kept as you asked, but take care: {reason}").format(reason=reason))
            else:
                left_out.append(name)
                report.append(_("Left out: {reason}").format(reason=reason))
        if left_out:
            message = _("To use a column anyway, name it for {function}: features={features}.")
            report.append(message.format(function=self.function, features=self._with(left_out[0])))
        if telling := [name for name, c in used.items() if leaks.settles(c, y.reindex(c.index))]:
            caution = _(
                "One column alone gives the label of every row: {columns}. If it was worked out "
                "from the label, or is not known for a new case, the score means nothing until "
                "you leave it out."
            )
            report.append(caution.format(columns=listed(telling, 4)))
        return used

    def _with(self, name: Any) -> str:
        names = [other for other in self.features if other is not ...]
        return f"[{listed([*names, name], len(names) + 1)}, ...]"

    def _objection(self, column: pd.Series, every_y: pd.Series, cases: Any) -> str | None:
        name, y = column.name, every_y.reindex(column.index)
        sizes = np.bincount(every_y)
        blanks = sizes - np.bincount(y, minlength=len(sizes))
        many = (blanks > np.maximum(BLANK_SHARE * sizes, BLANK_ROWS)).any()
        insists = name in self.features or name in self.settled
        count = 0 if leaks.is_number(column) else column.nunique()
        if many or 2 * len(y) < len(every_y):
            reason = _("{column!r} has a value in only {present} of {rows} rows.")
        elif name == cases.get("groups"):
            reason = _("{column!r} names the cases.")
        elif name == cases.get("time") or leaks.is_time(column, y):
            reason = _("{column!r} holds dates or times.")
        elif (numbering := leaks.is_id(column, y)) is None and not insists:
            message = _(
                "{column!r} runs in order down a table whose labels come in blocks. If it is a "
                "measurement, give {function} features={features}. If it numbers the rows, it "
                "gives the label away: give {function} exclude={exclude}."
            )
            advice = {"features": self._with(name), "exclude": [*self.exclude, name]}
            raise ValueError(message.format(column=name, function=self.function, **advice))
        elif numbering:
            reason = _("{column!r} looks like a row number or an ID, and not a measurement.")
        elif leaks.copies_the_label(column, y):
            reason = _("{column!r} is a copy of the label, which gives the answer away.")
        elif count == 1:
            reason = _("{column!r} says the same in every row.")
        elif count > min(MOST_WORDS, max(len(y) / 2, 5)):
            reason = _(
                "{column!r} holds {count} different texts ({examples}), too many for categories. "
                "If they are measurements, take the units out of the cells."
            )
        else:
            return None
        facts = {"count": count, "examples": listed(column[:99].unique(), 2)}
        return reason.format(column=name, present=len(y), rows=len(every_y), **facts)


def as_numbers(
    columns: Columns, y: pd.Series, keep_repeats: bool, report: list[str]
) -> tuple[pd.DataFrame, pd.Series]:
    """Words become 0/1 columns, as numbering them would invent an order. Dates become days."""
    if not columns:
        raise ValueError("\n".join([_("No column is left to use as a feature."), *report]))
    parts = []
    for name, column in columns.items():
        column = column.reindex(y.index)
        if column.dtype.kind == "M":
            column = (column - pd.Timestamp(0, tz=column.dt.tz)) / pd.Timedelta(days=1)
        if not leaks.is_number(column):
            words = sorted(column.dropna().unique(), key=folded)
            ones = pd.get_dummies(column, dtype=float)[words[1:] if len(words) == 2 else words]
            column = ones.add_prefix(f"{name}=").mask(column.isna(), axis=0)
            message = _("{column!r} holds the words {values}, and became 0/1 columns: {columns}.")
            report.append(message.format(column=name, values=listed(words), columns=listed(column)))
        parts.append(column)
    X = pd.concat(parts, axis=1)
    if not keep_repeats:
        again = pd.concat([X, y], axis=1, ignore_index=True).duplicated()
        report.append(_("Repeated rows dropped: {count}.").format(count=again.sum()))
        X, y = X[~again], y[~again]
    # scikit-learn refuses a mixture of names and numbers.
    return X.rename(columns=str) if any(isinstance(name, str) for name in X) else X, y


def set_aside(X: pd.DataFrame, columns: Columns, **decided: Any) -> pd.DataFrame:
    """X numbered from 0, remembering for `assess` the columns that it lacks."""
    aside = {}
    for name in [name for name in columns if name not in X]:
        ordered = columns[name].dtype.kind != "O"
        codes = pd.factorize(columns[name].reindex(X.index), sort=ordered)[0]
        aside[name] = json.dumps([ordered, codes.tolist()])  # pandas would copy a list at each step
    X = X.set_axis(pd.RangeIndex(len(X), name=ROW if aside else None))
    X.attrs = {"features": list(X), "aside": aside, **decided}
    return X


def take_back(X: pd.DataFrame) -> Columns:
    """The columns that were set aside, as codes that keep which rows agree and which come first."""
    columns = {}
    for name, text in X.attrs.get("aside", {}).items() if X.index.name == ROW else []:
        ordered, codes = json.loads(text)
        column = pd.Series(np.array(codes)[X.index], name=name).loc[lambda code: code >= 0]
        columns[name] = column if ordered else column.astype(str)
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
