"""What `check` says to right, wrong, rounded and typed answers."""

from fractions import Fraction

import numpy as np
import pytest

from svmlib import practice, set_language
from svmlib.course.checking import Mistake
from svmlib.course.drills import CALCULATIONS
from svmlib.course.drills.exact import entries
from svmlib.course.drills.parts import after_slip
from svmlib.course.drills.typed import read

FOLLOWS = "follow rightly"


def each(rule, value):
    if isinstance(value, tuple):
        return [each(rule, entry) for entry in value]
    return value if isinstance(value, str | bool) else rule(value)


def line_about(name, verdict):
    return next(line for line in verdict.reason.splitlines() if line.startswith(f"{name} is"))


@pytest.fixture(params=[drill.kind for drill in CALCULATIONS])
def problems(request):
    return [practice.problem(request.param, seed) for seed in range(4)]


@pytest.mark.parametrize(
    "write",
    [
        lambda value: value,
        lambda value: each(lambda number: float(f"{float(number):.3g}"), value),
        lambda value: np.array(each(float, value)),
        lambda value: str(each(str, value)).replace("'", ""),
    ],
    ids=["exact", "three digits", "array", "text"],
)
def test_right_answers_are_correct(problems, write, capsys):
    for p in problems:
        verdict = p.check(**{name: write(value) for name, value in p.answers.items()})
        assert verdict and (verdict.status, verdict.reason) == ("correct", "")
        assert capsys.readouterr().out == f"Exercise {p.kind} {p.seed}: correct.\n"


def test_one_wrong_entry_names_its_part_and_no_other(problems):
    for p in problems:
        for part in p.parts:
            value = np.array(part.value, dtype=object)
            first = value.flat[0]
            value.flat[0] = (
                next(o for o in part.options if o != first) if part.options else first + 0.9
            )
            verdict = p.check(**p.answers | {part.name: value.tolist()})
            assert not verdict and verdict.status == "not right yet"
            wrong = [name for name in p.answers if "is not right" in line_about(name, verdict)]
            assert wrong == [part.name] and FOLLOWS not in verdict.reason


def test_each_slip_is_named_and_what_follows_from_it_is_recognised(problems):
    for p in problems:
        for part in p.parts:
            for reason, value in part.known_slips().items():
                later = {other.name: result for other, result in after_slip(p.parts, part, value)}
                verdict = p.check(**p.answers | {part.name: value} | later)
                assert reason.split("$")[0] in line_about(part.name, verdict)
                assert all(FOLLOWS in line_about(name, verdict) for name in later)


def test_the_right_answers_follow_from_one_another(problems):
    for p in problems:
        for k, part in enumerate(p.parts):
            earlier = {other.name: other.value for other in p.parts[:k]}
            assert all(part.agree(value, part.value) for value in part.follows(earlier))


def test_zeros_and_huge_numbers_get_a_verdict(problems):
    for number in (0, 1e-200, 1e308):
        answers = {name: each(lambda _, n=number: n, v) for name, v in problems[0].answers.items()}
        assert problems[0].check(**answers).status == "not right yet"


def test_half_the_margin_and_a_flipped_sign():
    p = practice.problem("line", 1)  # w = (1/5, −3/5), b = 12/5, and the margin is √10
    assert "half the margin" in p.check(margin=10**0.5 / 2).reason
    verdict = p.check(w=(-0.2, 0.6), b=-2.4, margin="sqrt(10)")
    assert "sign is flipped" in line_about("w", verdict) and FOLLOWS in line_about("b", verdict)
    assert "sign is flipped" in p.check(w=(0.2, -0.6), b=-2.4).reason
    assert line_about("margin", verdict) == "margin is right."
    assert "more digits" in p.check(margin=3.2).reason


