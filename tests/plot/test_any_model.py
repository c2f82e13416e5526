"""plot.model on one feature, on three, and on scikit-learn's SVMs."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from scipy.sparse import csr_matrix
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import chi2_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR, NuSVC

from svmlib import Gaussian, Polynomial, datasets, plot, solve_dual
from svmlib.estimator import SVMClassifier
from svmlib.plot import space

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

MOONS, SIDES = datasets.moons(30, noise=0.2)
ON_A_LINE, OUTSIDE = np.array([[-3.0], [-2], [-1], [0], [1], [2.5]]), [1, 1, -1, -1, -1, 1]
CLOUDS, CLOUD = make_blobs(30, 3, centers=2, random_state=3)
AGES = np.repeat(np.arange(8.0), 3)[:, None]  # several targets at each x
HEIGHTS = np.sin(AGES[:, 0]) + np.tile([-0.5, 0, 0.5], 8)


def vertices(ax, gid):
    lines = [line for line in ax.lines if line.get_gid() == gid]
    P = np.vstack([np.c_[a.get_data_3d()] if ax.name == "3d" else a.get_xydata() for a in lines])
    return P[np.isfinite(P).all(axis=1)]


def as_set(P):
    return set(map(tuple, np.round(np.asarray(P, dtype=float), 5)))


def legend(ax):
    return [text.get_text() for text in ax.figure.legends[0].get_texts()]


def assert_tinted_as_predicted(ax, model):
    colours = [to_hex(line.get_color()) for line in ax.lines if line.get_gid() == "points"]
    classes = getattr(model, "classes_", None)
    colour_of = dict(zip(model.classes if classes is None else classes, colours, strict=True))
    assert sum(span.get_width() for span in ax.patches) == pytest.approx(np.ptp(ax.get_xlim()))
    for span in ax.patches:
        inside = span.get_x() + span.get_width() * np.linspace(0.001, 0.999, 20)[:, None]
        assert {colour_of[c] for c in model.predict(inside)} == {to_hex(span.get_facecolor())}


@pytest.mark.parametrize(
    "model, crossings",
    [
        (solve_dual(ON_A_LINE, OUTSIDE, Polynomial(2, 1)), 2),
        (solve_dual(ON_A_LINE, OUTSIDE, Gaussian(1)), 2),
        (solve_dual(ON_A_LINE, list("aaabbb")), 1),
        (make_pipeline(StandardScaler(), SVC(C=100)).fit(ON_A_LINE, OUTSIDE), 2),
    ],
)
def test_one_feature(model, crossings):
    y = model.predict(ON_A_LINE)
    ax, f = plot.model(model, X=ON_A_LINE, y=y), model.decision_function
    curve, borders = vertices(ax, "fit"), vertices(ax, "boundary")[::2, :1]
    assert_allclose(curve[:, 1], f(curve[:, :1]))
    assert_allclose(f(borders), np.zeros(crossings), atol=1e-8)
    assert_allclose(abs(f(vertices(ax, "margin")[:, :1])), 1)
    assert as_set(vertices(ax, "points")) == as_set(np.c_[ON_A_LINE, np.zeros(6)])
    assert_allclose(abs(f(vertices(ax, "rings")[:, :1])), 1, atol=1e-2)
    assert_tinted_as_predicted(ax, model)


def test_one_feature_with_a_constant_f():
    model = solve_dual([[0], [1], [2]], [1, -1, 1], C=1)
    ax = plot.model(model)
    assert not {"boundary", "margin"} & {line.get_gid() for line in ax.lines}
    assert_tinted_as_predicted(ax, model)


@pytest.mark.parametrize("estimator", [SVMClassifier(C=10), LinearSVC(C=10)])
def test_one_feature_and_three_classes(estimator):
    y = list("bbaacc")
    ax = plot.model(estimator.fit(ON_A_LINE, y), X=ON_A_LINE, y=y)
    assert len(ax.patches) >= 3
    assert_tinted_as_predicted(ax, estimator)


@pytest.mark.parametrize("units", [1, [1, 1000, 0.01]])
@pytest.mark.parametrize(
    "estimator",
    [
        make_pipeline(StandardScaler(), SVMClassifier(kernel="linear")),
        make_pipeline(StandardScaler(), PCA(2), SVC(kernel="linear")),
    ],
)
def test_three_features(estimator, units, monkeypatch):
    X, polygons, section = CLOUDS * units, [], space.section
    monkeypatch.setattr(space, "section", lambda *a: polygons.append(section(*a)) or polygons[-1])
    ax = plot.model(estimator.fit(X, CLOUD), X=X, y=CLOUD)
    assert len(ax.collections) == 3
    for corners, level in zip(polygons, (0, -1, 1), strict=True):
        assert_allclose(estimator.decision_function(corners), level, atol=1e-6)
    assert as_set(vertices(ax, "points")) == as_set(X)
    assert as_set(vertices(ax, "rings")) == as_set(X[estimator[-1].support_])


def test_three_named_features_need_no_points_given():
    model = solve_dual(pd.DataFrame(CLOUDS, columns=list("abc")), CLOUD)
    ax = plot.model(model)
    assert [ax.get_xlabel(), ax.get_ylabel(), ax.get_zlabel()] == list("abc")
    assert as_set(vertices(ax, "rings")) == as_set(CLOUDS[model.support])


@pytest.mark.parametrize(
    "estimator, svm",
    [
        (NuSVC(nu=0.3), lambda fitted: fitted),
        (SVC(kernel=lambda A, B: chi2_kernel(np.array(A), np.array(B))), lambda fitted: fitted),
        (make_pipeline(StandardScaler(), SVC()), lambda fitted: fitted[-1]),
        (
            GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [1, 9]}, cv=2),
            lambda fitted: fitted.best_estimator_[-1],
        ),
        (
            make_pipeline(StandardScaler(), GridSearchCV(SVC(), {"C": [1, 9]}, cv=2)),
            lambda fitted: fitted[-1].best_estimator_,
        ),
    ],
)
def test_scikit_learns_classifiers(estimator, svm):
    X, y = pd.DataFrame(MOONS + 2, columns=["a", "b"]), np.where(SIDES > 0, "up", "down")
    ax = plot.model(estimator.fit(X, y), X=X[::-1], y=y[::-1])
    for gid, level in [("boundary", 0), ("margin", 1)]:
        places = pd.DataFrame(vertices(ax, gid), columns=X.columns)
        assert_allclose(abs(estimator.decision_function(places)), level, atol=1e-5)
    assert as_set(vertices(ax, "rings")) == as_set(X.iloc[svm(estimator).support_])
    assert (ax.get_xlabel(), legend(ax)[:2]) == ("a", ["down", "up"])


@pytest.mark.parametrize("stored", [csr_matrix, np.float32])
def test_support_vectors_are_found_however_x_was_stored(stored):
    pipeline = make_pipeline(StandardScaler(with_mean=False), SVC()).fit(stored(MOONS), SIDES)
    ax = plot.model(pipeline, X=MOONS, y=SIDES)
    assert as_set(vertices(ax, "rings")) == as_set(MOONS[pipeline[-1].support_])


def test_an_svc_of_three_classes():
    X, y = make_blobs(30, random_state=1)
    ax = plot.model(svc := SVC().fit(X, y), X=X, y=y)
    assert as_set(vertices(ax, "rings")) == as_set(svc.support_vectors_)
    for k, area in enumerate(area for area in ax.collections if area.get_gid() == "region"):
        assert (area.get_paths()[0].contains_points(X) == (svc.predict(X) == k)).all()


def test_a_linear_svc_has_no_multipliers_and_so_no_rings():
    ax = plot.model(LinearSVC().fit(MOONS, SIDES), X=MOONS, y=SIDES)
    assert not len(vertices(ax, "rings")) and "support vector" not in legend(ax)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("svr", [SVR(C=3, epsilon=0.3), LinearSVR(epsilon=0.3, max_iter=10**5)])
def test_scikit_learns_tube(svr, order):
    pipeline = make_pipeline(StandardScaler(), svr).fit(AGES, HEIGHTS)
    ax = plot.model(pipeline, X=AGES[::order], y=HEIGHTS[::order])
    for gid, rise in [("fit", 0), ("margin", 0.3)]:
        P = vertices(ax, gid)
        assert_allclose(abs(P[:, 1] - pipeline.predict(P[:, :1])), rise, atol=1e-12)
    support = np.c_[AGES, HEIGHTS][getattr(svr, "support_", [])]
    assert as_set(vertices(ax, "rings")) == as_set(support)


@pytest.mark.parametrize(
    "model, X, message",
    [
        (SVC(), None, r"SVC does not keep .* X=X, y=y"),
        (SVC(), CLOUDS, r"3 if it is linear .* fit another to two columns"),
        (LinearSVC(), np.c_[CLOUDS, CLOUDS], "This one has 6. For a picture"),
        (SVR(), MOONS, "1 feature only.* Fit another"),
        (SVC(kernel="precomputed"), MOONS @ MOONS.T, "precomputed"),
        (LogisticRegression(), MOONS, "a fitted SVM"),
    ],
)
def test_what_cannot_be_drawn_gets_advice(model, X, message):
    model.fit(MOONS if X is None else X, CLOUD)
    with pytest.raises(ValueError, match=message):
        plot.model(model, X=X, y=None if X is None else CLOUD)
