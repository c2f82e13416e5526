"""What the browser is told about a position, as plain data.

A `status` names a sentence in words.py.
"""

import base64
import math
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull

from ....errors import NotSeparableError
from ....model import Model
from ....plot.tracing import crossings, sample
from .position import Position, View

NODES = (126, 101)  # across and up, as in regions.js
HALVINGS = 4  # of an edge between two nodes, likewise


def result(position: Position) -> dict[str, Any]:
    answer = position.answer
    if answer is None:
        return {"status": "one_class" if len(position.X) else "empty"}
    if isinstance(answer, Model):
        flat = math.isinf(answer.margin)
        return {
            "status": "constant" if flat else None,
            **_field(answer, position.view),
            "alpha": answer.alpha.tolist(),
            "f": answer.decision_function(position.X).tolist(),
            "margin": None if flat else answer.margin,
        }
    if not isinstance(answer, NotSeparableError):
        return {"status": "failed", "reason": str(answer)}
    if (shared := position.shared_point) is None:
        return {"status": "images_meet"}
    hulls = [_hull(position.X[position.signs == sign]).tolist() for sign in (-1, 1)]
    return {"status": "hulls_meet", "hulls": hulls, "shared": shared.tolist()}


def _field(model: Model, view: View) -> dict[str, Any]:
    """What `sample` in regions.js gives, with the heights as float32 in base64."""
    xs, ys = map(np.linspace, view.low, view.high, NODES)
    f = sample(model.decision_function, xs, ys)
    if math.isinf(model.margin):  # f is constant, and any curve would be noise
        f[:] = 0.5 if model.b > 0 else -0.5
    cut = np.zeros((*f.shape, 2), dtype=bool)
    cut[:, :-1, 0], cut[:-1, :, 1] = np.diff(f > 0, axis=1), np.diff(f > 0, axis=0)
    cuts = {}
    if cut.any():
        row, column, up = np.nonzero(cut)
        start, end = np.c_[xs[column], ys[row]], np.c_[xs[column + 1 - up], ys[row + up]]
        shares = crossings(model.decision_function, 0, start, end, HALVINGS).round(3)
        cuts = dict(zip(map(str, np.flatnonzero(cut)), shares.tolist(), strict=True))
    heights = np.sign(f) * np.abs(f).clip(1e-37, 1e38)  # so that float32 keeps every sign
    return {"heights": base64.b64encode(heights.astype("<f4").tobytes()).decode(), "cuts": cuts}


def _hull(points: np.ndarray) -> np.ndarray:
    if len(points) < 3:
        return points
    # QJ, since the points may lie on one line. It jitters them in proportion to their size.
    centred = (points - points.mean(axis=0)) / (np.ptp(points, axis=0) + np.finfo(float).tiny)
    return points[ConvexHull(centred, qhull_options="QJ").vertices]