def test_a_later_part_follows_from_a_mistake_that_is_no_known_slip():
    p = practice.problem("dual", 1)  # (−1, 1) is positive and (0, 4) negative, with α = 1/5
    verdict = p.check(alpha=[1, 1, 0, 0], w=[-1, -3], b=11)
    assert [FOLLOWS in line for line in verdict.reason.splitlines()] == [False, True, True]
    assert FOLLOWS in p.check(alpha=[1, 1, 0, 0], b=3).reason  # w is not shown
    assert FOLLOWS not in p.check(alpha=[1, 1, 0, 0], w=[-1, -4], b=7).reason


def test_parts_may_be_checked_one_at_a_time_but_a_blank_is_not_correct():
    p = practice.problem("dual", 1)
    verdict = p.check(b=Fraction(7, 5))
    assert verdict and verdict.reason == "b is right.\nStill to answer: alpha and w."
    for blank in (..., None, "", " ", [..., ...]):
        assert p.check(w=blank, b=1.4).status == "not right yet"
        assert p.check(w=blank).status == "not yet attempted"
    assert not p.check()


def test_an_unknown_or_unnamed_part_is_told_the_parts():
    p = practice.problem("dual", 1)
    with pytest.raises(ValueError, match="no part 'bias'. Its parts are alpha, w, b"):
        p.check(bias=1)
    with pytest.raises(TypeError, match=r"check\(alpha=\.\.\., w=\.\.\., b=\.\.\.\)"):
        p.check([1, 1, 0, 0])


@pytest.mark.parametrize("answer", [[1, 2, 3], "w", np.nan, {1, 2}, print, [[1], [2, 3]], 1j])
def test_an_answer_of_the_wrong_form_gets_a_verdict(answer):
    for kind, name in [("dual", "w"), ("kkt", "fails"), ("soft", "kinds")]:
        assert practice.problem(kind, 1).check(**{name: answer}).status == "not right yet"


def test_a_choice_goes_by_its_value_or_its_label_in_either_language():
    kkt, soft = practice.problem("kkt", 1), practice.problem("soft", 1)
    assert kkt.check(optimal="No", fails=" Stationarity ") and kkt.check(optimal=np.False_)
    assert soft.check(kinds="not a support vector, free, bounded, free")
    try:
        set_language("zh")
        assert kkt.check(optimal="否", fails="驻点条件") and kkt.check(fails="stationarity")
        assert soft.check(kinds="非支持向量，自由，达到上界，自由")
        assert "b 不对" in soft.check(b=2).reason and "符号反了" in soft.check(b=2).reason
    finally:
        set_language("en")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/4", 0.25),
        (" −1 / 4 ", -0.25),
        ("¼", 0.25),
        ("2√5", 20**0.5),
        ("2 sqrt(5)/5", 20**0.5 / 5),
        ("2*Sqrt(2)", 8**0.5),
        ("2/√(1/5)", 20**0.5),
        ("2^-2", 0.25),
        ("1e-2", 0.01),
        ("1 - 2", -1),
        ("1 -2", [1, -2]),
        ("(1, -2)", [1, -2]),
        ("[1/2 0 .5]", [0.5, 0, 0.5]),
        ("（１／２，－３）", [0.5, -3]),
        ("1 2; 3 4", [[1, 2], [3, 4]]),
        ("[1 2; 3 4]", [[1, 2], [3, 4]]),
        ("[[1, 2],\n [3, 4]]", [[1, 2], [3, 4]]),
        ("[[1 2] [3 4]]", [[1, 2], [3, 4]]),
        (["1/2", 3], [0.5, 3]),
    ],
)
def test_typed_numbers(text, value):
    found = read(text)
    assert np.shape(found) == np.shape(value) and np.allclose(list(entries(found)), np.ravel(value))


@pytest.mark.parametrize(
    "text", ["1/0", "9^9^9", "sqrt(-1)", "x", "print(1)", "1½", "(1, 2) * 3", "1 +", "(" * 999]
)
def test_other_text_is_refused(text):
    with pytest.raises(Mistake, match="cannot be read"):
        read(text)
