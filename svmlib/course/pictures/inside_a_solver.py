"""Lesson 9: inside a solver."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ... import plot
from ...common.language import _
from ...kernels import Kernel
from ...numerics.kernel_sums import weighted_sum
from ...plot import style
from ...plot.flat import rings
from ...plot.lettering import F_
from ..widgets.sliders import LiveFigure, Slider
from .drawing import DOT, STAR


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
    style.name_axes(gain, (F_("step t"), F_("gain in the dual objective")))

    def show(t: np.ndarray, label: str, **look: Any) -> None:
        box.plot(*(start + t[:, None] * way).T, **look)
        style.curve(gain, t, slope * t - curvature * t**2 / 2, label=label, **look)

    show(
        np.linspace(0, 1.25 * max(peak, high), 60),
        F_("outside the box"),
        color=style.GREY,
        linestyle=":",
        linewidth=2,
    )
    show(np.linspace(0, high, 60), F_("allowed"), color=style.GREEN, linewidth=3)
    show(np.array([0]), F_("before"), linestyle="", marker="o", markersize=11, color=style.INK)
    show(np.array([step]), F_("after"), **STAR)
    return box.figure


def step_through_smo(
    X: np.ndarray, y: np.ndarray, kernel: Kernel, C: float, history: Sequence[np.ndarray]
) -> LiveFigure:
    """The boundary after each step, given α before the first step and after every one."""
    betas, K = np.array(history) * y, kernel(X, X)
    objectives = np.abs(betas).sum(axis=1) - ((betas @ K) * betas).sum(axis=1) / 2

    def draw(figure: Figure, step: int) -> None:
        left, right = plot.panels("plane", "graph", figure=figure)
        left.get_gridspec().set_width_ratios([1.5, 1])
        figure.set_figheight(4.8)
        plot.points(X, y, ax=left)
        beta, used = betas[step], betas[step] != 0
        b = sum(_bias_range(history[step], K, y, C)) / 2
        if step:
            plot.boundary(lambda P: weighted_sum(kernel, P, X[used], beta[used]) + b, ax=left)
            rings(left, X[beta != betas[step - 1]], F_("the pair just moved"), 20)
        progress = F_("after step {step}").format(step=step)
        style.title(left, progress if step else F_("α = 0: no boundary yet"))
        plot.graph(
            np.arange(len(betas)), {"D": objectives}, F_("step"), F_("dual objective"), ax=right
        )
        right.plot(step, objectives[step], **DOT)

    return LiveFigure(draw, step=Slider(_("step"), range(len(betas)), 3))


def _bias_range(alpha: np.ndarray, K: np.ndarray, y: np.ndarray, C: float) -> tuple[float, float]:
    """The two slopes of (9.6). At an optimum, b may be anywhere between them."""
    beta = alpha * y
    slope = y - K @ beta
    return slope[beta < C * (y > 0)].max(), slope[beta > -C * (y < 0)].min()
