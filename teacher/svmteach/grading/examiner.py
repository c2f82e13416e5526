"""Mark one notebook: its code runs in a box, and the checks run here.

If a statement or an answer ends the box, a new one goes on without it.
"""

import contextlib
import importlib.util
import io
import json
import re
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib import exercises
from svmlib.course.checking import EXERCISES, unseen, watch

from ..language import _, speaking
from .box.process import Box, Ended
from .issued import Assignment, Stage
from .right_stages import RIGHT_STAGES
from .work import Result, Verdict, Work

# Of the processor's time. Python in the box is slower than at home, where a call has 10 seconds.
CALL_SECONDS = 20.0
STATEMENT_SECONDS = 20.0
STAGE_SECONDS = 120.0
PATIENCE = 3  # after so many of the student's statements were ended, only definitions are run
MOST_ENDED = 12
MOST_INCIDENTS = 20
SOLVERS = ("svmlib", "cvxpy", "sklearn.svm")  # which no release has let a function call


class Interrupted(watch.Stopped):
    """The answer was not judged to the end. The cause is a state, such as "crash"."""

    def __init__(self, cause: str, reason: str = "") -> None:
        super().__init__(reason)
        self.cause = cause


def examine(work: Work, assignment: Assignment, seed: int, memory: float, teacher: str) -> Result:
    """The reasons are in the notebook's language, and for the teacher in theirs."""
    exec(assignment.own_checks, {})
    with contextlib.closing(Sitting(work, assignment, seed, memory)) as sitting:
        verdicts: dict[str, Verdict] = {}
        for stage in assignment.stages:
            failed = [name for name, verdict in verdicts.items() if verdict.state != "correct"]
            with speaking(work.language):
                verdict = verdicts[stage.name] = sitting.mark(stage, failed)
            verdict.for_teacher = verdict.reason
            if teacher != work.language and verdict.reason and verdict.state != "time":
                with speaking(teacher):
                    verdict.for_teacher = sitting.mark(stage, failed).reason
        return Result(verdicts, sitting.incidents[:MOST_INCIDENTS])


