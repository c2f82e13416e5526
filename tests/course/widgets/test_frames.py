"""A frame of each live figure, away from its start, against numbers that are worked out here."""

from math import cos, radians, sin, sqrt

import numpy as np
import pytest
from drawn import assert_draws, assert_zero_of, vertices
from numpy.testing import assert_allclose
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmlib import Gaussian, Linear, datasets, live, quadratic_map, solve_dual, solve_regression
from svmlib.course.pictures.why_margins_work import stream

X, y = datasets.moons(24, noise=0.2)


@pytest.mark.parametrize(
    "figure, values, kernel, C",
    [
        (live.change_sigma, {"sigma": 0.7}, Gaussian(0.7), np.inf),
        (live.change_penalty, {"sigma": 2, "C": 30}, Gaussian(2), 30),
        (live.add_bumps, {"a": 0.03}, Linear() + 0.03 * Gaussian(0.4), 10),
    ],
)
def test_a_classifier_follows_its_sliders(figure, values, kernel, C):
    (ax,), model = figure(X, y).figure(**values).axes, solve_dual(X, y, kernel, C)
    assert_zero_of(model.decision_function, ax)
    assert_allclose(vertices(ax, "rings"), X[model.support])
    assert ax.get_title().endswith(f" {np.sum(model.predict(X) != y)} of 24 wrong")


def test_turn_a_line():
    points, labels = datasets.blobs()
    ax = live.turn_a_line(points, labels).figure(angle=50).axes[0]
    normal = np.array([cos(radians(50)), sin(radians(50))])
    low, high = (points[labels < 0] @ normal).max(), (points[labels > 0] @ normal).min()
    assert_zero_of(lambda P: P @ normal - (low + high) / 2, ax)
    assert ax.get_title() == f"width {high - low:.2f}"


def test_move_a_point():
    plane, bars = live.move_a_point().figure(x1=2, x2=2).axes
    assert_zero_of(lambda P: P.sum(axis=1) - 3, plane)
    assert [bar.get_height() for bar in bars.patches] == pytest.approx([0, 1, 1])


def test_raise_the_plane():
    corners, labels = datasets.xor()
    ax = live.raise_the_plane().figure(height=0.5, fold=1).axes[0]
    images = quadratic_map(corners[np.argsort(labels, kind="stable")])
    assert_allclose(vertices(ax, "points"), images * [1, 1, 0.5])


@pytest.mark.parametrize("t", [0, 2])
def test_tilt_the_plane(t):
    flat, space = live.tilt_the_plane().figure(tilt=t).axes
    assert_draws(lambda P: t * (P**2).sum(axis=1) + sqrt(2) * P.prod(axis=1) - 1, flat)
    assert_allclose(vertices(space, "cut") @ [t, t, 1], 1)


def test_change_c_and_gamma():
    ax = live.change_c_and_gamma(X, y).figure(C=0.3, gamma=1).axes[0]
    libsvm = make_pipeline(StandardScaler(), SVC(C=0.3, gamma=1)).fit(X, y)
    assert ax.get_title() == f"C = 0.3, γ = 1: training accuracy {libsvm.score(X, y):.3f}"
    positive = [area for area in ax.collections if area.get_gid() == "region"][1]
    assert (positive.get_paths()[0].contains_points(X) == (libsvm.predict(X) > 0)).all()


def test_step_through_smo():
    model = solve_dual(X, y, Gaussian(1), 1)
    history = [np.zeros(24)] * 3 + [model.alpha]
    plane, graph = live.step_through_smo(X, y, Gaussian(1), 1, history).figure(step=3).axes
    assert_zero_of(model.decision_function, plane)
    assert_allclose(graph.lines[-1].get_xydata(), [[3, model.objective]])


def test_change_the_tube():
    x, heights = X[:, :1], X[:, 1]
    ax = live.change_the_tube(x, heights).figure(epsilon=0.1, C=10, sigma=0.3).axes[0]
    model, edges = solve_regression(x, heights, Gaussian(0.3), 10, 0.1), vertices(ax, "margin")
    assert_allclose(abs(edges[:, 1] - model.predict(edges[:, :1])), 0.1)
    assert ax.get_title().endswith(f" {len(model.support)} support vectors of 24")


def test_mind_the_gap():
    v, mistakes = np.zeros(4), 0
    for x, label in zip(*stream(0.1, 3), strict=True):
        if label * v @ [*x, 1] <= 0:
            v, mistakes = v + label * np.array([*x, 1]), mistakes + 1
    graph = live.mind_the_gap().figure(rho=0.1, features=3).axes[1]
    assert graph.get_title() == f"ρ = 0.1: {mistakes} mistakes, at most 200"
    assert graph.lines[0].get_ydata()[-1] == mistakes
