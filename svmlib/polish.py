"""From cvxpy's answer, good to about six digits, to the exact one.

Once it is known which multipliers sit at a bound, the free ones solve a linear system: their
points lie on the margin. Solving that system, and correcting the guess one point at a time, is
an active-set method.
"""

import math

import numpy as np

from .candidate import Candidate
from .errors import OutOfDigits
from .rounding import EPS
from .spaces import Span


def snap(point: Candidate, alpha: np.ndarray, surplus: np.ndarray, unit: float) -> np.ndarray:
    """β from a solver's α, in which no entry is exactly at a bound.

    At the optimum either α's distance from a bound or the surplus yf − 1 is zero, so the smaller
    of the two is the one to drop. Unlike a threshold on α, this works at any scale.
    """
    alpha = np.where(alpha < surplus * unit, 0, alpha)
    alpha = np.where(point.C - alpha < -surplus * unit, point.C, alpha)
    return point.balanced(alpha * point.y, math.fsum(point.beta))


def polish(point: Candidate) -> None:
    """Take a small problem to its optimum."""
    free, repeats = point.free, 0
    for _ in range(50 + 10 * len(free)):
        if free.sum() > 1 and (stopped := _advance(point, np.flatnonzero(free))) is not None:
            free[stopped] = False
            continue
        floor, ceiling = point.demands()
        i, j = floor.argmax(), ceiling.argmin()
        if floor[i] <= ceiling[j] or repeats > 3:
            return
        if free.any():
            b = point.slope[free][point.space.lengths[free].argmin()]
            i = j = i if floor[i] - b > b - ceiling[j] else j
        repeats = repeats + 1 if free[i] else 0
        free[[i, j]] = True


def _advance(point: Candidate, free: np.ndarray) -> int | None:
    """Climb by the free multipliers alone. Returns the one that a bound stopped, if any."""
    span = point.space.span(free)
    rows, step = _flat_direction(point, span) if len(span.rest) else _newton(point, span)
    bounds = np.where(step > 0, point.high[rows], point.low[rows])
    with np.errstate(all="ignore"):
        room = np.where(step == 0, np.inf, (bounds - point.beta[rows]) / step)
    length = room.min() if len(span.rest) else min(room.min(), 1)
    if length == np.inf:
        raise OutOfDigits  # the dual seems to rise without end
    # The slopes follow the step itself, even where it is too small to change β.
    point.slope -= point.space.products(rows, length * step)
    moved = np.clip(point.beta[rows] + length * step, point.low[rows], point.high[rows])
    point.beta[rows] = np.where(room <= length, bounds, moved)
    point.check_digits()
    return int(rows[room.argmin()]) if room.min() <= length else None


def _newton(point: Candidate, span: Span) -> tuple[np.ndarray, np.ndarray]:
    """The step that gives all the points of a basis the same slope."""
    step = span.solve(point.slope[span.basis] - point.slope[span.origin])
    return np.append(span.basis, span.origin), np.append(step, -step.sum())


def _flat_direction(point: Candidate, span: Span) -> tuple[np.ndarray, np.ndarray]:
    """A direction that leaves w unchanged: uphill, or towards α = 0 if it is level."""
    rows = np.concatenate([span.rest[:1], span.basis, [span.origin]])
    recipe = np.where(np.abs(span.recipe[:, 0]) > 8 * EPS, span.recipe[:, 0], 0)
    step = np.concatenate([[1], -recipe, [recipe.sum() - 1]])
    rise = step @ (point.slope[rows] - point.slope[span.origin])
    level = abs(rise) <= point.tolerance()[rows[0]] / 2
    return rows, step * (-point.y[rows[0]] if level else np.sign(rise))


def settle(point: Candidate) -> None:
    """Newton steps on all the free multipliers at once, however many, cut off at the bounds."""
    rows = np.flatnonzero(point.free)
    if not 1 < len(rows) <= 6000:
        return
    part = point.subset(rows)
    for _ in range(4):
        if part.free.sum() < 2:
            break
        moved, change = _newton(part, part.space.span(np.flatnonzero(part.free)))
        step = np.zeros(len(rows))
        step[moved] = change
        if ((part.low <= part.beta + step) & (part.beta + step <= part.high)).all():
            part.slope -= part.space.products(moved, change)
            part.beta += step
            break
        trials = (part.balanced(part.beta + step / 4**k, math.fsum(part.beta)) for k in range(5))
        if (better := next((beta for beta in trials if part.gain(beta) > 0), None)) is None:
            break
        part.move(np.arange(len(rows)), better)
    point.adopt(rows, part)
