"""What `check` says to right, wrong, rounded and typed answers."""

from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np
import pytest

from svmlib import practice, set_language
from svmlib.course.drills import CALCULATIONS
from svmlib.course.drills.page import plain
from svmlib.course.drills.parts import after_slip, lettered

FOLLOWS = "follow rightly"


def each(rule, value):
    if isinstance(value, tuple):
        return [each(rule, entry) for entry in value]
    return value if isinstance(value, str | bool) else rule(value)


def line_about(name, verdict):
    kind, seed = verdict.exercise.split(",")[0].split()
    letter = lettered(practice.problem(kind, int(seed)).parts)[name]
    return next(line for line in verdict.reason.splitlines() if line.startswith(f"{letter} is"))


@pytest.fixture(params=[drill.kind for drill in CALCULATIONS])
def problems(request):
    return [practice.problem(request.param, seed, 1 + seed // 2) for seed in range(4)]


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
                assert plain(reason) in line_about(part.name, verdict)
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
    assert line_about("margin", verdict) == "(c) is right."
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
    assert verdict and verdict.reason == "(c) is right.\nStill to answer: (a) and (b)."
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
        assert practice.problem(kind, 1).check(**{name: answer}).status == "unreadable"


def test_a_choice_goes_by_its_value_or_its_label_in_either_language():
    kkt, soft = practice.problem("kkt", 1), practice.problem("soft", 1)
    assert kkt.check(optimal="No", fails=" Stationarity ") and kkt.check(optimal=np.False_)
    assert soft.check(kinds="not a support vector, free, bounded, free")
    assert soft.check(kinds="zero free bounded free")
    try:
        set_language("zh")
        assert kkt.check(optimal="否", fails="驻点条件") and kkt.check(fails="stationarity")
        assert soft.check(kinds="非支持向量，自由，达到上界，自由")
        assert "(c) 不对" in soft.check(b=2).reason and "符号反了" in soft.check(b=2).reason
    finally:
        set_language("en")


def test_every_slip_that_gives_a_value_is_named():
    p = practice.problem("soft", 9004)
    reason = p.check(b=-p.answers["b"]).reason
    assert "sign is flipped" in reason and "only a free" in reason and "which is yours" in reason


def test_a_margin_that_hides_a_slip_says_so():
    p = next(p for p in map(partial(practice.problem, "line"), count()) if p.answers["margin"] == 2)
    for verdict in (p.check(margin=2), p.check(**p.answers)):
        assert verdict and "‖w‖ = 1, so dividing by its square" in verdict.reason


@pytest.mark.parametrize("kind", ["line", "dual", "kkt", "lift", "kernel", "soft", "tube"])
@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(60), marks=pytest.mark.slow)])
def test_what_is_worked_out_from_three_digits_is_correct(kind, seeds):
    for seed in seeds:
        p, written = practice.problem(kind, seed), {}
        for part in p.parts:
            value = part.value if part.options else (*part.follows(written), part.value)[0]
            written[part.name] = each(lambda v: Fraction(f"{float(v):.3g}"), value)
        assert p.check(**written)
        assert p.check(**p.answers | {"b": p.answers["b"] + Fraction(1, 7)}).cause == "wrong"


def test_a_b_from_three_digits_of_w_is_correct_when_w_is_exact_or_left_out():
    for p in (practice.problem("dual", seed) for seed in range(9000, 9030)):
        w = np.array(each(lambda v: float(f"{float(v) * (1 + 1e-9):.3g}"), p.answers["w"]))
        for j in p.best.support:
            assert p.check(b=p.y[j] - p.X[j] @ w) and p.check(w=p.w, b=p.y[j] - p.X[j] @ w)


def test_a_solvers_noise_makes_no_support_vector():
    p = practice.problem("dual", 1)
    alpha, w = (np.array(p.answers[name], dtype=float) for name in ("alpha", "w"))
    assert not p.check(alpha=alpha + 1e-7, w=w, b=p.y[3] - p.X[3] @ w)


@pytest.mark.parametrize(
    ("kind", "answer", "rule"),
    [
        ("dual", {"alpha": [0.3, 0.2, -0.1, 0]}, "negative"),
        ("dual", {"alpha": [-0.2, -0.2, 0, 0]}, "negative"),
        ("dual", {"alpha": [0.2, 0.3, 0, 0]}, "same total"),
        ("kernel", {"alpha": [1, 0, 0, 0]}, "same total"),
        ("soft", {"alpha": [9, 9, 9, 9]}, "at most C"),
        ("smo", {"alpha": [9, 9, 9, 9]}, "at most C"),
        ("tube", {"beta": [0.1, 0, 0, 0, 0]}, "sum to 0"),
    ],
)
def test_a_broken_constraint_is_named(kind, answer, rule):
    assert rule in practice.problem(kind, 1).check(**answer).reason


@pytest.mark.parametrize(
    ("boxes", "status"),
    [
        (["(-1/5, -3/5)", ""], "correct"),
        (["-1/5 -3/5", " "], "correct"),
        (["-0,2", "-0,6"], "correct"),
        (["(1,3)", ""], "not right yet"),
        (["-0,2", ""], "unreadable"),
        (["-1/5", ""], "unreadable"),
        (["", "(-1/5, -3/5)"], "unreadable"),
        (["", ""], "not yet attempted"),
    ],
)
def test_the_boxes_of_a_form(boxes, status):
    verdict = practice.problem("dual", 1).check(w=boxes)
    assert verdict.status == status and ("zeros too" in verdict.reason) == (status == "unreadable")


def test_a_matrix_in_its_first_box_and_a_choice_left_open():
    p = practice.problem("kernel", 1)
    assert p.check(K=[[str(p.K), "", "", ""], *[[""] * 4] * 3])
    assert practice.problem("soft", 1).check(kinds=["free", "", "", ""]).status == "unreadable"


def test_an_unreadable_part_hides_no_wrong_one():
    p = practice.problem("dual", 1)
    verdict = p.check(alpha="1/5 twice", w="(-1/5, -3/5)", b="7/5")
    assert verdict.status == verdict.cause == "unreadable" and "not right" not in repr(verdict)
    assert verdict.reason.startswith("(a) cannot be read. The answer should be 4 numbers.")
    assert p.check(alpha="1/5 twice", b=3).status == "not right yet"
