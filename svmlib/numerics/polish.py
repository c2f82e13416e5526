"""From cvxpy's answer, good to about six digits, to the exact one.

Once it is known which multipliers sit at a bound, the free ones solve a linear system: their
points lie on the margin. Solving that system, and correcting the guess one point at a time, is
an active-set method.
"""

import math

import numpy as np

from . import tolerances
from .candidate import Candidate, OutOfDigits, weighted_median
from .spaces import Span
from .sums import median

MANY = 60  # with more free points than this, correcting one at a time takes too long
LEAPS = 6  # steps, which cost about half as much as one call of the solver


def snap(candidate: Candidate, rough: np.ndarray) -> None:
    """Move to a solver's answer, in which no entry is exactly at a bound, if it is any good.

    At the optimum either β's distance from a bound or its slope's distance from b is zero, so the
    smaller of the two is the one to drop. Unlike a threshold on β, this works at any scale.
    """
    low, high, everything = candidate.low, candidate.high, np.arange(len(rough))
    rough = np.clip(rough, low, high)
    if not np.isfinite(rough).all() or candidate.too_noisy(rough):
        return
    step = rough - candidate.beta
    slope = candidate.slope - candidate.space.products(everything, step)
    room = np.minimum(np.abs(rough), np.minimum(rough - low, high - rough))
    b = weighted_median(slope, room)
    gain = step @ ((candidate.slope + slope) / 2 - b)
    if gain < -tolerances.SETBACK * candidate.unit * np.abs(candidate.beta).sum():
        return  # a solver's status is no proof
    pushed = rough + (slope - b) / candidate.unit * typical_size(candidate, rough)
    beta = np.where(pushed <= low, low, np.where(pushed >= high, high, rough))
    candidate.move(everything, candidate.balanced(beta, math.fsum(candidate.beta)))


def typical_size(candidate: Candidate, beta: np.ndarray) -> float:
    """The size of a β in use: its bound, unless a smaller β already moves f by one unit."""
    curvature = float(np.mean(candidate.space.lengths**2))
    natural = candidate.unit / max(curvature, tolerances.TINY)
    in_use = median(np.abs(beta[beta != 0])) if beta.any() else 0
    return min(median(candidate.high - candidate.low), max(natural, in_use))


def polish(candidate: Candidate) -> None:
    """Take a problem that is near its optimum the rest of the way."""
    free = _free_and_violating(candidate) if candidate.free.sum() > MANY else candidate.free
    repeats = 0
    for _ in range(50 + 10 * len(free)):
        if free.sum() > 1 and len(stopped := _advance(candidate, np.flatnonzero(free))):
            free[stopped] = False
            continue
        floor, ceiling = candidate.accepted_biases()
        i, j = floor.argmax(), ceiling.argmin()
        if floor[i] <= ceiling[j] or repeats > 3:  # only rounding frees a point that is free
            return
        if free.any():
            b = candidate.slope[free][candidate.space.lengths[free].argmin()]
            i = j = i if floor[i] - b > b - ceiling[j] else j
        repeats = repeats + 1 if free[i] else 0
        if free.sum() > MANY:
            free |= (floor > b) | (ceiling < b)
        free[[i, j]] = True


def leap_ahead(candidate: Candidate, enough: float) -> bool:
    """Free all violators at once for a few steps, and say whether that went far enough.

    It does where the points' images are far from dependent, as with many features.
    """
    free = _free_and_violating(candidate)
    for _ in range(LEAPS):
        stopped = _advance(candidate, np.flatnonzero(free))
        free[stopped] = False
        if not len(stopped) or candidate.violation() <= enough:
            return True
        if free.sum() <= MANY:
            break
    return False


def _free_and_violating(candidate: Candidate) -> np.ndarray:
    floor, ceiling = candidate.accepted_biases()
    b = median(candidate.slope[candidate.free])
    return candidate.free | (floor > b) | (ceiling < b)


def _advance(candidate: Candidate, free: np.ndarray) -> np.ndarray:
    """Climb by the free multipliers alone. Returns those that a bound stopped."""
    span = candidate.space.span(free)
    flat = len(span.rest) > 0
    rows, step, ends = _flat_direction(candidate, span) if flat else _newton(candidate, span)
    with np.errstate(all="ignore"):
        room = np.where(step == 0, np.inf, (ends - candidate.beta[rows]) / step)
    length = room.min() if flat else min(room.min(), 1)
    if length == np.inf:
        raise OutOfDigits  # the dual seems to rise without end
    if not flat and length < 1 and len(free) > MANY and _leap(candidate, rows, step, length):
        return rows[candidate.beta[rows] == ends]
    # The slopes follow the step itself, even where it is too small to change β.
    candidate.slope -= candidate.space.products(rows, length * step)
    moved = np.clip(candidate.beta[rows] + length * step, candidate.low[rows], candidate.high[rows])
    candidate.beta[rows] = np.where(room <= length, ends, moved)
    candidate.check_digits()
    return rows[room <= length]


def _leap(candidate: Candidate, rows: np.ndarray, step: np.ndarray, length: float) -> bool:
    """Take the whole Newton step, cut off at every bound, if that beats stopping at the first."""
    beta = candidate.beta.copy()
    beta[rows] += step
    leapt = candidate.balanced(beta, math.fsum(candidate.beta))
    change = (leapt - candidate.beta)[rows]
    if np.count_nonzero(leapt != candidate.beta) > np.count_nonzero(change):
        return False  # Σβ = 0 took others along
    slope = candidate.slope[rows] - median(candidate.slope[rows])
    gain = change @ (slope - candidate.space.products(rows, change)[rows] / 2)
    if gain <= step @ slope * length * (1 - length / 2):
        return False
    candidate.move(rows, leapt[rows])
    return True


# Which β move, in which direction, and where each would have to stop.
Move = tuple[np.ndarray, np.ndarray, np.ndarray]


def _newton(candidate: Candidate, span: Span) -> Move:
    """The step that gives all the points of a basis the same slope."""
    step = span.solve(candidate.slope[span.basis] - candidate.slope[span.origin])
    return _towards_bounds(
        candidate, np.append(span.basis, span.origin), np.append(step, -step.sum())
    )


def _flat_direction(candidate: Candidate, span: Span) -> Move:
    """A direction that leaves w unchanged: uphill, or towards β = 0 if it is level."""
    rows = np.concatenate([span.rest[:1], span.basis, [span.origin]])
    recipe = np.where(np.abs(span.recipe[:, 0]) > tolerances.DEPENDENT, span.recipe[:, 0], 0)
    step = np.concatenate([[1], -recipe, [recipe.sum() - 1]])
    rise = step @ (candidate.slope[rows] - candidate.slope[span.origin])
    if abs(rise) > candidate.tolerance()[rows[0]] / 2:
        return _towards_bounds(candidate, rows, step * np.sign(rise))
    downwards = candidate.beta[rows[0]] > 0 or candidate.low[rows[0]] == 0
    rows, step, ends = _towards_bounds(candidate, rows, -step if downwards else step)
    ends[0] = 0
    return rows, step, ends


def _towards_bounds(candidate: Candidate, rows: np.ndarray, step: np.ndarray) -> Move:
    return rows, step, np.where(step > 0, candidate.high[rows], candidate.low[rows])
