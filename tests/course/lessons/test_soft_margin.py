"""Lesson 7. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.linalg import norm

from svmlib import Gaussian, datasets, solve_dual


def hinge(w, b, X, y):
    return np.maximum(0, 1 - y * (X @ w + b))


def by_loop(w, b, X, y, C):
    total = sum(v * v for v in w) / 2
    for x, label in zip(X, y, strict=True):
        total += C * max(0, 1 - label * (np.dot(w, x) + b))
    return total


def in_place(w, b, X, y, C):
    X *= w
    return norm(w) ** 2 / 2 + C * (1 - y * (X.sum(axis=1) + b)).clip(0).sum()


def with_terms(size=lambda w: w @ w / 2, loss=np.sum):
    return lambda w, b, X, y, C: size(w) + C * loss(hinge(w, b, X, y))


RIGHT = [
    ("7.1", 0.08),
    ("7.1", Fraction(2, 25)),
    ("7.1", np.array([0.080000004])),
    ("7.2", with_terms()),
    ("7.2", by_loop),
    ("7.2", in_place),
    ("7.3", 0.2),
    ("7.3", 0.6 / 3),
    ("7.3", Fraction(1, 5)),
]
WRONG = [
    ("7.1", 0.16, "sum"),
    ("7.1", 0.4, "‖w‖"),
    ("7.1", 0.0816, "a smaller one"),
    ("7.1", 0.0784, "still cheaper"),
    ("7.1", 0.068, "still cheaper"),
    ("7.1", -0.08, "positive"),
    ("7.2", lambda w, b, X, y, C: w @ w / 2 + C * sum(1 - y * (X @ w + b)), "never negative"),
    ("7.2", with_terms(size=norm), "square of ‖w‖"),
    ("7.2", with_terms(size=lambda w: norm(w) / 2), "should be squared"),
    ("7.2", with_terms(size=lambda w: w @ w), "The ½"),
    ("7.2", with_terms(size=lambda w: 0), "The term ½‖w‖²"),
    ("7.2", with_terms(loss=np.mean), "not averaged"),
    ("7.2", with_terms(loss=lambda xi: xi[xi > 1].sum()), "inside the band"),
    ("7.2", with_terms(loss=np.max), "It should give"),
    ("7.2", with_terms(loss=lambda xi: xi @ xi), "It should give"),
    ("7.2", lambda w, b, X, y, C: by_loop(w, b, X, y, 1), "C is missing"),
    ("7.2", lambda w, b, X, y, C: by_loop(w, 0, X, y, C), "bias is missing"),
    ("7.2", lambda w, b, X, y, C: by_loop(w, -b, X, y, C), "flipped"),
    ("7.2", lambda w, b, X, y, C: by_loop(w, b, X, y, C) + b * b / 2, "It should give"),
    ("7.2", lambda w, b, X, y, C: by_loop(w, b, X, y * y, C), "It should give"),
    ("7.2", with_terms(loss=lambda xi: xi), "one number"),
    ("7.3", 0.6 / 9, "colleague less"),
    ("7.3", 1.8, "colleague more"),
    ("7.3", 0.6, "colleague more"),
    ("7.3", 0.204, "colleague more"),
    ("7.3", 0.1, "colleague less"),
    ("7.3", 0, "positive"),
]


def test_a_third_of_the_penalty_undoes_tripled_rows():
    X, y = datasets.blobs(noise=1.2)
    once = solve_dual(X, y, Gaussian(1), C=0.6)
    thrice = solve_dual(np.tile(X, (3, 1)), np.tile(y, 3), Gaussian(1), C=0.2)
    assert thrice.decision_function(X) == pytest.approx(once.decision_function(X), abs=1e-6)


def test_the_playground_task_passes_through_all_three_kinds():
    X, y = datasets.blobs(20, seed=1)
    way = np.linspace([-0.66, -0.56], [2, 2], 25)
    alpha = np.array([solve_dual([*X, x], [*y, 1], C=1).alpha[-1] for x in way])
    assert (alpha[0], alpha[-1]) == (1, 0)
    assert np.any((alpha > 0) & (alpha < 1))
    assert np.all(np.diff(alpha) <= 0)
