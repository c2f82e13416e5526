"""Which of a lesson's names an answer gets."""

import pytest

from svmteach.statements import needed, provide, run, statements

RANDOM = "import numpy as np\nrng = np.random.default_rng(0)\n"


def provided(lesson, answer):
    names = {}
    return names, provide(needed(statements(lesson), statements(answer)), names)


@pytest.mark.parametrize(
    "lesson",
    [
        "a = 1\na = a + 1\na *= 5",
        "a = [1]\na.append(2)\na[0] = 7",
        "a = {}\nfor k in range(3):\n    a[k] = [k for k in range(k)]",
        "def f():\n    return g() + c\ndef g():\n    return 1\nc = 2\na = f()\nc = 9",
        "f = lambda: c\nc = 2\na = f()",
        "a = 1\nif False:\n    a = 2",
        "from math import comb, pi as p\na = comb(4, 2) * p",
        RANDOM + "b = rng.normal()\na = rng.normal()",
        RANDOM + "def draw():\n    return rng.normal()\nb = draw()\na = draw()",
    ],
)
def test_a_name_has_the_value_that_running_everything_gives(lesson):
    exec(lesson, everything := {})
    assert provided(lesson, "print(a)")[0]["a"] == everything["a"]


def test_only_what_the_answer_reads_is_run():
    lesson = "%time\nfrom math import e, pi\nX = 1\nw = 2\nslow = 3\ndef g():\n    return pi"
    answer = "w = 5\ndef f(X):\n    return X + w + g()"
    assert set(provided(lesson, answer)[0]) == {"__builtins__", "pi", "g"}


@pytest.mark.parametrize(
    "lesson",
    [
        "a = 1\nimport absent\na = absent.solve(a)",
        "a = [1]\nfrom absent import solve\na.append(solve())",
        RANDOM + "import absent\nabsent.plot(rng.normal())\na = rng.normal()",
    ],
)
def test_a_name_that_cannot_be_had_is_missing_and_not_stale(lesson):
    names, missing = provided(lesson, "a")
    assert "a" not in names and missing["a"].name == "absent"


def test_a_cell_runs_without_its_magics_and_shows_its_last_value():
    assert run("%time\nif True:\n    !ls\nlen?\n(7\n% 4)", "<cell>", {}) == 3
