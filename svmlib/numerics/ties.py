"""When several β are optimal, choose the one of least norm, or find the range of each entry.

All optima share w. They differ only at points on the margin, and only where the images of those
points depend on each other.
"""

import bisect

import numpy as np

from . import solvers, tolerances
from .candidate import Candidate, OutOfDigits
from .dual import Dual

NEWTON_STEPS = 200  # about ten are usual
RIDGE = 1e-12  # gives a Newton step a direction even where too few entries are free


class TieNotBroken(OutOfDigits):
    """An optimum was found, but not the one of least norm."""


def tied(candidate: Candidate, dual: Dual) -> tuple[np.ndarray, np.ndarray]:
    """The β that may vary, and a matrix A: the optima keep Aβ as it is on those entries."""
    floor, ceiling = candidate.accepted_biases()
    b, tolerance, free = candidate.bias(), candidate.tolerance(), candidate.free
    # b carries the rounding errors of the points that set it.
    tolerance += tolerance[[floor.argmax(), ceiling.argmin(), *np.flatnonzero(free)]].max()
    rows = np.flatnonzero(free | (np.minimum(b - floor, ceiling - b) <= tolerances.TIE * tolerance))
    if dual.K.traits.independent or len(rows) < 2:
        # Only the β of one and the same point can stand in for each other.
        rows = rows[np.bincount(dual.rows[rows])[dual.rows[rows]] > 1]
        return rows, 1.0 * (dual.rows[rows] == np.unique(dual.rows[rows])[:, None])
    span = candidate.space.span(rows)
    if not len(span.rest):
        return rows[:0], np.zeros((0, 0))
    rows = np.concatenate([span.basis, span.rest, [span.origin]])
    same_w = np.hstack([np.eye(len(span.basis)), span.recipe, np.zeros((len(span.basis), 1))])
    return rows, np.vstack([same_w, np.ones(len(rows))])


def least_norm(candidate: Candidate, dual: Dual) -> np.ndarray:
    """The optimal β with the least Σβ²/weights."""
    rows, A = tied(candidate, dual)
    beta = candidate.beta.copy()
    if beta[rows].any():
        root = np.sqrt(dual.weights[rows])
        scale = root * np.abs(beta[rows] / root).max()
        low, high = dual.low[rows], dual.high[rows]
        A = np.linalg.qr((A * root).T)[0].T
        u = _nearest_to_zero(A, A @ (beta[rows] / scale), low / scale, high / scale)
        beta[rows] = np.where(u <= low / scale, low, np.where(u >= high / scale, high, u * scale))
    return beta


def _nearest_to_zero(
    A: np.ndarray, target: np.ndarray, low: np.ndarray, high: np.ndarray
) -> np.ndarray:
    """The shortest u between the bounds with Au = target, where A has orthonormal rows.

    By the KKT conditions, it is the only u of the form clip(Aᵀλ) that meets the target. So Newton's
    method seeks λ, and whatever it returns is right.
    """
    unclipped = A.T @ target
    for _ in range(NEWTON_STEPS):
        u = np.clip(unclipped, low, high)
        short = target - A @ u
        if np.abs(short).max() <= tolerances.SAME_OPTIMUM:
            return u
        free = A[:, (low <= unclipped) & (unclipped <= high)]
        step = np.linalg.solve(free @ free.T + RIDGE * np.eye(len(A)), short)
        change = A.T @ step
        unclipped = unclipped + change * _best_length(unclipped, change, step @ short, low, high)
    raise TieNotBroken


def _best_length(
    start: np.ndarray, change: np.ndarray, wanted: float, low: np.ndarray, high: np.ndarray
) -> float:
    """The t ≥ 0 at which change·clip(start + t·change) has grown by `wanted`."""

    def grown(t: float) -> float:
        return change @ (np.clip(start + t * change, low, high) - np.clip(start, low, high))

    with np.errstate(all="ignore"):
        corners = np.r_[(low - start) / change, (high - start) / change, 1]
    corners = np.unique(np.r_[0, corners[np.isfinite(corners) & (corners > 0)]])
    corners = np.r_[corners, 2 * corners[-1]]
    k = bisect.bisect_left(corners, wanted, 1, len(corners) - 1, key=grown)
    (t0, t1), g0, g1 = corners[k - 1 : k + 1], grown(corners[k - 1]), grown(corners[k])
    return t0 + (t1 - t0) * (wanted - g0) / (g1 - g0) if g1 > g0 else t0


def extremes(candidate: Candidate, dual: Dual) -> np.ndarray:
    """The least and the greatest value of each β over all optima, in two columns."""
    rows, A = tied(candidate, dual)
    ends = np.column_stack([candidate.beta, candidate.beta])
    if size := np.abs(candidate.beta[rows]).max(initial=0):
        bounds = np.column_stack([dual.low, dual.high])[rows]
        found = _pushed_both_ways(np.linalg.qr(A.T)[0].T, ends[rows] / size, bounds / size)
        on_bound = np.abs(found - bounds / size) <= tolerances.RANGE_END
        ends[rows] = np.where(on_bound, bounds, found * size)
    return ends


def _pushed_both_ways(A: np.ndarray, ends: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Widen `ends` by linear programs that keep Aβ as it is."""
    same_w = A @ ends[:, 0]

    def push(side: int, chosen: np.ndarray) -> None:
        if (beta := solvers.lowest_corner((1.0 - 2 * side) * chosen, A, same_w, bounds)) is None:
            raise TieNotBroken
        ends[:] = np.sort(np.column_stack([ends, beta]))[:, [0, -1]]

    def short_of_bounds() -> np.ndarray:
        return (ends - bounds) * [1, -1] > 0

    # Most entries can reach a bound, and one program can take many of them there.
    count = np.inf
    while short_of_bounds().sum() < count:
        count = short_of_bounds().sum()
        for side in (0, 1):
            push(side, short_of_bounds()[:, side])
    for i, side in np.argwhere(short_of_bounds()):
        if short_of_bounds()[i, side]:
            push(side, np.arange(len(ends)) == i)
    return ends
