"""Run a check on a student's answer, and say how it went."""

import contextlib
import functools
import inspect
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _
from .watch import Stopped, last_line

Check = Callable[[Any], object]
EXERCISES: dict[str, tuple[Check, str]] = {}
KEPT = "application/vnd.svmlib.answer+json"
HEADLINES = {
    "correct": N_("Exercise {number}: correct."),
    "not right yet": N_("Exercise {number}: not right yet."),
    "unreadable": N_("Exercise {number}: this answer cannot be read, so it was not judged."),
    "not yet attempted": N_("Exercise {number}: not yet attempted."),
}


class Mistake(Exception):
    """What is wrong with an answer, in words that do not give the right one away."""

    status, cause = "not right yet", "wrong"
    inputs: tuple[Any, ...] = ()  # on which a function failed


class Unreadable(Mistake):
    """The answer cannot be read, so it is neither right nor wrong. Say how to write it."""

    status = cause = "unreadable"


class Blank(Exception):
    """The answer is still the placeholder."""


@dataclass(frozen=True)
class Verdict:
    """`check` prints this at once, so a cell that ends in it does not display it again.

    The `reason` is for a person. For a program, the `cause` is "" if the answer is correct, and
    otherwise "blank", "unreadable", "wrong", "error", "undefined", "borrowed", "time" or "memory".
    """

    exercise: str
    status: str
    reason: str = ""
    inputs: tuple[Any, ...] = field(default=(), compare=False)
    cause: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return sentences(_(HEADLINES[self.status]).format(number=self.exercise), self.reason)

    def _ipython_display_(self) -> None:
        if not self._on_screen():
            print(repr(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """As an entry of a list or tuple that ends a cell."""
        printer.text(f"<Verdict {self.exercise}>" if self._on_screen() else repr(self))

    def _on_screen(self) -> bool:
        return any(self is verdict for verdict in _shown_in_this_cell)


_shown_in_this_cell: list[Verdict] = []


def check(exercise: str, answer: Any, *, keep: bool = False) -> Verdict:
    """Judge an answer and print the verdict.

    Its status is "correct", "not right yet", "unreadable" or "not yet attempted". With `keep`, an
    answer made of numbers is saved in the notebook, for a marker that has no solver to repeat it.
    """
    test, number = _find(exercise)[0], str(exercise)
    try:
        _run(test, attempted(answer))
        verdict = Verdict(number, "correct")
    except Blank:
        verdict = Verdict(number, "not yet attempted", cause="blank")
    except (Mistake, Stopped) as mistake:
        verdict = Verdict(number, mistake.status, str(mistake), mistake.inputs, mistake.cause)
    announce(verdict)
    if keep and verdict:
        _keep(number, answer)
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
    return answer


def raised(error: BaseException) -> Mistake:
    """An error in the student's function, as a reason, with the last of their lines that ran."""
    reason = _("Your function raised {kind}: {message}")
    reason = reason.format(kind=type(error).__name__, message=str(error).strip())
    if line := last_line(error):
        reason += "\n" + _("It came from the line: {line}").format(line=line)
    if "ellipsis" in str(error):
        reason += "\n" + _("Does it call a function that still returns `...`?")
    if undefined := isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
        reason += "\n" + _(
            "If that name is defined in another cell, run that cell first. Python forgets all "
            "names when it restarts: to resume, choose Run All Above Selected Cell in the Run menu."
        )
    mistake = Mistake(reason)
    mistake.cause = "undefined" if undefined else "error"
    if isinstance(error, MemoryError):
        mistake.cause = "memory"
    return mistake


def _keep(number: str, answer: Any) -> None:
    from IPython.display import publish_display_data

    with contextlib.suppress(TypeError):  # it is not made of numbers
        plain = json.dumps(answer, default=lambda part: np.asarray(part, dtype=float).tolist())
        publish_display_data({"text/plain": "", KEPT: {number: plain}})


def _package(names: dict[str, Any]) -> str:
    return str(names.get("__name__")).partition(".")[0]


def _run(test: Check, answer: Any) -> None:
    """A teacher's check may call the student's function directly, or return a truth value."""
    try:
        passed = test(_watched_for_blanks(answer) if inspect.isfunction(answer) else answer)
    except (Mistake, Blank):
        raise
    except Exception as error:
        steps = error.__traceback__
        while steps and steps.tb_frame.f_code is not getattr(answer, "__code__", None):
            steps = steps.tb_next
        if steps:
            raise raised(error.with_traceback(steps)) from None
        by_a_teacher = _package(getattr(test, "__globals__", {})) != "svmlib"
        unreadable = isinstance(error, TypeError | ValueError)
        if by_a_teacher and unreadable and np.iterable(answer):  # "2/5" or [0.4] for a number
            reason = _("The check cannot read an answer of this form ({message}).")
            raise Unreadable(reason.format(message=error)) from None
        raise  # a fault in the check says nothing about the answer
    if isinstance(passed, bool | np.bool_) and not passed:
        raise Mistake


def _watched_for_blanks(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def watched(*arguments: Any, **named: Any) -> Any:
        if (result := function(*arguments, **named)) is ...:
            raise Blank
        return result

    vars(watched)["as_written"] = function  # which is what a Watch runs
    return watched


def _find(exercise: str) -> tuple[Check, str]:
    if str(exercise) not in EXERCISES:
        known = sorted(EXERCISES, key=lambda number: (number.find("."), number))  # 9.3, then 10.1
        raise ValueError(
            _("There is no exercise {number!r}. Choose from {known}.").format(
                number=exercise, known=known
            )
        )
    return EXERCISES[str(exercise)]


def announce(verdict: Verdict) -> None:
    """Print the verdict now, wherever in a cell it was reached."""
    print(repr(verdict))
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell:
        shell.events.register("pre_run_cell", _forget_shown)  # IPython keeps one copy
    else:
        _forget_shown()  # a script has no cells
    _shown_in_this_cell.append(verdict)


def _forget_shown(cell: object = None) -> None:
    _shown_in_this_cell.clear()
