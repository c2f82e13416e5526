"""Numbers as students type them, for a generated problem and for an exercise alike."""

import numpy as np
import pytest

from svmlib import exercises, practice
from svmlib.course.checking import Unreadable, numbers

READ = [
    (1.4, ["7/5", "1,4", "1，4", "b = 7/5", "b=1,4", "1 2/5", "1⅖", "7/5.", "1.4。", "140%"]),
    (1.4, [r"\frac{7}{5}", r"$\dfrac75$", r"1\frac{2}{5}", r"\(1{,}4\)", "b = 7/5 = 1.4", "= 1.4"]),
    (-1.5, [" −3 / 2 ", "-1 1/2", "-1½", "－３／２", "- 1,5", "1 - 2.5", r"-\tfrac{3}{2}"]),
    (0.25, ["¼", "2^-2", "2⁻²", "25e-2", ".25", "0,250", "2.5×10^-1", "(1/2)²"]),
    (20**0.5, ["2√5", "2 sqrt(5)", "2*Sqrt(5)", "2/√(1/5)", r"\frac{10}{\sqrt{5}}", "2根号5"]),
    (20**0.5, ["np.sqrt(20)", r"2\sqrt5", "2/‖w‖ = √20 ≈ 4.47", r"\sqrt{\frac{40}{2}}"]),
    (1e6, ["1,000,000", "10⁶"]),
    ([1, 4], ["1,4", "(1,4)", "1 4", "1；4", "1、4", "{1, 4}", "<1, 4>", "1\n4"]),
    ([1, 0.4], ["1 2/5", "1, 0,4"]),
    ([-0.2, -0.6], ["(-1/5, -3/5)^T", "(-0,2; -0,6)", "-0,2 -0,6", "-1/5,-3/5", "[-.2 -.6]'"]),
    ([-0.2, -0.6], ["（－１／５，－３／５）ᵀ", "w = (-0.2, -0.6)", "w₁ = -1/5, w₂ = -3/5"]),
    ([-0.2, -0.6], ["-(1, 3)/5", "-1/5 (1, 3)", r"\frac{1}{5}\left(-1, -3\right)^{\top}"]),
    ([-0.2, -0.6], [r"\begin{pmatrix} -0.2 \\ -0.6 \end{pmatrix}", ["-1/5", -0.6], ["-.2 -.6"]]),
    ([1, -3], [r"\mathbf{w} = (1, -3)^\mathsf{T}"]),
    ([0.2, 0.2, 0, 0], ["1/5 1/5 0 0", "0,2 0,2 0 0", "0,2, 0,2, 0, 0", "0.2,0.2,0,0,"]),
    ([1, 0], ["True, False", r"\alpha_1 = 1, \alpha_{2} = 0"]),
    ([[1, 2], [3, 4]], ["1 2; 3 4", "[1 2; 3 4]", "[[1, 2],\n [3, 4]]", "[[1 2] [3 4]]"]),
    ([[1, 2], [3, 4]], [["1 2", "3 4"], [["1", "2"], ["3", "4"]], "[[1, 2]; [3, 4]]"]),
]
SENT_BACK = [
    ((), ["1/0", "9^9^9", "sqrt(-1)", "x", "print(1)", "1 +", "(" * 999, "1e999", "", "1 = 2"]),
    (
        (),
        ["2,500", "1/2√5", "1 2", "1 7/5", "(1,4)", "1/5,3/5", "1,2,3", "seven fifths", "-" * 399],
    ),
    ((2,), ["1", "1, 2, 3", "w2 = 1, w1 = 0", "(1, 2) + 3", "3/(1, 2)", "(0,2,0,6)", "(1; 2"]),
]


@pytest.mark.parametrize(("value", "text"), [(v, text) for v, texts in READ for text in texts])
def test_what_has_one_reading_is_read(value, text):
    found = numbers(text, np.shape(value))
    assert found.shape == np.shape(value) and np.allclose(found, value)


@pytest.mark.parametrize(("shape", "text"), [(s, text) for s, texts in SENT_BACK for text in texts])
def test_anything_else_is_told_how_to_write_it(shape, text):
    with pytest.raises(Unreadable, match="should be .*(Write a number like|Use a comma only)"):
        numbers(text, shape)


def test_problems_and_exercises_read_alike():
    assert practice.problem("dual", 1).check(w="(-0,2; -0,6)", b="1 2/5")
    smo = practice.problem("smo", 1)
    assert smo.check(pair="i = {}, j = {}".format(*smo.answers["pair"]))
    assert exercises.check("2.1", ["1/4"] * 4) and exercises.check("2.1", "¼ ¼ ¼ ¼")
    for answer in ["(1/2, 1/2), -1", "w = (0,5; 0,5), b = -1", ("1/2, 1/2", "b = -1")]:
        assert exercises.check("1.1", answer)
    for answer in ["b = -1, w = (1/2, 1/2)", np.ones((2, 3)), [1, 2, 3]]:
        assert exercises.check("1.1", answer).status == "unreadable"


def test_a_wrong_count_is_given_in_words():
    assert exercises.check("2.1", [1, 2, 3]).reason.endswith("Yours has 3.")
    assert exercises.check("2.1", np.ones((2, 3))).reason.endswith("Yours has 2 rows of 3.")
