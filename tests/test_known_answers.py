"""Small problems whose answers are known exactly."""

from math import exp, inf

import numpy as np
import pytest
from kkt import assert_optimal, assert_proof
from numpy.testing import assert_allclose

from svmlib import (
    Gaussian,
    Linear,
    NotSeparableError,
    Polynomial,
    PrecisionError,
    datasets,
    quadratic_map,
    solve_dual,
    solve_primal,
)

XOR, XOR_Y = datasets.xor()
LINEAR = Linear()


def case(name, X, labels, alpha, b, f, objective, kernel=LINEAR, C=inf):
    """`labels` is a string of signs, and `b` is a number or the interval of optimal biases."""
    X = np.reshape(X, (len(labels), -1))
    y = [1 if sign == "+" else -1 for sign in labels]
    solvers = {"dual": lambda: solve_dual(X, y, kernel, C)}
    if kernel == LINEAR:
        solvers["primal"] = lambda: solve_primal(X, y, C)
    expected = alpha, np.broadcast_to(b, 2), f, objective
    return [pytest.param(solve, *expected, id=f"{name}, {how}") for how, solve in solvers.items()]


def overlap(C):
    outer = C / 3 + 2 / 9
    alpha, f = [outer, C, C, outer], [-1, -1 / 3, 1 / 3, 1]
    return case(f"overlap at C={C:g}", range(4), "-+-+", alpha, -1, f, 8 * C / 3 + 2 / 9, C=C)


def cubic():
    k = [[(1 + 10**6 * i * j) ** 3 for j in (1, 2)] for i in (1, 2, 3)]
    rise = [high - low for low, high in k]
    a = 2 / (rise[1] - rise[0])
    b = -1 - a * rise[0]
    f = [-1, 1, a * rise[2] + b]
    return case(
        "cubic near 1000", [1000, 2000, 3000], "-++", [a, a, 0], b, f, a, Polynomial(3, 1), 1
    )


WIDE, TAIL = 1 / (1 - exp(-0.5)), exp(-4)
# fmt: off
CASES = [
    *case("XOR", XOR, "-++-", [1 / 8] * 4, 0, XOR_Y, 1 / 4, Polynomial(2)),
    *case("XOR with c=1", XOR, "-++-", [1 / 8] * 4, 0, XOR_Y, 1 / 4, Polynomial(2, 1)),
    *case("XOR lifted", quadratic_map(XOR), "-++-", [1 / 8] * 4, 0, XOR_Y, 1 / 4),
    *case("Li Hang example 7.1", [3, 3, 4, 3, 1, 1], "++-", [1 / 4, 0, 1 / 4], -2,
          [1, 3 / 2, -1], 1 / 4),
    *case("Li Hang exercise 7.2", [1, 2, 2, 3, 3, 3, 2, 1, 3, 2], "+++--", [1 / 2, 0, 2, 0, 5 / 2],
          -2, [1, 2, 1, -2, -1], 5 / 2),
    *case("five on a line", [1, 2, 4, 5, 6], "++--+", [0, 5 / 2, 0, 22 / 3, 29 / 6], 9,
          [13 / 3, 1, -5 / 3, -1, 1], 22 / 3, Polynomial(2, 1), 100),
    *case("Manning et al.", [1, 1, 2, 3], "-+", [2 / 5] * 2, -11 / 5, [-1, 1], 2 / 5),
    *case("sigma is not gamma", [0, 2], "-+", [WIDE] * 2, 0, [-1, 1], WIDE, Gaussian(2)),
    *case("LIBSVM FAQ", [1, -1], "+-", [1, 1], (-TAIL, TAIL), [1 - TAIL, TAIL - 1], 1 + TAIL,
          Gaussian(0.5**0.5), 1),
    *case("none free", [0, 2], "-+", [0.1, 0.1], (-1, 0.6), [-0.2, 0.2], 0.18, C=0.1),
    *case("bounded points do not set b", [0, 1, 0.5, 3, 4], "--+++", [7 / 18, 1, 1, 7 / 18, 0], -1,
          [-1, -1 / 3, -2 / 3, 1, 5 / 3], 23 / 9, C=1),
    *case("tiny alpha", [0, 10**4, 3 * 10**4], "-++", [2e-8, 2e-8, 0], -1, [-1, 1, 5], 2e-8),
    *cubic(),
    *case("far from 0", 10**6 + np.array([0, 2, 5]), "-++", [1 / 2, 1 / 2, 0], -(10**6) - 1,
          [-1, 1, 4], 1 / 2),
    *overlap(1e6),
    *case("repeated", [0, 0, 2], "--+", [1 / 4, 1 / 4, 1 / 2], -1, [-1, -1, 1], 1 / 2),
    *case("contradictory", [1, 1], "-+", [1, 1], (-1, 1), [0, 0], 2, C=1),
    *case("vertical", [0, 0, 0, 1, 2, 0, 2, 1], "--++", [1 / 4] * 4, -1, [-1, -1, 1, 1], 1 / 2),
    *case("idle on the margin", [0, 0, 0, 1, 2, 0], "--+", [1 / 2, 0, 1 / 2], -1, [-1, -1, 1],
          1 / 2),
    *case("uint8", np.uint8([20, 100, 200]), "-+-",
          [33001 / 57600000, 24201 / 32000000, 13201 / 72000000], -2, [-1, 1, -1],
          24201 / 32000000, Polynomial(2, 1)),
]
# fmt: on


