"""The one problem that this package solves, and its answer."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .gram import GramMatrix


@dataclass(frozen=True)
class Dual:
    """max pᵀβ − ½βᵀKβ  subject to  Σβ = 0,  low ≤ β ≤ high,  where low ≤ 0 ≤ high.

    Each β belongs to the row of K that `rows` names, and a row may have several.
    Of several optima, the one with the least Σβ²/weights is wanted.
    """

    K: GramMatrix
    rows: np.ndarray
    p: np.ndarray
    low: np.ndarray
    high: np.ndarray
    weights: np.ndarray
    targets: np.ndarray | None = None  # of a regression, one for each row of K

    @property
    def unit(self) -> float:
        """What a KKT violation is measured in: 1, or the spread of the targets."""
        if self.targets is None:
            return 1.0
        targets = self.targets[self.rows[self.weights > 0]]
        return float(np.ptp(targets) or np.abs(targets).max() or 1)

    def take(self, chosen: np.ndarray) -> "Dual":
        parts = (part[chosen] for part in (self.rows, self.p, self.low, self.high, self.weights))
        rows, p, low, high, weights = parts
        return Dual(self.K, rows, p, low, high, weights, self.targets)

    def per_row(self, beta: np.ndarray) -> np.ndarray:
        return np.bincount(self.rows, beta, len(self.K.X)).astype(float)


class Optimum(NamedTuple):
    beta: np.ndarray  # one for each row of K
    b: float
    measures: dict[str, Any]  # b_range, margin, objective, kkt_violation and duality_gap


class Merged:
    """A dual in which the β of repeated points are one, with the sum of their bounds."""

    def __init__(self, whole: Dual) -> None:
        points = whole.K.first_copies()[whole.rows]
        keys = np.column_stack([points, whole.p, np.sign(whole.low)])
        order = np.lexsort(keys.T)
        is_new = np.r_[True, (keys[order[1:]] != keys[order[:-1]]).any(axis=1)]
        # Shuffled, or sorted rows would fill the first working set from one corner of the data.
        shuffled = np.random.default_rng(0).permutation(int(is_new.sum()))
        self.whole, self.group = whole, np.empty(len(order), dtype=int)
        self.group[order] = shuffled[np.cumsum(is_new) - 1]
        first = order[is_new][np.argsort(shuffled)]
        low, high, weights = map(self.total, (whole.low, whole.high, whole.weights))
        self.dual = Dual(whole.K, points[first], whole.p[first], low, high, weights, whole.targets)

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.group, values)

    def shared_out(self, beta: np.ndarray) -> np.ndarray:
        """Each total, shared among its copies by their weights. A bound is met exactly."""
        whole, merged, group = self.whole, self.dual, self.group
        shares = beta[group] * (whole.weights / merged.weights[group])
        shares = np.where((beta == merged.low)[group], whole.low, shares)
        return np.where((beta == merged.high)[group], whole.high, shares)
