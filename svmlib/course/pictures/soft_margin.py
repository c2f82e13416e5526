"""Lesson 7: when the classes overlap."""

import numpy as np
from matplotlib.figure import Figure

from ... import plot
from ...common.language import _
from ...model import Model
from ...plot import style
from ...plot.lettering import F_
from ..widgets.sliders import LiveFigure, Slider
from .drawing import PENALTIES, draw_gaussian_fit


def slack(model: Model) -> Figure:
    """A linear model, with a line from each point that has slack to its own margin line."""
    ax = plot.panels()
    plot.model(model, ax=ax)
    shortfall = 1 - model.y * model.decision_function(model.X)
    for x, y, xi in zip(model.X, model.y, shortfall, strict=True):
        if xi > 1e-6:
            target = x + y * xi * model.w / (model.w @ model.w)
            style.curve(
                ax,
                *np.transpose([x, target]),
                label=F_("slack"),
                color=style.GREEN,
                gid="slack",
            )
            head = {"arrowstyle": "-|>", "color": style.GREEN, "mutation_scale": 24, "shrinkB": 0}
            ax.annotate("", target, x, arrowprops=head)
    return ax.figure


def three_kinds(model: Model) -> Figure:
    """Each point's α against its y·f(x): the KKT conditions of the soft margin as a picture."""
    ax, margins = plot.panels("graph"), model.y * model.decision_function(model.X)
    left, right = min(margins.min(), 0) - 0.15 * np.ptp(margins), margins.max() + 0.4
    ax.set(xlim=(left, right), ylim=(-0.15 * model.C, 1.2 * model.C))
    ax.set_xticks(sorted({1, *(t for t in ax.get_xticks() if left < t < right)}))
    style.name_axes(ax, ("y·f(x)", "α"))
    style.curve(
        ax,
        [left, 1, 1, right],
        [model.C, model.C, 0, 0],
        label=F_("allowed by KKT"),
        color=style.GREY,
    )
    plot.points(np.column_stack([margins, model.alpha]), model.classes[(model.y > 0) * 1], ax=ax)
    style.note(ax, F_("bounded: α = C"), ((left + 1) / 2, model.C), (0, 12))
    style.note(ax, F_("free: 0 < α < C"), (1, model.C / 2), (14, 0))
    style.note(ax, F_("not a support vector: α = 0"), ((right + 1) / 2, 0), (0, 12))
    return ax.figure


def change_penalty(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """The penalty and the Gaussian kernel's width together."""

    def draw(figure: Figure, C: float, sigma: float) -> None:
        draw_gaussian_fit(figure, X, y, sigma, C)

    return LiveFigure(
        draw,
        C=Slider(_("penalty C"), PENALTIES, 3),
        sigma=Slider("σ", [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3], 0.7),
    )