def assert_answer(model, alpha, b_range, f, objective):
    assert_allclose(model.alpha, alpha, rtol=1e-9)
    assert list(model.support) == list(np.flatnonzero(alpha))
    assert_allclose([*model.b_range, model.b], [*b_range, b_range.mean()], rtol=1e-9, atol=1e-6)
    assert_allclose(model.decision_function(model.X), f, atol=1e-6)
    assert model.objective == pytest.approx(objective, rel=1e-9, abs=0)
    assert_optimal(model)


@pytest.mark.parametrize("solve, alpha, b_range, f, objective", CASES)
def test_exact_answer(solve, alpha, b_range, f, objective):
    assert_answer(solve(), alpha, b_range, f, objective)


@pytest.mark.parametrize("solve, alpha, b_range, f, objective", overlap(1e10))
def test_at_the_edge_of_float64_the_answer_is_right_or_refused(solve, alpha, b_range, f, objective):
    try:
        model = solve()
    except PrecisionError as error:
        assert "smaller C" in str(error)
    else:
        assert_answer(model, alpha, b_range, f, objective)


@pytest.mark.parametrize("solve", [solve_primal, solve_dual])
@pytest.mark.parametrize(
    "X, y", [(XOR, XOR_Y), ([[0], [1], [2]], [1, -1, 1]), ([[1], [1]], [-1, 1])]
)
def test_not_separable(solve, X, y):
    with pytest.raises(NotSeparableError, match="finite C") as caught:
        solve(X, y)
    assert_proof(caught.value, X, y, LINEAR)


@pytest.mark.parametrize("sigma", [0.1, 1, 10])
def test_gaussian_xor(sigma):
    alpha = 1 / (1 - exp(-2 / sigma**2)) ** 2
    assert_allclose(solve_dual(XOR, XOR_Y, Gaussian(sigma)).alpha, alpha, rtol=1e-9)


@pytest.mark.parametrize(
    "X, y, kernel, C, expected",
    [
        (XOR, XOR_Y, Polynomial(2), inf, [[0, 1 / 4]] * 4),
        (XOR, XOR_Y, Polynomial(2), 0.2, [[0.05, 0.2]] * 4),
        (XOR, XOR_Y, Polynomial(2, 1), inf, [[1 / 8, 1 / 8]] * 4),
        ([[0], [0], [2]], [0, 0, 1], LINEAR, inf, [[0, 1 / 2], [0, 1 / 2], [1 / 2, 1 / 2]]),
        ([[0], [0], [2]], [0, 0, 1], LINEAR, 0.3, [[0, 0.3], [0, 0.3], [0.3, 0.3]]),
        ([[0, 0], [0, 1], [2, 0]], [0, 0, 1], LINEAR, inf, [[0.5, 0.5], [0, 0], [0.5, 0.5]]),
    ],
)
def test_alpha_range(X, y, kernel, C, expected):
    assert_allclose(solve_dual(X, y, kernel, C).alpha_range(), expected, rtol=1e-9)


@pytest.mark.parametrize("solve", [solve_primal, solve_dual])
def test_least_norm_alpha_can_rest_on_a_bound(solve):
    # The negative α must have mean height 1/4. Spread evenly, the top one would be negative.
    model = solve([[0, 0], [0, 1], [0, 2], [0, 3], [2, 0.25]], [0, 0, 0, 0, 1])
    assert_allclose(model.alpha, [3 / 8, 1 / 8, 0, 0, 1 / 2], rtol=1e-9)


def test_margin_is_infinite_when_w_is_zero():
    assert solve_dual(XOR, XOR_Y, C=1).margin == inf


def test_margin_survives_a_large_penalty_in_a_kernel():
    model = solve_dual([[0], [1], [2], [3]], [0, 1, 0, 1], Polynomial(1), C=1e7)
    assert model.margin == pytest.approx(3, rel=1e-6)
