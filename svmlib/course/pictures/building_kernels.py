"""Lesson 12: beyond vectors, beyond the hinge."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import plot
from ...common.language import _
from ...kernels import Gaussian, Kernel, Linear
from ...plot import style
from ...plot.flat import rings, scatter
from ...plot.lettering import F_, given
from ...solve import solve_dual
from ..widgets.sliders import LiveFigure, Slider, reading
from .drawing import affine, headline, mistakes

Fits = Mapping[str, tuple[np.ndarray, float]]  # pairs (β, b), by name


def add_bumps(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """The kernel linear + a·Gaussian, as a changes."""

    def draw(figure: Figure, a: float) -> None:
        model, ax = solve_dual(X, y, Linear() + a * Gaussian(0.4), C=10), plot.panels(figure=figure)
        plot.model(model, ax=ax)
        wrong = np.count_nonzero(model.predict(X) != y)
        headline(ax, f"a = {reading(a)}", mistakes(wrong, len(y)))

    weights = [0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000]
    return LiveFigure(draw, a=Slider(_("weight a"), weights, 0.3))


def split_weights() -> Figure:
    """A w split into its part in the span of four images, and the rest."""
    along, across = np.array([0.8, 0.6]), np.array([-0.6, 0.8])
    Z, y = np.outer([-1.6, -0.9, 2.3, 3], along), np.array([-1, -1, 1, 1])
    inside, rest = 1.5 * along, 1.6 * across
    ax = plot.panels()
    ax.set(xlim=(-1.9, 3), ylim=(-1.4, 2.7))
    style.name_axes(ax, (F_("first coordinate of φ"), F_("second coordinate of φ")))
    plot.points(Z, y, ax=ax)
    plot.boundary(
        affine(across, 0), ax=ax, shade=False, label=F_("the span"), color=style.GREY, linewidth=1
    )
    arrows = [
        ("w", 0 * along, inside + rest, style.INK, (-12, 0)),
        (F_("in the span"), 0 * along, inside, style.GREEN, (8, -8)),
        (F_("the rest"), inside, inside + rest, style.PURPLE, (8, 8)),
    ]
    for name, start, end, colour, offset in arrows:
        look = {"arrowstyle": "-|>", "color": colour, "linewidth": 3, "mutation_scale": 22}
        ax.annotate("", end, start, arrowprops={**look, "shrinkA": 0, "shrinkB": 0})
        style.note(ax, name, (start + end) / 2, offset)
    return ax.figure


def points_used(
    X: np.ndarray,
    y: np.ndarray,
    kernel: Kernel,
    fits: Fits,
    zero: float,
) -> Figure:
    """For each fit: the boundary, and a ring wherever |β| is not below `zero`."""

    def draw(ax: Any, name: str, beta: np.ndarray, b: float) -> None:
        used = np.abs(beta) >= zero
        plot.points(X, y, ax=ax, pad=0.08)
        plot.boundary(lambda points: kernel(points, X) @ beta + b, ax=ax)
        rings(ax, X[used], F_("α is not 0"), size=12)
        headline(ax, name, F_("uses {used} of {count}").format(used=used.sum(), count=len(y)))

    axes = np.ravel(plot.panels(*["plane"] * len(fits)))
    for ax, (name, (beta, b)) in zip(axes, fits.items(), strict=True):
        draw(ax, name, beta, b)
    return axes[0].figure


def pulls(
    K: np.ndarray, y: np.ndarray, fits: Fits, formulas: Mapping[str, Callable[[Any], Any]]
) -> Figure:
    """For each fit: every point's α against its y·f(x), on the formula of the same name."""
    axes = np.ravel(plot.panels(*["graph"] * len(fits)))
    for ax, (name, (beta, b)) in zip(axes, fits.items(), strict=True):
        margins = y * (K @ beta + b)
        grid = np.linspace(margins.min() - 0.2, margins.max() + 0.2, 1000)
        style.name_axes(ax, ("m = y·f(x)", "α"))
        ax.axhline(0, color=style.INK, linewidth=0.8)
        style.curve(ax, grid, formulas[name](grid), label=F_("formula"), color="0.7", linewidth=4)
        scatter(ax, np.column_stack([margins, beta * y]), y)
        ax.sharey(axes[0])
        style.title(ax, given(name))
    axes[0].autoscale()
    return axes[0].figure
