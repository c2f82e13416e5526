"""Recognise a column of dates or times, however it is spelt, well enough to put it in order."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from .words import folded

# How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTHS = {
    "Jan": "jan|jän|ene|gen", "Feb": "feb|f[ée]v", "Mar": "m[aä]r|mrz|mrt|maa", "Apr": "a[pvb]r",
    "May": "ma[yig]|mei", "Jun": "jun|juin|giu", "Jul": "jul|juil|lug", "Aug": "aug|ao[uû]|ago",
    "Sep": "se[pt]", "Oct": "o[ckut]t", "Nov": "nov", "Dec": "d[eéi][cz]",
}  # fmt: skip
CLOCK = r"t?(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
FILLER = r"(?<=\d)(st|nd|rd|th)\b|\b(de|of)\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[年月日号]"
ORDERS = ("Ymd", "dmY", "mdY", "dmy", "mdy", "ymd", "dby", "dbY", "bdY", "bdy", "Ybd", "by", "bY",
          "Yb", "db", "bd", "Ym", "mY")  # fmt: skip


def as_dates(cells: pd.Series) -> pd.Series | None:
    """The cells that are dates, if nine in ten are."""
    sample = cells.iloc[:: 1 + len(cells) // 200]
    if not sample.str.contains(r"\d").any():
        return None
    expected, orders = _read(sample, ORDERS)
    if expected.notna().mean() < 0.9:
        return None
    for dayfirst in (False, True):  # pandas is much faster, where it reads the sample the same
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):
            style = guess_datetime_format(sample.iloc[0], dayfirst) or "ISO8601"
            if pd.to_datetime(sample, format=style).eq(expected).all():
                return pd.to_datetime(cells, format=style)
    return _read(cells, orders)[0].dropna()


def _read(cells: pd.Series, orders: tuple[str, ...]) -> tuple[pd.Series, tuple[str, ...]]:
    """The best reading, and the orders of day, month and year that read as many cells."""
    places, values = pd.factorize(cells)
    days, seconds = zip(*map(_day_and_seconds, values), strict=True)
    day_places, days = pd.factorize(np.array(days, dtype=object))
    days = pd.Series([_fields(day) for day in days])
    readings = {}
    for order in orders:
        dates = pd.to_datetime(days, format=" ".join(f"%{c}" for c in order), errors="coerce")
        dates = dates.where(dates.dt.year.between(1800, 2100)).to_numpy("datetime64[ms]")
        times = (1000 * np.array(seconds)).astype("timedelta64[ms]")
        readings[order] = pd.Series(
            (dates[day_places] + times)[places], cells.index, name=cells.name
        )
    most = max(dates.count() for dates in readings.values())
    orders = tuple(order for order in orders if readings[order].count() == most)
    # 01/02/24 can be read in three ways. The wrong ones jump about in time.
    best = min(orders, key=lambda order: readings[order].diff().dt.days.abs().sum())
    return readings[best], orders


def _day_and_seconds(cell: str) -> tuple[str, float]:
    if not (clock := re.search(CLOCK, cell.lower())):
        return cell, 0
    hours, minutes, seconds, half = clock.groups()
    hours = int(hours) % 12 + 12 * (half == "pm") if half else int(hours)
    return cell.lower().replace(clock[0], " ").strip() or "1900-1-1", 3600 * hours + 60 * int(
        minutes
    ) + float(seconds or 0)


def _fields(day: str) -> str:
    """ "1 Apr 24" for "1. April '24". A quarter becomes a month, which keeps the order."""
    text = re.sub(r"\bq(?=[1-4]\b)|(?<=\d{4})q", " ", re.sub(FILLER, " ", folded(day)))
    fields = re.findall(r"\d+|[^\W\d]+", text)
    return " ".join(
        next((name for name, start in MONTHS.items() if re.match(start, field)), field)
        for field in fields
    )
