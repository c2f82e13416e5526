"""Lesson 1. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.linalg import norm

from svmlib import datasets, figures


def by_loop(w, b, X, y, start=float("inf")):
    worst = start
    for (x1, x2), label in zip(X, y, strict=True):
        worst = min(worst, label * (w[0] * x1 + w[1] * x2 + b) / np.hypot(*w))
    return worst


def in_place(w, b, X, y):
    b /= norm(w)
    w /= norm(w)
    print("w is now", w)
    return min((X @ w + b)[y == 1].min(), -(X @ w + b)[y == -1].max())


def nearest_point(w, b, X, y):
    distances = y * (X @ w + b) / norm(w)
    return distances[abs(distances).argmin()]


RIGHT = [
    ("1.1", ([0.5, 0.5], -1)),
    ("1.1", [np.array([[0.5], [0.5]]), np.array([-1.0])]),
    ("1.1", ((Fraction(1, 2), 0.49999998), -0.9999999)),
    ("1.2", lambda w, b, X, y: min(y * (X @ w + b)) / norm(w)),
    ("1.2", lambda w, b, X, y: float(f"{by_loop(w, b, X, y):.3g}")),
    ("1.2", by_loop),
    ("1.2", in_place),
    ("1.3", [0.4, 0.2]),
    ("1.3", (Fraction(2, 5), Fraction(1, 5))),
    ("1.3", np.array([[0.4000001, 0.1999999]])),
]
WRONG = [
    ("1.1", ([-0.5, -0.5], 1), "flipped"),
    ("1.1", ([1, 1], -2), "scale"),
    ("1.1", ([2, 0], -1), "wider"),
    ("1.1", ([0.51, 0.5], -1), "wider"),
    ("1.1", ([0.5, 0.5], -1.02), "wider"),
    ("1.1", ([0.5, 0.5], 1), "(0, 0)"),
    ("1.1", [0.5, 0.5, -1], "a pair"),
    ("1.2", lambda w, b, X, y: min(y * (X @ w + b)), "functional"),
    ("1.2", lambda w, b, X, y: min(y * (X @ w + b)) / (w @ w), "square"),
    ("1.2", lambda w, b, X, y: 2 * by_loop(w, b, X, y), "twice"),
    ("1.2", lambda w, b, X, y: min(abs(X @ w + b)) / norm(w), "wrong side"),
    ("1.2", lambda w, b, X, y: by_loop(w, 0, X, y), "bias is missing"),
    ("1.2", lambda w, b, X, y: by_loop(w, -b, X, y), "flipped"),
    ("1.2", lambda w, b, X, y: min(y * (X @ w) - b) / norm(w), "It should give"),
    ("1.2", lambda w, b, X, y: min(y * (X @ w) + b) / norm(w), "It should give"),
    ("1.2", lambda w, b, X, y: -max(X[y < 0] @ w + b) / norm(w), "negative class only"),
    ("1.2", lambda w, b, X, y: min(X[y > 0] @ w + b) / norm(w), "positive class only"),
    ("1.2", lambda w, b, X, y: by_loop(w, b, X[:2], y[:2]), "It should give"),
    ("1.2", lambda w, b, X, y: by_loop(w, b, X, y, start=1000), "It should give 2000"),
    ("1.2", lambda w, b, X, y: max(0, by_loop(w, b, X, y)), "It should give -1"),
    ("1.2", lambda w, b, X, y: 1.02 * by_loop(w, b, X, y), "gives 2.04. It should give 2."),
    ("1.2", lambda w, b, X, y: y * (X @ w + b) / norm(w), "one number"),
    ("1.2", lambda w, b, X, y: 1 / norm(w), "gives 0.2. It should give 2."),
    ("1.2", lambda w, b, X, y: min(X @ w + b) / norm(w), "gives -2. It should give 2."),
    ("1.2", nearest_point, "It should give"),
    ("1.3", [0.25, 0.5], "stretched"),
    ("1.3", [0.5, 0.5], "old w"),
    ("1.3", [-0.4, -0.2], "flipped"),
    ("1.3", [2, 1], "direction is right"),
    ("1.3", [0.408, 0.204], "direction is right"),
    ("1.3", [0.2, 0.4], "does not point"),
    ("1.3", [0.4, 0.204], "does not point"),
    ("1.3", [0, 0], "does not point"),
]


def test_the_arrows_across_the_band_have_the_lengths_on_their_labels():
    w, b = np.array([0.3, 0.4]), -1.4
    ax = figures.width(*datasets.three_points(), w, b).axes[0]
    arrows = [np.array([note.xyann, note.xy]) for note in ax.texts if note.get_gid() == "width"]
    assert np.array(arrows) @ w + b == pytest.approx(np.array([[1, -1], [1, 0]]))
    assert [np.linalg.norm(end - start) for start, end in arrows] == pytest.approx([4, 2])
