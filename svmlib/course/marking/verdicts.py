"""Run a check on a student's answer, and say how it went."""

import dis
import inspect
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _

Check = Callable[[Any], object]
EXERCISES: dict[str, tuple[Check, str]] = {}
HEADLINES = {
    "correct": N_("Exercise {number}: correct."),
    "not right yet": N_("Exercise {number}: not right yet."),
    "not yet attempted": N_("Exercise {number}: not yet attempted."),
}


class Mistake(Exception):
    """What is wrong with an answer, in words that do not give the right one away."""


class Blank(Exception):
    """The answer is still the placeholder."""


@dataclass(frozen=True)
class Verdict:
    """`check` prints this at once, so for the rest of that cell it declines to be shown again."""

    exercise: str
    status: str
    reason: str = ""

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return sentences(_(HEADLINES[self.status]).format(number=self.exercise), self.reason)

    def __str__(self) -> str:
        return "" if self._on_screen() and _is_calling_print(sys._getframe(1)) else repr(self)

    def _ipython_display_(self) -> None:
        if not self._on_screen():
            print(repr(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """As an entry of a list or tuple that ends a cell."""
        printer.text(f"<Verdict {self.exercise}>" if self._on_screen() else repr(self))

    def _on_screen(self) -> bool:
        return any(self is verdict for verdict in _shown_in_this_cell)


_shown_in_this_cell: list[Verdict] = []


def check(exercise: str, answer: Any) -> Verdict:
    """Judge an answer and print the verdict: "correct", "not right yet" or "not yet attempted"."""
    test, number = _find(exercise)[0], str(exercise)
    try:
        _run(test, attempted(answer))
        verdict = Verdict(number, "correct")
    except Blank:
        verdict = Verdict(number, "not yet attempted")
    except Mistake as mistake:
        verdict = Verdict(number, "not right yet", str(mistake))
    _show(verdict)
    return verdict


def hint(exercise: str) -> None:
    """Print a nudge."""
    if nudge := _find(exercise)[1]:
        print(_("Hint for {number}: {hint}").format(number=exercise, hint=_(nudge)))
    else:
        print(_("Exercise {number} has no hint.").format(number=exercise))


def exercise(number: str, hint: str = "") -> Callable[[Check], Check]:
    """Make the function below the check of exercise `number`, in place of any earlier one.

    The function gets the student's answer, and raises Mistake(reason) unless it is right.
    """

    def register(test: Check) -> Check:
        EXERCISES[str(number)] = test, hint
        return test

    return register


def attempted(answer: Any) -> Any:
    """The answer, unless some part of it is still a placeholder."""
    if answer is ... or answer is None:
        raise Blank
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        attempted(answer.tolist())
    elif isinstance(answer, dict | tuple | list):
        for part in answer.values() if isinstance(answer, dict) else answer:
            attempted(part)
    elif inspect.isfunction(answer):  # one whose whole body is `return ...`
        steps = [step.argval for step in dis.get_instructions(answer) if step.opname != "RESUME"]
        if steps[0] is ... and all(step is None for step in steps[1:]):
            raise Blank
    return answer


def raised(error: Exception) -> Mistake:
    """An error in the student's function, as a reason."""
    reason = _("Your function raised {kind}: {message}")
    return Mistake(reason.format(kind=type(error).__name__, message=error))


def _run(test: Check, answer: Any) -> None:
    """A teacher's check may call the student's function directly, or return a truth value."""
    try:
        passed = test(answer)
    except Exception as error:
        codes = [frame.f_code for frame, line in traceback.walk_tb(error.__traceback__)]
        if getattr(answer, "__code__", None) in codes:
            raise raised(error) from None
        raise  # a fault in the check says nothing about the answer
    if isinstance(passed, bool | np.bool_) and not passed:
        raise Mistake


def _find(exercise: str) -> tuple[Check, str]:
    if str(exercise) not in EXERCISES:
        known = sorted(EXERCISES, key=lambda number: (number.find("."), number))  # 9.3, then 10.1
        raise ValueError(
            _("There is no exercise {number!r}. Choose from {known}.").format(
                number=exercise, known=known
            )
        )
    return EXERCISES[str(exercise)]


def _show(verdict: Verdict) -> None:
    print(repr(verdict))
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell:
        shell.events.register("pre_run_cell", _forget_shown)  # IPython keeps one copy
    else:
        _forget_shown()  # a script has no cells
    _shown_in_this_cell.append(verdict)


def _forget_shown(cell: object = None) -> None:
    _shown_in_this_cell.clear()


def _is_calling_print(frame: FrameType) -> bool:
    """Whether the expression that the frame is evaluating starts with the name `print`."""
    now = inspect.getframeinfo(frame, context=0).positions
    starts = [
        (step.positions.lineno, step.positions.col_offset)
        for step in dis.get_instructions(frame.f_code)
        if step.argval == "print" and step.positions
    ]
    return now is not None and (now.lineno, now.col_offset) in starts
