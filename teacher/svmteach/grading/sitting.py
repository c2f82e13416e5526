"""Mark one notebook. If a step ends the kernel, a new kernel goes on without that step."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from .assignment import Assignment
from .kernel import VERDICT, Ended, Kernel, cancelled, kernel
from .steps import Step

STATEMENT_SECONDS = 20  # of the processor's time
STAGE_SECONDS = 120  # for all the calls of one check, each of which has 10
PATIENCE = 3  # after so many of the student's statements were ended, only definitions are run
MOST_ENDED = 12
STOPS = ("time", "memory", "crash")
# Where a stage has several answers, the first of these is reported, and among equals the latest.
STATES = ("correct", "unjudged", *STOPS, "borrowed", "wrong", "syntax", "blank", "missing")
BEGIN = """\
import importlib.util, sys
spec = importlib.util.spec_from_file_location("_examiner", {path!r})
sys.modules["_examiner"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["_examiner"])
sys.modules["_examiner"].begin({seed}, {language!r}, {passed!r})
del spec"""


@dataclass
class Result:
    stages: dict[str, dict[str, str]]  # each one's state and reason
    incidents: list[tuple[int, str, str]] = field(default_factory=list)  # cell, cause, code


class Sitting:
    def __init__(self, plan: list[Step], assignment: Assignment, seed: int, memory: float) -> None:
        self.plan, self.language, self.seed, self.memory = plan, assignment.language, seed, memory
        self.result = Result({s.name: {"state": "missing"} for s in assignment.stages})
        self.done: set[int] = set()  # the steps that a new kernel leaves out
        self.ended = 0

    def mark(self) -> dict[str, Any]:
        while not cancelled.is_set():
            with kernel(self.memory) as running:
                self._begin(running)
                if all(self._take(running, number) for number in range(len(self.plan))):
                    return asdict(self.result)
            if self.ended >= MOST_ENDED:
                raise Ended(self.result.incidents[-1][1])
        raise InterruptedError

    def _begin(self, running: Kernel) -> None:
        passed = [name for name, v in self.result.stages.items() if v["state"] == "correct"]
        path = str(Path(__file__).resolve().with_name("examiner.py"))
        code = BEGIN.format(path=path, seed=self.seed, language=self.language, passed=passed)
        if error := _error(running.run(code, STAGE_SECONDS)):
            raise RuntimeError(error)

    def _take(self, running: Kernel, number: int) -> bool:
        """Whether the kernel is still there afterwards."""
        step = self.plan[number]
        if number in self.done:
            return True
        try:
            if step.error:
                self._note(step, step.error)
                self._record(step, {"state": "syntax", "reason": step.error})
            elif step.stage:
                self.done.add(number)
                self._test(running, step)
            elif step.defines or self.ended < PATIENCE:
                self._note(step, _error(running.run(step.code, STATEMENT_SECONDS)))
        except Ended as end:
            self.done.add(number)
            if step.stage:
                self._record(step, {"state": end.args[0]})
            else:
                self.ended += 1
                self._note(step, end.args[0])
            return False
        return True

    def _test(self, running: Kernel, step: Step) -> None:
        state = self.result.stages[step.stage.name]["state"]
        if state == "correct" or (state in STOPS and not step.defines):
            return
        cell = running.run(step.code, STAGE_SECONDS)
        cell.metadata.nbgrader = {"grade": True, "solution": False, "points": 1}
        verdicts = [output.data[VERDICT] for output in cell.outputs if "data" in output]
        # The lack of an error is not enough: the test must have run, and have said so.
        verdict = dict(verdicts[-1]) if verdicts else {"state": "unjudged", "reason": _error(cell)}
        if verdict["state"] == "correct" and determine_grade(cell)[0] != 1:
            verdict = {"state": "unjudged", "reason": _error(cell)}
        self._record(step, verdict)

    def _record(self, step: Step, verdict: dict[str, str]) -> None:
        stages = self.result.stages
        if step.stage and _rank(verdict) <= _rank(stages[step.stage.name]):
            stages[step.stage.name] = verdict

    def _note(self, step: Step, cause: str) -> None:
        incident = (step.cell, cause, step.code.partition("\n")[0][:80])
        if cause and incident not in self.result.incidents:
            self.result.incidents.append(incident)


def _rank(verdict: dict[str, str]) -> int:
    return STATES.index(verdict["state"])


def _error(cell: NotebookNode) -> str:
    errors = [output for output in cell.outputs if output.output_type == "error"]
    return f"{errors[0].ename}: {errors[0].evalue}"[:200] if errors else ""
