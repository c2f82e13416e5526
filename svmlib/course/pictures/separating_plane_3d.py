"""Lesson 4: flat up there, curved down here."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import datasets, plot
from ...common.formatting import as_text
from ...common.language import _
from ...kernels import quadratic_map
from ...plot import style
from ...plot.lettering import F_
from ...plot.space import frame, sector
from ..widgets.scene import Scene
from ..widgets.sliders import LiveFigure, Slider, reading, steps
from .cone import RADIUS, both_sets_of_points, draw_cut, lifted, pair, radius_to_hold
from .drawing import headline


def xor_lifted(margins: bool = False) -> Figure:
    """XOR's four points and their two images, on either side of the plane z₃ = 0."""
    X, y = datasets.xor()
    flat, space = pair()
    both_sets_of_points(flat, space, X, y)
    plot.plane([0, 0, 1], ax=space, color=style.INK, alpha=0.16, label=F_("the plane z₃ = 0"))
    height = np.sqrt(2)
    space.plot([1, 1], [1, 1], [-height, height], ":", color=style.INK, zorder=3)
    style.curve(
        space, [1], [1], [0], "+", label=F_("midpoint"), color=style.INK, markersize=10, zorder=3
    )
    if margins:
        for level in (-height, height):
            plot.plane([0, 0, 1], -level, ax=space, linestyle="--", alpha=0.06)
        plot.boundary(lifted([0, 0, -1 / height], 0), ax=flat)
        plot.margins(lifted([0, 0, -1 / height], 0), ax=flat)
    else:
        plot.notes(X, [f"{i}: {as_text(x)}" for i, x in enumerate(X, 1)], ax=flat)
        for z, text in zip(quadratic_map(X[:2]), [F_("1 and 4"), F_("2 and 3")], strict=True):
            space.text(*z, f"   {text}: {as_text(z)}", va="center", zorder=9, **style.plain(13))
    return flat.figure


