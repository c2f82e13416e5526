"""Columns that make a score too good: IDs, names of cases, time, and the label in disguise."""

import re

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

# With fewer rows, an honest measurement shows any of these patterns by chance.
ENOUGH_ROWS = 20
CASE_NAME = (
    r"(?i:(id|patient(in)?|pa[cz]iente|subje[ck]t|sujet|sujeto|participante?|proband|teilnehmer"
    r"|person(ne|a)?|individual|user|customer|kunde|cliente?|student|speaker|animal|mouse|case"
    r"|specimen|sample|name)[ _.-]?(id|code|name|number|num|no\.?|nr\.?)?)"
    r"|(患者|病人|受试者|被试|用户|客户|学生|样本)(号|编号|ID|姓名)?|姓名"
)
ID_NAME = (
    r"(?i:(.*[ _.-])?(id|uuid|nr\.?)|id[ _.-].*|index|idx|row|no\.?|n°|#|.*nummer|n[uú]m[eé]ro"
    r"|unnamed: 0(\.\d+)?|(row|serial|record|.*code)[ _.-]?(number|num|no\.?))"
    r"|.*[^\W\dA-Z_](Id|ID)|.*[序编学工行院历]号"
)
DATE_NAME = r"(?i)(.*[ _.-])?(date|datetime|timestamp|datum|fecha)|.*(日期|时间戳)"
TIME_NAME = r"(?i)(t|time|day|week|month|year|hour|step|frame|zeit|tag|jour|时间|年份?)s?([ _(].*)?"
MEASURE_NAME = (
    r"(?i)(.*[ _.-])?(income|salary|price|cost|amount|mass|weight|area|length|score|einkommen|preis"
    r"|收入|价格|工资)([ _.(-].*)?"
)
BIRTH_NAME = r"(?i).*(birth|born|\bdob\b|geburt|naiss|nacim|nasc|出生|生日).*"


def named(column: pd.Series, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, str(column.name)))


def named_as_id(column: pd.Series) -> bool:
    return named(column, ID_NAME) or named(column, CASE_NAME)


def is_number(column: pd.Series) -> bool:
    return column.dtype.kind in "biuf"


def is_whole(column: pd.Series) -> bool:
    values = column.to_numpy()
    return is_number(column) and bool(np.all((values == values.round()) & np.isfinite(values)))


def runs(y: ArrayLike) -> np.ndarray:
    """For each row, how often the label has changed above it."""
    labels = np.asarray(y)
    return np.r_[0, np.cumsum(labels[1:] != labels[:-1])]


def in_blocks(y: ArrayLike) -> int:
    """The number of runs of one label, or 0 if labels often change from row to row."""
    lengths = np.bincount(runs(y))
    clean = np.mean(lengths == 1) < 0.1 or lengths.mean() > 20
    return len(lengths) if clean and lengths.sum() >= ENOUGH_ROWS else 0


