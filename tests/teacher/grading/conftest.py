import pytest
from classroom import Classroom

from svmteach.grading import batch
from svmteach.grading.work import Result, Verdict


@pytest.fixture
def room(tmp_path):
    return lambda *arguments: Classroom(tmp_path, *arguments)


@pytest.fixture
def quick(room, monkeypatch):
    """Exercises 7.1 and 7.3, with no box: an answer is right if it says so."""

    def examine(work, assignment, **settings):
        cells = {role: (place, code) for place, role, code in work.code}
        verdicts = {}
        for stage in assignment.stages:
            place, code = cells[f"answer-{stage.id}"]
            verdicts[stage.name] = Verdict(code.split()[0], cells=[place])
        return Result(verdicts, [])

    monkeypatch.setattr(batch, "examine", examine)
    monkeypatch.setattr(batch.process, "compiled", lambda: None)
    made = room("7.1", "7.3=3")
    made.work = lambda first, second: made.answered({"7-1": first, "7-3": second})
    made.right, made.half = made.work("correct", "correct"), made.work("wrong", "correct")
    return made
