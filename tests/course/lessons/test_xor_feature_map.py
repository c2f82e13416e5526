"""Lesson 3. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest

from svmlib import figures, solve_dual


def centred_in_place(X):
    X -= 0.5
    return X[:, 0] * X[:, 1]


RIGHT = [
    ("3.1", [0.25, 0.25, 0.5, 1]),
    ("3.1", (Fraction(1, 4), Fraction(1, 4), Fraction(1, 2), 1)),
    ("3.1", np.array([[1], [1], [2], [4]]) / 4),
    ("3.2", centred_in_place),
    ("3.2", lambda X: np.abs(X.sum(axis=1, keepdims=True) - 1)),
    ("3.2", lambda X: X[:, 0] ^ X[:, 1]),
    ("3.2", lambda X: X[:, 0] != X[:, 1]),
    ("3.2", lambda X: [(x1 + x2) % 2 for x1, x2 in X]),
    ("3.2", lambda X: (X - X.mean(axis=0)).prod(axis=1)),
    ("3.2", lambda X: np.sin(np.pi / 2 * X.sum(axis=1))),
    ("3.2", lambda X: 1e-6 * np.cos(np.pi * X.sum(axis=1))),
    ("3.3", [1 / 128] * 4),
    ("3.3", [0.00781] * 4),
    ("3.3", [0, 0, 1 / 64, 1 / 64]),
    ("3.3", [0.0156, 0.00521, 0.0104, 0]),
]
WRONG = [
    ("3.1", [1 / 3, 1 / 3, 1 / 3, 1], "different points"),
    ("3.1", [0.25, 0.5, 0.25, 1], "(2, 1) and (1, 2)"),
    ("3.1", [0.255, 0.245, 0.5, 1], "different points"),
    ("3.1", [0, 0.25, 0.5, 1], "sum to 1"),
    ("3.1", [1 / 8, 1 / 8, 1 / 4, 1 / 2], "sum to 1"),
    ("3.1", [1, 1, 2, 4], "sum to 1"),
    ("3.1", [0.25, 0.25, 0.5, -1], "negative"),
    ("3.2", lambda X: X[:, 0] * X[:, 1], "[0, 0, 0, 1]. No threshold"),
    ("3.2", lambda X: X[:, 0] - X[:, 1], "No threshold"),
    ("3.2", lambda X: np.sin(np.pi * X.sum(axis=1)), "rounding errors"),
    ("3.2", lambda X: [0, 1, 1, 0], "depend on its row"),
    ("3.2", lambda X: X**2, "one number for each row"),
    ("3.2", lambda x: (x[0] - x[1]) ** 2, "one number for each row"),
    ("3.2", lambda X: X[:, 2], "IndexError"),
    ("3.3", [1 / 32] * 4, "too large"),
    ("3.3", [1.02 / 128] * 4, "too large"),
    ("3.3", [0.007] * 4, "too small"),
    ("3.3", [0.008] * 4, "more digits"),
    ("3.3", [1 / 64, 0, 0, 1 / 64], "same total"),
]


def test_the_cuts_on_the_number_line_are_where_the_line_crosses_the_parabola():
    line = figures.parabola([-2, 0, 1, 4], [1, -1, -1, 1]).axes[0]
    cuts = np.array([mark.get_xdata()[0] for mark in line.lines if mark.get_gid() == "cut"])
    model = solve_dual([[-2, 4], [0, 0], [1, 1], [4, 16]], [1, -1, -1, 1])
    assert model.decision_function(np.c_[cuts, cuts**2]) == pytest.approx([0, 0])
