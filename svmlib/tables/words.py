"""Compare text as people type it, and quote it in a report."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _

# Chinese keyboards type full-width letters and digits, and word processors a true minus sign.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff"))


def tidy(text: str) -> str:
    """Without the differences that cannot be seen, such as a space at the end."""
    text = text if text.isascii() else unicodedata.normalize("NFC", text).translate(INVISIBLE)
    return " ".join(text.split())


def tidied(column: pd.Series) -> pd.Series:
    """The cells as tidy text, without those that hold only spaces."""
    places, cells = pd.factorize(column := column.dropna())
    texts = np.array([tidy(str(cell)) for cell in cells.tolist()], dtype=object)
    return pd.Series(texts[places], column.index, object, column.name).loc[lambda text: text != ""]


def folded(text: Any) -> str:
    """The same for "Cat", "CAT " and "Ｃａｔ"."""
    return tidy(str(text)).translate(NARROW).casefold()


def plain(value: Any) -> Any:
    """0, where numpy would print np.int64(0)."""
    return value.item() if isinstance(value, np.generic) else value


def as_list(value: Any) -> list[Any]:
    """An option that takes one value or several."""
    several = np.iterable(value) and not isinstance(value, str)
    return [] if value is None else [plain(item) for item in (value if several else [value])]


def listed(items: Iterable[Any], most: int = 8) -> str:
    shown = [repr(item) for item in map(plain, list(items)[: most + 1])]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))


def class_sizes(y: pd.Series, most: int = 12) -> str:
    sizes = [f"{name!r}: {size}" for name, size in y.value_counts().sort_index().items()]
    shown = ", ".join(sizes[:most] + ["…"] * (len(sizes) > most))
    return _("Rows in each class: {sizes}.").format(sizes=shown)


def matching_columns(names: Iterable[Any], name: Any) -> list[Any]:
    """The column with this name, or else those that have it in any case, or at this position."""
    names = list(names)
    if name in names:
        return [name]
    if isinstance(name, int):
        return [names[name]] if -len(names) <= name < len(names) else []
    return [column for column in names if folded(column) == folded(name)]


def find_columns(names: Iterable[Any], wanted: Any, hints: Iterable[str] = ()) -> list[Any]:
    found: list[Any] = []
    for name in as_list(wanted):
        if len(matches := [name] if name is ... else matching_columns(names, name)) != 1:
            message = _("There is no column {name!r}. The columns are {columns}.")
            raise ValueError(
                "\n".join([message.format(name=name, columns=listed(names, 20)), *hints])
            )
        found += matches
    return list(dict.fromkeys(found))
