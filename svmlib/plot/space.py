"""Feature space in three dimensions: lifted points, planes, and the cone of `quadratic_map`."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from ..common import inputs
from ..common.language import _
from ..kernels import quadratic_map
from . import style
from .flat import scatter
from .lettering import F_, given


def lift(
    X: ArrayLike, y: ArrayLike, feature_map: Callable[..., Any] = quadratic_map, *, ax: Any = None
) -> Any:
    """The images of labelled points under a map into three dimensions."""
    Z = inputs.points(feature_map(inputs.points(X)), "feature_map(X)")
    if Z.shape[1] != 3:
        raise ValueError(
            _("feature_map must return 3 columns to be drawn; got {count}.").format(
                count=Z.shape[1]
            )
        )
    border = 0.2 * (np.ptp(Z, axis=0).max() or 1)
    ax = frame(ax, np.minimum(Z.min(axis=0), 0), np.maximum(Z.max(axis=0), 0) + [border, border, 0])
    scatter(ax, Z, y)
    return ax


def plane(
    w: ArrayLike,
    b: float = 0,
    *,
    ax: Any = None,
    color: str = style.GREY,
    label: str | None = None,
    linestyle: str = "-",
    alpha: float = 0.25,
) -> Any:
    """The part of the plane w·z + b = 0 that lies within the axes."""
    w = np.asarray(w, dtype=float)
    if w.shape != (3,) or not w.any():
        raise ValueError(_("w must be 3 numbers, not all zero; got {w}.").format(w=w.tolist()))
    ax = frame(ax, [-2] * 3, [2] * 3)
    look: dict[str, Any] = {"facecolor": (color, alpha), "edgecolor": color, "linestyle": linestyle}
    if len(corners := section(w, b, [ax.get_xlim(), ax.get_ylim(), ax.get_zlim()])):
        ax.add_collection3d(Poly3DCollection([corners], zorder=2, gid="plane", linewidth=1, **look))
    style.key(ax, Patch(**look), given(label))
    return ax


def cone(radius: float = 1.6, *, ax: Any = None) -> Any:
    """The image under `quadratic_map` of the disc ‖x‖ ≤ radius: part of the cone z₃² = 2z₁z₂."""
    top = inputs.number("radius", radius) ** 2
    ax = frame(ax, [0, 0, -0.75 * top], [top, top, 0.75 * top])
    sector(ax, radius, 0, np.pi, style.SKY)
    patch = Patch(facecolor=(style.SKY, 0.3), edgecolor=style.SKY)
    style.key(ax, patch, F_("the cone z₃² = 2z₁z₂"))
    return ax


def sector(ax: Any, radius: float, start: float, stop: float, colour: str) -> None:
    """The image of a slice of the disc, between two angles."""
    angles = np.linspace(start, stop, 1 + round(72 * (stop - start) / np.pi))
    rim = quadratic_map(radius * np.column_stack([np.cos(angles), np.sin(angles)]))
    faces = [[np.zeros(3), p, q] for p, q in itertools.pairwise(rim)]
    ax.add_collection3d(
        Poly3DCollection(faces, facecolor=(colour, 0.11), linewidth=0, antialiased=False, zorder=1)
    )
    rays = [np.array([np.zeros(3), end]) for end in rim[:-1:6]]
    lines = [*(rim * share for share in (0.25, 0.5, 0.75, 1)), *rays]
    joined = np.vstack([part for line in lines for part in (line, np.full(3, np.nan))])
    ax.plot(*joined.T, color=colour, linewidth=0.8, alpha=0.55, zorder=1, gid="cone")


def section(w: np.ndarray, b: float, limits: Any) -> np.ndarray:
    """The corners, in order, of the polygon in which a plane cuts a box."""
    corners = []
    for p, q in itertools.combinations(np.array(list(itertools.product(*limits))), 2):
        at_p, at_q = w @ p + b, w @ q + b
        if np.count_nonzero(p != q) == 1 and at_p * at_q <= 0 and at_p != at_q:
            corners.append(p + (q - p) * at_p / (at_p - at_q))
    if len(corners) < 3:
        return np.zeros((0, 3))
    centred = corners - np.mean(corners, axis=0)
    u, v = np.linalg.svd(centred)[2][:2]
    return np.array(corners)[np.argsort(np.arctan2(centred @ u, centred @ v))]


def frame(ax: Any, low: ArrayLike, high: ArrayLike, *, equal: bool = True) -> Any:
    """Labelled 3D axes, by default with equal aspect. Limits that are already fixed stay."""
    ax = ax or style.panels("space")
    if ax.name != "3d":
        raise ValueError(_('ax must be three-dimensional, such as plot.panels("space") gives.'))
    ax.computed_zorder = False  # matplotlib's depth sorting would hide points behind clear planes
    style.name_axes(ax, ("z₁", "z₂", "z₃"))
    if ax.get_autoscalez_on():
        low, high = np.asarray(low, dtype=float), np.asarray(high, dtype=float)
        if equal:
            high = np.maximum(high, low + 0.1 * (high - low).max())
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), zlim=(low[2], high[2]))
        ax.set_box_aspect(high - low if equal else (1, 1, 1), zoom=1.02)
        ax.grid(False)
        for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
            axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=True))
            axis.set_pane_color((0.97, 0.97, 0.97, 1))
    return ax
