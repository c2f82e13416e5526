"""Pieces of flat figures that several lessons use."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon
from numpy.typing import ArrayLike

from ... import plot
from ...kernels import Gaussian
from ...plot import style
from ...plot.lettering import F_, given
from ...plot.tracing import Function
from ...solve import solve_dual
from ..widgets.sliders import reading

STAR: dict[str, Any] = {
    "linestyle": "", "marker": "*", "markersize": 20, "color": style.AMBER,
    "markeredgecolor": style.INK, "zorder": 8, "clip_on": False,
}  # fmt: skip


DOT: dict[str, Any] = {
    "linestyle": "",
    "marker": "o",
    "markersize": 11,
    "color": style.INK,
    "zorder": 9,
}


PENALTIES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]


Lines = Mapping[str, tuple[ArrayLike, float]]


def affine(w: ArrayLike, b: float) -> Function:
    return lambda X: X @ np.asarray(w) + b


def headline(ax: Any, subject: str, facts: str) -> None:
    """A panel's title. Its subject may come from a notebook."""
    style.title(ax, F_("{subject}: {facts}").format(subject=given(subject), facts=facts))


def mistakes(wrong: int | np.integer, count: int) -> str:
    return F_("{wrong} of {count} wrong").format(wrong=wrong, count=count)


def judge_line(ax: Any, X: np.ndarray, y: np.ndarray, w: ArrayLike, b: float) -> str:
    plot.points(X, y, ax=ax, pad=0.15 if len(X) > 12 else 0.4)
    plot.boundary(affine(w, b), ax=ax, label=F_("the line"))
    normal, offset = np.divide(w, np.linalg.norm(w)), b / np.linalg.norm(w)
    distances = y * (X @ normal + offset)
    if (wrong := distances <= 0).any():
        mark_mistakes(ax, X[wrong])
        return mistakes(wrong.sum(), len(y))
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
    style.key(ax, Patch(**look), F_("empty band"))
    return F_("width {width:.2f}").format(width=2 * half)


def mark_mistakes(ax: Any, X: np.ndarray) -> None:
    style.curve(
        ax, *X.T, label=F_("wrong"), linestyle="", marker="s", markersize=19 if len(X) < 4 else 14,
        markerfacecolor="none", markeredgecolor=style.INK, markeredgewidth=1.5, gid="wrong",
    )  # fmt: skip


def draw_gaussian_fit(figure: Figure, X: np.ndarray, y: np.ndarray, sigma: float, C: float) -> None:
    ax = plot.panels(figure=figure)
    plot.points(X, y, ax=ax)
    model = solve_dual(X, y, Gaussian(sigma), C)
    plot.model(model, ax=ax)
    wrong = np.count_nonzero(model.predict(X) != y)
    setting = ("" if math.isinf(C) else f"C = {reading(C)}, ") + f"σ = {reading(sigma)}"
    facts = F_("{support} support vectors, {wrong} of {count} wrong").format(
        support=len(model.support), wrong=wrong, count=len(y)
    )
    headline(ax, setting, facts)
