"""Lesson 6. test_exercises.py tries the answers in RIGHT and WRONG."""

from math import exp, sqrt

import numpy as np
import pytest

from svmlib import Gaussian, NotSeparableError, Polynomial, datasets, solve_dual


def cubic(*factors):
    return lambda X: np.column_stack(
        [k * X[:, 0] ** (3 - j) * X[:, 1] ** j for j, k in enumerate(factors)]
    )


def row_by_row(X):
    return [[a**3, b**3, sqrt(3) * a * a * b, -sqrt(3) * a * b * b] for a, b in X]


def from_the_gram_matrix(X):
    values, vectors = np.linalg.eigh((X @ X.T) ** 3)
    return vectors * np.sqrt(values.clip(0))


def apart(exponent):
    return lambda x, z, sigma: sqrt(2 - 2 * exp(-exponent(np.linalg.norm(x - z), sigma)))


def from_three_kernels(x, z, sigma):
    K = Gaussian(sigma)([x, z], [x, z])
    return np.sqrt(K[0, 0] - 2 * K[0, 1] + K[1, 1])


RIGHT = [
    ("6.1", cubic(1, sqrt(3), sqrt(3), 1)),
    ("6.1", cubic(1, 1.73, 1.73, 1)),
    ("6.1", row_by_row),
    ("6.1", lambda X: np.einsum("ni,nj,nk->nijk", X, X, X).reshape(len(X), -1)),
    ("6.2", apart(lambda r, sigma: r**2 / (2 * sigma**2))),
    ("6.2", from_three_kernels),
    ("6.2", lambda x, z, sigma: np.sqrt(2 - 2 * Gaussian(sigma)([x], [z]))),
    ("6.3", -1 / 2),
    ("6.3", (10 - 30) / 40),
    ("6.3", np.array([-0.4999999])),
]
WRONG = [
    ("6.1", cubic(1, 1, 1, 1), "need a factor"),
    ("6.1", cubic(1, 3, 3, 1), "twice"),
    ("6.1", cubic(1, sqrt(2), sqrt(2), 1), "Expand the cube"),
    ("6.1", cubic(1, 1.77, 1.77, 1), "not (x·z)³"),
    ("6.1", lambda X: X**3, "not (x·z)³"),
    ("6.1", lambda X: np.abs(row_by_row(X)), "not (x·z)³"),
    ("6.1", lambda X: np.transpose(row_by_row(X)), "one row for each"),
    ("6.1", from_the_gram_matrix, "other rows"),
    ("6.2", apart(lambda r, sigma: sigma * r**2), "γ"),
    ("6.2", apart(lambda r, sigma: r**2 / sigma**2), "The 2 in"),
    ("6.2", apart(lambda r, sigma: r**2 / (2 * sigma)), "not squared"),
    ("6.2", apart(lambda r, sigma: r / (2 * sigma**2)), "It should give"),
    ("6.2", apart(lambda r, sigma: r**2 / 2 * sigma**2), "It should give"),
    ("6.2", lambda x, z, sigma: from_three_kernels(x, z, sigma) ** 2, "squared distance"),
    ("6.2", lambda x, z, sigma: np.linalg.norm(x - z), "input plane"),
    ("6.2", lambda x, z, sigma: from_three_kernels(x, z, sigma) / sqrt(2), "It should give"),
    ("6.2", lambda x, z, sigma: Gaussian(sigma)([x], [z]), "That is the kernel"),
    ("6.2", lambda x, z, sigma: np.sqrt(2 - 2 * Gaussian(sigma)(x, z)), "[A] for one point"),
    ("6.3", 0, "one more term"),
    ("6.3", 0.5, "sign"),
    ("6.3", -1, "label"),
    ("6.3", -0.51, "another value"),
    ("6.3", -1 / 3, "another value"),
]


def test_the_playground_task_goes_as_the_lesson_says():
    X, relabelled = datasets.xor()[0], [-1, 1, 1, 1]
    row, alternating = [[0, 1], [1, 1], [2, 1], [3, 1]], [-1, 1, -1, 1]
    for points, labels, fails, works in [
        (X, relabelled, Polynomial(2), Polynomial(2, 0.1)),
        (row, alternating, Polynomial(2, 1), Gaussian(1)),
    ]:
        with pytest.raises(NotSeparableError):
            solve_dual(points, labels, fails)
        assert solve_dual(points, labels, works).predict(points).tolist() == labels
