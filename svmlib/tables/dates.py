"""Recognise a column of dates or times, however it is spelt, well enough to put it in order."""

import re

import pandas as pd

# How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTHS = {
    "Jan": "jan|jän|ene|gen", "Feb": "feb|f[ée]v", "Mar": "m[aä]r|mrz|mrt|maa", "Apr": "a[pvb]r",
    "May": "ma[yig]|mei", "Jun": "jun|juin|giu", "Jul": "jul|juil|lug", "Aug": "aug|ao[uû]|ago",
    "Sep": "se[pt]", "Oct": "o[ckut]t", "Nov": "nov", "Dec": "d[eéi][cz]",
}  # fmt: skip
CLOCK = r"(?i)t?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
FILLER = r"(?<=\d)(st|nd|rd|th)\b|\b(de|of)\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[年月日q]"
ORDERS = "Ymd dmY mdY dmy mdy ymd dby dbY bdY bdy Ybd by bY Yb db bd Ym mY"


def as_dates(cells: pd.Series) -> pd.Series | None:
    """The cells that are dates, if nine in ten are."""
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
    since_midnight = pd.to_timedelta(3600 * hours + 60 * minutes + seconds, "s")
    return (dates + since_midnight).dropna().rename(cells.name)


def _fields(day: str) -> str:
    """Gives 1 Apr 24 for 1. April '24. A quarter becomes a month, which keeps the order."""
    fields = re.findall(r"\d+|[^\W\d]+", re.sub(FILLER, " ", day.lower() or "1900-1-1"))
    return " ".join(field if field.isdigit() else _month(field) for field in fields)


def _month(word: str) -> str:
    return next((name for name, start in MONTHS.items() if re.match(start, word)), word)
