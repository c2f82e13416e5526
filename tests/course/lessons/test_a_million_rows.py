"""Lesson 14. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest

from svmlib import datasets, figures, live


def short(v, Z, y):
    return y * (Z @ v) < 1


def by_loop(v, Z, y, lam):
    return lam * v - sum(
        label * z for z, label in zip(Z, y, strict=True) if label * z @ v <= 1
    ) / len(y)


def by_differences(v, Z, y, lam):
    def F(v):
        return lam * v @ v / 2 + np.maximum(0, 1 - y * (Z @ v)).mean()

    return [(F(v + h) - F(v - h)) / 2e-3 for h in 1e-3 * np.eye(len(v))]


RIGHT = [
    ("14.1", [1.25, 0.25, 0.5]),
    ("14.1", (Fraction(5, 4), Fraction(1, 4), Fraction(1, 2))),
    ("14.1", np.array([5, 1, 2]) / 4),
    ("14.2", lambda v, Z, y, lam: lam * v - (short(v, Z, y) * y) @ Z / len(y)),
    ("14.2", by_loop),
    ("14.2", by_differences),
    ("14.3", 2500),
    ("14.3", 2.5e3),
    ("14.3", [2500]),
]
WRONG = [
    ("14.1", [1.5, 0, 0.5], "shrink"),
    ("14.1", [1, -0.25, 0.25], "1/(λt)"),
    ("14.1", [0.75, -0.75, 0], "so it pulls"),
    ("14.1", [1.25, 0.25, 0], "Entry 3"),
    ("14.2", lambda v, Z, y, lam: by_loop(v, Z, y, 0), "λv"),
    ("14.2", lambda v, Z, y, lam: -by_loop(v, Z, y, lam), "way down"),
    ("14.2", lambda v, Z, y, lam: lam * v - (short(v, Z, y) * y) @ Z, "their sum"),
    (
        "14.2",
        lambda v, Z, y, lam: lam * v - ((y * (Z @ v) < 0) * y) @ Z / len(y),
        "inside the band",
    ),
    ("14.3", 500, "1/D"),
    ("14.3", 25, "another error"),
    ("14.3", 224, "another error"),
]


def test_each_line_at_the_corner_touches_the_hinge_from_below():
    hinge, *lines, dot = [line.get_xydata() for line in figures.corner().axes[0].lines]
    assert hinge[:, 1] == pytest.approx(np.maximum(0, 1 - hinge[:, 0])) and len(lines) == 3
    for line in lines:
        assert (line[:, 1] <= hinge[:, 1]).all() and line[1].tolist() == dot[0].tolist()


def test_the_slider_draws_the_line_of_its_step():
    history, best = [np.array([1, t / 4, -0.5]) for t in range(1, 6)], np.array([1, -1, 0.2])
    figure = live.watch_pegasos(*datasets.blobs(), history, best).figure(t=3)
    drawn = [line.get_xydata() for line in figure.axes[0].lines if len(line.get_xdata()) > 1]
    for v in (history[2], best):
        assert sum(np.nanmax(np.abs(xy @ v[:2] + v[2])) < 1e-6 for xy in drawn) == 1
