"""The one problem that this package solves."""

from dataclasses import dataclass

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

    @staticmethod
    def of_classes(K: GramMatrix, y: np.ndarray, C: np.ndarray, weights: np.ndarray) -> "Dual":
        """Put βᵢ = αᵢyᵢ. Then Σαᵢ = Σyᵢβᵢ, and βᵢ lies between 0 and yᵢCᵢ."""
        return Dual(K, np.arange(len(y)), y, np.minimum(y * C, 0), np.maximum(y * C, 0), weights)

    @staticmethod
    def of_targets(
        K: GramMatrix, y: np.ndarray, C: np.ndarray, weights: np.ndarray, epsilon: float
    ) -> "Dual":
        """Split βᵢ into a part above 0 and a part below. On each, yᵢβᵢ − ε|βᵢ| is linear."""
        rows, zero = np.arange(len(y)), np.zeros(len(y))
        if epsilon == 0:
            return Dual(K, rows, y, -C, C, weights, targets=y)
        p, low, high = np.r_[y - epsilon, y + epsilon], np.r_[zero, -C], np.r_[C, zero]
        return Dual(K, np.tile(rows, 2), p, low, high, np.tile(weights, 2), targets=y)

    @property
    def unit(self) -> float:
        """What a KKT violation is measured in: 1, or the spread of the targets."""
        if self.targets is None:
            return 1.0
        targets = self.targets[self.rows[self.weights > 0]]
        return float(np.ptp(targets) or np.abs(targets).max() or 1)

    @property
    def is_hard_margin(self) -> bool:
        return self.targets is None and bool(np.isinf(self.high).any())

    def take(self, chosen: np.ndarray) -> "Dual":
        parts = (part[chosen] for part in (self.rows, self.p, self.low, self.high, self.weights))
        rows, p, low, high, weights = parts
        return Dual(self.K, rows, p, low, high, weights, self.targets)

    def per_row(self, beta: np.ndarray) -> np.ndarray:
        return np.bincount(self.rows, beta, len(self.K.X)).astype(float)

    def split(self, per_row: np.ndarray) -> np.ndarray:
        return np.clip(per_row[self.rows], self.low, self.high)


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
