"""What matplotlib's pictures say, read from their pixels and compared with f."""

import math

import numpy as np
import pytest
from drawn_pixels import assert_picture_of, f_at_pixels, noting, pixels, tint
from live_figures import starting_points
from matplotlib.figure import Figure
from scipy.ndimage import distance_transform_edt
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC, NuSVC

from svmlib import (
    Gaussian,
    Linear,
    Model,
    Polynomial,
    datasets,
    live,
    plot,
    quadratic_map,
    solve_dual,
)
from svmlib.course.widgets.live_output import to_png
from svmlib.course.widgets.playground.position import starting_position
from svmlib.course.widgets.playground.presets import PRESETS
from svmlib.course.widgets.playground.snapshot import still
from svmlib.plot.style import BLUE, RED

TINTS = {0: tint(BLUE, 0.1), math.inf: tint(RED, 0.1)}
KERNELS = [Linear(), Polynomial(2, 1), Gaussian(0.7)]


def assert_panel_shows(f, X, ax, png=None, **levels):
    """`png` is a picture of ax's figure, in which the points X cover some pixels."""
    drawn = to_png(ax.figure)  # which also lays the figure out
    left, bottom, right, top = np.rint(ax.bbox.extents).astype(int)
    picture = pixels(png or drawn)[::-1][bottom:top, left:right][::-1]
    free = np.ones(picture.shape[:2], dtype=bool)
    for x, y in ax.transData.transform(X).astype(int):
        free[top - y - 1, x - left] = False
    heights = f_at_pixels(f, picture.shape, *ax.viewLim.get_points())
    assert_picture_of(heights, picture, TINTS, covered=distance_transform_edt(free) < 22, **levels)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def cases():
    """All of them in CI, and each kernel once in the quick tests."""
    for k, kernel in enumerate(KERNELS):
        for name in PRESETS:
            quick = name == ["Overlap", "XOR", "Moons"][k]
            yield (name, kernel) if quick else slow(name, kernel)


@pytest.mark.parametrize("preset, kernel", list(cases()), ids=str)
def test_a_model(preset, kernel):
    model = solve_dual(*PRESETS[preset], kernel, C=10)
    ax = plot.model(model, ax=plot.panels(figure=Figure()), pad=0.3)
    assert_panel_shows(model.decision_function, model.X, ax, **lines_of(model))


@pytest.mark.slow
@pytest.mark.parametrize("C", [0.001, 1000, math.inf])
def test_the_playgrounds_saved_picture_at_the_ends_of_its_sliders(C):
    """It is drawn by plot.model."""
    for X, y in starting_points():
        size = np.ptp(X, axis=0).max()
        narrow, wide = Gaussian(size / 70), Gaussian(4 * size)
        for kernel in [
            Linear(),
            narrow,
            wide,
            Polynomial(6, 0, gamma=0.1),
            Polynomial(6, 10, gamma=10),
        ]:
            position = starting_position(X, y, kernel, C)
            if isinstance(model := position.answer, Model):
                ax = still(position).axes[0]
                for number in list(ax.texts):
                    number.remove()
                with noting(f"{len(X)} points, {kernel}"):
                    assert_panel_shows(model.decision_function, X, ax, **lines_of(model))


def test_an_f_that_is_rounding_error_alone_is_drawn_as_constant():
    model = solve_dual(*datasets.xor(), Polynomial(1, 1, gamma=0.1), C=1)
    ax = plot.model(model, ax=plot.panels(figure=Figure()), pad=0.3)
    assert_panel_shows(lambda P: np.zeros(len(P)), model.X, ax, **lines_of(model))


@pytest.mark.parametrize("sigma", [0.05, 0.02])
def test_xors_boundary_is_the_cross_however_narrow_the_gaussian(sigma):
    X, y = datasets.xor()
    model = solve_dual(X, y, Gaussian(sigma))
    ax = plot.model(model, ax=plot.panels(figure=Figure()), pad=0.3)
    assert_panel_shows(lambda P: -P.prod(axis=1), X, ax, dashed=())
    [boundary] = (line for line in ax.lines if line.get_gid() == "boundary")
    assert np.nanmax(np.abs(boundary.get_xydata()).min(axis=1)) < 1e-4
    assert model.predict([[30, -20], [30, 20]]).tolist() == [1, -1]


@pytest.mark.parametrize(
    "estimator",
    [
        SVC(C=10),
        slow(NuSVC(nu=0.3)),
        make_pipeline(StandardScaler(), LinearSVC()),
    ],
    ids=str,
)
def test_an_estimator_of_scikit_learns(estimator):
    X, y = datasets.moons(20)
    ax = plot.model(estimator.fit(X, y), X=X, y=y, ax=plot.panels(figure=Figure()))
    assert_panel_shows(estimator.decision_function, X, ax)


def lines_of(model):
    return {"solid": (), "dashed": ()} if math.isinf(model.margin) else {}


@pytest.mark.parametrize("sigma", [0.5, slow(2)])
def test_a_frame_over_the_backdrop_of_another(sigma):
    X, y = datasets.moons(20)
    figure = live.change_sigma(X, y)
    frame = figure.figure(sigma=sigma)
    assert figure._backdrop.suits(frame)
    f = solve_dual(X, y, Gaussian(sigma)).decision_function
    assert_panel_shows(f, X, frame.axes[0], figure.png(sigma=sigma))


@pytest.mark.parametrize("level", [slow(-1.9), slow(0), 0.6])
def test_the_flat_panel_of_the_scenes_still(level):
    scene, root = live.turn_the_cone(), math.sqrt(2)
    assert_panel_shows(
        lambda X: level - quadratic_map(X)[:, 2], datasets.xor()[0],
        scene.figure(level=level).axes[0], scene.png(level=level),
        dashed=(level - root, level + root),
    )  # fmt: skip


@pytest.mark.parametrize(
    "change, complaint",
    [
        (lambda ax: ax.plot([-1, 2], [1, -0.5], "k"), "false colour"),
        (lambda ax: ax.collections[0].remove(), "false colour"),
        (lambda ax: ax.lines[2].remove(), "f = 0 are not drawn"),
        (lambda ax: ax.lines[4].remove(), "f = 1 are not drawn"),
    ],
    ids=["a line too many", "no tint", "no boundary", "no margin"],
)
def test_a_false_picture_is_noticed(change, complaint):
    model = solve_dual(*datasets.three_points())
    change(ax := plot.model(model, ax=plot.panels(figure=Figure()), pad=0.5))
    with pytest.raises(AssertionError, match=complaint):
        assert_panel_shows(model.decision_function, model.X, ax)
