"""Choose the features. A column that tells something is left out only if that is beyond doubt."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..common.language import _
from . import cases, dates
from .features import Columns, in_order, is_whole, why_no_classes, without
from .splits import blocks
from .trial import compare
from .words import listed

ID = r"(?i:(.*[ _.-])?id|unnamed: 0)|.*([^\W\dA-Z_](Id|ID)|号)"
MOST_WORDS = 50  # a column with more different words holds names or notes, and not categories
BLANK_SHARE, BLANK_ROWS = 0.2, 4  # a column may cost a class this share of its rows, or this many
ENOUGH_ROWS = 20  # with fewer, an honest measurement may give every label by chance


class Request(NamedTuple):
    """What the user asked for. In `features`, ... stands for every usable column."""

    start: str  # of the call, up to its options
    options: dict[str, Any]
    features: list[Any]
    exclude: list[Any]
    kept: Collection[Any] = ()  # by an earlier call

    def candidates(self, names: Any) -> list[Any]:
        wanted = names if ... in self.features else self.features
        return [name for name in wanted if name not in self.exclude]

    def call(self, **changes: Any) -> str:
        """The user's call with these changes, to be pasted."""
        options = {"features": self.features, "exclude": self.exclude} | self.options | changes
        given = [f", {k}={v!r}" for k, v in options.items() if repr(v) not in ("[]", "[Ellipsis]")]
        return re.sub(r"Ellipsis(?=[],)])", "...", f"{self.start}{''.join(given)})")


def choose(
    columns: Columns, names: Any, y: pd.Series, request: Request, split: Any, report: list[str]
) -> tuple[Columns, dict[str, Any]]:
    """Those of `names` that are features, and the column to split by, unless `split` says it."""
    asked, classes = {*request.features, *request.kept}, not why_no_classes(y)
    y = pd.Series(pd.factorize(y)[0], y.index)
    reasons = {name: reason for name in names if (reason := _beyond_doubt(columns[name], y))}
    features = {name: columns[name] for name in names if name not in reasons or name in asked}
    tried = without(features, *asked) if classes else {}
    leaks = {name: leak for name in tried if (leak := _may_leak(tried[name], y)) is not None}
    if split is None:
        split = cases.find(columns, without(features, *leaks), y, asked) if classes else {}
    if (groups := split.get("groups")) in names:
        case = columns[groups]
        # A number that tells the cases apart may still be a measurement, such as their age.
        measured = groups in tried and case.dtype == float and case.min() not in (0, 1)
        if measured and not (named_as_id(case) and _blocks_along(case, y)):
            leaks[groups] = bool(_blocks_along(case, y))
        else:
            reasons[groups] = _("{column!r} names the cases.").format(column=groups)
    plain = without(features, *leaks, groups), columns.get(groups)
    for name in without(leaks, *reasons):
        what = _("a copy of the label") if _nearly_copies(columns[name], y) else _("an ID")
        scores = compare(y, (plain[0] | {name: columns[name]}, plain[1]), plain)
        if not scores.falls:
            reason = _("{column!r} may be {what}, and the score is as good without it.")
            reasons[name] = reason.format(column=name, what=what)
        elif leaks[name]:
            doubt = _("Is {column!r} a measurement, or is it {what}, which gives the answer away?")
            with_it = request.call(features=[name, *request.features])
            calls = with_it, request.call(exclude=[name, *request.exclude])
            raise ValueError(scores.question(doubt.format(column=name, what=what), *calls))

    for name, reason in reasons.items():
        kept, left_out = _("Kept as you asked, but take care: {reason}"), _("Left out: {reason}")
        report.append((kept if name in asked else left_out).format(reason=reason))
    if lost := [name for name in reasons if name not in asked]:
        call = request.call(features=[lost[0], *request.features])
        report.append(_("To use a column anyway: {call}").format(call=call))
    features = without(features, *lost)
    if telling := [name for name, column in features.items() if _settles(column, y)]:
        caution = _(
            "One column alone gives the label of every row: {columns}. If it was worked out "
            "from the label, or is not known for a new case, the score means nothing until "
            "you leave it out."
        )
        report.append(caution.format(columns=listed(telling, 4)))
    return features, split


