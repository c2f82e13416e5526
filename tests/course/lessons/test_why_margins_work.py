"""Lesson 13. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest

from svmlib import Gaussian, Polynomial, datasets, live, solve_dual
from svmlib.course.pictures.why_margins_work import online_mistakes, stream


def with_a_bias(K, y, step=1, wrong=lambda margin: margin <= 0):
    a, b = np.zeros(len(y)), 0
    for i in range(len(y)):
        if wrong(y[i] * (a @ K[i] + b)):
            a[i], b = y[i], b + step * y[i]
    return np.count_nonzero(a)


def with_a_list(K, y):
    mistakes = []
    for i, label in enumerate(y):
        if np.sign(sum(y[j] * (K[j][i] + 1) for j in mistakes)) != label:
            mistakes.append(i)
    return len(mistakes)


def with_running_values(K, y):
    K += 1
    f, count = 0 * y, 0.0
    for i, label in enumerate(y):
        if label * f[i] <= 0:
            f += label * K[i]
            count += 1
    return count


def with_rows_as_features(K, y):
    return with_a_list(K @ K.T, y)


RIGHT = [
    ("13.1", [2, 1 / 3, -1 / 2, 7]),
    ("13.1", (2, 0.333, -0.5, 7)),
    ("13.1", np.array([2, Fraction(1, 3), Fraction(-1, 2), 7])),
    ("13.2", with_a_bias),
    ("13.2", with_a_list),
    ("13.2", with_running_values),
    ("13.3", (117, 3)),
    ("13.3", [26 * 4.5, 6 / 2]),
    ("13.3", np.array([116.9999, 3.0000001])),
]
WRONG = [
    ("13.1", [2, 1 / 3, -1 / 2, 6], "Entry 4 is not right"),
    ("13.3", (100, 3), "Entry 1 is not right"),
    ("13.1", [-2, -1 / 3, -1 / 2, 7], "by its label"),
    ("13.1", [2, 1, 1, 7], "Fit again"),
    ("13.1", [2, 0.5, -2, 7], "distances"),
    ("13.1", [2, 0.33, -0.5, 7], "more digits"),
    ("13.1", [2, 1 / 3, 1 / 2, 7], "four fits"),
    ("13.2", lambda K, y: with_a_bias(K, y, step=0), "bias is missing"),
    ("13.2", lambda K, y: with_a_bias(K, y, wrong=lambda m: m < 0), "exactly zero"),
    ("13.2", lambda K, y: with_a_bias(K, y, wrong=lambda m: m < 2), "should give"),
    ("13.2", lambda K, y: with_a_bias(K, y, step=2), "should give"),
    ("13.2", lambda K, y: with_a_bias(K[::-1, ::-1], y[::-1]), "should give"),
    ("13.2", with_rows_as_features, "should give"),
    ("13.3", (117, 117), "R and b do not"),
    ("13.3", (112.5, 2.5), "missing from R"),
    ("13.3", (13, 3), "missing from ρ"),
    ("13.3", (12.5, 2.5), "both R and ρ"),
    ("13.3", (10.8, 1.73), "its square"),
    ("13.3", (117, 27), "both brackets"),
    ("13.3", (85.5, 1.5), "both brackets"),
]


def refits(X, y, **options):
    return [solve_dual(np.delete(X, i, 0), np.delete(y, i), **options) for i in range(len(y))]


@pytest.mark.parametrize("c, value", [(0, 1), (1, -1 / 3)])
def test_leave_one_out_on_xor(c, value):
    X, y = datasets.xor()
    f = np.diag([model.decision_function(X) for model in refits(X, y, kernel=Polynomial(2, c))])
    assert y * f == pytest.approx([value] * 4)


def test_only_a_support_vector_is_an_error_even_when_deleting_a_point_moves_b():
    random, moved = np.random.default_rng(0), 0
    y = np.array([-1, -1, 1, 1, 1])
    for _ in range(20):
        X = (y * random.exponential(3, 5))[:, None]
        whole = solve_dual(X, y, C=0.01)
        for i in np.flatnonzero(whole.alpha == 0):
            model = solve_dual(np.delete(X, i, 0), np.delete(y, i), C=0.01)
            assert np.ptp(model.b_range) < 2
            assert model.predict(X)[i] == y[i]
            moved += abs(model.b - whole.b) > 1e-3
    assert moved >= 3


def test_every_stream_keeps_the_promises_of_the_text():
    sliders = live.mind_the_gap().sliders
    for rho in sliders["rho"].values:
        for features in sliders["features"].values:
            X, y = stream(rho, features)
            assert X.shape == (1000, features)
            assert np.linalg.norm(X, axis=1).max() <= 1
            assert (y * X[:, 0]).min() >= rho
            assert 0 < online_mistakes(X, y).sum() <= 2 / rho**2


@pytest.mark.parametrize("seed", range(6))
def test_a_leave_one_out_error_has_a_large_multiplier(seed):
    X, y = datasets.moons(8, noise=0.4, seed=seed)
    kernel = [Gaussian(0.5), Gaussian(2), Polynomial(3, 1)][seed % 3]
    K, model = kernel(X, X), solve_dual(X, y, kernel)
    farthest = (K.diagonal()[:, None] + K.diagonal() - 2 * K).max()
    wrong = y * np.diag([fit.decision_function(X) for fit in refits(X, y, kernel=kernel)]) <= 0
    assert wrong.any() and model.alpha[wrong].min() * farthest >= 1
    assert model.alpha.sum() == pytest.approx((2 / model.margin) ** 2)
