"""Run one student's notebook, and hand its answers to the marker, which judges them outside."""

import ast
import copy
import functools
import io
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from svmlib.course.checking import watch

from ..wire import Function, Wire
from . import absent
from .absent import Absent, Lacking
from .plan import Plan, Step, Task


def serve(send: Callable[[str], Any], receive: Callable[[], str]) -> None:
    warnings.simplefilter("ignore")
    sys.stdout = sys.stderr = Nowhere()
    notebook = Notebook(wire := Wire(send, receive))
    commands = [notebook.read, notebook.run, notebook.again, notebook.answer, notebook.call]
    wire.say("result", {command.__name__: command for command in commands})
    wire.listen()


class Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class Watch(watch.Watch):
    keeps_time = False  # the marker does, from outside

    def look_at(self, value: Any) -> None:
        if isinstance(value, Absent):
            self.stop = self.stop or absent.lacking(value)
        else:
            super().look_at(value)


class Notebook:
    """Each public method is a command of the marker's."""

    def __init__(self, wire: Wire) -> None:
        self.wire, self.cell, self.final = wire, 0, dict[str, Any]()
        sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(sys.modules["__main__"])
        self.names["display"] = print
        self.failed: dict[Step, tuple[str, str]] = {}  # a state, and a reason
        self.undefined: set[str | None] = set()
        self.offered: dict[tuple[str, int], Any] = {}  # what a cell passed to a check
        self.standing: dict[str, dict[str, Any]] = {}  # all names, at each task's cell

    def read(
        self, cells: list[Any], tasks: list[Any], given: list[str], packages: list[str]
    ) -> dict[str, Any]:
        self.plan = Plan(cells, [Task(*task) for task in tasks], given)
        absent.install(packages)
        exercises: Any = Absent("svmlib.exercises")
        exercises.check, exercises.hint = self._note, print
        sys.modules["svmlib.exercises"] = exercises
        _seed()
        steps = [(s.cell, _first_line(s), s.defines, s.is_given) for s in self.plan.steps]
        return {"steps": steps, "broken": self.plan.broken}

    def _note(self, exercise: str, answer: Any, **options: Any) -> None:
        """It returns no verdict, so there is nothing to try guesses on."""
        self.offered[str(exercise), self.cell] = answer
        with suppress(Exception, Lacking):
            self.offered[str(exercise), self.cell] = copy.deepcopy(answer)

    def run(self, number: int, ended: str) -> tuple[str, str]:
        """One statement, unless it has `ended` a box before. Returns its state and reason."""
        step = self.plan.steps[number]
        self._pass(step.cell)
        self.cell = step.cell
        self.failed[step] = (ended, "") if ended else self._execute(step)
        return self.failed[step]

    def _execute(self, step: Step) -> tuple[str, str]:
        statement, outcome = step.statement, ("", "")
        absent.used.clear()
        try:
            exec(compile(ast.Module([statement.node], []), statement.file, "exec"), self.names)
        except ModuleNotFoundError as error:
            Lacking(str(error.name), is_library=False)
        except BaseException as error:
            outcome = "error", f"{type(error).__name__}: {error}"[:200]
            if isinstance(error, NameError):
                self.undefined.add(error.name)
            for value in map(self.names.get, statement.reads):
                if isinstance(value, Absent) and "Absent" in str(error):
                    absent.lacking(value)
        if not absent.used:
            return outcome
        for name in statement.changes:
            if name in statement.replaces or not isinstance(self.names.get(name), ModuleType):
                self.names[name] = Absent(absent.used[0].name, is_library=False)
        return "lacking", absent.used[0].name

    def _pass(self, cell: float) -> None:
        for task in self.plan.tasks:
            if task.cell < cell and task.name not in self.standing:
                self.standing[task.name] = dict(self.names)

    def again(self) -> bool:
        """After the last statement: whether one failed for a name that is defined further down.

        The student's Python had that name, from running the cells in another order.
        """
        self._pass(np.inf)
        is_first, self.final = not self.final, dict(self.names)
        if is_wanted := is_first and bool(self.undefined & set(self.names)):
            self.standing.clear()
        return is_wanted

    def answer(self, name: str, stand_ins: dict[str, Function]) -> dict[str, Any]:
        """The "value" that stands at the stage's check, or the "state" and "reason" of its lack."""
        [task] = [task for task in self.plan.tasks if task.name == name]
        self.names.clear()
        self.names.update(self.final | self.standing[name])
        _seed()
        own = [step for step in task.own if step.cell <= task.cell] or task.own
        found: dict[str, Any] = {"cells": [step.cell for step in own[-1:]], "calls": []}
        found["cells"] += [task.cell] * task.is_edited
        found["lacked"] = [
            reason
            for step, (state, reason) in self.failed.items()
            if state == "lacking" and not step.is_given and step.cell <= task.cell
        ][-1:]
        is_offered = (name, task.cell) in self.offered
        if not (task.is_edited and is_offered):
            if task.syntax or not own:
                state = "syntax" if task.syntax else "missing"
                return found | {"state": state, "reason": task.syntax}
            state, reason = self.failed.get(own[-1], ("", ""))
            if state:
                return found | {"state": state, "reason": reason}
        try:
            value = self.offered[name, task.cell] if is_offered else eval(task.answer, self.names)
            _demand_present(value)
        except Lacking as lack:
            if lack.is_library and task.starter.startswith("def "):
                return found | {"state": "borrowed", "reason": lack.name}
            return found | {"state": "lacking", "reason": lack.name}
        except Exception as error:
            return found | {"state": "error", "reason": f"{type(error).__name__}: {error}"[:200]}
        stages = {name for other in self.plan.tasks for name in other.names}
        found["calls"] = sorted(self._called(value, set()))
        found["helpers"] = sorted(self._called(value, stages) - stages)
        found["cells"] += [
            s.cell for s in self.plan.steps if s.statement.replaces & {*found["helpers"]}
        ]
        self.names.update(stand_ins)
        return found | {"value": value}

    def _called(self, function: Any, leaves: set[str]) -> set[str]:
        """The student's functions that this one leads to, and the stages' names among them."""
        stages = {name for task in self.plan.tasks for name in task.names}
        found, waiting = set[str](), [function]
        while waiting:
            for name in _mentioned(getattr(waiting.pop(), "__code__", None)):
                value = self.names.get(name)
                is_own = isinstance(value, FunctionType) and value.__globals__ is self.names
                if name not in found and (is_own or name in stages):
                    found.add(name)
                    waiting += [value] if is_own and name not in leaves else []
        return found

    def call(
        self, handle: int, arguments: tuple[Any, ...], named: Any, allowed: list[str] | None
    ) -> tuple[str, Any, int]:
        """A state, what the function returned or else what it used, and how many lines ran.

        `allowed` is None where a teacher's check calls the function directly, under no rule.
        """
        function = functools.partial(self.wire.lent[handle], **named)
        watching = Watch([*(allowed or ()), "svmteach"])
        absent.used.clear()
        try:
            result = function(*arguments) if allowed is None else watching.run(function, *arguments)
            _demand_present(result)
        except watch.Borrowed as loan:
            return "borrowed", f"svmlib.{loan.name}", 0
        except ModuleNotFoundError as error:
            return "lacking", str(error.name), 0
        except Lacking:
            pass
        for lack in absent.used:
            # What an allowed kernel needs in its turn is no loan of the student's.
            is_named = lack is watching.stop or lack.name.startswith("svmlib")
            return "borrowed" if lack.is_library and is_named else "lacking", lack.name, 0
        return "", result, watching.lines


def _seed() -> None:
    """So that marking again gives the same marks."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002  (students use it)


def _first_line(step: Step) -> str:
    return ast.unparse(step.statement.node).partition("\n")[0][:80]


def _mentioned(code: CodeType | None) -> Iterator[str]:
    if isinstance(code, CodeType):
        yield from code.co_names
        for constant in code.co_consts:
            yield from _mentioned(constant)


def _demand_present(value: Any) -> None:
    if isinstance(value, Absent):
        raise absent.lacking(value)
    if isinstance(value, list | tuple):
        for part in value:
            _demand_present(part)
