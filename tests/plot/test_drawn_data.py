"""nbval ignores pictures, so these tests read the numbers back out of the figures."""

import subprocess
import sys
from math import sqrt

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from svmlib import Gaussian, Polynomial, datasets, figures, plot, quadratic_map, solve_dual
from svmlib.estimator import SVMClassifier
from svmlib.plot.space import section


def drawn(ax, gid):
    """The vertices of each curve of one kind."""
    lines = [line for line in ax.lines if line.get_gid() == gid]
    arrays = [np.transpose(a.get_data_3d()) if ax.name == "3d" else a.get_xydata() for a in lines]
    assert arrays
    return [P[np.isfinite(P).all(axis=1)] for P in arrays]


@pytest.mark.parametrize(
    "model",
    [
        solve_dual(*datasets.blobs()),
        solve_dual([[0, 0], [0, 1], [2, 0]], [-1, -1, 1]),
        solve_dual(*datasets.xor(), Polynomial(2)),
        solve_dual(*datasets.moons(), Gaussian(0.5), C=10),
        solve_dual(datasets.blobs()[0] * [1, 1000] + 1e6, datasets.blobs()[1], C=1),
    ],
    ids=["slanted", "vertical", "xor", "moons", "unscaled"],
)
def test_curves_of_a_model(model):
    ax = plot.model(model)
    for P, level in zip(drawn(ax, "boundary") + drawn(ax, "margin"), (0, -1, 1), strict=True):
        assert len(P) > 20
        assert_allclose(model.decision_function(P), level, atol=1e-6)
    assert_allclose(drawn(ax, "rings")[0], model.X[model.support])
    assert_allclose(drawn(ax, "points")[1], model.X[model.y > 0])
    assert ax.get_xlabel() and ax.get_ylabel()


@pytest.mark.parametrize("angle, centre", [(0, 0), (0, 0.123), (0.4, 0), (np.pi / 4, -0.3)])
def test_a_crossing_is_not_rounded_off(angle, centre):
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    ax = plot.boundary(lambda X: ((X - centre) @ turn).prod(axis=1))
    path = (ax.lines[0].get_xydata() - centre) @ turn
    midpoints = (path[1:] + path[:-1]) / 2
    assert np.nanmax(np.abs(midpoints).min(axis=1)) < 1e-3
    assert np.nanmin(np.linalg.norm(path, axis=1)) < 2e-3


def test_no_boundary_in_view_draws_no_curve():
    assert drawn(plot.boundary(lambda X: X[:, 0] + 100), "boundary")[0].size == 0


def test_level_sets():
    ax = plot.level_sets(lambda X: (X**2).sum(axis=1), [1, 4])
    for P, radius in zip(drawn(ax, "level"), (1, 2), strict=True):
        assert_allclose(np.linalg.norm(P, axis=1), radius, atol=1e-8)


def test_hyperbolas_and_their_cuts():
    levels = [1.2, -0.6, 0]
    flat, space = figures.family(levels).axes
    for P, Z, level in zip(drawn(flat, "boundary"), drawn(space, "cut"), levels, strict=True):
        assert_allclose(sqrt(2) * P.prod(axis=1), level, atol=1e-7)
        assert P[:, 0].min() < -1 and P[:, 0].max() > 1
        assert_allclose(Z[:, 2], level, atol=1e-7)
        assert Z[:, 0].max() > 2 and Z[:, 1].max() > 2


def test_hyperbolas_close_from_both_sides():
    for ax, sign in zip(figures.closing([0.3]).axes, (1, -1), strict=True):
        assert_allclose(sqrt(2) * drawn(ax, "boundary")[0].prod(axis=1), sign * 0.3, atol=1e-7)


def test_the_cone():
    for ax in (plot.cone(), figures.cone_cut().axes[1]):
        z1, z2, z3 = np.vstack(drawn(ax, "cone")).T
        assert_allclose(z3**2, 2 * z1 * z2, atol=1e-12)
        assert min(z1.min(), z2.min()) >= 0 and z3.min() < -1 and z3.max() > 1


def test_the_plane_cuts_the_cone_in_two_rays():
    first, second = drawn(figures.cone_cut().axes[1], "cut")
    assert not first[:, 1:].any() and not second[:, ::2].any()
    assert first[:, 0].max() > 2 and second[:, 1].max() > 2


@pytest.mark.parametrize("w, b", [([1, 1, 0], -1), ([0.4, 0.4, 1], -1), ([1, -2, 0.3], 0.5)])
def test_a_cut_lies_on_its_plane(w, b):
    flat, space = figures.cut(w, b).axes
    assert_allclose(quadratic_map(drawn(flat, "boundary")[0]) @ w + b, 0, atol=1e-7)
    assert_allclose(drawn(space, "cut")[0] @ w + b, 0, atol=1e-7)


