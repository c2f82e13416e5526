"""Recognise a column of dates or times, however it is spelt, well enough to put it in order."""

import re
from typing import Any

import pandas as pd

from .features import Columns, filled_down, in_order, is_whole

CLOCK = r"(?i)t?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
FILLER = r"(?<=\d)(st|nd|rd|th)\b|\bof\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[年月日q]"
ORDERS = "Ymd dmY mdY dmy mdy ymd dby dbY bdY bdy Ybd by bY Yb db bd Ym mY"
NO_DAY = "1900-1-1"  # stands in where a cell has only a time
BIRTH = r"(?i)birth|born|\bdob\b|出生|生日"


def find(columns: Columns) -> dict[str, Any]:
    """{"time": name} for the first column that says when the rows were recorded, or nothing."""
    for name, column in columns.items():
        dated = are_dates(column) and filled_down(column).count() > 0.8 * len(column)
        if dated and column.nunique() > 1 and not re.search(BIRTH, str(name)):
            return {"time": name}
    return {}


def are_dates(column: pd.Series) -> bool:
    """Dates, or numbers that stand for them: 20240401, Excel's days, or Unix's seconds."""
    if column.dtype.kind != "f":
        return column.dtype.kind == "M"
    if not (low := column.min()) > 36_000:
        return False
    values, high = column.dropna(), column.max()
    if 19000101 <= low <= high <= 21001231 and is_whole(values):
        return bool((values % 100).between(1, 31).all() and (values // 100 % 100 <= 12).all())
    clock = low < high < min(low + 3000, 50_000) or 1.2e9 < low < high < 2e9
    ordered = values.is_monotonic_increasing or values.is_monotonic_decreasing
    return bool(clock and (ordered or re.search("(?i)date|time|日期|时间", str(column.name))))


def as_dates(cells: pd.Series) -> pd.Series | None:
    """The cells that are dates, if nine in ten are. Times alone, in no order, become hours."""
    if not cells[:50].str.contains(r"\d").any() or len(cells) > 50 and as_dates(cells[:50]) is None:
        return None
    places, days = pd.factorize(cells.str.replace(CLOCK, "", regex=True))
    days, readings = days.map(_fields), []
    for order in ORDERS.split():
        style = " ".join(f"%{field}" for field in order)
        if pd.to_datetime(days[:9], format=style, errors="coerce").notna().any():
            dates = pd.Series(pd.to_datetime(days, format=style, errors="coerce")[places])
            readings.append(dates.where(dates.dt.year.between(1800, 2200)).set_axis(cells.index))
    if not any(dates.count() >= 0.9 * len(cells) for dates in readings):
        return None
    # 01/02/24 can be read in three ways. The wrong ones jump about in time.
    dates = min(readings, key=lambda dates: (-dates.count(), dates.diff().dt.days.abs().sum()))
    clock = cells.str.extract(CLOCK)
    hours, minutes, seconds = clock[[0, 1, 2]].astype(float).fillna(0).to_numpy().T
    hours = clock[3].notna() * (12 * clock[3].isin(["pm", "PM"]) - hours // 12 * 12) + hours
    seconds = (3600 * hours + 60 * minutes + seconds).rename(cells.name)
    if (dates.dropna() == NO_DAY).all() and not in_order(seconds):
        return seconds[dates.notna()] / 3600
    return (dates + pd.to_timedelta(seconds, "s")).dropna().rename(cells.name)


def _fields(day: str) -> str:
    """Gives 1 apr 24 for 1. April '24. A quarter becomes a month, which keeps the order."""
    fields = re.findall(r"\d+|[^\W\d]+", re.sub(FILLER, " ", day.lower() or NO_DAY))
    return " ".join(field if field.isdigit() else field[:3] for field in fields)
