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
from ....plot.tracing import sample
from .position import Position, View

NODES = (126, 101)  # across and up, as in regions.js


def result(position: Position) -> dict[str, Any]:
    answer = position.answer
    if answer is None:
        return {"status": "one_class" if len(position.X) else "empty"}
    if isinstance(answer, Model):
        flat = math.isinf(answer.margin)
        return {
            "status": "constant" if flat else None,
            "heights": _heights(answer, position.view),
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


def _heights(model: Model, view: View) -> str:
    """f on the grid from which regions.js traces the curves, as float32 in base64."""
    f = sample(model.decision_function, *map(np.linspace, view.low, view.high, NODES))
    if math.isinf(model.margin):  # f is constant, and any curve would be noise
        f[:] = 0.5 if f[0, 0] > 0 else -0.5
    return base64.b64encode(f.clip(-1e38, 1e38).astype("<f4").tobytes()).decode()


def _hull(points: np.ndarray) -> np.ndarray:
    if len(points) < 3:
        return points
    # QJ, since the points may lie on one line. It jitters them in proportion to their size.
    centred = (points - points.mean(axis=0)) / (np.ptp(points, axis=0) + np.finfo(float).tiny)
    return points[ConvexHull(centred, qhull_options="QJ").vertices]
