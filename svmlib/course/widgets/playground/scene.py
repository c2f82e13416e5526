"""What the browser draws for a position: plain data, with curves as SVG paths.

A path lives in a square of side 10,000 that stands for the view, with its origin at the top left.
A `status` names a sentence in words.py.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from contourpy import contour_generator
from scipy.spatial import ConvexHull

from ....errors import NotSeparableError
from ....model import Model
from ....plot.tracing import sample
from .position import Position, View

CELLS = (125, 100)  # about four pixels each
OVERHANG = 0.007  # under a cell, and enough to hide a line


def scene(position: Position) -> dict[str, Any]:
    answer, view = position.answer, position.view
    if answer is None:
        return {"status": "one_class" if len(position.X) else "empty"}
    if isinstance(answer, Model):
        flat = math.isinf(answer.margin)
        return {
            "status": "constant" if flat else None,
            "regions": _regions(answer, view),
            "alpha": answer.alpha.tolist(),
            "f": answer.decision_function(position.X).tolist(),
            "margin": None if flat else answer.margin,
        }
    if not isinstance(answer, NotSeparableError):
        return {"status": "failed", "reason": str(answer)}
    if (shared := position.shared_point) is None:
        return {"status": "images_meet"}
    shares = (position.X - view.low) / (view.high - view.low)
    hulls = [_path([_hull(shares[position.signs == sign])]) for sign in (-1, 1)]
    return {"status": "hulls_meet", "hulls": hulls, "shared": shared.tolist()}


def _regions(model: Model, view: View) -> list[str]:
    """The outlines of f > −1, f > 0 and f > 1."""
    us, vs = (np.arange(-2, cells + 3) / cells for cells in CELLS)
    (left, bottom), (width, height) = view.low, view.high - view.low
    f = sample(model.decision_function, left + width * us[2:-2], bottom + height * vs[2:-2])
    if math.isinf(model.margin):  # f is constant, and any curve would be noise
        f[:] = 0.5 if f[0, 0] > 0 else -0.5
    # The grid overhangs the view, and its rim is below every level, so outlines close unseen.
    f = np.pad(np.pad(f, 1, mode="edge"), 1, constant_values=-2)
    contours: Any = contour_generator(us, vs, f)
    return [_path(map(_trimmed, contours.lines(level))) for level in (-1, 0, 1)]


def _trimmed(outline: np.ndarray) -> np.ndarray:
    """The outline with its stretches outside the view made straight, which is quicker to draw."""
    outline = outline.clip(-OVERHANG, 1 + OVERHANG)
    side = np.sign(outline - 0.5) * np.isin(outline, [-OVERHANG, 1 + OVERHANG])
    between = np.abs(side + np.roll(side, 1, axis=0) + np.roll(side, -1, axis=0)) == 3
    return outline[~between.any(axis=1)]


def _hull(points: np.ndarray) -> np.ndarray:
    # QJ, since the points may lie on one line.
    return points[ConvexHull(points, qhull_options="QJ").vertices] if len(points) > 2 else points


def _path(outlines: Iterable[np.ndarray]) -> str:
    """Closed outlines, given in shares of the view's width and height."""
    whole = (np.rint(10_000 * ([0, 1] + [1, -1] * outline)).astype(int) for outline in outlines)
    return "".join(f"M{' '.join(map(str, outline.ravel().tolist()))}Z" for outline in whole)
