import math
import warnings
from fractions import Fraction

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from svmlib.common import language
from svmlib.course import checking
from svmlib.course.checking import Mistake, close, compare_function, optimal_alpha, rounded
from svmlib.exercises import check, compare, exercise, hint

GOOD, BAD = 'check("2.3", 16)', 'check("2.3", 8)'
OWN_CHECK = """
@exercise("20.1", "Count them.")
def count(answer):
    if answer != {}:
        raise Mistake("Count again.")
check("20.1", 3)
"""
YES, NO = "correct", "not right yet"
CELLS = [
    ("from svmlib.exercises import Mistake, check, exercise", []),
    (GOOD, [YES]),
    (f"{GOOD};", [YES]),
    (f"{BAD}\n{GOOD}", [NO, YES]),
    (f"{BAD}, {GOOD}", [NO, YES]),
    ('for total in (8, 16, 8):\n    check("2.3", total)', [NO, YES, NO]),
    ('[check("2.3", total) for total in (8, 16)]', [NO, YES]),
    (f"if not {BAD}:\n    {GOOD}", [NO, YES]),
    (f"mine = {GOOD}\nprint('mine:', mine)", [YES, YES]),
    (f"display({GOOD})", [YES]),
    (f"both = {BAD}\nprint(both)\nboth", [NO, NO]),
    (f"kept = {BAD}\nassert 'not right yet' in str(kept)", [NO]),
    ("kept", [NO]),
    ("print(kept)", [NO]),
    (f"{GOOD}\nkept", [YES, NO]),
    (OWN_CHECK.format(3), [YES]),
    (OWN_CHECK.format(4), [NO]),
]


def statuses(text):
    return [part.split(": ")[1].split(".")[0] for part in text.split("Exercise ")[1:]]


def test_a_verdict_shows_once_in_a_notebook_and_again_if_printed():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c, _ in CELLS])
    NotebookClient(notebook, kernel_name="python3").execute()
    for cell, (source, expected) in zip(notebook.cells, CELLS, strict=True):
        text = "".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)
        assert statuses(text) == expected, source


def test_a_verdict_prints_as_its_text(capsys):
    print("mine:", check("2.3", 16))
    assert capsys.readouterr().out.splitlines()[-1] == "mine: Exercise 2.3: correct."


def test_the_words_are_translated_and_the_status_is_not(monkeypatch, capsys):
    class Shouting:
        def gettext(self, message):
            return f"¡{message}"

    monkeypatch.setattr(language, "_catalogue", Shouting())
    assert check("2.3", 8).status == "not right yet"
    hint("2.3")
    assert [line.count("¡") for line in capsys.readouterr().out.splitlines()] == [2, 2]


def test_exercises_are_listed_in_order(monkeypatch):
    monkeypatch.setattr(checking.verdicts, "EXERCISES", {})
    for number in ("10.1", "9.1"):
        exercise(number, "A hint.")(print)
    with pytest.raises(ValueError, match=r"\['9.1', '10.1'\]"):
        check("1.1", 0)


def test_a_teachers_check_of_a_function(monkeypatch, capsys):
    monkeypatch.setattr(checking.verdicts, "EXERCISES", {})
    exercise("20.1")(lambda square: np.isclose(square(3) - 9, 0))

    def placeholder(x):
        """To be written."""
        return ...

    assert check("20.1", lambda x: x * x)
    assert check("20.1", lambda x: 2 * x).status == NO
    assert check("20.1", lambda x: np.nan).status == NO
    assert "raised ZeroDivisionError" in check("20.1", lambda x: x / 0).reason
    assert check("20.1", placeholder).status == "not yet attempted"
    hint("20.1")
    assert capsys.readouterr().out.endswith("has no hint.\n")


def test_a_fault_in_a_check_is_not_blamed_on_the_student(monkeypatch):
    monkeypatch.setattr(checking.verdicts, "EXERCISES", {})
    exercise("20.1")(lambda square: square(3) == 9 / 0)
    with pytest.raises(ZeroDivisionError):
        check("20.1", lambda x: x * x)


@pytest.mark.parametrize("answer", [[0.4, 1], "2/5", (0.4,), np.array([0.4, 0.4])])
def test_a_teachers_check_of_a_number_gives_a_verdict_on_other_things(monkeypatch, answer):
    monkeypatch.setattr(checking.verdicts, "EXERCISES", {})
    exercise("20.1")(lambda width: math.isclose(width, 0.4))
    assert "cannot read an answer of this form" in check("20.1", answer).reason


def test_a_teachers_check_compares_as_the_lessons_do(monkeypatch):
    monkeypatch.setattr(checking.verdicts, "EXERCISES", {})
    exercise("20.1")(lambda width: compare(width, 0.4, {"That is half.": 0.2}, "No."))
    assert check("20.1", [0.4]) and check("20.1", Fraction(2, 5))
    assert check("20.1", 0.2).reason == "That is half."
    assert check("20.1", "2/5")


def test_an_error_shows_the_students_own_line():
    def bias(alpha, X, y):
        return np.linalg.solve(X, alpha[:1])

    assert check("2.2", bias).reason.endswith("line: return np.linalg.solve(X, alpha[:1])")


def test_three_digits_pass_and_two_per_cent_fails_in_any_entry():
    for value in np.geomspace(1e-4, 1e4, 500):
        assert close([float(f"{value:.3g}"), 1e4], [value, 1e4])
        assert not close([1.02 * value, 1e4], [value, 1e4])


@pytest.mark.parametrize(
    "given, right, expected",
    [
        (0.71, 0.7071, True),
        (0.7, 0.7071, True),
        ([1.4, 0, 0.333], [1.4142, 0, 1 / 3], True),
        (0.72, 0.7071, False),
        (0.1, 0.118, False),
        (1, 1.4142, False),
        ([0.71, 0.5], [0.7071, 0.4], False),
    ],
)
def test_only_a_rounded_answer_is_called_rounded(given, right, expected):
    assert rounded(given, right) is expected


def test_the_right_w_from_a_point_beyond_the_band_is_not_optimal():
    X, y = np.array([[0.0], [2], [4]]), np.array([-1, 1, 1])
    with pytest.raises(Mistake, match="gives the optimal w"):
        optimal_alpha([0.25, 0, 0.25], X @ X.T, y, np.array([0.5, 0.5, 0]))


def reason(function):
    probes = [{"x": np.array(x)} for x in ([1, 2, -3], [2], [-1], [-2, 1])]
    with pytest.raises(Mistake) as caught:
        compare_function(function, probes, lambda x: abs(x).sum(), {"No sizes.": np.sum})
    return str(caught.value)


def test_the_simplest_failure_is_named_and_a_slip_only_if_it_explains_all():
    seen = "For x = [-1], your function gives -1. It should give 1."
    assert reason(lambda x: x.sum()) == f"No sizes. {seen}"
    assert reason(lambda x: x[0]) == seen
    assert reason(lambda x: x[1]).startswith("Your function fails for x = [2]. ")


def test_a_function_gets_float_copies_and_is_kept_quiet(capsys):
    def noisy(x):
        print("here")
        warnings.warn("careful", stacklevel=1)
        x /= 2
        return x

    x = np.array([1, 2])
    with warnings.catch_warnings(action="error"):
        assert checking.call(noisy, x).tolist() == [0.5, 1]
    assert x.tolist() == [1, 2] and capsys.readouterr() == ("", "")
