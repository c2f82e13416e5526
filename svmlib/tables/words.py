"""Compare text as people type it, and quote it in a report."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..common.language import _

# Chinese keyboards type full-width letters and digits, and word processors a true minus sign.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff"))


def tidy(text: str) -> str:
    """Without the differences that cannot be seen, such as a space at the end."""
    return " ".join(unicodedata.normalize("NFC", text).translate(INVISIBLE).split())


def folded(text: Any) -> str:
    """The same for "Cat", "CAT " and "Ｃａｔ"."""
    return tidy(str(text)).translate(NARROW).casefold()


def listed(items: Iterable[Any], most: int = 8) -> str:
    shown = [repr(item) for item in items]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))


def class_sizes(y: pd.Series, most: int = 12) -> str:
    sizes = [f"{name!r}: {size}" for name, size in y.value_counts().sort_index().items()]
    shown = ", ".join(sizes[:most] + ["…"] * (len(sizes) > most))
    return _("Rows in each class: {sizes}.").format(sizes=shown)
