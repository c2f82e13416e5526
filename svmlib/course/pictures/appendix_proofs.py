"""The appendix: pictures for its proofs."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ... import plot
from ...model import Model
from ...plot import style
from ...plot.lettering import F_
from .drawing import DOT, affine


def strip_between_hulls(
    X: np.ndarray, y: np.ndarray, p_plus: np.ndarray, p_minus: np.ndarray
) -> Figure:
    """The hulls, a segment between them, and the line across each of its ends."""
    ax, u = plot.panels(), p_plus - p_minus
    plot.hulls(X, y, ax=ax)
    for name, end, side in [("p₊", p_plus, 1), ("p₋", p_minus, -1)]:
        plot.boundary(
            affine(u, -u @ end), ax=ax, shade=False, label=F_("at a right angle"), color=style.GREY,
            linestyle="--", linewidth=1.6,
        )  # fmt: skip
        style.note(ax, name, end, (0, -14 * side * np.sign(u[1])))
    style.curve(
        ax, *np.transpose([p_minus, p_plus]), label=F_("shortest segment"), color=style.GREEN,
        marker="s", markersize=6, zorder=7,
    )  # fmt: skip
    return ax.figure


def no_escape(model: Model) -> Figure:
    """For a linear soft margin on one feature: the (w, b) that do as well as (0, 0)."""
    x, y, C, n = model.X[:, 0], model.y, model.C, len(model.y)
    w_limit = np.sqrt(2 * C * n)
    b_limit = n - 1 + np.abs(x).max() * w_limit
    w, b = np.meshgrid(*(np.linspace(-1.2, 1.2, 301) * limit for limit in (w_limit, b_limit)))
    slack = np.maximum(0, 1 - y * (w[..., None] * x + b[..., None]))
    ax, shade = plot.panels("graph"), (style.SKY, 0.45)
    style.name_axes(ax, ("w", "b"))
    ax.contourf(w, b, w**2 / 2 + C * slack.sum(axis=-1), [0, C * n], colors=[shade])
    style.key(ax, Patch(color=shade), "P ≤ Cn")
    style.curve(
        ax, w_limit * np.array([-1, 1, 1, -1, -1]), b_limit * np.array([-1, -1, 1, 1, -1]),
        label=F_("the limits"), color=style.GREY, linestyle="--", gid="limits",
    )  # fmt: skip
    style.curve(
        ax, [model.w[0]] * 2, model.b_range, label=F_("optimal"), color=style.RED, linewidth=4,
        marker="_", markersize=12, gid="optima",
    )  # fmt: skip
    style.curve(ax, 0, 0, label="w = 0, b = 0", **DOT)
    return ax.figure
