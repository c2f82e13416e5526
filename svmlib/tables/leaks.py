"""What makes a test score too good: repeated rows, row numbers, and the label in disguise."""

import re

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from ..common.language import _
from .words import folded, listed

# With fewer rows, an honest measurement shows any of these patterns by chance.
ENOUGH_ROWS = 20
# A row has a twin if its nearest neighbour is this much nearer than its tenth.
NEIGHBOURS, TWIN = 10, 0.15
ID_NAME = (
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|row|no\.?|nr\.?|#|unnamed: 0(\.\d+)?"
    r"|(row|serial|sample|case|record)[ _.-]?(number|num|no\.?))|.*[a-z](Id|ID)|.*[序编学工行]号"
)


def named_like_an_id(column: pd.Series) -> bool:
    """An ID has many values. A "region_id" with three is a category."""
    many = column.nunique() > min(ENOUGH_ROWS, len(column) / 2)
    return many and bool(re.fullmatch(ID_NAME, str(column.name)))


def numbers_the_rows(column: pd.Series) -> bool:
    """Whole numbers, hardly two alike, that run in order or leave few gaps between them."""
    if column.dtype.kind not in "iuf" or (column % 1).any():
        return False
    if named_like_an_id(column):
        return True
    values = np.unique(column)
    if len(values) < max(0.9 * len(column), ENOUGH_ROWS / 2):
        return False
    places = np.ptp(values) / np.diff(values).min() + 1  # 10, 20, 30 leave no gaps
    if len(column) < ENOUGH_ROWS:
        return bool(places == len(column))
    in_order = column.is_monotonic_increasing or column.is_monotonic_decreasing
    return bool(in_order and column.is_unique or places < 1.5 * len(values))


def copies_the_label(column: pd.Series, y: pd.Series) -> bool:
    """The label's own words, or one number for each class."""
    if len(y) < ENOUGH_ROWS or not 1 < column.nunique() == y.nunique():
        return False
    if column.dtype.kind in "iuf":
        return _settles(column, y)
    return column.map(folded).tolist() == y.map(folded).tolist()


def why_suspect(column: pd.Series, y: pd.Series) -> str | None:
    """The reason why this column should be no feature, if there is one."""
    if numbers_the_rows(column):
        return _(
            "{column!r} looks like a row number or an ID. In a table that is sorted by class, "
            "that gives the label away."
        ).format(column=column.name)
    if copies_the_label(column, y):
        return _("{column!r} is a copy of the label, which gives the answer away.").format(
            column=column.name
        )
    return None


def left_out(reason: str) -> str:
    return _("Left out: {reason} To use it anyway, name it in features=[...].").format(
        reason=reason
    )


def kept_anyway(reason: str) -> str:
    return _("Kept as you asked, but take care: {reason}").format(reason=reason)


def too_good(X: pd.DataFrame, y: pd.Series) -> list[str]:
    """A caution about columns that tell every class apart alone. Only the user can judge them."""
    names = [name for name in X if len(y) >= ENOUGH_ROWS and _settles(X[name], y)]
    caution = _(
        "One column alone gives the label of every row: {columns}. If it was worked out from the "
        "label, or is not known for a new case, the score means nothing until you leave it out."
    )
    return [caution.format(columns=listed(names, 4))] if names else []


def _settles(column: pd.Series, y: pd.Series) -> bool:
    """Whether each class has words, or a range of numbers, all to itself."""
    if not 1 < y.nunique() <= len(y) / 2:
        return False
    if column.dtype.kind not in "iuf":
        return bool(2 * column.nunique() <= len(y) and y.groupby(column).nunique().max() == 1)
    ranges = column.groupby(y).agg(["min", "max"]).sort_values("min").to_numpy()
    return bool((ranges[1:, 0] > ranges[:-1, 1]).all())


def repeats(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Which rows have the features and the label of an earlier one."""
    return pd.concat([X, y], axis=1, ignore_index=True).duplicated().to_numpy()


def near_repeats(X: pd.DataFrame, y: pd.Series) -> list[str]:
    """A caution about copies that differ by rounding, by noise, or in a column such as "batch"."""
    twins = 0
    for _label, rows in X.groupby(y):
        measured = rows.loc[:, rows.nunique() > NEIGHBOURS]
        if measured.empty:
            continue
        points = measured.rank().to_numpy()  # so that a long tail does not crowd the rest together
        distances = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(points).kneighbors()[0]
        # Coarse values agree by chance, so no two rows count as nearer than one step of each.
        step = np.linalg.norm([np.median(np.diff(np.unique(column))) for column in points.T])
        twins += np.sum(np.hypot(distances[:, 0], step) < TWIN * distances[:, -1])
    caution = _(
        "{count} of the {rows} training rows have a near copy. If those are one case entered or "
        "measured more than once, the test rows have copies too, and the score is too high. Keep "
        "one row for each case, or split with scikit-learn's GroupShuffleSplit."
    )
    return [caution.format(count=twins, rows=len(y))] if twins > len(y) / 4 else []


def without_repeats(
    X: pd.DataFrame, y: pd.Series, keep: bool, report: list[str]
) -> tuple[pd.DataFrame, pd.Series]:
    again = repeats(X, y)
    if not again.any():
        return X, y
    if keep:
        message = _(
            "Repeated rows kept: {count}. Unless they are separate cases that happen to agree, "
            "the model is tested on rows that it has seen, and the score is too high."
        )
    else:
        message = _(
            "Repeated rows dropped: {count}. A copy in the test set would test only memory. If "
            "they are separate cases that happen to agree, as is usual when the features take "
            "few values, pass keep_repeats=True."
        )
    report.append(message.format(count=again.sum()))
    return (X, y) if keep else (X[~again], y[~again])
