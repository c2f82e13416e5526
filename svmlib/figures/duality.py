"""Multipliers, and the objective that they climb."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .. import plot
from ..model import Model
from ..plot import style
from ..text import as_text

STAR: dict[str, Any] = {
    "linestyle": "", "marker": "*", "markersize": 20, "color": style.AMBER,
    "markeredgecolor": style.INK, "zorder": 8, "clip_on": False,
}  # fmt: skip


def lagrangian() -> Figure:
    """min ½w² subject to w ≥ 1: the Lagrangian at three prices, and its minimum at every price."""
    left, right = plot.panels("graph", "graph")
    w, alpha, shown = np.linspace(-0.5, 2.3, 100), np.linspace(0, 2, 100), np.array([0, 1, 1.7])
    plot.graph(w, {f"α = {a:g}": w**2 / 2 - a * (w - 1) for a in shown}, "w", "L(w, α)", ax=left)
    left.axvspan(-0.5, 1, color=style.GREY, alpha=0.12)
    style.note(left, "w < 1 is\nnot allowed", (0.5, 2.2), (0, 1))
    style.name_axes(right, ("α", "D(α), the minimum of L"))
    right.plot(alpha, alpha - alpha**2 / 2, color=style.INK, linewidth=2.5)
    right.axhline(0.5, color=style.GREY, linestyle=":")
    style.note(right, "the constrained minimum", (1, 0.5), (0, 10))
    right.set_ylim(-0.05, 0.6)
    for ax in (left, right):  # the minimum is at w = α, so both panels show the same points
        style.curve(
            ax,
            shown,
            shown - shown**2 / 2,
            "o",
            label="lowest point",
            color=style.INK,
            markersize=9,
        )
    return left.figure


def landscape(
    objective: Callable[[float, float], float], top: float, names: Sequence[str], best: ArrayLike
) -> Figure:
    """Contours of a function of two multipliers, each from 0 to `top`, with a star at `best`."""
    ax, steps = plot.panels(), np.linspace(0, top, 80)
    heights = np.vectorize(objective)(*np.meshgrid(steps, steps))
    levels = objective(*np.asarray(best)) * np.array([-2, -1, 0, 0.4, 0.8])
    contours = ax.contour(steps, steps, heights, levels, colors=style.GREEN, linestyles="-")
    ax.clabel(
        contours, fontsize=style.SIZE - 2, fmt=lambda v: as_text(v, exact=False), colors=style.INK
    )
    style.curve(ax, [], [], label="equal dual objective", color=style.GREEN, linewidth=1.5)
    style.curve(ax, *np.asarray(best), label="maximum", **STAR)
    style.name_axes(ax, names)
    return ax.figure


def multipliers(model: Model) -> Figure:
    """A small model, with α written beside each point."""
    ax = plot.panels()
    plot.model(model, ax=ax, pad=0.4)
    plot.notes(model.X, [f"α = {as_text(a, 3)}" for a in model.alpha], ax=ax)
    return ax.figure


def closest_points(X: np.ndarray, y: np.ndarray, model: Model) -> Figure:
    """The two hulls of a linear hard margin, and the shortest segment between them."""
    ax = plot.panels()
    plot.hulls(X, y, ax=ax)
    plot.boundary(model, ax=ax, shade=False)
    plot.support_vectors(model, ax=ax)
    ends = [np.average(X, axis=0, weights=model.alpha * (model.y == side)) for side in (-1, 1)]
    style.curve(
        ax,
        *np.transpose(ends),
        label="shortest segment",
        color=style.GREEN,
        marker="s",
        markersize=5,
        zorder=7,
        gid="segment",
    )
    return ax.figure


def pair_step(
    alpha: ArrayLike, direction: ArrayLike, C: float, slope: float, curvature: float
) -> Figure:
    """One SMO step: the segment along which two multipliers can move, and the gain along it."""
    box, gain = plot.panels("plane", "graph")
    start, way = np.asarray(alpha, dtype=float), np.asarray(direction, dtype=float)
    high, peak = np.maximum(-start / way, (C - start) / way).min(), slope / curvature
    step = min(peak, high)
    box.add_patch(Rectangle((0, 0), C, C, facecolor=(style.GREY, 0.1), edgecolor=style.GREY))
    box.set(xlim=(-0.1 * C, 1.1 * C), ylim=(-0.1 * C, 1.1 * C))
    style.name_axes(box, ("αᵢ", "αⱼ"))
    style.name_axes(gain, ("step t", "gain in the dual objective"))

    def show(t: np.ndarray, label: str, **look: Any) -> None:
        box.plot(*(start + t[:, None] * way).T, **look)
        style.curve(gain, t, slope * t - curvature * t**2 / 2, label=label, **look)

    show(
        np.linspace(0, 1.25 * max(peak, high), 60),
        "outside the box",
        color=style.GREY,
        linestyle=":",
        linewidth=2,
    )
    show(np.linspace(0, high, 60), "allowed", color=style.GREEN, linewidth=3)
    show(np.array([0]), "before", linestyle="", marker="o", markersize=11, color=style.INK)
    show(np.array([step]), "after", **STAR)
    return box.figure
