"""Lesson 14: a million rows."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from ... import plot
from ...common.language import _
from ...plot import style
from ...plot.style import F_
from ...plot.tracing import Function
from ..widgets.sliders import LiveFigure, Slider
from .drawing import DOT, affine


def corner() -> Figure:
    """The hinge, and some of the lines that touch it from below at its corner."""
    ax, m = plot.panels("graph"), np.array([-0.5, 1, 2.5])
    style.name_axes(ax, ("y·f(x)", F_("loss")))
    style.curve(ax, m, np.maximum(0, 1 - m), label=F_("hinge loss"), color=style.INK, linewidth=4)
    for slope, (colour, dash) in zip((0.25, 0.5, 0.75), style.SERIES, strict=False):
        name = F_("slope −{slope}").format(slope=slope)
        style.curve(ax, m, slope * (1 - m), label=name, color=colour, linestyle=dash)
    ax.plot(1, 0, **DOT)
    return ax.figure


def watch_pegasos(
    X: np.ndarray, y: np.ndarray, history: Sequence[np.ndarray], best: np.ndarray
) -> LiveFigure:
    """The line v = (w, b) after each of some steps, beside the optimal line."""
    rounds = [first * 10**power for power in range(8) for first in (1, 2, 3, 5)]
    shown = [t for t in rounds if t <= len(history)]

    def draw(figure: Figure, t: int) -> None:
        ax, v = plot.panels(figure=figure), history[t - 1]
        plot.points(X, y, ax=ax, pad=0.05)
        plot.boundary(affine(v[:-1], v[-1]), ax=ax, label="Pegasos")
        look = {"color": style.GREEN, "linestyle": ":", "linewidth": 4}
        plot.boundary(affine(best[:-1], best[-1]), ax=ax, shade=False, label=F_("optimum"), **look)
        style.title(ax, F_("after step {t}").format(t=t))

    return LiveFigure(draw, t=Slider(_("step"), shown, shown[min(4, len(shown) - 1)]))


def approach(
    X: np.ndarray, y: np.ndarray, named: Mapping[str, Function], goal: Function | None = None
) -> Figure:
    """A panel for each function's boundary, with that of `goal` dotted over it."""
    axes = np.ravel(plot.panels(*["plane"] * len(named)))
    for ax, (name, f) in zip(axes, named.items(), strict=True):
        plot.points(X, y, ax=ax, pad=0.08 if len(X) > 12 else 0.8)
        plot.boundary(f, ax=ax)
        if goal is not None:
            look = {"color": style.GREEN, "linestyle": ":", "linewidth": 4}
            plot.boundary(goal, ax=ax, shade=False, label=F_("the exact kernel"), **look)
        style.title(ax, style.given(name))
    if len(axes) > 2:
        axes[0].figure.set_figheight(3.8)
    return axes[0].figure
