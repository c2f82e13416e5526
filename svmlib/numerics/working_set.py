"""Solve a large dual as a series of small ones, each over the points that most need to move."""

from collections.abc import Callable

import numpy as np

from . import solvers, tolerances
from .candidate import Candidate
from .polish import MANY, leap_ahead, polish, snap, typical_size
from .sums import median

NEWCOMERS = 96  # violators brought into a working set, or up to as many as it has free points
FEW = 24  # so few violators need only polishing
ROUGH = 0.03  # until the end, it is enough to cut a working set's violation to this share
LARGEST = 1400  # beyond it, several smaller working sets take less time than one

# A working set when the free points are too many for one.
WORST = 200  # violators
SEEDS = 8  # the very worst of them, which bring their neighbours along
NEIGHBOURS = 600  # at most
FAINT = 1e-6  # a kernel value below this share of the largest makes no neighbour

Excesses = tuple[np.ndarray, np.ndarray]  # each point's violation above b, and below b


def climb(candidate: Candidate, report: Callable[[float], None]) -> None:
    """Climb until no point violates the KKT conditions, or rounding stops the climb."""
    n, stalled, leaping = len(candidate.beta), 0, True
    for _ in range(200 + n):
        floor, ceiling = candidate.accepted_biases()
        violation = (floor.max() - ceiling.min()) / candidate.unit
        stalled += violation < tolerances.STALLED
        if violation <= 0 or (violation < tolerances.STALLED and stalled > 20 + n // 16):
            return
        report(violation)
        candidate.check_prospects()
        rows, violators = _choose(candidate, floor, ceiling)
        part = candidate.subset(rows)
        if violators <= FEW and candidate.beta.any():
            polish(part)
        else:
            enough, leapt = ROUGH * part.violation(), False
            if leaping and part.free.sum() > MANY:
                leapt = leaping = leap_ahead(part, enough)  # once it fails, it is not tried again
            if not leapt:
                _solve(part, enough)
        candidate.adopt(rows, part)


def _choose(candidate: Candidate, floor: np.ndarray, ceiling: np.ndarray) -> tuple[np.ndarray, int]:
    """A working set, and how many of its points violate the conditions at a bound."""
    free = candidate.free
    b = median(candidate.slope[free]) if free.any() else candidate.bias()
    excesses = floor - b, b - ceiling
    violates = np.maximum(*excesses) > 0
    newcomers = max(NEWCOMERS, min(int(free.sum()), 2 * int(violates.sum())))
    if len(free) <= NEWCOMERS:
        chosen = np.ones(len(free), dtype=bool)
    elif 2 * free.sum() <= LARGEST:
        chosen = _free_points_and_newcomers(free, excesses, newcomers)
    else:
        chosen = _worst_points_and_neighbours(candidate, excesses)
    return np.flatnonzero(chosen), int((violates & chosen & ~free).sum())


def _free_points_and_newcomers(free: np.ndarray, excesses: Excesses, count: int) -> np.ndarray:
    chosen, each = free.copy(), count // 2
    for excess in excesses:
        excess = np.where(chosen, -np.inf, excess)
        # The very worst are neighbours, and one of them mends the rest. So spread the choice.
        stride = max(1, int((excess > 0).sum()) // each)
        worst = _greatest(excess, stride * each)[::stride]
        chosen[worst[np.isfinite(excess[worst])]] = True
    return chosen


def _worst_points_and_neighbours(candidate: Candidate, excesses: Excesses) -> np.ndarray:
    """Too many points are free, so they take turns. Those that pull on each other go together."""
    chosen = np.zeros(len(candidate.beta), dtype=bool)
    rankings = np.array([_greatest(excess, WORST // 2) for excess in excesses])
    chosen[rankings] = True
    seeds = np.unique(rankings[:, : SEEDS // 2])
    pull = np.abs(candidate.space.products(seeds, np.ones(len(seeds))))
    nearest = _greatest(pull, NEIGHBOURS)
    chosen[nearest[pull[nearest] > FAINT * pull.max()]] = True
    return chosen


def _greatest(values: np.ndarray, count: int) -> np.ndarray:
    """The indices of the greatest values, in falling order."""
    top = np.argpartition(-values, min(count, len(values)) - 1)[:count]
    return top[np.argsort(-values[top])]


def _solve(part: Candidate, enough: float) -> None:
    """Find the best step for a working set, centred and in units that make its numbers near 1."""
    size = typical_size(part, part.beta)
    slope = (part.slope - median(part.slope)) / part.unit
    low, high = (part.low - part.beta) / size, (part.high - part.beta) / size
    step = solvers.best_step(part.space.matrix() * (size / part.unit), slope, low, high)
    snap(part, part.beta + size * step)
    if part.violation() > enough:
        polish(part)
