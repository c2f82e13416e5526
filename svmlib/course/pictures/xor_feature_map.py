"""Lesson 3: when no line works."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ... import datasets, plot
from ...common.formatting import as_text
from ...kernels import quadratic_map
from ...plot import style
from ...plot.lettering import F_
from ...solve import solve_dual
from ..widgets.sliders import LiveFigure, Slider, steps
from .cone import lifted
from .drawing import DOT, STAR, headline


def parabola(x: ArrayLike, y: ArrayLike) -> Figure:
    """Points on a line, beside their images (x, x²) and the widest line between those."""
    x, (line, plane) = np.asarray(x, dtype=float), plot.panels("graph", "plane")
    model, reach = solve_dual(np.column_stack([x, x**2]), y), 1.2 * np.abs(x).max()
    line.set(xlim=(-reach, reach), ylim=(-1, 1), yticks=[])
    style.name_axes(line, ("x", " "))
    line.spines["left"].set_visible(False)
    line.axhline(0, color=style.GREY, linewidth=1)
    plot.points(np.column_stack([x, 0 * x]), y, ax=line)
    plane.set(xlim=(-1.5 * reach, 1.5 * reach), ylim=(-0.1 * reach**2, 0.8 * reach**2))
    style.name_axes(plane, ("x", "x²"))
    plot.points(model.X, y, ax=plane)
    along = np.linspace(-reach, reach, 100)
    plane.plot(along, along**2, color=style.GREY, linewidth=1)
    plot.boundary(model, ax=plane)
    cuts = np.roots([*model.w[::-1], model.b])
    for cut in cuts[np.isreal(cuts)].real:
        line.plot([cut, cut], [-0.25, 0.25], color=style.INK, linewidth=2.5, gid="cut")
    line.figure.set_figheight(4.6)
    return line.figure


def coordinates(X: np.ndarray, y: np.ndarray) -> Figure:
    """Each coordinate of φ(x) on a number line of its own."""
    axes, rows = plot.panels("graph", "graph", "graph"), np.arange(1, len(X) + 1)
    for ax, values, name in zip(
        axes, quadratic_map(X).T, ["z₁ = x₁²", "z₂ = x₂²", "z₃ = √2·x₁x₂"], strict=True
    ):
        ax.set(xlim=(-2, 2), ylim=(len(X) + 0.6, 0.4), yticks=rows)
        style.name_axes(ax, (name, F_("point i")))
        ax.axvline(0, color=style.GREY, linewidth=1)
        ax.hlines(rows, 0, values, color=style.GREY, linestyle=":")
        plot.points(np.column_stack([values, rows]), y, ax=ax)
    axes[0].figure.set_figheight(3.8)
    return axes[0].figure


def square_of_optima() -> LiveFigure:
    """XOR's optimal α, and the w that each of them gives."""
    X, y = datasets.xor()

    def draw(figure: Figure, first: float, second: float) -> None:
        alpha = np.array([first, second, 1 / 4 - second, 1 / 4 - first])
        w = (alpha * y) @ quadratic_map(X)
        left, right = plot.panels("plane", "plane", figure=figure)
        left.add_patch(
            Rectangle((0, 0), 1 / 4, 1 / 4, facecolor=(style.GREEN, 0.15), edgecolor=style.GREEN)
        )
        for axis in (left.xaxis, left.yaxis):
            axis.set_ticks([0, 1 / 8, 1 / 4], ["0", "1/8", "1/4"])
        left.set(xlim=(-0.03, 0.28), ylim=(-0.03, 0.28))
        style.name_axes(left, ("α₁", "α₂"))
        style.curve(left, 1 / 8, 1 / 8, label=F_("least norm"), **STAR)
        style.curve(left, first, second, label=F_("this α"), **DOT)
        headline(left, F_("every point is optimal"), f"D = {as_text(alpha.sum() - w @ w / 2)}")
        plot.points(X, y, ax=right, pad=0.5)
        plot.boundary(lifted(w, 0), ax=right)
        plot.notes(
            X, [f"α{i} = {as_text(a)}" for i, a in zip("₁₂₃₄", alpha, strict=True)], ax=right
        )
        style.title(right, f"w = {as_text(w, zero=1e-12)}")

    shares = steps(0, 1 / 4, 1 / 32)
    return LiveFigure(
        draw,
        first=Slider("α₁", shares, 1 / 16, text=as_text),
        second=Slider("α₂", shares, 3 / 16, text=as_text),
    )
