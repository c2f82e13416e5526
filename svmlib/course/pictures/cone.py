"""The input plane beside the cone of its images, as lessons 3 to 5 draw them."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import plot
from ...kernels import quadratic_map
from ...plot import style
from ...plot.lettering import F_
from ...plot.space import frame
from ...plot.tracing import Function

RADIUS = 1.7  # the disc whose image is drawn: a little larger than XOR's circle
REACH = 1.2  # how far the input plane is drawn, in radii of that disc


def lifted(w: ArrayLike, b: float) -> Function:
    return lambda X: quadratic_map(X) @ np.asarray(w) + b


def box(radius: float) -> tuple[np.ndarray, np.ndarray]:
    """Two opposite corners of the part of feature space that holds the image of a disc."""
    return radius**2 * np.array([-0.18, -0.18, -0.72]), radius**2 * np.array([1.1, 1.1, 0.72])


def pair(figure: Figure | None = None, radius: float = RADIUS) -> tuple[Any, Any]:
    """The two panels, framed to hold a disc and its image."""
    flat, space = plot.panels("plane", "space", figure=figure)
    # Automatic layout takes no account of what a 3D panel really covers.
    flat.figure.set_layout_engine("none")
    flat.figure.set_size_inches(11, 6.1)
    flat.set_position([0.07, 0.22, 0.39, 0.7])
    space.set_position([0.47, 0.13, 0.48, 0.79])
    reach = REACH * radius
    flat.set(xlim=(-reach, reach), ylim=(-reach, reach))
    style.name_axes(flat, ("x₁", "x₂"))
    frame(space, *box(radius))
    style.title(flat, F_("input plane"))
    style.title(space, F_("feature space"))
    return flat, space


def both_sets_of_points(flat: Any, space: Any, X: ArrayLike, y: ArrayLike) -> None:
    plot.points(X, y, ax=flat)
    plot.lift(X, y, ax=space)


def draw_cut(flat: Any, space: Any, radius: float = RADIUS, **look: Any) -> None:
    """Lift the curve that was drawn last in the input plane. There its plane meets the cone."""
    curve = flat.lines[-1].get_xydata()
    inside = np.linalg.norm(curve, axis=1) <= radius
    if inside.any():
        # x and −x have one image, and drawing it twice would fill in a dashed line. So keep the
        # half on the side of the nearest point, and enough of the other to close a loop.
        nearest = curve[np.nanargmin(np.linalg.norm(curve, axis=1))]
        side = nearest if np.linalg.norm(nearest) > radius / 100 else np.ones(2)
        inside &= curve @ side >= -np.linalg.norm(side) * radius / 50
        Z = np.full((len(curve), 3), np.nan)
        Z[inside] = quadratic_map(curve[inside])
        space.plot(*Z.T, **{"color": style.INK, "linewidth": 3, "zorder": 4, "gid": "cut", **look})


def radius_to_hold(w: ArrayLike, b: float) -> float:
    """A disc that holds all of the ellipse w·φ(x) + b = 0, or the bends of any other curve."""
    w1, w2, w3 = np.asarray(w, dtype=float)
    weights = np.linalg.eigvalsh([[w1, w3 / np.sqrt(2)], [w3 / np.sqrt(2), w2]])
    # Along its own axes the curve is weight·x² + b = 0. Between parallel lines a weight is 0.
    crossed = weights[(weights * b < 0) & (np.abs(weights) > 1e-9 * np.abs(weights).max())]
    half_axes = np.sqrt(-b / crossed)
    if len(half_axes) == 2:
        return 1.1 * half_axes.max()
    return max(RADIUS, 1.5 * half_axes.max(initial=0))
