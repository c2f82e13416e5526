"""Ordinary graphs, in the same type and colours as the pictures of the plane."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from . import style
from .lettering import given


def graph(
    x: ArrayLike,
    curves: Mapping[str, Any],
    xlabel: str,
    ylabel: str,
    *,
    log: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Named curves over one x. A single number is a level line. `log` is "x", "y" or "xy"."""
    ax, x = ax or style.panels("graph"), np.asarray(x)
    style.name_axes(ax, (given(xlabel), given(ylabel)))
    for i, (name, values) in enumerate(curves.items()):
        colour, dash = style.SERIES[i % len(style.SERIES)]
        marker = "osD^v"[i % 5] if len(x) <= 15 and np.ndim(values) else ""
        style.curve(
            ax, x, np.broadcast_to(values, x.shape), color=colour, linestyle=dash, marker=marker,
            label=given(str(name)) if len(curves) > 1 else None,
        )  # fmt: skip
    if x.dtype.kind in "UO":  # names of categories, which may be the user's
        for tick in ax.get_xticklabels():
            tick.set(**style.plain(style.SIZE - 2, tick.get_text()))
    for letter in log:
        ax.set(**{f"{letter}scale": "log"})
    ax.grid(alpha=0.25)
    return ax
