"""The Gram matrix K, with Kᵢⱼ = k(xᵢ, xⱼ): computed as it is needed, and checked."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg import lapack

from ..common import inputs
from ..common.language import _
from ..kernels import Kernel
from .traits import traits

BLOCK_ENTRIES = 2**17  # kernel values computed at a time: 1 MB, which the processor keeps at hand
KEPT_ENTRIES = 25_000_000  # kernel values kept for later: 200 MB
CHECKED_ROWS = 4000  # the largest Gram matrix that is tested whole for negative eigenvalues
EIGENVALUE_ROWS = 1500  # the largest whose eigenvalues take under a second
ROUNDING = 1e-12  # what rounding may do to a value of a user's kernel, as a share of the largest


class GramMatrix:
    """K by row number. Each row is computed once, as long as there is room to keep it."""

    def __init__(self, kernel: Kernel, X: np.ndarray) -> None:
        self.kernel, self.X, self.traits = kernel, X, traits(kernel)
        n = len(X)
        self._kept = np.empty((min(n, KEPT_ENTRIES // n), n))  # takes memory only as it is filled
        self._place, self._used = np.full(n, -1), 0
        if not self.traits.valid:
            self._refuse_if_invalid()

    def whole(self) -> np.ndarray:
        return self.block(self._keep(np.arange(len(self.X))))

    def block(self, rows: np.ndarray) -> np.ndarray:
        """K for these rows and the same columns."""
        kept = (self._place[rows] >= 0).all()
        K = np.empty((len(rows), len(rows)))
        for part in _blocks(len(rows), len(rows)):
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
        for part in _blocks(len(places), len(self.X)):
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
        for part in _blocks(len(new), len(self.X)):
            room[part] = values(self.kernel, self.X[new[part]], self.X)
        self._place[new] = self._used + np.arange(len(new))
        self._used += len(new)
        return rows

    def _refuse_if_invalid(self) -> None:
        values(self.kernel, self.X[:1], self.X[:3])  # a square would hide a transposed answer
        rows = np.arange(len(self.X))
        if len(self._kept) == len(rows):
            self._keep(rows)
        parts = math.ceil(len(rows) / CHECKED_ROWS)
        for part in range(parts):
            _refuse_if_no_inner_product(self.block(rows[part::parts]))


def values(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """kernel(A, B), with the answer of a user's kernel checked."""
    known = traits(kernel)
    with np.errstate(all="ignore"):  # what matters is whether the values are finite
        if known.valid:
            return kernel(A, B)
        try:
            K = kernel(A.copy(), B.copy())
        except (TypeError, ValueError, IndexError) as error:
            if known.takes == "objects":
                raise
            raise ValueError(
                _(
                    "kernel(A, B) failed on arrays of shape {A} and {B}: {error}. "
                    "A kernel takes two sets of rows and returns one value for each pair."
                ).format(A=A.shape, B=B.shape, error=error)
            ) from error
    if np.shape(K) != (len(A), len(B)):
        raise ValueError(
            _(
                "kernel(A, B) must return shape {wanted}, one value for each pair of rows; "
                "it returned shape {shape}."
            ).format(wanted=(len(A), len(B)), shape=np.shape(K))
        )
    return inputs.points(K, "kernel(A, B)")


def weighted_sum(
    kernel: Kernel, X: np.ndarray, centres: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Σⱼ weightsⱼ·k(x, centresⱼ) for each point x of X, a block of points at a time."""
    total = np.zeros(len(X))
    if len(centres):
        for part in _blocks(len(X), len(centres)):
            total[part] = values(kernel, X[part], centres) @ weights
    return total


def combined(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """weights @ rows, without waking BLAS's threads, whose idling slows the solver's next step."""
    return np.einsum("i,ij->j", weights, rows)


def _blocks(rows: int, columns: int) -> list[slice]:
    size = max(64, BLOCK_ENTRIES // max(columns, 1))
    return [slice(start, start + size) for start in range(0, rows, size)]


def _refuse_if_no_inner_product(K: np.ndarray) -> None:
    rounding = ROUNDING * len(K) * np.abs(K).max() + np.finfo(float).tiny
    if (skew := np.abs(K - K.T).max()) > rounding:
        message = _("kernel is not symmetric: k(x, z) and k(z, x) differ by {skew:.3g}.")
        raise ValueError(message.format(skew=skew))
    if _eigenvalues_exceed(K, -rounding):
        return
    if _eigenvalues_exceed(K, -1e6 * rounding):  # float32 could be to blame
        message = _(
            "kernel is not positive semidefinite on this data: its Gram matrix has {eigenvalue}, "
            "which may be rounding inside it: centre the features and compute in float64."
        )
    else:
        message = _(
            "kernel is not positive semidefinite on this data: its Gram matrix has {eigenvalue}, "
            "so it is not an inner product, and the dual is not a convex problem (lesson 6)."
        )
    eigenvalue = _("a negative eigenvalue")
    if len(K) <= EIGENVALUE_ROWS:
        eigenvalue = _("the eigenvalue {lowest:.3g}").format(lowest=np.linalg.eigvalsh(K)[0])
    raise ValueError(message.format(eigenvalue=eigenvalue))


def _eigenvalues_exceed(K: np.ndarray, floor: float) -> bool:
    shifted = K.copy()
    shifted[np.diag_indices(len(K))] -= floor
    return lapack.dpotrf(shifted.T, overwrite_a=True)[1] == 0
