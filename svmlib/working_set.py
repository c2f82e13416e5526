"""Solve a large dual as a series of small ones, each over the points that most need to move."""

import math
from collections.abc import Callable

import numpy as np

from . import problems
from .candidate import Candidate
from .polish import polish, settle, snap

NEWCOMERS = 64  # violators brought into each working set
FEW = 24  # so few violators need only polishing


def optimise(point: Candidate, report: Callable[[float], None]) -> None:
    """Climb until no point violates the KKT conditions, or rounding stops the climb."""
    capacity, best, waited, close = 96, math.inf, 0, 0
    for turn in range(200 + len(point.y)):
        floor, ceiling = point.demands()
        violation = floor.max() - ceiling.min()
        close += violation < 1e-7
        if violation <= 0 or (close > 20 + len(point.y) // 16 and violation < 1e-7):
            return
        report(violation)
        free = point.free
        crowded = free.sum() > capacity
        best, waited = (violation, 0) if violation < best / 2 or not crowded else (best, waited + 1)
        if crowded and turn % (2 + free.sum() // capacity) == 0:
            settle(point)
            continue
        if waited > 6 + 2 * free.sum() // capacity:
            # The free points depend on each other too much to be solved for a few at a time.
            capacity, waited = min(2 * capacity, 3072), 0
        rows, violators = _choose(point, floor, ceiling, capacity)
        part = point.subset(rows)
        if violators > FEW or not point.beta.any():
            _solve(part)
        polish(part)
        point.adopt(rows, part)


def _choose(
    point: Candidate, floor: np.ndarray, ceiling: np.ndarray, capacity: int
) -> tuple[np.ndarray, int]:
    """The free points and the worst violators on each side, and how many of them violate."""
    free = point.free
    b = np.median(point.slope[free]) if free.any() else point.bias()
    crowded = free.sum() > capacity
    chosen = free & (not crowded)
    each = (NEWCOMERS + capacity * crowded) // 2
    for excess in (floor - b, b - ceiling):
        excess[chosen] = -np.inf
        # The very worst are neighbours, and one of them mends the rest. So spread the choice.
        stride = 1 if crowded else max(1, np.count_nonzero(excess > 0) // each)
        worst = np.argsort(-excess, kind="stable")[::stride][:each]
        chosen[worst[np.isfinite(excess[worst])]] = True
    if len(free) <= NEWCOMERS:
        chosen[:] = True
    rows = np.flatnonzero(chosen)
    return rows, int(((floor[rows] > b) | (ceiling[rows] < b)).sum())


def _solve(part: Candidate) -> None:
    """Hand the working set to cvxpy, centred and in units that make its numbers near 1."""
    K = part.space.matrix()
    K = K - K.mean(axis=0)
    K -= K.mean(axis=1, keepdims=True)
    K = (K + K.T) / 2
    size = np.abs(K.diagonal()).mean()
    unit = min(part.C.min(), max(1 / size if size > 1e-305 else np.inf, np.abs(part.beta).max()))
    if unit == np.inf:
        return
    gain = part.y * (part.slope - part.slope.mean() + K @ part.beta)
    answer = problems.dual(K * unit, part.y, part.C / unit, gain, part.beta.sum() / unit)
    if answer is None:
        return
    alpha, surplus = answer[0] * unit, answer[1]
    # A solver's status is no proof. Polishing can start from the present point just as well.
    if not part.too_noisy(alpha) and part.gain(alpha * part.y) > -1e-5 * np.abs(part.beta).sum():
        part.move(np.arange(len(alpha)), snap(part, alpha, surplus, unit))
