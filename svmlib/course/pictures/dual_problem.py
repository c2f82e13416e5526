"""Lesson 2: which points matter?"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import datasets, plot
from ...common.formatting import as_text
from ...common.language import _
from ...model import Model
from ...plot import style
from ...plot.lettering import F_, given
from ...solve import solve_dual
from ..widgets.sliders import LiveFigure, Slider, steps
from .drawing import STAR


def side_by_side(models: Mapping[str, Any], pad: float = 0.15) -> Figure:
    """Titled models on common axes. A pair (X, y) in place of a model shows just the points."""
    axes = np.ravel(plot.panels(*["plane"] * len(models)))
    everything = np.vstack([m.X if isinstance(m, Model) else m[0] for m in models.values()])
    border = pad * np.ptp(everything, axis=0).max()
    low, high = everything.min(axis=0) - border, everything.max(axis=0) + border
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        if isinstance(model, Model):
            plot.model(model, ax=ax)
        else:
            plot.points(*model, ax=ax)
        style.title(ax, given(name))
    figure = axes[0].figure
    tall = np.ptp(axes[0].get_ylim()) / np.ptp(axes[0].get_xlim())
    if len(axes) == 2 and tall < 0.5:  # wide data reads better one above the other
        for ax, place in zip(axes, figure.add_gridspec(2, 1), strict=True):
            ax.set_subplotspec(place)
        figure.set_size_inches(9, 2.6 + 16 * tall)
    else:
        figure.set_figheight(min(5.6, 1.7 + tall * (figure.get_figwidth() / len(axes) - 0.9)))
    return figure


def lagrangian() -> Figure:
    """min ½w² subject to w ≥ 1: the Lagrangian at three prices, and its minimum at every price."""
    left, right = plot.panels("graph", "graph")
    w, alpha, shown = np.linspace(-0.5, 2.3, 100), np.linspace(0, 2, 100), np.array([0, 1, 1.7])
    plot.graph(w, {f"α = {a:g}": w**2 / 2 - a * (w - 1) for a in shown}, "w", "L(w, α)", ax=left)
    left.axvspan(-0.5, 1, color=style.GREY, alpha=0.12)
    style.note(left, F_("w < 1 is\nnot allowed"), (0.5, 2.2), (0, 1))
    style.name_axes(right, ("α", F_("D(α), the minimum of L")))
    right.plot(alpha, alpha - alpha**2 / 2, color=style.INK, linewidth=2.5)
    right.axhline(0.5, color=style.GREY, linestyle=":")
    style.note(right, F_("the constrained minimum"), (1, 0.5), (0, 10))
    right.set_ylim(-0.05, 0.6)
    for ax in (left, right):  # the minimum is at w = α, so both panels show the same points
        style.curve(
            ax,
            shown,
            shown - shown**2 / 2,
            "o",
            label=F_("lowest point"),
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
    style.curve(ax, [], [], label=F_("equal dual objective"), color=style.GREEN, linewidth=1.5)
    style.curve(ax, *np.asarray(best), label=F_("maximum"), **STAR)
    style.name_axes(ax, [given(name) for name in names])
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
        label=F_("shortest segment"),
        color=style.GREEN,
        marker="s",
        markersize=5,
        zorder=7,
        gid="segment",
    )
    for name, end, offset in zip(("p₋", "p₊"), ends, [(0, 13), (7, 7)], strict=True):
        style.note(ax, name, end, offset)
    return ax.figure


def move_a_point() -> LiveFigure:
    """The three-point problem, with point 2 movable."""

    def draw(figure: Figure, x1: float, x2: float) -> None:
        X, y = datasets.three_points()
        X[1] = x1, x2
        left, right = plot.panels("plane", "graph", figure=figure)
        left.set(xlim=(-0.7, 5.7), ylim=(-0.7, 5.7))
        plot.points(X, y, ax=left)
        for i, offset in enumerate([(0, 15), (15, 0), (0, -15)]):
            style.note(left, str(i + 1), X[i], offset)
        style.name_axes(right, (F_("point i"), "αᵢ"))
        right.set(xticks=[1, 2, 3], xlim=(0.4, 3.6))
        model = solve_dual(X, y)
        plot.model(model, ax=left)
        bars = right.bar([1, 2, 3], model.alpha, color=[style.RED, style.RED, style.BLUE])
        right.bar_label(bars, [as_text(a, 3) for a in model.alpha], fontsize=style.SIZE)
        right.set_ylim(0, max(1, 1.15 * model.alpha.max()))

    places = steps(0, 5, 0.5)
    return LiveFigure(
        draw, x1=Slider(_("point 2: x₁"), places, 4), x2=Slider(_("point 2: x₂"), places, 3)
    )