def circles_to_cone() -> Figure:
    """Circles and lines through the origin, and their images."""
    flat, space = pair()
    plot.cone(RADIUS, ax=space)
    angles, steps = np.linspace(0, 2 * np.pi, 145), np.linspace(-RADIUS, RADIUS, 41)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    curves = {
        F_("circle of radius 1"): circle,
        F_("circle of radius √2"): np.sqrt(2) * circle,
        F_("line x₂ = x₁"): np.outer(steps, circle[18]),
    }
    for (name, X), (colour, dash) in zip(curves.items(), style.SERIES, strict=False):
        style.curve(flat, *X.T, label=name, color=colour, linestyle=dash)
        half = X[: len(X) // 2 + 1]  # the other half has the same image
        space.plot(*quadratic_map(half).T, color=colour, linestyle=dash, linewidth=2.5, zorder=4)
    both_sets_of_points(flat, space, *datasets.xor())
    return flat.figure


def cone_cut() -> Figure:
    """The plane z₃ = 0 cuts the cone in two rays: the images of the two axes."""
    flat, space = pair()
    both_sets_of_points(flat, space, *datasets.xor())
    plot.boundary(lifted([0, 0, -1], 0), ax=flat, label=None, linewidth=0)
    sector(space, RADIUS, 0, np.pi / 2, style.BLUE)
    sector(space, RADIUS, np.pi / 2, np.pi, style.RED)
    plot.plane([0, 0, 1], ax=space, color=style.INK, alpha=0.13, label=F_("the plane z₃ = 0"))
    for end, name, (colour, dash) in zip(np.eye(2), ["x₁", "x₂"], style.SERIES, strict=False):
        look: dict[str, Any] = {"color": colour, "linestyle": dash, "linewidth": 4, "zorder": 4}
        label = F_("the {name} axis and its image").format(name=name)
        style.curve(flat, *np.outer(flat.get_xlim(), end).T, label=label, **look)
        space.plot(*quadratic_map([0 * end, RADIUS * end]).T, gid="cut", **look)
    return flat.figure


def cut(
    w: ArrayLike,
    b: float,
    X: np.ndarray | None = None,
    y: np.ndarray | None = None,
    *,
    figure: Figure | None = None,
) -> Figure:
    """The plane w·z + b = 0 through the cone, and the curve w·φ(x) + b = 0."""
    if np.shape(w) != (3,):
        raise ValueError(_("w must be 3 numbers; got {w!r}.").format(w=w))
    w, b = np.asarray(w, dtype=float), float(b)
    radius = radius_to_hold(w, b) if X is None else 1.1 * float(np.linalg.norm(X, axis=1).max())
    flat, space = pair(figure, radius)
    if X is not None and y is not None:
        both_sets_of_points(flat, space, X, y)
    _plane_and_curve(flat, space, w, b, radius)
    return flat.figure


def _plane_and_curve(flat: Any, space: Any, w: ArrayLike, b: float, radius: float) -> None:
    plot.boundary(lifted(w, b), ax=flat)
    plot.cone(radius, ax=space)
    plot.plane(w, b, ax=space, color=style.INK, alpha=0.13, label=F_("the plane"))
    draw_cut(flat, space, radius)


def folded() -> Figure:
    """Two clouds on opposite sides of the origin, and their images, which mix."""
    (X, y), (flat, space) = datasets.blobs(), plot.panels("plane", "space")
    plot.points(X, y, ax=flat)
    radius = 1.8  # the few images from further out would crowd the others into a corner
    rim = radius * np.exp(2j * np.pi * np.linspace(0, 1, 121))
    look: dict[str, Any] = {"color": style.GREY, "linestyle": ":", "linewidth": 1.5}
    style.curve(flat, rim.real, rim.imag, label=F_("the part shown on the right"), **look)
    inside = np.linalg.norm(X, axis=1) < radius
    Z = quadratic_map(X[inside])
    frame(space, np.minimum(Z.min(axis=0), 0), Z.max(axis=0) + 0.1)
    space.view_init(35, -135)  # facing the upper side of the cone, where the images lie
    plot.lift(X[inside], y[inside], ax=space)
    style.title(flat, F_("input plane"))
    style.title(space, F_("feature space"))
    return flat.figure


def turn_the_cone(level: float = 0) -> Scene:
    """XOR's cone cut by the plane z₃ = level, in a scene that turns under the mouse."""
    return Scene(level)


def raise_the_plane() -> LiveFigure:
    """The input plane bending, part of the way or all of it, into its image under φ."""
    X, y = datasets.xor()
    angles, radii = np.meshgrid(np.linspace(0, 2 * np.pi, 49), np.linspace(0, 1.6, 6))
    disc = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)

    def draw(figure: Figure, height: float, fold: float, azimuth: float) -> None:
        def bend(P: np.ndarray) -> np.ndarray:
            Z = quadratic_map(P)
            return np.column_stack([(1 - fold) * P + fold * Z[:, :2], height * Z[:, 2]])

        ax = plot.panels("space", figure=figure)
        figure.set_layout_engine("none")
        figure.set_size_inches(7.2, 5.4)
        ax.set_position([0.05, 0.16, 0.9, 0.86])
        style.name_axes(
            ax, {0.0: ("x₁", "x₂"), 1.0: ("z₁", "z₂")}.get(fold, ("x₁ → z₁", "x₂ → z₂"))
        )
        frame(ax, [-1.7, -1.7, -2], [2.6, 2.6, 2])
        ax.view_init(style.VIEW[0], azimuth)
        plot.plane([0, 0, 1], ax=ax, color=style.INK, alpha=0.1, label=F_("the plane z₃ = 0"))
        sheet = bend(disc.reshape(-1, 2)).reshape(*radii.shape, 3)
        ax.plot_wireframe(
            *sheet.transpose(2, 0, 1), cstride=2, rstride=1, color=style.SKY, linewidth=0.9
        )
        style.curve(
            ax, [], [], [], label=F_("the input plane, bent"), color=style.SKY, linewidth=1.5
        )
        for z in bend(X):
            ax.plot(*np.transpose([z, z * [1, 1, 0]]), ":", color=style.INK)
        plot.lift(X, y, bend, ax=ax)

    return LiveFigure(
        draw,
        height=Slider(_("raise z₃"), steps(0, 1, 0.1), 1),
        fold=Slider(_("fold z₁ and z₂"), steps(0, 1, 0.1), 0),
        azimuth=Slider(_("turn the view"), steps(-80, 80, 10), -20),
    )


def tilt_the_plane() -> LiveFigure:
    """The plane tilt·(z₁ + z₂) + z₃ = 1 and its curve."""

    def draw(figure: Figure, tilt: float) -> None:
        flat, space = pair(figure)
        _plane_and_curve(flat, space, [tilt, tilt, 1], -1, RADIUS)
        kind = (
            F_("two lines")
            if math.isclose(2 * tilt**2, 1)
            else F_("an ellipse")
            if 2 * tilt**2 > 1
            else F_("a hyperbola")
        )
        headline(flat, f"t = {reading(tilt)}", kind)

    return LiveFigure(
        draw, tilt=Slider(_("tilt t"), sorted([*steps(0, 2, 0.1), math.sqrt(0.5)]), 0.4)
    )
