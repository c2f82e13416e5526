"""A feasible point of the dual, and how far it is from optimal.

The solver works with β = αy. The dual then reads: max Σ yᵢβᵢ − ½βᵀKβ with Σβ = 0 and each βᵢ
between two bounds. Its slope along βᵢ is yᵢ − wᵀφ(xᵢ), which is also the bias that would put
point i exactly on its margin. β is optimal when one bias b suits all: no βᵢ that can rise has
a slope above b, and none that can fall has a slope below b.
"""

import math
from dataclasses import dataclass

import numpy as np

from .errors import OutOfDigits
from .rounding import EPS
from .spaces import Space


@dataclass
class Candidate:
    space: Space
    y: np.ndarray
    C: np.ndarray
    beta: np.ndarray
    slope: np.ndarray  # up to a constant, which Σβ = 0 makes harmless
    outside: float = 0  # what the points outside a working set add to `bulk`

    def __post_init__(self) -> None:
        self.low, self.high = np.minimum(self.y * self.C, 0), np.maximum(self.y * self.C, 0)

    @property
    def free(self) -> np.ndarray:
        return (self.low < self.beta) & (self.beta < self.high)

    @property
    def bulk(self) -> float:
        """Σ‖βφ(x)‖, the size of the terms that cancel in w. Rounding errors scale with it."""
        return self.outside + float(np.abs(self.beta) @ self.space.lengths)

    def tolerance(self) -> np.ndarray:
        return np.minimum(1e-8, 1e-12 * (self.space.lengths * self.bulk + np.abs(self.slope)))

    def demands(self) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest bias that each point accepts."""
        tolerance = self.tolerance()
        return (
            np.where(self.beta < self.high, self.slope - tolerance, -np.inf),
            np.where(self.beta > self.low, self.slope + tolerance, np.inf),
        )

    def bias(self) -> float:
        """The bias that suits the points best, less the constant in `slope`."""
        floor, ceiling = self.slope[self.beta < self.high], self.slope[self.beta > self.low]
        return float(floor.max() + ceiling.min()) / 2

    def subset(self, rows: np.ndarray) -> "Candidate":
        space, beta = self.space.subset(rows), self.beta[rows]
        outside = max(0, self.bulk - float(np.abs(beta) @ space.lengths))
        return Candidate(space, self.y[rows], self.C[rows], beta, self.slope[rows], outside)

    def adopt(self, rows: np.ndarray, part: "Candidate") -> None:
        self.move(rows, part.beta)
        # The part also knows of corrections too small to show in β.
        missed = part.slope - self.slope[rows]
        if np.abs(missed).max() > 1e-9 and len(rows) > 1:
            span = part.space.span(np.arange(len(rows)))
            step = span.solve(missed[span.origin] - missed[span.basis])
            moved = rows[np.r_[span.basis, span.origin]]
            self.slope -= self.space.products(moved, np.r_[step, -step.sum()])

    def move(self, rows: np.ndarray, beta: np.ndarray) -> None:
        step = beta - self.beta[rows]
        self.beta[rows] = beta
        self.slope -= self.space.products(rows[step != 0], step[step != 0])

    def gain(self, beta: np.ndarray) -> float:
        """How much higher the dual objective is at `beta`."""
        step = beta - self.beta
        bend = self.space.products(np.arange(len(step)), step)
        return float(step @ (self.slope - np.median(self.slope) - bend / 2))

    def refresh(self) -> None:
        """Recompute the slopes, dropping the rounding errors that updates have gathered."""
        support = np.flatnonzero(self.beta)
        # With a tiny C the larger class has the free points. Its slopes near 0 keep their digits.
        larger = np.sign(self.y @ self.C) if np.isfinite(self.C[0]) else 0
        self.slope = self.y - larger - self.space.careful_products(support, self.beta[support])

    def balanced(self, beta: np.ndarray, total: float = 0) -> np.ndarray:
        """`beta` brought inside the bounds and to the given sum, by free entries if possible."""
        beta = np.clip(beta, self.low, self.high)
        short = math.fsum([total, *(-beta).tolist()])
        room = np.minimum(self.high - beta if short > 0 else beta - self.low, abs(short))
        share = room * ((self.low < beta) & (beta < self.high))
        if share.sum() >= abs(short) > 0:
            beta += short * (share / share.sum())
        elif abs(short) > 4 * EPS * np.abs(beta).sum():
            beta += np.sign(short) * np.clip(abs(short) - (np.cumsum(room) - room), 0, room)
        return np.clip(beta, self.low, self.high)

    def too_noisy(self, beta: np.ndarray) -> bool:
        terms = np.abs(beta) * self.space.lengths
        noise = EPS * (self.outside + terms.sum()) * self.space.lengths[np.argmax(terms)]
        return not noise <= self.space.noise_limit

    def check_digits(self) -> None:
        if self.too_noisy(self.beta) or not np.isfinite(self.slope).all():
            raise OutOfDigits
