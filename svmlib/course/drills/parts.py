"""What a problem asks, and how an answer to it is judged."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _
from ..checking import Mistake, Unreadable, close, compare, numbers, typed
from .exact import Root, entries
from .page import Page, plain
from .tex import listed, tex, x

Known = Mapping[str, Any]  # the earlier parts, as the student has them
FLIPPED = N_("The sign is flipped.")
NOISE = 5e-5  # what a solver, or five digits of an earlier part, may leave of a 0


@dataclass(frozen=True)
class Part:
    """One thing that is asked. Its words are already in the present language.

    `slips` maps a reason to the wrong value that it explains. `follows` yields each value that
    would be right, given the earlier parts. `options` maps the values of a choice to their labels.
    `breaks` names a rule that a wrong value breaks, if any. `remark` is said to the right one.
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
    breaks: Callable[[Any], str] = lambda given: ""
    remark: str = ""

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
        """The wrong values that slips give in this problem, each under all of its reasons."""
        found: list[tuple[list[str], Any]] = []
        for reason, value in self.slips.items():
            if twins := [reasons for reasons, other in found if self.agree(value, other)]:
                twins[0].append(reason)
            elif not self.agree(value, self.value):
                found.append(([reason], value))
        return {_one_of(reasons): value for reasons, value in found}

    def agree(self, given: Any, value: Any) -> bool:
        if self.options:
            return given == value
        given, value = np.array(given, dtype=float), np.array(value, dtype=float)
        return close(given, value, zero=NOISE)

    def accepts(self, given: Any, *rounded: Known) -> bool:
        """Whether it is right, or follows from earlier parts that are right but `rounded`."""
        if self.options:
            return given == self.value
        values = [self.value, *(value for known in rounded for value in self.consequences(known))]
        return all(
            any(self.agree(entry, option) for option in options)
            for entry, *options in zip(entries(given), *map(entries, values), strict=True)
        )

    def consequences(self, known: Known) -> Sequence[Any]:
        try:
            found = self.follows(known)
            return found if self.options else [v for v in found if max(map(abs, entries(v))) < 1e99]
        except (ArithmeticError, LookupError):  # nothing follows from w = 0, or from a point 9
            return []

    def read(self, answer: Any) -> Any:
        """The answer in the form of `value`. A form sends a list, with the text of each box."""
        boxes = list(entries(answer))
        if not self.options:
            if any(map(_is_empty, boxes)):
                return self._read_first_box(boxes)
            names = re.findall(r"\w+", self.symbol)
            return _each(Fraction, numbers(answer, self.shape, names=names).tolist())
        spellings = {str(value).lower(): value for value in self.options}
        spellings |= {typed.tidied(label): value for value, label in self.options.items()}
        if True in self.options:
            spellings |= dict.fromkeys(["yes", "t", "1"], True)
            spellings |= dict.fromkeys(["no", "f", "0"], False)
        given = _words(answer, spellings)
        if len(given) != np.size(self.value) or not all(word in spellings for word in given):
            known = _(", ").join(self.options.values())
            if self.shape:
                how = _("Give {count} answers in order, each one of these: {known}.")
                raise Unreadable(how.format(count=self.shape[0], known=known))
            raise Unreadable(_("Give just one of these: {known}.").format(known=known))
        return tuple(spellings[word] for word in given) if self.shape else spellings[given[0]]

    def _read_first_box(self, boxes: Sequence[Any]) -> Any:
        """It may hold the whole vector, but "0,2" there may as well be its first entry."""
        alone = all(map(_is_empty, boxes[1:]))
        if alone and _has_shape(boxes[0], self.shape) and not _has_shape(boxes[0], ()):
            return self.read(boxes[0])
        raise Unreadable(_("Fill every box with one number, zeros too."))

    def fault(self, given: Any) -> str:
        """What can be said of a wrong value, without giving the right one away."""
        slips = {plain(reason): value for reason, value in self.known_slips().items()}
        if slip := next((why for why, value in slips.items() if self.agree(given, value)), ""):
            return slip
        if self.options:
            if self.shape:
                wrong = [str(i + 1) for i, word in enumerate(given) if word != self.value[i]]
                return _("Look again at point {number}.").format(number=wrong[0])
            return ""
        right = np.array(self.value, dtype=float)
        try:
            compare(given, right, {_(FLIPPED): -right})
        except Mistake as mistake:
            return sentences(self.breaks(given), str(mistake))
        return ""