def is_time(column: pd.Series, y: pd.Series) -> bool:
    """Dates, or numbers that stand for them. A "time" may be a measurement, so it needs more."""
    if not is_number(column) or column.empty:
        return column.dtype.kind == "M"
    if is_whole(column) and column.between(19000101, 21001231).all():
        return bool((column % 100).between(1, 31).all() and (column // 100 % 100 <= 12).all())
    low, high = column.min(), column.max()
    clock = 36_000 < low < high < min(low + 3000, 50_000) or 1.2e9 < low < high < 2e9  # Excel, Unix
    if named(column, DATE_NAME) or clock and is_whole(column) and _share_in_order(column) == 1:
        return True
    in_order = named(column, TIME_NAME) and _share_in_order(column) == 1
    return in_order and column.nunique() > ENOUGH_ROWS and in_blocks(y) > y.nunique() + 1


def is_id(column: pd.Series, y: pd.Series) -> bool | None:
    """Whether it numbers the rows. None if it may as well be a measurement, and that matters."""
    if is_number(column) and not is_whole(column):
        return False
    count = column.nunique()
    if named_as_id(column) and count > min(ENOUGH_ROWS, max(len(column) / 2, 2)):
        return True
    if not is_number(column) or count < max(0.85 * len(column), ENOUGH_ROWS / 2):
        return False
    if len(column) < ENOUGH_ROWS:
        return _places(column) == len(column)
    if _places(column) < 1.5 * count:
        return True
    if (in_order := _share_in_order(column)) < 0.75:
        return False
    # Sorting by a measurement leaves no row out of order, but for the start of each class.
    sorted_by_it = all(_share_in_order(part) == 1 for _, part in column.groupby(y))
    unnamed = not isinstance(column.name, str) or column.name.startswith("Unnamed: ")
    if _digits(column) >= 7 and (unnamed and in_blocks(y) or not sorted_by_it):
        return True
    measured = named(column, MEASURE_NAME) or sorted_by_it and in_order < 1
    return None if in_blocks(y) and not measured else False


def _places(column: pd.Series) -> float:
    """How many numbers its range has room for. 10, 20, 30 leave no gaps."""
    values = np.unique(column)
    return float(np.ptp(values) / np.diff(values).min() + 1)


def _digits(column: pd.Series) -> int:
    """The length that most of its numbers share, or 0."""
    lengths = np.log10(column.clip(lower=1)).astype(int).value_counts(normalize=True)
    return int(lengths.index[0]) + 1 if lengths.iloc[0] > 0.6 else 0


def _share_in_order(column: pd.Series) -> float:
    steps = np.diff(column)
    return float(max(np.mean(steps >= 0), np.mean(steps <= 0))) if len(steps) else 1


def names_cases(column: pd.Series, y: pd.Series, others: pd.DataFrame) -> int:
    """How sure it is, from 0 to 3, that rows which share a value of this column are one case.

    A category repeats too. What marks a case is its name or a code such as P07, one label for
    all its rows, and rows that are alike. `others` holds numeric columns, less their class means.
    """
    if column.dtype.kind == "M" or is_number(column) and not is_whole(column):
        return 0
    codes, values = pd.factorize(column, sort=is_number(column))
    sizes, count = np.bincount(codes), len(values)
    if not 5 <= count < len(column) or sizes.max() > 0.35 * len(column):
        return 0
    coded = not is_number(column) and all(re.search(r"[^\W\d].*\d", v) for v in values[:200])
    by_name = named_as_id(column)
    if not by_name and (count < 8 or sizes[sizes > 1].sum() < len(column) / 2):
        return 0

    # Compare rows with another of their value, with one of the next value, and with any.
    random = np.random.default_rng(0)
    shuffled = random.permutation(len(codes))
    order = shuffled[np.argsort(codes[shuffled], kind="stable")]
    same = random.choice(np.flatnonzero(np.diff(codes[order]) == 0), 2000)
    following = np.cumsum(sizes)[codes[order[same]]] + random.integers(sizes.min(), size=2000)
    rows, pairs = order[same], order[np.array([same + 1, following % len(order), shuffled[same]])]
    within, beside, anyhow = (y.to_numpy()[rows] != y.to_numpy()[pairs]).mean(1)
    pure = within < 0.15 * anyhow and anyhow * (len(column) - count) >= 8
    erratic = beside > anyhow / 2  # the label of a measurement changes slowly with it
    table = others.loc[column.index, others.columns != column.name].to_numpy()
    within, beside, anyhow = np.abs(table[rows] - table[pairs]).mean(1)
    close = (within < 0.6 * beside) & (beside > 0.6 * anyhow)
    alike = close.sum() >= max(len(close) / 2, 2)

    if by_name:
        sure = count > ENOUGH_ROWS or named(column, CASE_NAME) and (coded or is_number(column))
        return 3 if pure or alike else int(sure and len(column) - count > 0.02 * len(column))
    if is_number(column):
        numbering = _places(column) < 1.2 * count or _digits(column) >= 6
        return 2 * bool(numbering and (alike or pure and erratic))
    return 2 * bool(alike and (coded or pure) or pure and count >= (15 if coded else 50))


def copies_the_label(column: pd.Series, y: pd.Series) -> bool:
    """One word or number for each class, but for a few typing errors."""
    classes, rows = y.nunique(), len(y)
    if rows < ENOUGH_ROWS or not 1 < classes <= rows / 4:
        return False
    if column.iloc[:500].nunique() > classes + min(rows, 500) / 10:
        return False
    counts = column.groupby([y, column]).size()
    usual = counts.groupby(level=0).idxmax().str[1]
    wrong = column != y.map(usual)
    swapped = (wrong & column.isin(usual)).sum()
    few = swapped <= max(rows / 50, 1) and wrong.sum() <= max(rows / 20, 1)
    return bool(usual.is_unique and few and wrong.groupby(y).mean().max() <= 0.2)


def settles(column: pd.Series, y: pd.Series) -> bool:
    """Whether each class has words, or a range of numbers, all to itself."""
    if len(y) < ENOUGH_ROWS or not 1 < y.nunique() <= len(y) / 2:
        return False
    if not is_number(column):
        return bool(2 * column.nunique() <= len(y) and y.groupby(column).nunique().max() == 1)
    ranges = column.groupby(y).agg(["min", "max"]).sort_values("min").to_numpy()
    return bool((ranges[1:, 0] > ranges[:-1, 1]).all())