def _beyond_doubt(column: pd.Series, y: pd.Series) -> str | None:
    """Why the column is no feature, if that needs no trial."""
    present, count, words = column.dropna(), column.nunique(), column.dtype == object
    blanks = np.bincount(y, column.isna()) > np.maximum(BLANK_SHARE * np.bincount(y), BLANK_ROWS)
    identifies = named_as_id(column) and count == len(present) and (words or is_whole(column))
    if blanks.any() or 2 * len(present) < len(y):
        reason = _("{column!r} has a value in only {present} of {rows} rows.")
    elif dates.are_dates(column):
        reason = _("{column!r} holds dates or times.")
    elif identifies or _counts(column) and column.min() in (0, 1):
        reason = _("{column!r} looks like a row number or an ID, and not a measurement.")
    elif _nearly_copies(column, y) and y.groupby(column).nunique().max() == 1:
        reason = _("{column!r} is a copy of the label, which gives the answer away.")
    elif words and count == 1:
        reason = _("{column!r} says the same in every row.")
    elif words and count > min(MOST_WORDS, max(len(present) / 2, 5)):
        reason = _(
            "{column!r} holds {count} different texts ({examples}), too many for categories. "
            "If they are measurements, take the units out of the cells."
        )
    else:
        return None
    facts = {"count": count, "examples": listed(present[:99].unique(), 2)}
    return reason.format(column=column.name, present=len(present), rows=len(y), **facts)


def _may_leak(column: pd.Series, y: pd.Series) -> bool | None:
    """If the column helps, may that be a leak? None if it looks like any other measurement."""
    if _nearly_copies(column, y) or _counts(column):
        return True
    if not is_whole(column) or column.nunique() < 10:
        return None
    # The classes overlap along a measurement. Along an ID, they come in clean blocks.
    if (_gapless(column) or named_as_id(column) or in_order(column)) and _blocks_along(column, y):
        return True
    return False if _gapless(column) else None


def named_as_id(column: pd.Series) -> bool:
    return bool(re.fullmatch(ID, str(column.name))) or cases.named(column.name)


def _gapless(column: pd.Series) -> bool:
    """Whole numbers that are nearly all different, and nearly fill their range, as 10, 30, 20."""
    values = np.unique(column.dropna() if is_whole(column) else [])
    distinct = len(values) >= max(0.85 * column.count(), 10)
    return distinct and np.ptp(values) / np.diff(values).min() < 1.5 * len(values)


def _counts(column: pd.Series) -> bool:
    return _gapless(column) and in_order(column) and np.ptp(column.dropna()) < 1.5 * len(column)


def _blocks_along(column: pd.Series, y: pd.Series) -> int:
    """Rows of one value are shuffled, since the table may be sorted by its labels."""
    order = np.lexsort([np.random.default_rng(0).random(len(y)), column.to_numpy()])
    return blocks(y.to_numpy()[order[: column.count()]])


def _nearly_copies(column: pd.Series, y: pd.Series) -> bool:
    """One word or number for each class, but for a few rows."""
    classes, rows = y.max() + 1, column.count()
    if rows < ENOUGH_ROWS or not 1 < classes <= rows / 4 or column.nunique() > classes + rows / 20:
        return False
    usual = column.groupby([y, column]).size().groupby(level=0).idxmax().str[1]
    wrong = column.notna() & (column != y.map(usual))
    few = wrong.sum() <= max(rows / 40, 1) and wrong.groupby(y).mean().max() <= 0.2
    return bool(usual.is_unique and few)


def _settles(column: pd.Series, y: pd.Series) -> bool:
    """Whether each class has words, or a range of numbers, all to itself."""
    classes = y.max() + 1
    in_ranges = column.dtype == object or _blocks_along(column, y) == classes
    enough = len(y) >= ENOUGH_ROWS and 1 < classes <= len(y) / 2
    return enough and in_ranges and y.groupby(column).nunique().max() == 1