def test_the_lift():
    negative, positive = drawn(figures.xor_lifted().axes[1], "points")
    assert_allclose(negative, [[1, 1, sqrt(2)]] * 2)
    assert_allclose(positive, [[1, 1, -sqrt(2)]] * 2)


def test_a_plane_is_clipped_to_its_box():
    hexagon = section(np.ones(3), 0, [(-1, 1)] * 3)
    assert_allclose(hexagon.sum(axis=1), 0, atol=1e-12)
    assert_allclose(np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1), [sqrt(2)] * 6)


def test_the_boundary_bisects_the_shortest_segment():
    X, y = datasets.blobs(20, seed=7)
    model = solve_dual(X, y)
    ends = drawn(figures.closest_points(X, y, model).axes[0], "segment")[0]
    assert_allclose(model.decision_function(ends), [-1, 1])
    assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(model.margin)


def test_slack_ends_on_the_margin():
    model = solve_dual(*datasets.blobs(noise=1), C=1)
    ends = [P[1] for P in drawn(figures.slack(model).axes[0], "slack")]
    assert_allclose(model.decision_function(ends), model.y[model.alpha == 1])


def test_each_function_returns_the_axes_that_it_was_given():
    X, y = datasets.three_points()
    model, (_, flat) = solve_dual(X, y), plt.subplots()
    for draw in (plot.model, plot.boundary, plot.margins, plot.support_vectors):
        assert draw(model, ax=flat) is flat
    assert plot.points(X, y, ax=flat) is plot.hulls(X, y, ax=flat) is flat
    assert plot.level_sets(model, [2], ax=flat) is plot.notes(X, "abc", ax=flat) is flat
    space = plt.figure().add_subplot(projection="3d")
    assert plot.lift(X, y, ax=space) is plot.cone(ax=space) is plot.plane([0, 0, 1], ax=space)


def test_users_text_stays_text():
    table = pd.DataFrame({r"$\bad{ and $": [0, 1], "b": [0, 1]})
    figure = plot.model(solve_dual(table, ["_hidden", r"$\bad{$"])).figure
    figure.canvas.draw()
    assert {"_hidden", r"$\bad{$"} <= {text.get_text() for text in figure.legends[0].get_texts()}
    assert figure.axes[0].get_xlabel() == table.columns[0]


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: plot.model(solve_dual(np.eye(4), [0, 0, 1, 1])), "2 columns"),
        (lambda: plot.boundary(lambda X: X), "one number for each row"),
        (lambda: plot.lift(*datasets.xor(), lambda X: X), "3 columns"),
        (lambda: plot.cone(ax=plot.panels()), "three-dimensional"),
    ],
)
def test_what_cannot_be_drawn_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.slow
def test_no_global_style_changes():
    code = (
        "import matplotlib as m; m.use('agg'); before = dict(m.rcParams)\n"
        "from svmlib import figures, live, plot; figures.cone_cut()\n"
        "print(dict(m.rcParams) == before)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


@pytest.mark.parametrize("negative, positive", [("no", "yes"), (0, 1), (-1, 1), (False, True)])
def test_a_label_keeps_its_colour_and_name(negative, positive):
    ax = plot.model(solve_dual([[0, 0], [1, 1]], [negative, positive]))
    entries = len(ax.figure.legends[0].get_texts())
    plot.points([[1, 0.8]], [positive], ax=ax)
    _, first, again = (line for line in ax.lines if line.get_gid() == "points")
    assert (first.get_color(), first.get_marker()) == (again.get_color(), again.get_marker())
    assert len(ax.figure.legends[0].get_texts()) == entries


def test_the_users_own_drawing_is_kept():
    _, ax = plt.subplots()
    ax.plot([-9, 9], [-9, 9], label="mine")
    plot.model(SVMClassifier().fit(*datasets.blobs()), ax=ax)
    assert "mine" in [text.get_text() for text in ax.get_legend().get_texts()]
    assert ax.get_xlim()[1] > 9


def test_swapped_columns_are_refused():
    table, y = pd.DataFrame({"a": [0, 1], "b": [0, 2]}), [0, 1]
    with pytest.raises(ValueError, match="other way round"):
        plot.boundary(solve_dual(table, y), ax=plot.points(table[["b", "a"]], y))


def test_a_constant_model_has_no_curves():
    model = solve_dual(datasets.moons()[0], np.arange(100) % 7 == 0, C=1)
    assert model.margin == np.inf
    assert not any(P.size for P in drawn(plot.model(model), "margin"))
