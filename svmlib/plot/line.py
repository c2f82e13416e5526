"""A classifier on one feature: the points on their line, and the graph of f above and below it."""

import numpy as np
from matplotlib.axes import Axes

from . import style
from .tracing import Function, along_a_line

HALVINGS = 30


def decisions(ax: Axes, f: Function, classes: np.ndarray, x: np.ndarray) -> None:
    """Two classes. As in the plane, f = 0 is solid and f = ±1 dashed. x holds the data."""
    xs, heights = along_a_line(f, ax.get_xlim(), x)
    ax.axhline(0, color=style.GREY, linewidth=1)
    is_constant = np.ptp(heights) <= 1e-9  # and any crossing would be noise
    _stretches(ax, lambda X: classes[(f(X) > 0).astype(int)], classes, xs, "f = 0")
    margins = np.r_[_changes(lambda X: f(X) > -1, xs), _changes(lambda X: f(X) > 1, xs)]
    for place in () if is_constant else margins:
        style.key(ax, ax.axvline(place, gid="margin", **style.MARGIN), "f = ±1")
    style.curve(ax, xs, heights, label="f(x)", color=style.GREEN, zorder=4, gid="fit")
    ax.update_datalim([(xs[0], -1.2), (xs[0], 1.2)])
    ax.autoscale_view()


def regions(ax: Axes, predict: Function, classes: np.ndarray, x: np.ndarray) -> None:
    """More classes have no single f, so only the stretch of the line that each is given."""
    _stretches(ax, predict, classes, along_a_line(predict, ax.get_xlim(), x)[0], None)
    ax.set(yticks=[], ylim=(-1, len(classes)))
    ax.spines["left"].set_visible(False)


def _stretches(
    ax: Axes, predict: Function, classes: np.ndarray, xs: np.ndarray, label: str | None
) -> None:
    ends = np.r_[xs[0], _changes(predict, xs), xs[-1]]
    winners = classes.searchsorted(np.asarray(predict((ends[1:, None] + ends[:-1, None]) / 2)))
    looks = style.class_styles(ax, classes.tolist())
    for left, right, k in zip(ends[:-1], ends[1:], winners, strict=True):
        ax.axvspan(left, right, color=looks[k][0], alpha=0.1, linewidth=0, gid="region")
    for place in ends[1:-1]:
        style.key(ax, ax.axvline(place, color=style.INK, linewidth=2.5, gid="boundary"), label)


def _changes(answer: Function, xs: np.ndarray) -> np.ndarray:
    """The places at which the answer changes, by bisection between neighbours that differ."""
    answers = answer(xs[:, None])
    before = np.flatnonzero(answers[1:] != answers[:-1])
    low, high = xs[before], xs[before + 1]
    for _halving in range(HALVINGS if len(before) else 0):
        middle = (low + high) / 2
        same = answer(middle[:, None]) == answers[before]
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    return (low + high) / 2
