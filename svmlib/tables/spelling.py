"""Turn one column of text into numbers, dates, words or labels. A missing cell is left out."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from .dates import as_dates
from .words import NARROW, folded, listed

MISSING = ("na", "n/a", "n.a.", "nan", "null", "<na>", "?", "#n/a", "#div/0!", "#value!", "#ref!",
           "#num!", "#name?", "#null!")  # fmt: skip
# "Na" is sodium.
MISSING_CELLS = {case(mark) for mark in MISSING for case in (str, str.upper, str.title)} - {"Na"}
MISSING_CELLS |= {"NaN", "NaT", "N/a"}
# Among words these can be real values, as in the labels + and -.
MISSING_NUMBER = {"-", "--", "–", "—", ".", "/", "none", "na"}
TICKS = {"x", "×", "✓", "✔", "√", "y", "yes", "true", "ja", "oui", "是", "有"}
# A number as anyone writes it, to tell a badly typed column of numbers from a column of words.
ANY_NUMBER = r"(?=.*\d)[-+$€£¥ ]*\d*([.,' ]\d{3})*([.,]\d*)?(e[-+]?\d+)? ?[%$€£]?"
CODE = r"[A-Z][^a-z].*\d.*|[A-Za-z][-/_]?\d+|\d+[-/]?[A-Z]\d*|\d{3,}([-/]\d+)+"
# The marks for decimals and thousands, simplest first.
STYLES = [(".", ""), (",", ""), (".", ","), (",", "."), (",", " "), (".", " "), (".", "'")]


def number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    point, mark = re.escape(decimal), re.escape(thousands)
    whole = rf"\d+|[1-9]\d{{0,2}}({mark}\d{{2,3}})*{mark}\d{{3}}" if thousands else r"\d+"
    return re.compile(rf"[-+]?(({whole})({point}\d*)?|{point}\d+)([eE][-+]?\d+)?")


def number_style(cells: pd.DataFrame, semicolons: bool) -> tuple[str, str]:
    """The marks that read the most cells. 3,750 alone decides nothing, except among semicolons."""
    sample = cells.iloc[:: 1 + cells.size // 20_000].to_numpy().ravel()
    marked = [cell.strip("%$€£¥ ") for cell in sample if re.search(r"\d[.,' ]\d", cell)]
    marked = marked[:: 1 + len(marked) // 3000]
    read = {
        style: sum(map(bool, map(number_pattern(*style).fullmatch, marked))) for style in STYLES
    }
    best = max(STYLES, key=read.__getitem__)
    undecided = best == (",", "") and read[best] == read[".", ","] and not semicolons
    return STYLES[0] if undecided else best


@dataclass(frozen=True)
class Spelling:
    """How the file writes its numbers and words, and the options that advice must not forget."""

    decimal: str = "."
    thousands: str = ""
    merge_case: bool = True
    na_values: Any = field(default_factory=list)
    exclude: list[Any] = field(default_factory=list)
    skiprows: list[int] = field(default_factory=list)

    def column(self, cells: pd.Series, report: list[str], strict: bool) -> pd.Series:
        """If `strict`, a word among numbers is refused."""
        numbers = self.numbers(cells)
        if numbers is not None:
            return numbers
        if (dates := as_dates(cells)) is not None:
            return dates
        if cells.iloc[:: 1 + len(cells) // 500].map(folded).str.fullmatch(ANY_NUMBER).mean() > 0.1:
            text = cells.str.translate(NARROW)
            text = text[~text.str.lower().isin(MISSING_NUMBER)]
            for sign in "%$€£¥":
                if sign in text.iloc[0] and text.str.contains(sign, regex=False).all():
                    text = text.str.replace(sign, "").str.strip()
            if (numbers := self.numbers(text)) is not None:
                return numbers
            if strict:
                self._refuse_strays(text)
        return self.words(cells, report)

    def numbers(self, cells: pd.Series) -> pd.Series | None:
        """None unless every cell is a plain number."""
        if cells.dtype != object:
            return cells.astype(float)
        values = cells.tolist()
        text = "\n".join(values)
        if self.thousands and not all(map(self._pattern.fullmatch, values)):
            return None
        allowed = f"0123456789+-eE\n{self.decimal}{self.thousands}"
        if text.encode().translate(None, allowed.encode()):
            return None
        if (self.decimal, self.thousands) != STYLES[0] and values:
            values = text.replace(self.thousands, "").replace(self.decimal, ".").split("\n")
        with suppress(ValueError):
            numbers = pd.Series(np.array(values, dtype=float), cells.index, name=cells.name)
            return numbers if np.isfinite(numbers).all() else None
        return None

    def value(self, cell: Any) -> Any:
        """What a mark for a missing value is compared by: -999 is also -999.00."""
        if not isinstance(cell, str):
            return float(cell)
        cell = folded(cell)
        if not self._pattern.fullmatch(cell):
            return cell
        return float(cell.replace(self.thousands, "").replace(self.decimal, "."))

    @property
    def _pattern(self) -> re.Pattern[str]:
        return number_pattern(self.decimal, self.thousands)

    def _refuse_strays(self, text: pd.Series) -> None:
        numeric = text.str.lower().str.fullmatch(ANY_NUMBER)
        odd = text[~text.str.fullmatch(self._pattern.pattern)]
        codes = odd[odd.str.fullmatch(CODE)].nunique()
        mostly_digits = codes > odd.nunique() / 2 and text[numeric].str.isdigit().all()
        if numeric.mean() < 0.5 or odd.empty or mostly_digits and (codes > 1 or text.is_unique):
            return
        line, name = int(odd.index[0]), text.name
        strays = odd[~numeric[odd.index]][:20]
        marks = strays.unique().tolist()
        if isinstance(self.na_values, dict):
            na_values: Any = self.na_values | {name: self.na_values.get(name, []) + marks}
        else:
            na_values = self.na_values + marks
        ways = {
            decimal: f"decimal={decimal!r}, thousands={thousands or None!r}"
            for decimal, thousands in reversed(STYLES)
            if text[numeric].str.fullmatch(number_pattern(decimal, thousands).pattern).all()
        }
        mends = [f"na_values={na_values}"] * bool(marks) + sorted(ways.values()) * (not marks)
        mends += [f"skiprows={sorted(self.skiprows + (strays.index - 1).tolist())}"] * bool(marks)
        message = _(
            "Line {line}, column {column!r}: {cell!r} stands among numbers, and is not one with "
            "the decimal mark {decimal!r}. Correct the cell, or give tables.read whichever fits:"
        ).format(line=line, column=name, cell=odd[line], decimal=self.decimal)
        raise ValueError("\n  ".join([message, *mends, f"exclude={[*self.exclude, name]}"]))

    def words(self, cells: pd.Series, report: list[str]) -> pd.Series:
        """Spellings that differ only in case become the commonest of them."""
        counts = cells.value_counts(sort=False).sort_values(ascending=False, kind="stable")
        spellings: dict[str, list[str]] = {}
        for word in counts.index.tolist() if self.merge_case else []:
            narrow = word if word.isascii() else word.translate(NARROW)
            spellings.setdefault(narrow.casefold(), []).append(word)
        merged = [group for group in spellings.values() if len(group) > 1]
        message = _(
            "In {column!r}, {spellings} were merged, as they differ only in letter case or "
            "width. Pass merge_case=False to keep them apart."
        )
        report += [message.format(column=cells.name, spellings=listed(g)) for g in merged[:5]]
        commonest = {word: group[0] for group in merged for word in group}
        return cells.map(lambda word: commonest.get(word, word)) if merged else cells

    def labels(self, cells: pd.Series, report: list[str]) -> pd.Series:
        """Whole numbers if all the labels are, and otherwise the text, so 1.1 is not 1.10."""
        spellings: dict[int, list[str]] = {}
        for cell in cells.unique():
            value, text = self.value(cell), folded(cell)
            if re.fullmatch(r"[-+]?\d+[.,]00?", text):
                value = float(text.replace(",", "."))
            if isinstance(value, str) or value % 1 or abs(value) > 1e15 or re.match(r"0\d", text):
                return self.words(cells, report).infer_objects()
            spellings.setdefault(int(value), []).append(cell)
        message = _("In {column!r}, {spellings} were merged, as they are the same number.")
        merged = [group for group in spellings.values() if len(group) > 1]
        report += [message.format(column=cells.name, spellings=listed(g)) for g in merged[:5]]
        return cells.map({cell: value for value, group in spellings.items() for cell in group})
