"""The input plane beside the three-dimensional feature space of `quadratic_map`."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from .. import datasets, plot
from ..kernels import quadratic_map
from ..plot import style
from ..plot.space import frame, sector
from ..plot.tracing import Function, trace
from ..text import as_text

RADIUS = 1.7  # the disc whose image is drawn: a little larger than XOR's circle


def lifted(w: ArrayLike, b: float) -> Function:
    return lambda X: quadratic_map(X) @ np.asarray(w) + b


def pair(figure: Figure | None = None, radius: float = RADIUS) -> tuple[Any, Any]:
    """The two panels, framed to hold a disc and its image."""
    flat, space = plot.panels("plane", "space", figure=figure)
    # Automatic layout takes no account of what a 3D panel really covers.
    flat.figure.set_layout_engine("none")
    flat.figure.set_size_inches(11.5, 6.6)
    flat.set_position([0.07, 0.2, 0.39, 0.72])
    space.set_position([0.47, 0.12, 0.5, 0.82])
    reach, top = 1.2 * radius, radius**2
    flat.set(xlim=(-reach, reach), ylim=(-reach, reach))
    style.name_axes(flat, ("x₁", "x₂"))
    frame(space, top * np.array([-0.18, -0.18, -0.72]), top * np.array([1.1, 1.1, 0.72]))
    style.title(flat, "input plane")
    style.title(space, "feature space")
    return flat, space


def both_sets_of_points(flat: Any, space: Any, X: ArrayLike, y: ArrayLike) -> None:
    plot.points(X, y, ax=flat)
    plot.lift(X, y, ax=space)


def draw_cut(space: Any, w: ArrayLike, b: float, radius: float = RADIUS, **look: Any) -> None:
    """Where a plane meets the cone: the image of the curve that the plane draws in the input."""
    curve = trace(lifted(w, b), 0, (-radius, radius), (-radius, radius))
    inside = np.linalg.norm(curve, axis=1) <= radius
    # x and −x have one image, and drawing it twice would fill in a dashed line.
    inside &= curve @ [1, np.sign(np.asarray(w)[2] * -b) or 1] >= 0
    if inside.any():
        Z = np.full((len(curve), 3), np.nan)
        Z[inside] = quadratic_map(curve[inside])
        space.plot(*Z.T, **{"color": style.INK, "linewidth": 3, "zorder": 4, "gid": "cut", **look})


def coordinates(X: np.ndarray, y: np.ndarray) -> Figure:
    """Each coordinate of φ(x) on a number line of its own."""
    axes, rows = plot.panels("graph", "graph", "graph"), np.arange(1, len(X) + 1)
    for ax, values, name in zip(
        axes, quadratic_map(X).T, ["z₁ = x₁²", "z₂ = x₂²", "z₃ = √2·x₁x₂"], strict=True
    ):
        ax.set(xlim=(-2, 2), ylim=(len(X) + 0.6, 0.4), yticks=rows)
        style.name_axes(ax, (name, "point i"))
        ax.axvline(0, color=style.GREY, linewidth=1)
        ax.hlines(rows, 0, values, color=style.GREY, linestyle=":")
        plot.points(np.column_stack([values, rows]), y, ax=ax)
    axes[0].figure.set_figheight(3.8)
    return axes[0].figure


def xor_lifted(margins: bool = False) -> Figure:
    """XOR's four points and their two images, on either side of the plane z₃ = 0."""
    X, y = datasets.xor()
    flat, space = pair()
    both_sets_of_points(flat, space, X, y)
    plot.plane([0, 0, 1], ax=space, color=style.INK, alpha=0.16, label="the plane z₃ = 0")
    height = np.sqrt(2)
    space.plot([1, 1], [1, 1], [-height, height], ":", color=style.INK, zorder=3)
    style.curve(
        space, [1], [1], [0], "+", label="midpoint", color=style.INK, markersize=10, zorder=3
    )
    if margins:
        for level in (-height, height):
            plot.plane([0, 0, 1], -level, ax=space, linestyle="--", alpha=0.06)
        plot.boundary(lifted([0, 0, -1 / height], 0), ax=flat)
        plot.margins(lifted([0, 0, -1 / height], 0), ax=flat)
    else:
        plot.notes(X, [f"{i}: {as_text(x)}" for i, x in enumerate(X, 1)], ax=flat)
        for z, text in zip(quadratic_map(X[:2]), ["1 and 4", "2 and 3"], strict=True):
            space.text(*z, f"   {text}: {as_text(z)}", va="center", zorder=9, **style.plain(13))
    return flat.figure


def circles_to_cone() -> Figure:
    """Circles and lines through the origin, and their images."""
    flat, space = pair()
    plot.cone(RADIUS, ax=space)
    angles, steps = np.linspace(0, 2 * np.pi, 145), np.linspace(-RADIUS, RADIUS, 41)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    curves = {
        "circle of radius 1": circle,
        "circle of radius √2": np.sqrt(2) * circle,
        "line x₂ = x₁": np.outer(steps, circle[18]),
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
    plot.plane([0, 0, 1], ax=space, color=style.INK, alpha=0.13, label="the plane z₃ = 0")
    for end, name, (colour, dash) in zip(np.eye(2), ["x₁", "x₂"], style.SERIES, strict=False):
        look: dict[str, Any] = {"color": colour, "linestyle": dash, "linewidth": 4, "zorder": 4}
        style.curve(
            flat, *np.outer(flat.get_xlim(), end).T, label=f"the {name} axis and its image", **look
        )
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
    radius = RADIUS if X is None else 1.1 * float(np.linalg.norm(X, axis=1).max())
    flat, space = pair(figure, radius)
    if X is not None and y is not None:
        both_sets_of_points(flat, space, X, y)
    plot.boundary(lifted(w, b), ax=flat)
    plot.cone(radius, ax=space)
    plot.plane(w, b, ax=space, color=style.INK, alpha=0.13, label="the plane")
    draw_cut(space, w, b, radius)
    return flat.figure