def lettered(parts: Sequence[Part]) -> dict[str, str]:
    """What the question calls each part."""
    return {part.name: f"({a})" for a, part in zip(ascii_lowercase, parts, strict=False)}


def judge(parts: Sequence[Part], answers: Mapping[str, Any]) -> tuple[str, str]:
    """The status, and a reason with one line for each part. A part left out is not judged."""
    known: dict[str, Any] = {}
    short = {part.name: _each(_three_digits, part.value) for part in parts if not part.options}
    lines, left, remarks, wrong, unreadable = [], [], [], False, False
    for part, letter in zip(parts, lettered(parts).values(), strict=True):
        follows = part.consequences(known) if wrong else []
        known[part.name] = follows[0] if follows else part.value
        if _is_blank(answers.get(part.name)):
            left.append(letter)
            continue
        try:
            given = part.read(answers[part.name])
        except Unreadable as how:
            unreadable = True
            lines.append(sentences(_("{part} cannot be read.").format(part=letter), str(how)))
            continue
        known[part.name] = given if part.options else _each(_denoised, given, part.value)
        if part.accepts(given, *([short] if wrong else [short, known])):
            remarks.append(plain(part.remark))
            lines.append(sentences(_("{part} is right.").format(part=letter), remarks[-1]))
            continue
        wrong, why = True, part.fault(given)
        if any(part.agree(given, value) for value in follows):
            why = _("It does follow rightly from your earlier mistake, so mend that first.")
        lines.append(sentences(_("{part} is not right.").format(part=letter), why))
    if not lines:
        return "not yet attempted", ""
    if not (wrong or unreadable or left):
        return "correct", sentences(*remarks)
    if left:
        lines.append(_("Still to answer: {parts}.").format(parts=listed(left)))
    if unreadable and not wrong:
        return "unreadable", "\n".join(lines)
    unfinished = wrong or any(map(_is_blank, answers.values()))
    return "not right yet" if unfinished else "correct", "\n".join(lines)


def after_slip(parts: Sequence[Part], slipped: Part, value: Any) -> Iterator[tuple[Part, Any]]:
    """The later parts that change, for a student who makes this slip and no other."""
    known = {part.name: part.value for part in parts} | {slipped.name: value}
    for part in parts[[part.name for part in parts].index(slipped.name) + 1 :]:
        follows = part.consequences(known)
        if follows and not part.agree(follows[0], part.value):
            known[part.name] = follows[0]
            yield part, follows[0]


def _one_of(reasons: Sequence[str]) -> str:
    if len(reasons) == 1:
        return reasons[0]
    numbered = (f"({k}) {reason}" for k, reason in enumerate(reasons, 1))
    return sentences(_("More than one slip gives this value. See which is yours."), *numbered)


def _words(answer: Any, whole: Container[str]) -> list[str]:
    """One choice or several, as a list. Spaces part them too, unless they belong to a `whole`."""
    if not isinstance(answer, str):
        return [typed.tidied(str(word)) for word in np.array(answer, dtype=object).flat]
    found = [
        word.strip("'\"“”‘’ ") for word in re.split(r"[,;\n]", typed.tidied(answer).strip("() "))
    ]
    return [piece for word in found for piece in ([word] if word in whole else word.split())]


def _has_shape(answer: Any, shape: tuple[int, ...]) -> bool:
    try:
        numbers(answer, shape)
    except Unreadable:
        return False
    return True


def _is_empty(box: Any) -> bool:
    return isinstance(box, str) and not box.strip(" .\n")


def _is_blank(answer: Any) -> bool:
    """Whether nothing is typed, or a placeholder is left."""
    boxes = list(entries(answer.tolist() if isinstance(answer, np.ndarray) else answer))
    return all(map(_is_empty, boxes)) or any(box is None or box is ... for box in boxes)


def _three_digits(number: Any) -> Fraction:
    """As a pencil rounds, with a half going up."""
    return Fraction(f"{float(number) * (1 + 1e-12):.3g}")


def _denoised(given: Any, right: Any) -> Any:
    """A multiplier of 1e-7 is 0, and makes no support vector."""
    return right if abs(given - right) < NOISE and _three_digits(right) == right else given


def _each(rule: Callable[..., Any], *values: Any) -> Any:
    """The rule applied entry by entry, to values of one shape."""
    if isinstance(values[0], tuple | list):
        return tuple(_each(rule, *row) for row in zip(*values, strict=True))
    return rule(*values)
