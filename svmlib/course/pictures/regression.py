"""Lesson 11: the tube."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import plot
from ...common.language import _
from ...kernels import Gaussian
from ...model import RegressionModel
from ...plot import style
from ...plot.lettering import F_, given
from ...solve import solve_regression
from ..widgets.sliders import LiveFigure, Slider, reading
from .drawing import headline


def tubes(models: Mapping[str, RegressionModel], *, least_squares: bool = False) -> Figure:
    """Titled models of one feature on common axes, each with its least-squares line if asked."""
    axes = np.atleast_1d(plot.panels(*["graph"] * len(models)))
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        plot.model(model, ax=ax)
        style.title(ax, given(name))
        if least_squares:
            ends, line = ax.get_xlim(), np.polyfit(model.X[:, 0], model.y, 1)
            style.curve(
                ax, ends, np.polyval(line, ends), label=F_("least squares"), color=style.RED,
                linestyle="-.", gid="least squares",
            )  # fmt: skip
    limits = np.array([ax.get_ylim() for ax in axes])
    for ax in axes:
        ax.set_ylim(limits.min(), limits.max())
    return axes[0].figure


def tube_slack(model: RegressionModel) -> Figure:
    """A model of one feature, with a line from each point outside the tube to the tube."""
    ax = plot.panels("graph")
    plot.model(model, ax=ax)
    x, f = model.X[:, 0], model.predict(model.X)
    for side, name, colour in [
        (1, F_("slack ξ, above"), style.GREEN),
        (-1, F_("slack ξ*, below"), style.RED),
    ]:
        edge = f + side * model.epsilon
        outside = side * (model.y - edge) > 1e-6 * np.ptp(model.y)
        ends = edge[outside], model.y[outside]
        lines = ax.vlines(x[outside], *ends, colour, linewidth=3.5, gid="slack")
        style.key(ax, lines, name if outside.any() else None)
    return ax.figure


def staircase(model: RegressionModel) -> Figure:
    """Each point's β against its residual: the KKT conditions of regression as a picture."""
    ax, residuals = plot.panels("graph"), model.y - model.predict(model.X)
    C, epsilon = model.C, model.epsilon
    if not np.isfinite(C) or np.any(model.weights != 1):
        raise ValueError(_("This picture needs one finite C for all the points."))
    far = max(1.15 * np.abs(residuals).max(), 3 * epsilon) or 1
    ax.set(xlim=(-far, far), ylim=(-1.35 * C, 1.35 * C))
    style.name_axes(ax, (F_("residual y − f(x)"), "β"))
    corners = [-far, -epsilon, -epsilon, epsilon, epsilon, far], [-C, -C, 0, 0, C, C]
    style.curve(ax, *corners, label=F_("allowed by KKT"), color=style.GREY)
    style.curve(
        ax, residuals, model.beta, label=F_("training point"), linestyle="", marker="o",
        markersize=10, color=style.BLUE, markeredgecolor="white", gid="points",
    )  # fmt: skip
    style.note(ax, F_("below: β = −C"), (-(far + epsilon) / 2, -C), (0, -12))
    style.note(ax, F_("on the lower edge"), (-epsilon, -C / 2), (14, 0))
    style.note(ax, F_("inside"), (0, 0), (0, 12))
    style.note(ax, F_("on the upper edge"), (epsilon, C / 2), (14, 0))
    style.note(ax, F_("above: β = C"), ((far + epsilon) / 2, C), (0, 12))
    return ax.figure


def change_the_tube(X: ArrayLike, y: ArrayLike) -> LiveFigure:
    """The tube's half-width, the penalty and the Gaussian kernel's width together."""

    def draw(figure: Figure, epsilon: float, C: float, sigma: float) -> None:
        ax = plot.panels("graph", figure=figure)
        figure.set_size_inches(9, 5.2)
        model = solve_regression(X, y, Gaussian(sigma), C, epsilon)
        plot.model(model, ax=ax)
        border = 0.4 * (np.ptp(model.y) or 1)
        ax.set_ylim(model.y.min() - border, model.y.max() + border)
        setting = f"ε = {reading(epsilon)}, C = {reading(C)}, σ = {reading(sigma)}"
        facts = F_("{support} support vectors of {count}").format(
            support=len(model.support), count=len(model.y)
        )
        headline(ax, setting, facts)

    return LiveFigure(
        draw,
        epsilon=Slider(_("half-width ε"), [0, 0.1, 0.25, 0.5, 1.5], 0.25),
        C=Slider(_("penalty C"), [0.01, 0.1, 1, 10, 100], 1),
        sigma=Slider("σ", [0.1, 0.3, 1, 3, 10], 1),
    )
