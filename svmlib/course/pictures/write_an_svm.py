"""The lab: write an SVM."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import plot
from ...plot import style
from ...plot.style import F_
from ..checks.lab_inputs import FLOOR, rooms

MOST_STEPS = 20_000
MOST_DIGITS, IN_A_ROW = 30, 10


def slopes(alpha: ArrayLike, K: np.ndarray, y: np.ndarray, C: ArrayLike) -> Figure:
    """The slopes of the points that can rise and of those that can fall, on one number line."""
    ax, alpha = plot.panels("graph"), np.asarray(alpha, dtype=float)
    slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, np.asarray(C))
    for height, room, colour, marker in [
        (1, to_rise, style.GREEN, ">"),
        (0, to_fall, style.PURPLE, "<"),
    ]:
        for i in np.flatnonzero(room > 0):
            ax.plot(slope[i], height, marker, color=colour, markersize=15)
            style.note(ax, str(i), (slope[i], height), (0, 12 if height else -12))
    low, high = slope[to_rise > 0].max(), slope[to_fall > 0].min()
    ax.axvspan(low, high, color=style.GREY, alpha=0.2, gid="gap")
    name = F_("violation") if low > high else F_("every b here is optimal")
    style.note(ax, name, ((low + high) / 2, 0.5), (0, 0))
    kinds = [F_("can fall"), F_("can rise")]
    ax.set_yticks([0, 1], kinds, **style.plain(style.SIZE, kinds[0]))
    ax.set_ylim(-0.5, 1.5)
    ax.margins(x=0.1)
    style.name_axes(ax, (F_("slope g"),))
    ax.figure.set_size_inches(8, 3.2)
    return ax.figure


def race(partner: Callable[..., Any], K: np.ndarray, y: np.ndarray, C: np.ndarray) -> Figure:
    """The KKT violation after each step, with lesson 9's second point and with `partner`'s."""
    ax = plot.panels("graph")
    style.name_axes(ax, (F_("step"), F_("KKT violation")))
    runs = {F_("least slope: {count} steps"): None, F_("your choice: {count} steps"): partner}
    for (name, choose), (colour, dash) in zip(runs.items(), style.SERIES, strict=False):
        violations = _violations(choose, K, y.astype(float), C)
        label = name.format(count=len(violations) - 1)
        style.curve(ax, violations, label=label, color=colour, linestyle=dash, linewidth=1.5)
    ax.set_yscale("log")
    return ax.figure


def _violations(partner: Any, K: np.ndarray, y: np.ndarray, C: np.ndarray) -> list[float]:
    alpha, found = np.zeros(len(y)), []
    for _step in range(MOST_STEPS):
        slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, C)
        i = int(np.where(to_rise > 0, slope, -np.inf).argmax())
        j = int(np.where(to_fall > 0, slope, np.inf).argmin())
        found.append(slope[i] - slope[j])
        if found[-1] < 1e-3:
            break
        j = int(partner(alpha.copy(), K, y, C, i)) if partner else j
        top = (slope[i] - slope[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], FLOOR)
        alpha[[i, j]] += min(top, to_rise[i], to_fall[j]) * y[[i, j]] * [1, -1]
        alpha = np.where(alpha > C - FLOOR, C, alpha * (alpha > FLOOR))
    return found


def digits(
    images: np.ndarray, labels: Sequence[Any], read_as: Sequence[Any] | None = None
) -> Figure:
    """Up to 30 images of 8 × 8 pixels, each under its label and what it was read as."""
    count = min(len(images), MOST_DIGITS)
    rows = max(1, -(-count // IN_A_ROW))
    figure = plt.figure(FigureClass=style.ShownOnce, figsize=(11, 1.5 * rows), layout="constrained")
    for i in range(count):
        ax = figure.add_subplot(rows, IN_A_ROW, i + 1, xticks=[], yticks=[])
        ax.imshow(np.reshape(images[i], (8, 8)), cmap="gray_r")
        style.title(ax, f"{labels[i]:g}" + ("" if read_as is None else f" → {read_as[i]:g}"))
    return figure
