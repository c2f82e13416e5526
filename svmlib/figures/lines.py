"""Straight boundaries, and distances to them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon
from numpy.typing import ArrayLike

from .. import plot
from ..plot import style
from ..plot.tracing import Function
from ..text import as_text

Lines = Mapping[str, tuple[ArrayLike, float]]


def affine(w: ArrayLike, b: float) -> Function:
    return lambda X: X @ np.asarray(w) + b


def lines(X: np.ndarray, y: np.ndarray, named: Lines) -> Figure:
    """Several lines (w, b) through one data set."""
    ax = plot.panels()
    plot.points(X, y, ax=ax)
    for i, (name, line) in enumerate(named.items()):
        colour, dash = style.SERIES[i % len(style.SERIES)]
        plot.boundary(
            affine(*line), ax=ax, shade=False, label=f"line {name}", color=colour, linestyle=dash
        )
    return ax.figure


def try_lines(X: np.ndarray, y: np.ndarray, named: Lines) -> Figure:
    """A panel for each line (w, b), with its empty band or its mistakes."""
    axes = np.ravel(plot.panels(*["plane"] * len(named)))
    for ax, (name, line) in zip(axes, named.items(), strict=True):
        style.title(ax, f"{name}: {judge_line(ax, X, y, *line)}")
    return axes[0].figure


def judge_line(ax: Any, X: np.ndarray, y: np.ndarray, w: ArrayLike, b: float) -> str:
    plot.points(X, y, ax=ax, pad=0.15 if len(X) > 12 else 0.4)
    plot.boundary(affine(w, b), ax=ax, label="the line")
    normal, offset = np.divide(w, np.linalg.norm(w)), b / np.linalg.norm(w)
    distances = y * (X @ normal + offset)
    if (wrong := distances <= 0).any():
        mark_mistakes(ax, X[wrong])
        return f"{wrong.sum()} of {len(y)} wrong"
    along, half = 10 * np.abs(X).max() * np.array([-normal[1], normal[0]]), distances.min()
    corners = [
        (side * half - offset) * normal + end * along
        for side, end in [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    ]
    look: dict[str, Any] = {
        "facecolor": (style.GREY, 0.25),
        "edgecolor": style.GREY,
        "linestyle": "--",
    }
    ax.add_patch(Polygon(corners, gid="band", **look))
    style.key(ax, Patch(**look), "empty band")
    return f"width {2 * half:.2f}"


def mark_mistakes(ax: Any, X: np.ndarray) -> None:
    style.curve(
        ax, *X.T, label="wrong", linestyle="", marker="s", markersize=19 if len(X) < 4 else 14,
        markerfacecolor="none", markeredgecolor=style.INK, markeredgewidth=1.5, gid="wrong",
    )  # fmt: skip


def level_lines(w: ArrayLike, b: float) -> Figure:
    """Lines of equal f(x) = w·x + b, and w across them."""
    ax, w = _first_quadrant(), np.asarray(w)
    for level, (colour, dash) in zip(
        (-2, 0, 2, 4), [style.SERIES[0], (style.INK, "-"), *style.SERIES[1:3]], strict=True
    ):
        name = f"f = {as_text(level)}"
        plot.boundary(
            affine(w, b - level), ax=ax, shade=not level, label=name, color=colour, linestyle=dash
        )
    _arrow(ax, _foot(w, b, np.array([2, 2])), w)
    return ax.figure


def distance(w: ArrayLike, b: float, x: ArrayLike) -> Figure:
    """A point, and its foot on the line w·x + b = 0."""
    ax, w, x = _first_quadrant(), np.asarray(w), np.asarray(x)
    plot.boundary(affine(w, b), ax=ax)
    foot = _foot(w, b, x)
    ax.plot(*np.transpose([foot, x]), "o:", color=style.INK, linewidth=2, markersize=9)
    style.note(ax, f"x = {as_text(x)}", x, (0, 10))
    style.note(ax, "p", foot, (-9, -7))
    style.note(ax, "r", (foot + x) / 2, (-6, 6))
    _arrow(ax, _foot(w, b, np.array([1, 3])), w)
    return ax.figure


def _first_quadrant() -> Any:
    ax = plot.panels()
    ax.set(xlim=(0, 5), ylim=(0, 5))
    return ax


def _foot(w: np.ndarray, b: float, x: np.ndarray) -> np.ndarray:
    return x - w * (w @ x + b) / (w @ w)


def _arrow(ax: Any, start: np.ndarray, w: np.ndarray) -> None:
    ax.arrow(
        *start,
        *w,
        width=0.035,
        head_width=0.16,
        length_includes_head=True,
        color=style.INK,
        zorder=7,
    )
    style.note(ax, "w", start + w / 2, (-7, 7))
