"""Lesson 2. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np

from svmlib import solve_dual


def heights(alpha, X, y):
    return X @ ((alpha * y) @ X)


def midway(alpha, X, y):
    return -(heights(alpha, X, y)[y > 0].min() + heights(alpha, X, y)[y < 0].max()) / 2


def by_loop(alpha, X, y, threshold=1e-4):
    w = sum(a * label * x for a, label, x in zip(alpha, y, X, strict=True))
    for j in range(len(y)):
        if alpha[j] > threshold:
            return y[j] - w @ X[j]


RIGHT = [
    ("2.1", [0.25] * 4),
    ("2.1", [0.1, 0.4, 0.1, 0.4]),
    ("2.1", (0, Fraction(1, 2), 0, Fraction(1, 2))),
    ("2.1", [0.167, 0.333, 0.167, 0.333]),
    ("2.1", np.array([0.5, -1e-9, 0.5, 1e-9])),
    ("2.2", by_loop),
    ("2.2", midway),
    ("2.2", lambda a, X, y: (y - heights(a, X, y))[a > 0].mean()),
    ("2.2", lambda a, X, y: np.average(y - X @ X.T @ (a * y), weights=a)),
    ("2.2", lambda a, X, y: 1 - heights(a, X, y)[(a > 0) & (y == 1)][:1]),
    ("2.3", 16),
    ("2.3", 15.9999999),
    ("2.3", np.array([16.0])),
]
WRONG = [
    ("2.2", lambda a, X, y: solve_dual(X, y).b, "calls solve_dual"),
    ("2.1", [0.5] * 4, "too large"),
    ("2.1", [0.255] * 4, "too large"),
    ("2.1", [0.125] * 4, "too small"),
    ("2.1", [0.5, 0, 0, 0.5], "not the optimal w"),
    ("2.1", [0.25, 0.25, 0.26, 0.24], "not the optimal w"),
    ("2.1", [0, 0, 0, 0], "not the optimal w"),
    ("2.1", [0, 0, 0.25, 0.25], "same total"),
    ("2.1", [-0.25, -0.25, 0.25, 0.25], "negative"),
    ("2.2", lambda a, X, y: np.mean(y - heights(a, X, y)), "every point"),
    ("2.2", lambda a, X, y: y[0] - heights(a, X, y)[0], "first point"),
    ("2.2", lambda a, X, y: -by_loop(a, X, y), "flipped"),
    ("2.2", lambda a, X, y: -1 - heights(a, X, y)[a > 0][0], "need not be negative"),
    ("2.2", lambda a, X, y: 1 - heights(a, X, y)[a > 0][0], "need not be positive"),
    ("2.2", lambda a, X, y: 1 - heights(a, X, y)[a > 0][-1], "It should give"),
    ("2.2", lambda a, X, y: 1 - heights(a, X, y)[a.argmax()], "It should give"),
    ("2.2", lambda a, X, y: -heights(a, X, y)[a > 0].mean(), "It should give"),
    ("2.2", lambda a, X, y: y[a.argmax()] - a @ X @ X[a.argmax()], "It should give"),
    ("2.2", lambda a, X, y: by_loop(a, X, y, threshold=0.1), "returns nothing"),
    ("2.2", lambda a, X, y: (y + heights(a, X, y))[a.argmax()], "It should give"),
    ("2.2", lambda a, X, y: (y - heights(a, X, y))[a > 0], "one number"),
    ("2.3", 8, "one class"),
    ("2.3", 4, "‖w‖ itself"),
    ("2.3", 16.32, "No data set"),
    ("2.3", 0.5, "No data set"),
]
