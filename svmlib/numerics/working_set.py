"""Solve a large dual as a series of small ones, each over the points that most need to move."""

from collections.abc import Callable

import numpy as np

from . import solvers, tolerances
from .candidate import Candidate
from .polish import MANY, leap_ahead, polish, snap, typical_size
from .sums import median

NEWCOMERS = 96  # violators brought into a working set, or up to as many as it has free points
FEW = 6  # so few violators need only polishing
ROUGH = 0.03  # until the end, it is enough to cut a working set's violation to this share
ROUGH_LEAP = 0.2  # or to this, where the next round costs no more than the next step
LARGEST = 1400  # beyond it, several smaller working sets take less time than one
LARGEST_IF_STUCK = 4000  # unless a sweep of those fails to halve the violation

# A working set when the free points are too many for one.
WORST = 200  # violators
SEEDS = 8  # the very worst of them, which bring their neighbours along
NEIGHBOURS = 600  # at most
FAINT = 1e-6  # a kernel value below this share of the largest makes no neighbour

Excesses = tuple[np.ndarray, np.ndarray]  # each point's violation above b, and below b


def climb(candidate: Candidate, report: Callable[[float], None]) -> None:
    """Climb until no point violates the KKT conditions, or rounding stops the climb."""
    n, stalled, leaping = len(candidate.beta), 0, True
    chooser = _Chooser(candidate)
    for _ in range(200 + n):
        floor, ceiling = candidate.accepted_biases()
        violation = (floor.max() - ceiling.min()) / candidate.unit
        stalled += violation < tolerances.STALLED
        if violation <= 0 or (violation < tolerances.STALLED and stalled > 20 + n // 16):
            return
        report(violation)
        candidate.check_prospects()
        rows, violators = chooser.choose(floor, ceiling, leaping)
        part = candidate.subset(rows)
        if violators <= FEW and candidate.beta.any():
            polish(part)
        else:
            start, leapt = part.violation(), False
            if leaping and part.free.sum() > MANY:
                leapt = leaping = leap_ahead(part, ROUGH_LEAP * start)  # not again, once it fails
            if not leapt:
                _solve(part, ROUGH * start)
        candidate.adopt(rows, part)


class _Chooser:
    """Chooses each working set, from what the earlier rounds have shown."""

    def __init__(self, candidate: Candidate) -> None:
        self.candidate, self.largest = candidate, LARGEST
        self.lately = np.zeros(len(candidate.beta))  # a running mean of each slope less b
        self.turns: list[float] = []  # the violations while the free points took turns

    def choose(
        self, floor: np.ndarray, ceiling: np.ndarray, leaping: bool
    ) -> tuple[np.ndarray, int]:
        """A working set, and how many of its points violate the conditions at a bound."""
        candidate, free = self.candidate, self.candidate.free
        b = median(candidate.slope[free]) if free.any() else candidate.bias()
        excesses = floor - b, b - ceiling
        violates = (np.maximum(*excesses) > 0) & ~free
        # f swings from round to round. The points that violate on average are the ones that stay.
        self.lately = (self.lately + (candidate.slope - b)) / 2
        if len(free) <= NEWCOMERS:
            chosen = np.ones(len(free), dtype=bool)
        elif 2 * free.sum() <= self.largest:
            count = max(NEWCOMERS, min(int(free.sum()), 2 * int(violates.sum())))
            spread = free.sum() <= MANY or not leaping
            chosen = _free_points_and_newcomers(free, excesses, self.lately, count, spread)
        else:
            chosen = _worst_points_and_neighbours(candidate, excesses)
            self.turns.append(floor.max() - ceiling.min())
            sweep = max(len(free) // WORST, 8)  # rounds in which every point could have had a turn
            if len(self.turns) > sweep and self.turns[-1] > self.turns[-1 - sweep] / 2:
                self.largest = LARGEST_IF_STUCK
        return np.flatnonzero(chosen), int((violates & chosen).sum())


def _free_points_and_newcomers(
    free: np.ndarray, excesses: Excesses, lately: np.ndarray, count: int, spread: bool
) -> np.ndarray:
    """With few features the very worst are neighbours, and one mends the rest: hence `spread`."""
    chosen, each = free.copy(), count // 2
    for excess, usual in zip(excesses, (lately, -lately), strict=True):
        chosen[excess.argmax()] = True
        usual = np.where(chosen | np.isinf(excess), -np.inf, usual)
        stride = max(1, int((usual > 0).sum()) // each) if spread else 1
        worst = _greatest(usual, stride * each)[::stride]
        chosen[worst[np.isfinite(usual[worst])]] = True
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
