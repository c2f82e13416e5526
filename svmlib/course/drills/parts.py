"""What a problem asks, and how an answer to it is judged."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _
from ..checking import Mistake, close, compare, numbers
from ..checking import typed
from .exact import Root, entries, scaled
from .page import Page, plain
from .tex import listed, tex, x

Known = Mapping[str, Any]  # the earlier parts, as the student has them
FLIPPED = N_("The sign is flipped.")


@dataclass(frozen=True)
class Part:
    """One thing that is asked. Its words are already in the present language.

    `slips` maps a reason to the wrong value that it explains. `follows` yields each value that
    would be right, given the earlier parts. `options` maps the values of a choice to their labels.
    `method` shares the points of a large part among its steps, for whoever marks a script.
    """

    name: str
    symbol: str  # TeX
    ask: str
    value: Any
    points: int
    slips: Mapping[str, Any] = field(default_factory=dict)
    follows: Callable[[Known], Sequence[Any]] = lambda known: []
    options: Mapping[Any, str] = field(default_factory=dict)
    method: Sequence[tuple[int, str]] = ()

    @property
    def shape(self) -> tuple[int, ...]:
        return np.shape(self.value)

    def prompt(self) -> Page:
        return Page(self.ask)

    def written(self, value: Any) -> str:
        """A value of this part, for a paragraph."""
        if self.options and self.shape:
            each = _("${point}$: {label}")
            return _("; ").join(
                each.format(point=x(i), label=self.options[word]) for i, word in enumerate(value)
            )
        if self.options:
            return self.options[value]
        about = rf" \approx {value:.3g}" if isinstance(value, Root) and "sqrt" in tex(value) else ""
        return f"${self.symbol} = {tex(value)}{about}$"

    def known_slips(self) -> dict[str, Any]:
        """The slips that give a wrong value in this problem, each with a value of its own."""
        found: dict[str, Any] = {}
        for reason, value in self.slips.items():
            if not any(self.agree(value, other) for other in (self.value, *found.values())):
                found[reason] = value
        return found

    def agree(self, given: Any, value: Any) -> bool:
        if self.options:
            return given == value
        return close(np.array(given, dtype=float), np.array(value, dtype=float))

    def consequences(self, known: Known) -> Sequence[Any]:
        try:
            found = self.follows(known)
            return found if self.options else [v for v in found if max(map(abs, entries(v))) < 1e99]
        except (ArithmeticError, LookupError):  # nothing follows from w = 0, or from a point 9
            return []

    def read(self, answer: Any) -> Any:
        """The answer in the form of `value`."""
        if not self.options:
            return _fractions(numbers(typed.read(answer), self.shape).tolist())
        spellings = {str(value).lower(): value for value in self.options}
        spellings |= {typed.words(label)[0]: value for value, label in self.options.items()}
        if True in self.options:
            spellings |= {"yes": True, "no": False}
        given = [str(word).strip().lower() for word in typed.words(answer)]
        known = ", ".join(map(repr, self.options))
        if not all(word in spellings for word in given):
            raise Mistake(_("Choose from {known}.").format(known=known))
        if len(given) != np.size(self.value):
            if self.shape:
                raise Mistake(_("Give one of {known} for each point.").format(known=known))
            raise Mistake(_("Give just one of {known}.").format(known=known))
        return tuple(spellings[word] for word in given) if self.shape else spellings[given[0]]

    def fault(self, given: Any) -> str:
        """What can be said of a wrong value, without giving the right one away."""
        slips = {plain(reason): value for reason, value in self.known_slips().items()}
        if self.options:
            if self.shape:
                wrong = [str(i + 1) for i, word in enumerate(given) if word != self.value[i]]
                return _("Look again at point {number}.").format(number=wrong[0])
            return next((reason for reason, value in slips.items() if value == given), "")
        slips.setdefault(_(FLIPPED), scaled(self.value, -1))
        try:
            floats = {reason: np.array(value, dtype=float) for reason, value in slips.items()}
            compare(np.array(given, dtype=float), np.array(self.value, dtype=float), floats, "")
        except Mistake as mistake:
            return str(mistake)
        return ""


def judge(parts: Sequence[Part], answers: Mapping[str, Any]) -> tuple[str, str]:
    """The status, and a reason with one line for each part. A part left out is not judged."""
    known: dict[str, Any] = {}
    lines, left, wrong = [], [], False
    for part in parts:
        follows = part.consequences(known) if wrong else []
        known[part.name] = follows[0] if follows else part.value
        if _is_blank(answers.get(part.name)):
            left.append(part.name)
            continue
        try:
            given = part.read(answers[part.name])
        except Mistake as mistake:
            why = str(mistake)
        else:
            if part.agree(given, part.value):
                known[part.name] = part.value
                lines.append(_("{part} is right.").format(part=part.name))
                continue
            known[part.name], why = given, part.fault(given)
            if any(part.agree(given, value) for value in follows):
                why = _("It does follow rightly from your earlier mistake, so mend that first.")
        wrong = True
        lines.append(sentences(_("{part} is not right.").format(part=part.name), why))
    if not lines:
        return "not yet attempted", ""
    if not wrong and not left:
        return "correct", ""
    if left:
        lines.append(_("Still to answer: {parts}.").format(parts=listed(left)))
    unfinished = wrong or any(name in answers for name in left)
    return "not right yet" if unfinished else "correct", "\n".join(lines)


def after_slip(parts: Sequence[Part], slipped: Part, value: Any) -> Iterator[tuple[Part, Any]]:
    """The later parts that change, for a student who makes this slip and no other."""
    known = {part.name: part.value for part in parts} | {slipped.name: value}
    for part in parts[[part.name for part in parts].index(slipped.name) + 1 :]:
        follows = part.consequences(known)
        if follows and not part.agree(follows[0], part.value):
            known[part.name] = follows[0]
            yield part, follows[0]


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    return any(
        entry is None or entry is ... or (isinstance(entry, str) and not entry.strip(" .\n"))
        for entry in entries(answer)
    )


def _fractions(value: Any) -> Any:
    return tuple(map(_fractions, value)) if isinstance(value, list) else Fraction(value)
