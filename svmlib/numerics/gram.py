"""The Gram matrix K, with Kᵢⱼ = k(xᵢ, xⱼ): computed as it is needed, and checked."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from ..kernels import Kernel
from .kernel_sums import KernelMatrix, Sums, blocks, values, weighted_sum
from .traits import traits
from .validity import rounding_to_allow

KEPT_ENTRIES = 25_000_000  # kernel values kept for later: 200 MB
CHECKED_ROWS = 4000  # the largest Gram matrix that is tested whole for negative eigenvalues


class GramMatrix:
    """K by row number. Each row is computed once, as long as there is room to keep it."""

    def __init__(self, kernel: Kernel, X: np.ndarray) -> None:
        self.kernel, self.X, self.traits = kernel, X, traits(kernel)
        n = len(X)
        self._kept = np.empty((min(n, KEPT_ENTRIES // n), n))  # takes memory only as it is filled
        self._place, self._used = np.full(n, -1), 0
        if X.dtype == object and len(self._kept) == n:
            self._keep(np.arange(n))  # each call of the kernel would read all the objects again
        # The step of values that are rounded too coarsely to be quite an inner product, or else 0.
        self.coarseness = 0 if self.traits.valid else self._checked()

    def __matmul__(self, beta: np.ndarray) -> Sums:
        if self.traits.linear:
            return KernelMatrix(self.kernel, self.X, self.X) @ beta
        with np.errstate(all="ignore"):
            return Sums(self.times(np.flatnonzero(beta), beta[beta != 0]))

    def whole(self) -> np.ndarray:
        return self.block(self._keep(np.arange(len(self.X))))

    def block(self, rows: np.ndarray) -> np.ndarray:
        """K for these rows and the same columns."""
        kept = (self._place[rows] >= 0).all()
        K = np.empty((len(rows), len(rows)))
        for part in blocks(len(rows), self.X[rows]):
            if kept:
                K[part] = self._kept[np.ix_(self._place[rows[part]], rows)]
            else:
                K[part] = values(self.kernel, self.X[rows[part]], self.X[rows])
        return K

    def times(self, rows: np.ndarray, beta: np.ndarray) -> np.ndarray:
        """Σβⱼk(xⱼ, x) over the given rows j, for every training point x."""
        places = self._place[self._keep(rows)]
        kept = places >= 0
        total = weighted_sum(self.kernel, self.X, self.X[rows[~kept]], beta[~kept])
        places, beta = places[kept], beta[kept]
        if 4 * len(places) > self._used:  # then it costs less to read all than to pick
            return total + combined(np.bincount(places, beta, self._used), self._kept[: self._used])
        for part in blocks(len(places), self._place):
            total += combined(beta[part], self._kept[places[part]])
        return total

    @cached_property
    def diagonal(self) -> np.ndarray:
        parts = np.array_split(np.arange(len(self.X)), len(self.X) // 128 + 1)
        return np.concatenate([self.block(rows).diagonal() for rows in parts])

    def first_copies(self) -> np.ndarray:
        """For each row, the first row that holds the same point."""
        first: dict[Any, int] = {}
        if self.X.dtype == object:
            keys = [x if isinstance(x, str) else id(x) for x in self.X]
        else:
            keys = [x.tobytes() for x in (self.X + 0 if self.X.dtype.kind == "f" else self.X)]
        return np.array([first.setdefault(key, row) for row, key in enumerate(keys)])

    def _keep(self, rows: np.ndarray) -> np.ndarray:
        new = np.unique(rows[self._place[rows] < 0])[: len(self._kept) - self._used]
        room = self._kept[self._used : self._used + len(new)]
        for part in blocks(len(new), self.X):
            room[part] = self._rows(new[part])
        self._place[new] = self._used + np.arange(len(new))
        self._used += len(new)
        return rows

    def _rows(self, rows: np.ndarray) -> np.ndarray:
        if self.traits.valid:
            return values(self.kernel, self.X[rows], self.X)
        return values(self.kernel, self.X, self.X[rows]).T  # as f has it, should rounding differ

    def _checked(self) -> float:
        values(self.kernel, self.X[:1], self.X[:3])  # a square would hide a transposed answer
        rows = np.arange(len(self.X))
        if len(self._kept) == len(rows):
            self._keep(rows)
        parts = math.ceil(len(rows) / CHECKED_ROWS)
        return max(rounding_to_allow(self.block(rows[part::parts])) for part in range(parts))


def combined(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """weights @ rows, without waking BLAS's threads, whose idling slows the solver's next step."""
    return np.einsum("i,ij->j", weights, rows)
