"""Numbers and tables as a teacher would write them on the board."""

import html
import math
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from .language import _

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def as_text(value: Any, digits: int = 4, exact: bool = True, zero: float = 0) -> str:
    """A number, or a vector in brackets. A number no larger than `zero` is written as 0."""
    if np.ndim(value):
        return "(" + ", ".join(as_text(item, digits, exact, zero) for item in value) + ")"
    if isinstance(value, bool | np.bool_):
        return _("yes") if value else _("no")
    if isinstance(value, int | np.integer):
        return str(value).replace("-", "−")
    if isinstance(value, np.ndarray):
        return as_text(value.item(), digits, exact, zero)
    if not isinstance(value, float | np.floating):
        return str(value)
    if math.isnan(value):
        return "NaN"
    if abs(float(value)) <= zero:
        return "0"
    size = abs(float(value))
    text = "∞" if math.isinf(size) else (exact and _closed_form(size)) or _decimal(size, digits)
    return "−" + text if value < 0 else text


def _closed_form(x: float) -> str | None:
    """x as a small fraction, or one times √2, if it is that to twelve digits."""
    for root, factor in (("", 1), ("√2", math.sqrt(2))):
        ratio = Fraction(x / factor).limit_denominator(256)
        top, bottom = ratio.numerator, ratio.denominator
        # 0.4 and 18.5 read better as they are.
        plain = not root and 10**6 % bottom == 0 and (bottom % 5 == 0 or top > 16)
        familiar = 0 < top < 100 and (bottom < 20 or 256 % bottom == 0)
        if familiar and not plain and abs(top / bottom * factor / x - 1) < 1e-12:
            return f"{'' if root and top == 1 else top}{root}" + (
                f"/{bottom}" if bottom > 1 else ""
            )
    return None


def _decimal(x: float, digits: int) -> str:
    x = float(f"{x:.11e}")  # so that 0.125 ± 1e-16 always rounds the same way
    if min(10.0 ** (1 - digits), max(1e-3, 10.0**-digits)) <= x < 1e7:
        text = f"{x:.{digits}f}"
        is_whole_story = float(text) == x and "." in text
        return text.rstrip("0").rstrip(".") if is_whole_story else text
    mantissa, power = f"{x:.{max(digits - 1, 1)}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}×10{str(int(power)).translate(SUPERSCRIPTS)}"


def name_of(function: Any) -> str:
    return getattr(function, "__name__", None) or repr(function)


def sentences(*parts: str) -> str:
    """One after another. Chinese punctuation brings its own space."""
    return "".join(p if p[-1] in "。？！：，" else p + " " for p in parts if p).rstrip()


def text_width(text: str) -> int:
    """In columns of a terminal, where a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def html_table(header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> str:
    """Every cell stays text: neither the browser nor Jupyter's formula renderer acts on it."""

    def line(tag: str, cells: Sequence[str]) -> str:
        # A formula's delimiters must share one text node, so a span keeps each apart.
        safe = (html.escape(c).replace("$", "<span>$</span>") for c in cells)
        safe = (c.replace("\\", "<span>\\</span>") for c in safe)
        return "<tr>" + "".join(f"<{tag}>{c}</{tag}>" for c in safe) + "</tr>"

    head = f"<thead>{line('th', header)}</thead>" if header else ""
    return f"<table>{head}<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
