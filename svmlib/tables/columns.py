"""Turn one column of text into numbers, words or labels. A missing cell becomes NaN."""

import re
from dataclasses import dataclass

import pandas as pd

from ..common.language import _
from .words import NARROW, folded, listed

MISSING = {"na", "n/a", "n.a.", "nan", "null", "<na>", "?", "#n/a", "#div/0!", "#value!", "#ref!",
           "#num!", "#name?", "#null!"}  # fmt: skip
# Among words these can be real values, as in the labels + and -.
MISSING_NUMBER = {"-", "--", "–", "—", ".", "/", "none", "na"}
# A number as anyone writes it, to tell a badly typed column of numbers from a column of words.
ANY_NUMBER = r"(?=.*\d)[-+$€£¥ ]*\d*([.,' ]\d{3})*([.,]\d*)?(e[-+]?\d+)? ?[%$€£]?"


@dataclass(frozen=True)
class Spelling:
    """How the file writes its numbers, words and missing values."""

    decimal: str
    thousands: str
    merge_case: bool
    default_na: bool
    skipped: list[int]

    def present(self, cells: pd.Series) -> pd.Series:
        """The cells that hold a value."""
        marks = {"", *MISSING} if self.default_na else {""}
        return cells[~cells.str.lower().isin(marks) | (cells == "Na")]  # which is sodium

    def numbers(self, cells: pd.Series) -> pd.Series | None:
        """The cells as numbers, or None if they are words. A word among numbers is refused."""
        text = cells.str.translate(NARROW).str.lower()
        text = text[~text.isin(MISSING_NUMBER)]
        whole = r"\d+"
        if self.thousands:
            mark = re.escape(self.thousands)
            whole += rf"|[1-9]\d{{0,2}}({mark}\d{{2,3}})*{mark}\d{{3}}"
        point = re.escape(self.decimal)
        valid = text.str.fullmatch(rf"[-+]?(({whole})({point}\d*)?|{point}\d+)(e[-+]?\d+)?")
        if len(text) and valid.all():
            text = text.str.replace(self.thousands, "") if self.thousands else text
            return text.str.replace(self.decimal, ".").map(float)
        numeric = text.str.fullmatch(ANY_NUMBER)
        if not (len(text) and numeric.mean() >= 0.5):
            return None
        line = valid.idxmin()
        if numeric[line]:
            message = _(
                "Line {line}, column {column!r}: {cell!r} is not a plain number with "
                "decimal={decimal!r} and thousands={thousands!r}. Set those options as the file "
                "uses them, such as decimal=',' for 39,1, thousands=',' for 3,750.5 or "
                "thousands='.' for 3.750,5. Otherwise take out any unit or % sign, correct the "
                "cell, or pass exclude=[{column!r}]."
            )
        else:
            message = _(
                "Line {line}, column {column!r}: {cell!r} stands among numbers. Correct the cell, "
                "or pass na_values=[{cell!r}] if it means missing, skiprows={skip} to leave "
                "the line out, or exclude=[{column!r}] to leave the column out."
            )
        skip = [*self.skipped, int(line) - 1]
        place = {"line": line, "skip": skip, "column": cells.name, "cell": cells[line]}
        raise ValueError(
            message.format(**place, decimal=self.decimal, thousands=self.thousands or None)
        )

    def words(self, cells: pd.Series, report: list[str]) -> pd.Series:
        """Spellings that differ only in case become the commonest of them."""
        if not self.merge_case:
            return cells
        spellings: dict[str, list[str]] = {}
        for word in (
            cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index
        ):
            spellings.setdefault(folded(word), []).append(word)
        report += [
            _(
                "In {column!r}, {spellings} were merged, as they differ only in letter case or "
                "width. Pass merge_case=False to keep them apart."
            ).format(column=cells.name, spellings=listed(group))
            for group in spellings.values()
            if len(group) > 1
        ]
        return cells.map({word: group[0] for group in spellings.values() for word in group})

    def labels(self, cells: pd.Series, report: list[str]) -> pd.Series:
        """Whole numbers if all the labels are, and otherwise the text, so 1.1 is not 1.10."""
        text = cells.str.translate(NARROW)
        if not text.str.fullmatch(r"[-+]?(0|[1-9]\d{0,14})([.,]00?|\.0+e\+00)?").all():
            return self.words(cells, report)
        labels = text.str.replace(r"[.,].*", "", regex=True).map(int)
        report += [
            _("In {column!r}, {spellings} were merged, as they are the same number.").format(
                column=cells.name, spellings=listed(group)
            )
            for group in cells.groupby(labels).unique()
            if len(group) > 1
        ]
        return labels


def zeros_and_ones(words: pd.Series, report: list[str]) -> pd.DataFrame:
    """A 0/1 column for each word. Numbering the words would invent an order and distances."""
    values = sorted(words.unique(), key=folded)
    used = values[1:] if len(values) == 2 else values  # "no" says nothing that "yes" does not
    columns = pd.DataFrame({f"{words.name}={value}": (words == value) * 1.0 for value in used})
    report.append(
        _("{column!r} holds the words {values}, and became 0/1 columns: {columns}.").format(
            column=words.name, values=listed(values), columns=listed(columns)
        )
    )
    return columns
