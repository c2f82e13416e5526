"""Lesson 8. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from project import ROOT
from sklearn.datasets import make_blobs
from sklearn.metrics import pairwise
from sklearn.svm import SVC

from svmlib import Gaussian, figures, live
from svmlib.estimator import SVMClassifier

LESSON = ROOT / "notebooks" / "08_real_data.ipynb"


def rbf_kernel(A, B, gamma):
    return np.exp(-gamma * distances(A, B) ** 2)


def rebuilt(kernel=rbf_kernel, beta=lambda beta: beta, b=lambda b: b):
    def f(svc, X):
        K = kernel(X, svc.support_vectors_, svc.gamma)
        return K @ beta(svc.dual_coef_[0]) + b(svc.intercept_[0])

    return f


def distances(A, B):
    return np.linalg.norm(A[:, None] - B, axis=2)


def with_loops(svc, X):
    gamma, f = svc.get_params()["gamma"], []
    for x in X:
        terms = [
            svc.dual_coef_[0, i] * np.exp(-gamma * np.sum((x - svc.support_vectors_[i]) ** 2))
            for i in range(svc.n_support_.sum())
        ]
        f.append(sum(terms) + svc.intercept_)
    return f


def from_the_rows_of_x(svc, X):
    return rbf_kernel(X, X[svc.support_], svc.gamma) @ svc.dual_coef_[0] + svc.intercept_


RIGHT = [
    ("8.1", [-2, 3]),
    ("8.1", np.array([[-2.0], [3.0]])),
    ("8.1", (Fraction(-4, 2), Fraction(6, 2))),
    ("8.2", rebuilt()),
    ("8.2", rebuilt(lambda A, B, gamma: Gaussian(1 / np.sqrt(2 * gamma))(A, B))),
    ("8.2", with_loops),
    ("8.2", lambda s, X: s.dual_coef_ @ rbf_kernel(s.support_vectors_, X, s.gamma) + s.intercept_),
    ("8.3", (0.97, 0.44)),
    ("8.3", [1, 38 / 86]),
    ("8.3", np.array([1, 0.47])),
]
WRONG = [
    ("8.2", rebuilt(pairwise.rbf_kernel), "calls scikit-learn"),
    ("8.1", [-1, 1], "own mean"),
    ("8.1", [-1.45, 2.01], "pooled"),
    ("8.1", [-1.87, 2.81], "n − 1"),
    ("8.1", [-1, 1.5], "variance"),
    ("8.1", [-4, 6], "Now divide"),
    ("8.1", [3, -2], "order"),
    ("8.1", [-1 / 7, 9 / 7], "other numbers"),
    ("8.1", [-2.04, 3], "other numbers"),
    ("8.2", rebuilt(lambda A, B, gamma: Gaussian(gamma)(A, B)), "γ as if"),
    ("8.2", rebuilt(lambda A, B, gamma: np.exp(-gamma * distances(A, B))), "squared"),
    ("8.2", rebuilt(lambda A, B, gamma: rbf_kernel(A, B, gamma / 2)), "It should give"),
    ("8.2", rebuilt(lambda A, B, gamma: rbf_kernel(A, B, 0.1)), "It should give"),
    ("8.2", rebuilt(lambda A, B, gamma: rbf_kernel(A[:, :2], B[:, :2], gamma)), "It should give"),
    ("8.2", rebuilt(b=lambda b: 0), "bias is missing"),
    ("8.2", rebuilt(b=np.negative), "flipped"),
    ("8.2", rebuilt(beta=np.abs), "already holds"),
    ("8.2", lambda svc, X: np.sign(rebuilt()(svc, X)), "not its sign"),
    ("8.2", lambda svc, X: 1.02 * rebuilt()(svc, X), "It should give"),
    ("8.2", from_the_rows_of_x, "IndexError"),
    ("8.2", lambda svc, X: svc.decision_function(X), "borrowed"),
    ("8.3", (1, 1 / 3), "at random"),
    ("8.3", (1, 0.48), "test birds"),
    ("8.3", (1, 0), "test birds"),
    ("8.3", (1, 0.98), "test birds"),
    ("8.3", (0.44, 0.44), "training birds"),
    ("8.3", (100, 44), "between 0 and 1"),
]


@pytest.mark.parametrize("fitted_on", [np.asarray, pd.DataFrame])
@pytest.mark.parametrize("drawn_from", [np.asarray, pd.DataFrame])
@pytest.mark.filterwarnings("error")
def test_regions_of_ten_classes_from_arrays_and_tables(fitted_on, drawn_from):
    X, y = make_blobs(
        100, centers=[(i % 5, i // 5) for i in range(10)], cluster_std=0.1, random_state=0
    )
    table = pd.DataFrame(X, columns=["长度", "$mass"])
    fitted = SVC(gamma=2).fit(fitted_on(table), y)
    (ax,) = figures.regions(fitted, drawn_from(table), y, figure=Figure()).axes
    dots = [line for line in ax.lines if line.get_gid() == "points"]
    assert len({(line.get_color(), line.get_marker()) for line in dots}) == 10
    tints = [tint for tint in ax.collections if tint.get_gid() == "region"]
    for line, tint in zip(dots, tints, strict=True):
        assert tint.get_paths()[0].contains_points(line.get_xydata()).all()
    assert ax.get_xlabel() == ("长度" if pd.DataFrame in (fitted_on, drawn_from) else "x₁")


def test_the_label_of_the_y_axis_clears_its_ticks():
    X, y = make_blobs(30, random_state=0)
    figure = live.change_c_and_gamma(pd.DataFrame(X * [1, 5000], columns=["mm", "g"]), y).figure()
    figure.draw_without_rendering()
    axis = figure.axes[0].yaxis
    low, high = axis.get_view_interval()
    drawn = [tick for tick in axis.get_ticklabels() if low <= tick.get_position()[1] <= high]
    ticks = min(tick.get_window_extent().x0 for tick in drawn)
    assert 0 < axis.label.get_window_extent().x0 < axis.label.get_window_extent().x1 < ticks - 2


def test_what_the_lesson_says_of_signs_with_three_classes():
    X, y = make_blobs(45, cluster_std=3, random_state=0)
    ours, svc = SVMClassifier().fit(X, y), SVC(tol=1e-8).fit(X, y)
    assert ours.intercept_ == pytest.approx(svc.intercept_, abs=1e-4)
    assert [-model.b for model in ours.models_] == pytest.approx(svc.intercept_, abs=1e-4)


def test_a_failed_read_leaves_no_score_to_show():
    cells = [cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    (own,) = [source for source in cells if "tables." in source]
    assert own.splitlines()[-1].startswith("tables.assess(*tables.read(path")
