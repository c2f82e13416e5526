"""When several α are optimal, find them all and choose the one of least norm.

All optima share w. They differ only at points on the margin, and only where the images of those
points depend on each other.
"""

import numpy as np

from . import problems
from .candidate import Candidate


def tied_points(point: Candidate, independent: bool) -> tuple[np.ndarray, np.ndarray]:
    """The points whose α may vary, and a matrix A: the optima keep Aα as it is on those points."""
    nothing = np.zeros(0, dtype=int), np.zeros((0, 0))
    if independent:
        return nothing
    floor, ceiling = point.demands()
    b, tolerance = point.bias(), point.tolerance()
    # b carries the rounding errors of the points that set it.
    tolerance += tolerance[[floor.argmax(), ceiling.argmin(), *np.flatnonzero(point.free)]].max()
    on_margin = point.free | (np.minimum(b - floor, ceiling - b) <= 8 * tolerance)
    if on_margin.sum() < 2:
        return nothing
    span = point.space.span(np.flatnonzero(on_margin))
    if not len(span.rest):
        return nothing
    rows = np.concatenate([span.basis, span.rest, [span.origin]])
    same_w = np.hstack([np.eye(len(span.basis)), span.recipe, np.zeros((len(span.basis), 1))])
    A = np.vstack([same_w, np.ones(len(rows))]) * point.y[rows]
    return rows, np.linalg.qr(A.T)[0].T


def least_norm(point: Candidate, rows: np.ndarray, A: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """The optimal β of least norm, counting a repeated point's share once for each copy."""
    beta, copies = point.beta.copy(), copies[rows]
    unit = np.abs(beta[rows]).max(initial=0)
    if unit == 0:
        return beta
    alpha = np.abs(beta[rows]) / unit
    # No entry of the answer can be larger than this, and solvers dislike distant bounds.
    C = np.minimum(point.C[rows], 2 * unit * np.sqrt(copies) * np.linalg.norm(alpha)) / unit
    if (answer := problems.least_norm(A, alpha, C, copies)) is None:
        return beta
    a, force = answer
    full, empty = -force > 100 * (C - a), force > 100 * a
    for _ in rows:
        free = ~(full | empty)
        a, root = np.where(full, C, 0), np.sqrt(copies[free])
        a[free] = root * np.linalg.lstsq(A[:, free] * root, A @ (alpha - a), rcond=1e-10)[0]
        if (a >= 0).all() and (a <= C).all():
            break
        full, empty = full | (a > C), empty | (a < 0)
    if np.abs(A @ (a - alpha)).max() < 1e-9:
        beta[rows] = np.where(full, point.C[rows], a * unit) * point.y[rows]
    return beta
