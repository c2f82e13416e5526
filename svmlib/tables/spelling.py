"""Turn one column of text into numbers, dates, words or labels. A missing cell is left out."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .dates import as_dates
from .words import folded, tidied

_MARKS = "na n/a n.a. nan null <na> ? #n/a #div/0! #value! #ref! #num! #name? #null!"
MISSING = {*f"{_MARKS} {_MARKS.upper()} {_MARKS.title()} NaN NaT N/a".split()} - {"Na"}  # sodium
# Among words these can be real values, as in the labels + and -.
MISSING_NUMBER = {"-", "--", "–", "—", ".", "/", "none", "None", "NONE", "Na"}
# A number as anyone writes it, to tell a badly typed column of numbers from a column of words.
ANY_NUMBER = r"(?=.*\d)[-+$€£¥ ]*\d*([.,' ]\d{3})*([.,]\d*)?([eE][-+]?\d+)? ?[%$€£]?"
CODE = r"[A-Z][^a-z].*\d.*|[A-Za-z][-/_]?\d+|\d+[-/]?[A-Z]\d*|\d{3,}([-/]\d+)+"
# The marks for decimals and thousands, simplest first.
STYLES = [(".", ""), (",", ""), (".", ","), (",", "."), (",", " "), (".", " "), (".", "'")]


@dataclass(frozen=True)
class Spelling:
    """How a file writes its numbers and words."""

    decimal: str = "."
    thousands: str = ""

    def numbers(self, cells: pd.Series) -> pd.Series:
        """NaN where a cell is no number in this spelling. pandas would read 3,75 as 375."""
        with suppress(ValueError):  # most files need no more than this, but Python reads 1_0 as 10
            values = cells.astype(float).to_numpy()
            if self.decimal == "." and np.isfinite(values).all() and "_" not in "".join(cells):
                return pd.Series(values, cells.index, name=cells.name)
        point, mark = re.escape(self.decimal), re.escape(self.thousands)
        whole = rf"\d+|[1-9]\d{{0,2}}({mark}\d{{2,3}})*{mark}\d{{3}}" if mark else r"\d+"
        fits = re.compile(rf"[-+]?(({whole})({point}\d*)?|{point}\d+)(e[-+]?\d+)?").fullmatch
        places, texts = pd.factorize(cells)
        plain = [t.replace(self.thousands, "") if fits(t) else "nan" for t in map(folded, texts)]
        values = np.array([float(text.replace(self.decimal, ".")) for text in plain])
        return pd.Series(values[places], cells.index, name=cells.name)

    def column(self, cells: pd.Series) -> pd.Series:
        """Numbers if every cell is one, and otherwise dates or words."""
        text = cells[~cells.isin(MISSING_NUMBER)]
        for sign in "%$€£¥":
            if all(sign in cell for cell in text):
                text = text.str.replace(sign, "")
        if len(text) and (numbers := self.numbers(text)).notna().all():
            return numbers
        cells = tidied(cells)
        return cells if (dates := as_dates(cells)) is None else dates

    def strays(self, words: pd.Series) -> pd.Series:
        """The cells that spoil a column of numbers. Codes that are mostly digits have none."""
        if words.iloc[:: 1 + len(words) // 500].str.fullmatch(ANY_NUMBER).mean() < 0.5:
            return words[:0]
        odd = words[self.numbers(words).isna() & ~words.isin(MISSING_NUMBER)]
        codes = odd[odd.str.fullmatch(CODE)].nunique()
        digits = codes > odd.nunique() / 2 and words.drop(odd.index).str.isdigit().mean() > 0.9
        return odd[:0] if digits and (codes > 1 or words.is_unique) else odd

    def labels(self, cells: pd.Series) -> pd.Series:
        """Whole numbers if all the labels are, and otherwise the text, so 1.1 is not 1.10."""
        texts = cells.drop_duplicates()
        values = self.numbers(texts.str.replace(r"[.,]00?$", "", regex=True))
        if not ((values % 1 == 0) & (values.abs() < 1e15) & ~texts.str.match(r"0\d")).all():
            return cells
        return cells.map(dict(zip(texts, values.astype(int), strict=True)))


def styles_for(cells: Any) -> list[tuple[str, str]]:
    """The marks for decimals and thousands that read the most of these cells."""
    marked = [c.strip("%$€£¥ ") for c in map(str, cells) if re.search(r"\d[.,'\s]\d", c)]
    sample = pd.Series(marked[:: 1 + len(marked) // 2000], dtype=object)
    read = {style: Spelling(*style).numbers(sample).count() for style in STYLES}
    return [style for style in STYLES if read[style] == max(read.values())]
