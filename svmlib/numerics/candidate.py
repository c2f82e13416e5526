"""A feasible β, and how far it is from optimal, in the terms of lesson 9.

The slope of the dual along βᵢ is pᵢ − w·φ(xᵢ), which is also the bias that would put point i
exactly on its margin. β is optimal when one bias b suits all: no βᵢ that can rise has a slope
above b, and none that can fall has a slope below b.
"""

import math
from dataclasses import dataclass

import numpy as np

from . import tolerances
from .dual import Dual
from .spaces import Gram, Space, space_of
from .sums import EPS


class OutOfDigits(ArithmeticError):
    """Raised inside the solver, and turned into an error that names the cause for the user."""


@dataclass
class Candidate:
    space: Space
    p: np.ndarray
    low: np.ndarray
    high: np.ndarray
    unit: float
    beta: np.ndarray
    slope: np.ndarray  # up to a constant, which Σβ = 0 makes harmless
    outside: float = 0  # what the points outside a working set add to `terms_of_w`

    @classmethod
    def at_zero(cls, dual: Dual) -> "Candidate":
        space, zeros = space_of(dual.K, dual.rows), np.zeros(len(dual.p))
        candidate = cls(space, dual.p, dual.low, dual.high, dual.unit, zeros, dual.p)
        candidate.refresh()
        candidate.check_digits()
        return candidate

    @property
    def free(self) -> np.ndarray:
        """The β that are in use and at no bound. Their points lie on the margin."""
        return (self.low < self.beta) & (self.beta < self.high) & (self.beta != 0)

    @property
    def terms_of_w(self) -> float:
        """Σ‖βφ(x)‖, the size of the terms that cancel in w. Rounding errors scale with it."""
        return self.outside + float(np.abs(self.beta) @ self.space.lengths)

    def tolerance(self) -> np.ndarray:
        terms = self.space.lengths * self.terms_of_w + np.abs(self.slope)
        return np.minimum(tolerances.AIM * self.unit, tolerances.SLOPE_ROUNDING * terms)

    def accepted_biases(self) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest bias that each point accepts."""
        tolerance = self.tolerance()
        return (
            np.where(self.beta < self.high, self.slope - tolerance, -np.inf),
            np.where(self.beta > self.low, self.slope + tolerance, np.inf),
        )

    def violation(self) -> float:
        """By how much the points disagree on the bias. It is 0 or less at the optimum."""
        floor, ceiling = self.accepted_biases()
        return float(floor.max() - ceiling.min()) / self.unit

    def bias(self) -> float:
        """The bias that suits the points best, less the constant in `slope`."""
        floor, ceiling = self.slope[self.beta < self.high], self.slope[self.beta > self.low]
        return float(floor.max() + ceiling.min()) / 2

    def subset(self, rows: np.ndarray) -> "Candidate":
        """The problem in these β alone, with all the others held where they are."""
        space, beta = self.space.subset(rows), self.beta[rows]
        outside = max(0, self.terms_of_w - float(np.abs(beta) @ space.lengths))
        p, low, high, slope = self.p[rows], self.low[rows], self.high[rows], self.slope[rows]
        return Candidate(space, p, low, high, self.unit, beta, slope, outside)

    def adopt(self, rows: np.ndarray, part: "Candidate") -> None:
        self.move(rows, part.beta)
        # The part also knows of corrections too small to show in β.
        missed = part.slope - self.slope[rows]
        if np.abs(missed).max() > tolerances.DRIFT * self.unit and len(rows) > 1:
            span = part.space.span(np.arange(len(rows)))
            step = span.solve(missed[span.origin] - missed[span.basis])
            moved = rows[np.r_[span.basis, span.origin]]
            self.slope -= self.space.products(moved, np.r_[step, -step.sum()])

    def move(self, rows: np.ndarray, beta: np.ndarray) -> None:
        step = beta - self.beta[rows]
        self.beta[rows] = beta
        self.slope -= self.space.products(rows[step != 0], step[step != 0])

    def refresh(self) -> None:
        """Recompute the slopes, dropping the rounding errors that updates have gathered."""
        support = np.flatnonzero(self.beta)
        # With a tiny C, the free points have the median p. Their slopes keep their digits near 0.
        widths = self.high - self.low
        level = weighted_median(self.p, widths if np.isfinite(widths).all() else widths > 0)
        self.slope = self.p - level - self.space.careful_products(support, self.beta[support])

    def balanced(self, beta: np.ndarray, total: float = 0) -> np.ndarray:
        """`beta` brought inside the bounds and to the given sum, by free entries if possible."""
        beta = np.clip(beta, self.low, self.high)
        short = math.fsum([total, *(-beta[beta != 0]).tolist()])
        room = np.minimum(self.high - beta if short > 0 else beta - self.low, abs(short))
        share = room * ((self.low < beta) & (beta < self.high) & (beta != 0))
        if share.sum() >= abs(short) > 0:
            beta += short * (share / share.sum())
        elif abs(short) > 4 * EPS * np.abs(beta).sum():  # more than the rounding of the sum
            beta += np.sign(short) * np.clip(abs(short) - (np.cumsum(room) - room), 0, room)
        return np.clip(beta, self.low, self.high)

    def onto_bounds(self, beta: np.ndarray) -> np.ndarray:
        """`beta`, with what is within rounding of 0 or of a bound put exactly on it."""
        ends = np.array([np.zeros(len(beta)), self.low, self.high])
        nearest = np.choose(np.abs(ends - beta).argmin(axis=0), ends)
        near = np.abs(nearest - beta) <= tolerances.ON_BOUND * np.abs(beta).max()
        return self.balanced(np.where(near, nearest, beta))

    def too_noisy(self, beta: np.ndarray) -> bool:
        """Whether rounding would hide the slopes at this β."""
        terms = np.abs(beta) * self.space.lengths
        noise = EPS * (self.outside + terms.sum()) * self.space.lengths[np.argmax(terms)]
        return not noise <= self.space.hopeless * self.unit

    def check_digits(self) -> None:
        if self.too_noisy(self.beta) or not np.isfinite(self.slope).all():
            raise OutOfDigits

    def check_prospects(self) -> None:
        """Give up once it is clear that rounding would break the promise at the optimum.

        With no bounds, Σ|β| at the optimum is at least twice the objective, which only rises.
        """
        if isinstance(self.space, Gram) and np.isinf(self.high - self.low).all():
            least_sum = self.beta @ (self.p + self.slope) / self.unit
            if EPS * least_sum * self.space.lengths.min() ** 2 > tolerances.PROMISE * self.unit:
                raise OutOfDigits


def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(values)
    totals = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(totals, totals[-1] / 2)]])
