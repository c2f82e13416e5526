"""A regression model of one feature: its curve, and the tube around it."""

import numpy as np
from matplotlib.axes import Axes

from . import style
from .tracing import Function, along_a_line


def frame(ax: Axes | None, names: tuple[str, str], x: np.ndarray, pad: float) -> Axes:
    """Labelled axes, a little wider than x unless their limits are fixed already."""
    ax = ax or style.panels("graph")
    style.name_axes(ax, names)
    if ax.get_autoscalex_on():
        border = pad * (np.ptp(x) or 1)
        ax.set_xlim(x.min() - border, x.max() + border)
        ax.set_aspect("auto")
    return ax


def tube(ax: Axes, f: Function, epsilon: float, x: np.ndarray) -> None:
    """The curve f and the band f ± ε across the axes. `x` holds the data's own positions."""
    xs, heights = along_a_line(f, ax.get_xlim(), x)
    style.curve(ax, xs, heights, label="f(x)", color=style.INK, zorder=4, gid="fit")
    if epsilon:
        edges = heights - epsilon, heights + epsilon
        ax.fill_between(xs, *edges, color=style.GREY, alpha=0.15, linewidth=0, gid="tube")
        for edge in edges:
            style.curve(ax, xs, edge, label="f(x) ± ε", gid="margin", **style.MARGIN)
