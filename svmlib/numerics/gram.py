"""The Gram matrix K, with Kᵢⱼ = k(xᵢ, xⱼ): computed as it is needed, and checked."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from ..kernels import Kernel
from .kernel_sums import KernelMatrix, Sums, tiles, values, weighted_sum
from .traits import traits
from .validity import rounding_to_allow

KEPT_ENTRIES = 25_000_000  # kernel values kept for later: 200 MB
PICKED_ROWS = 16  # kept rows that are copied out at a time
CHECKED_ROWS = 4000  # the largest Gram matrix that is tested whole for negative eigenvalues


class GramMatrix:
    """K by row number. Each row is computed once, as long as there is room to keep it."""

    def __init__(self, kernel: Kernel, X: np.ndarray) -> None:
        self.kernel, self.X, self.traits = kernel, X, traits(kernel)
        n = len(X)
        self._kept = np.empty((min(n, KEPT_ENTRIES // n), n))  # takes memory only as it is filled
        self._place, self._used = np.full(n, -1), 0
        if len(self._kept) == n and (X.dtype == object or not self.traits.valid):
            self._keep(np.arange(n))  # objects are read anew in each call, and a check needs all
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
        K, kept = np.empty((len(rows), len(rows))), self._place[rows] >= 0
        for i in np.flatnonzero(kept):
            self._kept[self._place[rows[i]]].take(rows, out=K[i], mode="clip")
        new = np.flatnonzero(~kept)
        K[new] = K[:, new].T  # K is symmetric, which leaves only the pairs of new rows
        points = self.X[rows[new]]
        K[np.ix_(new, new)] = self._fill(np.empty((len(new), len(new))), points, points)
        return K

    def times(self, rows: np.ndarray, beta: np.ndarray) -> np.ndarray:
        """Σβⱼk(xⱼ, x) over the given rows j, for every training point x."""
        places = self._place[self._keep(rows)]
        kept = places >= 0
        total = weighted_sum(self.kernel, self.X, self.X[rows[~kept]], beta[~kept])
        places, beta = places[kept], beta[kept]
        if 4 * len(places) > self._used:  # then it costs less to read all than to pick
            return total + combined(np.bincount(places, beta, self._used), self._kept[: self._used])
        for start in range(0, len(places), PICKED_ROWS):
            part = slice(start, start + PICKED_ROWS)
            total += combined(beta[part], self._kept[places[part]])
        return total

    @cached_property
    def diagonal(self) -> np.ndarray:
        if self.traits.gaussians == (self.kernel,):
            return np.ones(len(self.X))
        if self._used == len(self.X):
            return self._kept[self._place, np.arange(self._used)]
        parts = np.array_split(self.X, len(self.X) // 64 + 1)
        return np.concatenate([values(self.kernel, X, X).diagonal() for X in parts])

    def first_copies(self) -> np.ndarray:
        """For each row, the first row that holds the same point."""
        if self.X.dtype == object:
            first: dict[Any, int] = {}
            keys = [x if isinstance(x, str) else id(x) for x in self.X]
            return np.array([first.setdefault(key, row) for row, key in enumerate(keys)])
        X = (self.X + 0 if self.X.dtype.kind == "f" else self.X).reshape(len(self.X), -1)  # no −0
        as_bytes = X.view(f"V{X[0].nbytes}").ravel()
        _, firsts, which = np.unique(as_bytes, return_index=True, return_inverse=True)
        return firsts[which]

    def _keep(self, rows: np.ndarray) -> np.ndarray:
        new = np.unique(rows[self._place[rows] < 0])[: len(self._kept) - self._used]
        places = self._used + np.arange(len(new))
        self._fill(self._kept[self._used : self._used + len(new)], self.X[new], self.X)
        self._place[new], self._used = places, self._used + len(new)
        return rows

    def _fill(self, table: np.ndarray, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        for rows, columns in tiles(A, B):
            if self.traits.valid:
                table[rows, columns] = values(self.kernel, A[rows], B[columns])
            else:  # in the order that f has, since rounding may leave k(x, z) ≠ k(z, x)
                table[rows, columns] = values(self.kernel, B[columns], A[rows]).T
        return table

    def _checked(self) -> float:
        values(self.kernel, self.X[:1], self.X[:3])  # a square would hide a transposed answer
        rows, parts = np.arange(len(self.X)), math.ceil(len(self.X) / CHECKED_ROWS)
        return max(rounding_to_allow(self.block(rows[part::parts])) for part in range(parts))


def combined(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """weights @ rows, without waking BLAS's threads, whose idling slows the solver's next step."""
    return np.einsum("i,ij->j", weights, rows)
