"""Lesson 1: which line is best?"""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import plot
from ...common.formatting import as_text
from ...common.language import _
from ...plot import style
from ...plot.lettering import F_, given
from ..widgets.sliders import LiveFigure, Slider, steps
from .drawing import DOT, Lines, affine, headline, judge_line


def lines(X: np.ndarray, y: np.ndarray, named: Lines) -> Figure:
    """Several lines (w, b) through one data set."""
    ax = plot.panels()
    plot.points(X, y, ax=ax)
    for i, (name, line) in enumerate(named.items()):
        colour, dash = style.SERIES[i % len(style.SERIES)]
        label = F_("line {name}").format(name=given(name))
        plot.boundary(affine(*line), ax=ax, shade=False, label=label, color=colour, linestyle=dash)
    return ax.figure


def try_lines(X: np.ndarray, y: np.ndarray, named: Lines) -> Figure:
    """A panel for each line (w, b), with its empty band or its mistakes."""
    axes = np.ravel(plot.panels(*["plane"] * len(named)))
    for ax, (name, line) in zip(axes, named.items(), strict=True):
        headline(ax, name, judge_line(ax, X, y, *line))
    return axes[0].figure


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


def width(X: np.ndarray, y: np.ndarray, w: ArrayLike, b: float) -> Figure:
    """The band between f = −1 and f = +1, with its width measured across it."""
    ax, w = plot.panels(), np.asarray(w, dtype=float)
    plot.points(X, y, ax=ax, pad=0.45)
    plot.boundary(affine(w, b), ax=ax)
    plot.margins(affine(w, b), ax=ax)
    step = w / (w @ w)  # this far along w raises f by 1
    aside = np.array([-step[1], step[0]])
    middle = _foot(w, b, np.mean(X, axis=0))
    spans = [(middle + 0.7 * aside, -1, "2/‖w‖"), (middle - 0.7 * aside, 0, "1/‖w‖")]
    for centre, start, name in spans:
        ends = centre + start * step, centre + step
        arrow = {"arrowstyle": "<|-|>", "color": style.INK, "lw": 2.5, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", *ends, arrowprops=arrow, gid="width")
        style.note(ax, name, centre + step / 2, (-6, 6) if start else (6, -6))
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
    left = 10 * np.array([-w[1], w[0]]) / np.linalg.norm(w)
    style.note(ax, "w", start + w / 2, (round(left[0]), round(left[1])))


def turn_a_line(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """For each direction of w, the line midway between the classes, and its width."""
    angles = steps(-30, 120, 2)
    normals = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    lowest, highest = (X[y > 0] @ normals.T).min(axis=0), (X[y < 0] @ normals.T).max(axis=0)
    widths = np.where(lowest > highest, lowest - highest, np.nan)

    def draw(figure: Figure, angle: float) -> None:
        left, right = plot.panels("plane", "graph", figure=figure)
        i = angles.index(angle)
        w, b = normals[i], -(lowest[i] + highest[i]) / 2
        verdict = judge_line(left, X, y, w, b)
        aside = 0.4 * np.ptp(X, axis=0).min() * np.array([-w[1], w[0]])  # along the line
        start = _foot(w, b, X.mean(axis=0)) + aside
        _arrow(left, start, 0.8 * w)
        style.title(left, verdict if widths[i] > 0 else F_("no line at this angle separates"))
        plot.graph(angles, {"width": widths}, F_("direction of w (degrees)"), F_("width"), ax=right)
        right.axvline(angle, color=style.GREY, linestyle=":")
        right.plot(angle, widths[i], **DOT)
        right.set(xlim=(angles[0] - 3, angles[-1] + 3), ylim=(0, None))

    return LiveFigure(draw, angle=Slider(_("direction of w"), angles, 20))
