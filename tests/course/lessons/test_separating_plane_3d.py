"""Lesson 4. test_exercises.py tries the answers in RIGHT and WRONG."""

import cmath
from fractions import Fraction
from math import atan2, cos, sin, sqrt

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from numpy.testing import assert_allclose

from svmlib import figures, live, quadratic_map
from svmlib.exercises import check


def by_angle(z):
    r, angle = sqrt(z[0] + z[1]), atan2(sqrt(2) * z[2], z[0] - z[1]) / 2
    return r * cos(angle), r * sin(angle)


def by_complex_root(z):
    root = cmath.sqrt(complex(z[0] - z[1], sqrt(2) * z[2]))
    return [root.real, root.imag]


def by_division(z):
    return (sqrt(z[0]), z[2] / sqrt(2 * z[0])) if z[0] else (0, sqrt(z[1]))


def in_place(z):
    z[:2] **= 0.5
    z[1] *= -1 if z[2] < 0 else 1
    return z[:2]


RIGHT = [
    ("4.1", ([1, 1, 1 / sqrt(2)], -3)),
    ("4.1", ([-2, -2, -1.414], 6)),
    ("4.1", (np.array([0.333, 0.333, 0.236]), -1)),
    ("4.1", [(1.41, 1.41, 1), -4.24]),
    ("4.2", lambda z: [np.copysign(sqrt(z[0]), z[2]), sqrt(z[1])]),
    ("4.2", lambda z: -np.sqrt(z[:2]) * [1, 1 if z[2] >= 0 else -1]),
    ("4.2", by_angle),
    ("4.2", by_complex_root),
    ("4.2", by_division),
    ("4.2", in_place),
    ("4.3", [True, False, False, True]),
    ("4.3", (1, 0, 0, 1)),
    ("4.3", ["True", "False", "False", "True"]),
    ("4.3", np.array([True, False, False, True])),
]
WRONG = [
    ("4.1", ([1, 1, 1], -3), "A factor is missing"),
    ("4.1", ([1, 1, sqrt(2)], -3), "wrong side"),
    ("4.1", ([1, 1, 0.707], 3), "sign of b"),
    ("4.1", ([1, 0.707, 1], -3), "changed places"),
    ("4.1", ([1, 1, 0.72], -3), "another curve"),
    ("4.1", ([1, 1, 0.7], -3), "more digits"),
    ("4.1", ([1, 1.02, 0.707], -3), "another curve"),
    ("4.1", ([1, 1, -0.707], 3), "another curve"),
    ("4.1", ([1, 1, 0.707], -sqrt(3)), "another curve"),
    ("4.1", ([1, 1, 1], 3), "another curve"),
    ("4.1", ([0, 0, 0], 0), "cannot be 0"),
    ("4.1", ([1, 0, 0], 0), "another curve"),
    ("4.2", lambda z: np.sqrt(z[:2]), "A sign is lost"),
    ("4.2", lambda z: (np.sign(z[2]) * sqrt(z[0]), sqrt(z[1])), "you lose x₁"),
    ("4.2", lambda z: np.sqrt(z[:2]) * [1, np.sign(z[2])], "you lose x₂"),
    ("4.2", lambda z: (sqrt(z[0]), z[2] / sqrt(2 * z[0])), "z = [0, 1, 0]"),
    ("4.2", lambda z: np.copysign(np.sqrt(z[:2]), z[2]), "A sign is lost"),
    ("4.2", lambda z: by_angle(z)[::-1], "z = [1, 0, 0]"),
    ("4.2", lambda z: by_division(z) if z.any() else 1 / z[:2], "z = [0, 0, 0]"),
    ("4.2", lambda z: np.copysign(z[:2], [1, z[2]]), "is not z"),
    ("4.2", lambda z: z, "two coordinates"),
    ("4.3", [True, True, False, True], "1 of the 4"),
    ("4.3", [False, True, True, False], "4 of the 4"),
    ("4.3", [1, 4, 0, 0], "True or False"),
    ("4.3", ["maybe", "False", "False", "True"], "True or False"),
]


def test_every_multiple_of_the_plane_passes_at_three_digits():
    for scale in np.geomspace(1, 10, 300):
        *w, b = (float(f"{v:.3g}") for v in scale * np.array([1, 1, sqrt(0.5), -3]))
        assert check("4.1", (w, b))


@pytest.mark.parametrize("w, b", [([1, 1, sqrt(0.5)], -3), ([1, 4, 0], -400), ([-3, -1, 1], 0.01)])
def test_an_ellipse_is_cut_all_the_way_around_the_cone(w, b):
    (cut,) = (line for line in figures.cut(w, b).axes[1].lines if line.get_gid() == "cut")
    Z = np.transpose(cut.get_data_3d())
    assert_allclose(Z[~np.isnan(Z[:, 0])] @ w, -b, rtol=1e-6)
    around = np.sort(np.arctan2(sqrt(2) * Z[:, 2], Z[:, 0] - Z[:, 1])[~np.isnan(Z[:, 0])])
    assert np.diff(around, append=around[0] + 2 * np.pi).max() < 0.2


def test_the_shape_test_holds_where_a_weight_is_zero():
    """Equation (4.6) is negative exactly when the quadratic terms change sign around a circle."""
    angle = np.linspace(0, np.pi, 721)
    circle = quadratic_map(np.column_stack([np.cos(angle), np.sin(angle)]))
    for w1, w2, w3 in [(0, 0, -1), (0, 1, 1), (1, 0, 1), (1, 1, 1), (1, 1, 2), (-1, -2, 0)]:
        g = (w1 + w2) / 2 + (w1 - w2) / 2 * np.cos(2 * angle) + w3 / sqrt(2) * np.sin(2 * angle)
        assert_allclose(g, circle @ [w1, w2, w3], atol=1e-12)
        assert (g.min() < 0 < g.max()) == (2 * w1 * w2 - w3**2 < 0)


@pytest.mark.parametrize(
    "tilt, title",
    [(0.7, "t = 0.7: a hyperbola"), (sqrt(0.5), "t = √2/2: two lines"), (1.0, "t = 1: an ellipse")],
)
def test_the_tilted_plane_names_its_curve(tilt, title):
    assert live.tilt_the_plane().figure(tilt=tilt).axes[0].get_title() == title


def test_the_folded_clouds_fill_their_panel():
    figure = figures.folded()
    figure.canvas.draw()
    flat, space = (
        np.ptp(np.vstack([line.get_xydata() for line in ax.lines if line.get_gid() == "points"]), 0)
        / [np.ptp(ax.viewLim.intervalx), np.ptp(ax.viewLim.intervaly)]
        for ax in figure.axes
    )
    assert min(*flat, *space) > 0.6


@pytest.mark.slow
def test_a_cut_is_shown_once_wherever_it_stands_in_the_cell():
    draw = "figures.cut([1, 1, 0.707], -3)"
    sources = ["from svmlib import figures", draw, f"{draw};", f"{draw}\nprint()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, kernel_name="python3").execute()
    for cell in notebook.cells[1:]:
        assert sum("image/png" in o.get("data", {}) for o in cell.outputs) == 1, cell.source


def test_an_answer_in_fractions_can_be_drawn():
    def curves(w, b):
        return [line.get_xydata() for line in figures.cut(w, b).axes[0].lines]

    exact, floats = curves([1, 1, Fraction(3, 4)], Fraction(-3)), curves([1, 1, 0.75], -3.0)
    np.testing.assert_equal(exact, floats)
