"""Lesson 12. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from svmlib import Gaussian, Spectrum, datasets, figures, solve_dual

WORDS = ["ATATA", "TATT", "AAAT"]


def entry_by_entry(K):
    n = len(K)
    return [[K[i, j] / (K[i, i] * K[j, j]) ** 0.5 for j in range(n)] for i in range(n)]


def in_place(K):
    lengths = K.diagonal() ** 0.5
    K /= lengths
    K /= lengths[:, None]
    return K


def overwriting_the_diagonal(K):
    for i, j in np.ndindex(K.shape):
        K[i, j] /= np.sqrt(K[i, i] * K[j, j])
    return K


RIGHT = [
    ("12.1", [[8, 4, 2], [4, 3, 1], [2, 1, 5]]),
    ("12.1", ((8.0, 4, 2), (4, 3, 1), (2, 1, 5))),
    ("12.1", Spectrum(2)(WORDS, WORDS)),
    ("12.2", entry_by_entry),
    ("12.2", in_place),
    ("12.2", lambda K: np.diag(np.diag(K) ** -0.5) @ K @ np.diag(np.diag(K) ** -0.5)),
    ("12.3", (1, 1.5)),
    ("12.3", [1, Fraction(3, 2)]),
    ("12.3", (np.array(1.0000001), np.array(1.49997))),
]
WRONG = [
    ("12.1", [[2, 2, 1], [2, 3, 1], [1, 1, 2]], "whether a piece occurs"),
    ("12.1", [[8, 4, 2], [4, 3, 1], [2, 1, 2]], "overlap"),
    ("12.1", Spectrum(1)(WORDS, WORDS), "single letters"),
    ("12.1", [[8, 4, 2], [4, 3, 1], [2, 2, 5]], "dot product"),
    ("12.1", [[8, 4, 2], [4, 3, 2], [2, 2, 5]], "entries (2, 3), (3, 2) are not right"),
    ("12.3", (1, 2), "Entry 2 is not right"),
    ("12.3", (2, 1.5), "Entry 1 is not right"),
    ("12.1", [[16, 8, 4], [8, 5, 2], [4, 2, 5]], "dot product"),
    ("12.1", [[0, 2, 2, 0], [0, 1, 1, 1], [2, 1, 0, 0]], "three rows of three"),
    ("12.2", lambda K: K / np.outer(np.diag(K), np.diag(K)), "squared lengths"),
    ("12.2", lambda K: K / np.diag(K), "twice"),
    ("12.2", lambda K: K / np.sqrt(np.diag(K)) / np.sqrt(np.diag(K)), "twice"),
    ("12.2", lambda K: K / np.sqrt(np.diag(K)), "Only one"),
    ("12.2", lambda K: K / np.linalg.norm(K, axis=1, keepdims=True), "should give"),
    ("12.2", lambda K: np.sqrt(K**2 / np.outer(np.diag(K), np.diag(K))), "[1, -3]"),
    ("12.2", lambda K: K / K.max(), "should give"),
    ("12.2", overwriting_the_diagonal, "should give"),
    ("12.3", (1, 1), "also charges"),
    ("12.3", (1.5, 1), "first"),
    ("12.3", (1, -1.5), "−b/w"),
    ("12.3", (-1, -3 / 7), "−b/w"),
    ("12.3", (1, 1.53), "−b/w"),
]


def drawn(ax, gid):
    return np.vstack([line.get_xydata() for line in ax.lines if line.get_gid() == gid])


def test_the_svm_is_drawn_with_its_support_vectors_and_multipliers():
    (X, y), kernel = datasets.moons(20, noise=0.25), Gaussian(0.5)
    model = solve_dual(X, y, kernel, 3)
    fits = {"hinge": (model.alpha * y, model.b)}
    (plane,) = figures.points_used(X, y, kernel, fits, zero=1e-9).axes
    assert drawn(plane, "rings") == pytest.approx(X[model.support])
    (graph,) = figures.pulls(kernel(X, X), y, fits, {"hinge": lambda m: 3 * (m < 1)}).axes
    expected = np.column_stack([y * model.decision_function(X), model.alpha])
    assert drawn(graph, "points") == pytest.approx(expected)


def test_the_squared_loss_is_ridge_regression_and_its_multipliers_are_its_slopes():
    (X, y), C = datasets.blobs(20, noise=1), 3
    ridge = Ridge(alpha=1 / (2 * C)).fit(X, y)
    alpha = 2 * C * (1 - y * ridge.predict(X))
    assert (alpha * y) @ X == pytest.approx(ridge.coef_)
