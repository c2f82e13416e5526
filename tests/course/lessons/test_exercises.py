"""Every exercise of every lesson, against the answers in test_<the lesson's module>.py.

Such a file lists RIGHT = [(number, answer)] and WRONG = [(number, answer, part of the reason)].
A lesson that has no such file is held only to its solutions.
The solutions notebooks show, under nbval, that each check accepts its solution.
"""

import re
import runpy
from pathlib import Path

import nbformat
import pytest
from project import ROOT

from svmlib.course.checking import EXERCISES, unseen
from svmlib.exercises import check, hint

SEVERAL = 3
HERE = Path(__file__).parent
LESSONS = sorted((ROOT / "notebooks").glob("[0-9l]*_*.ipynb"))  # and the lab
OWNERS = {number: test.__module__.rpartition(".")[2] for number, (test, _) in EXERCISES.items()}
LISTS = {
    module: runpy.run_path(str(path))
    for module in sorted(set(OWNERS.values()))
    if (path := HERE / f"test_{module}.py").exists()
}
each_exercise = pytest.mark.parametrize(
    "number", [n for n in OWNERS if OWNERS[n] in LISTS], ids=lambda n: f"{OWNERS[n]}-{n}"
)


def listed(kind):
    return [
        pytest.param(*row, id=f"{module}-{row[0]}-{i}")
        for module, names in LISTS.items()
        for i, row in enumerate(names.get(kind, []))
    ]


@pytest.mark.parametrize("number, answer", listed("RIGHT"))
def test_a_right_answer_passes(number, answer):
    assert check(number, answer)


@pytest.mark.parametrize("number, answer, reason", listed("WRONG"))
def test_a_wrong_answer_gets_its_reason(number, answer, reason):
    verdict = check(number, answer)
    misshapen = verdict.reason.startswith("The answer should be")
    assert verdict.status == ("unreadable" if misshapen else "not right yet")
    assert reason in verdict.reason
    assert ("more digits" in verdict.reason) == ("more digits" in reason)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 6))
def test_marking_on_unseen_inputs_gives_the_same_verdicts(seed):
    with unseen(seed):
        for kind in ("RIGHT", "WRONG"):
            for row in listed(kind):
                if callable(row.values[1]):
                    assert bool(check(*row.values[:2])) == (kind == "RIGHT"), row.id


@each_exercise
def test_several_answers_of_each_kind_are_tried(number):
    for kind in ("RIGHT", "WRONG"):
        count = sum(row.values[0] == number for row in listed(kind))
        assert count >= SEVERAL, f"list {SEVERAL} under {kind} in test_{OWNERS[number]}.py"


@each_exercise
def test_nonsense_gets_a_verdict(number):
    nonsense = ["text", [[1], [1, 2]], [], {}, {1, 2}, float("nan"), 1j, object()]
    functions = [lambda *_: 1 / 0, lambda *_: None, lambda *_: "text", lambda *_: float("nan")]
    for answer in nonsense:
        assert check(number, answer).status == "unreadable", answer
    for answer in functions:
        assert check(number, answer).status in ("not right yet", "unreadable"), answer
    assert check(number, ...).status == "not yet attempted"


@each_exercise
def test_there_is_a_hint(number, capsys):
    hint(number)
    assert len(capsys.readouterr().out) > 40


def stored_verdicts(path):
    outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
    text = "".join(output.get("text", "") for output in outputs)
    return re.findall(r"^Exercise (\w+\.\w+): ([a-z ]+)", text, re.MULTILINE)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_exercise_is_set_and_solved(path):
    lesson = path.name.partition("_")[0].lstrip("0") + "."
    code = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
    numbers = re.findall(r"""\bcheck\(\s*["'](\w+\.\w+)""", code)
    # A notebook may also define a check of its own.
    assert {number for number in OWNERS if number.startswith(lesson)} <= set(numbers)
    assert stored_verdicts(path) == [(number, "not yet attempted") for number in numbers]
    solved = stored_verdicts(path.parent / "solutions" / path.name) if numbers else []
    assert set(solved) == {(number, "correct") for number in numbers}