class Sitting:
    def __init__(self, work: Work, assignment: Assignment, seed: int, memory: float) -> None:
        self.work, self.assignment, self.seed, self.memory = work, assignment, seed, memory
        self.box: Box | None = None
        self.ended: dict[int, str] = {}  # the statements that a new box leaves out, and why
        self.incidents: list[tuple[int, str, str]] = []  # a cell, a cause and a line of code

    def close(self) -> None:
        if self.box:
            self.box.close()

    def open(self) -> Box:
        """A box in which the notebook has run."""
        while not self.box or self.box.process.poll() is not None:
            self.close()
            self.box = Box(self.memory)
            self._run_notebook(self.box)
        return self.box

    def _run_notebook(self, box: Box) -> None:
        tasks = [(s.name, s.id, s.starter, s.answer) for s in self.assignment.stages]
        cells = [cell for cell in self.work.code if not cell[1].startswith(("set-up", "own-"))]
        packages = _installed([*self.assignment.given, *(code for *_where, code in cells)])
        with box.limit(STATEMENT_SECONDS):
            plan = box.commands["read"](cells, tasks, self.assignment.given, packages)
        for _time in ("first", "again"):
            self.incidents = [(cell, why, "") for cell, why in plan["broken"].items()]
            for number, (cell, line, defines, is_given) in enumerate(plan["steps"]):
                if len(self.ended) >= PATIENCE and not defines and number not in self.ended:
                    continue
                try:
                    with box.limit(STATEMENT_SECONDS):
                        state, reason = box.commands["run"](number, self.ended.get(number, ""))
                except Ended as end:
                    self.ended[number] = end.args[0]
                    if len(self.ended) >= MOST_ENDED:
                        raise
                    return
                if state not in ("", "lacking") and not is_given:
                    self.incidents.append((cell, str(reason or state)[:200], line))
            self.incidents.sort(key=lambda incident: incident[0])
            with box.limit(STATEMENT_SECONDS):
                if not box.commands["again"]():
                    return

    def mark(self, stage: Stage, failed: list[str]) -> Verdict:
        if stage.name not in EXERCISES:
            return Verdict("unjudged", _("The svmlib that marks has no check of this name."))
        stand_ins = [name for name in failed if name in RIGHT_STAGES and stage.name[:4] == "lab."]
        verdict = self._judge(stage, stand_ins, self.seed)
        if verdict.stand_ins and not verdict:
            # An earlier stage may fail its own check, and still do all that this one asks of it.
            verdict = self._judge(stage, [], self.seed) or verdict
        is_odd = verdict.state == "error" and self.work.was_correct(stage.name)
        if is_odd and self._judge(stage, stand_ins, 0).state == "error":  # on the inputs at home
            reason = _("It was correct in the notebook, but fails in marking's Python.")
            verdict.state, verdict.reason = "unjudged", f"{reason} {verdict.reason}"
        return verdict

    def _judge(self, stage: Stage, stand_ins: list[str], seed: int) -> Verdict:
        box, found = self.open(), dict[str, Any]()
        right = {RIGHT_STAGES[name].__name__: RIGHT_STAGES[name] for name in stand_ins}
        box.is_whole = True
        try:
            with box.limit(STAGE_SECONDS):
                found = box.commands["answer"](stage.name, right)
                verdict = self._verdict(stage, found, seed)
        except Ended as end:
            verdict = Verdict(end.args[0])
        except Exception as error:  # a fault in the check says nothing about the answer
            verdict = Verdict("unjudged", f"{type(error).__name__}: {error}"[:200])
        if not box.is_whole and verdict.state != "correct" and _is_own(stage):
            verdict = Verdict(
                "unjudged", _("Only small, plain data can pass between check and answer.")
            )
        verdict.cells = [cell for cell in found.get("cells", []) if isinstance(cell, int)]
        verdict.helpers = [str(name)[:50] for name in found.get("helpers", [])[:10]]
        verdict.stand_ins = [name for name in right if name in found.get("calls", [])]
        return verdict

    def _verdict(self, stage: Stage, found: dict[str, Any], seed: int) -> Verdict:
        state, reason = found.get("state"), str(found.get("reason"))[:200]
        if state == "lacking":
            return self._without_library(stage, reason)
        if state == "borrowed":
            stop = self._stop(stage, state, reason, ())
            return Verdict(stop.cause, str(stop))
        if state in ("syntax", "missing", "error", "time", "memory", "crash"):
            verdict = Verdict(state, reason)
        elif callable(value := found["value"]):
            return _checked(stage, self._watched(stage, value), seed)
        else:
            verdict = _checked(stage, value, seed)
        if verdict.state != "correct" and found["lacked"] and self.work.was_correct(stage.name):
            return self._without_library(stage, str(found["lacked"][0]))
        return verdict

    def _without_library(self, stage: Stage, name: str) -> Verdict:
        """The check at home keeps a right number in the notebook. It is judged afresh."""
        with contextlib.suppress(LookupError, ValueError, RecursionError):
            if verdict := _checked(stage, json.loads(self.work.kept[stage.name]), self.seed):
                return verdict
        return Verdict("unjudged", _lacks(name))

    def _watched(self, stage: Stage, function: Any) -> Callable[..., Any]:
        """The student's function, for a check to call as it would at home."""
        box = self.open()

        def run(allowed: Any, arguments: tuple[Any, ...], named: Any) -> tuple[Any, int]:
            try:
                with box.limit(CALL_SECONDS):
                    reply = box.commands["call"](function.handle, arguments, named, allowed)
            except Ended as end:
                if end.args[0] == "time":
                    raise watch.endless(CALL_SECONDS) from None
                raise Interrupted(end.args[0]) from None
            except watch.Stopped:  # by a function that the check handed over, in mid-call
                box.close()
                raise
            state, result, lines = reply
            if state:
                raise self._stop(stage, state, str(result)[:100], allowed)
            return result, int(lines)

        def directly(*arguments: Any, **named: Any) -> Any:
            return run(None, arguments, named)[0]

        def watched(watching: watch.Watch, arguments: tuple[Any, ...]) -> Any:
            result, watching.lines = run(list(watching.allowed), arguments, {})
            return result

        vars(directly)["watched_elsewhere"] = watched
        return directly

    def _stop(self, stage: Stage, state: str, name: str, allowed: Any) -> watch.Stopped:
        """What was correct at home is never 0 for want of a library."""
        was_allowed = self.assignment.allows_libraries or self.work.was_correct(stage.name)
        if state == "lacking" or allowed is None or (was_allowed and not name.startswith(SOLVERS)):
            return Interrupted("unjudged", _lacks(name))
        return watch.borrowed(_known_as(name), allowed)


def _checked(stage: Stage, answer: Any, seed: int) -> Verdict:
    with unseen(seed), np.errstate(all="ignore"), contextlib.redirect_stdout(io.StringIO()):
        verdict = exercises.check(stage.name, answer)
    return Verdict(verdict.cause or "correct", verdict.reason[:2000])


def _is_own(stage: Stage) -> bool:
    return not EXERCISES[stage.name][0].__module__.startswith("svmlib.")


def _known_as(name: str) -> str:
    return name.split(".")[1 if name.startswith("svmlib.") else 0]


def _lacks(name: str) -> str:
    return _("It needs {name}, which marking does not have.").format(name=_known_as(name))


def _installed(cells: list[str]) -> list[str]:
    """The packages that this code imports, and that a student with the course has at home."""
    lines = re.findall(r"(?m)^\s*(?:from +(\w+)|import +(.+))", "\n".join(cells))
    names = {
        name for line in lines for name in re.findall(r"(?:^|,) *([A-Za-z]\w*)", "".join(line))
    }
    names -= {"numpy", *sys.stdlib_module_names}
    return sorted(name for name in names if importlib.util.find_spec(name))
