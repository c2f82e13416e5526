"""The training points in feature space, seen through coordinates or through a kernel.

A linear kernel could be treated like any other, but a Gram matrix squares the ratio between the
scales of the features, and with it the digits lost. Coordinates avoid that.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack, qr, solve_triangular

from . import tolerances
from .gram import GramMatrix, combined
from .sums import exact_dot

QR_LIMIT = 100  # for more arrows, Cholesky on their inner products is quicker, and is tried first
CLEARLY_INDEPENDENT = 1e-6  # a pivot of this size leaves Cholesky ten digits


class Span(NamedTuple):
    """Some points as arrows φ(x) − φ(origin): a basis, and the rest in terms of that basis."""

    origin: int
    basis: np.ndarray
    rest: np.ndarray
    recipe: np.ndarray  # column j holds the coefficients of rest[j]
    R: np.ndarray  # RᵀR is the Gram matrix of the basis. Only the upper triangle counts

    def solve(self, products: np.ndarray) -> np.ndarray:
        """The coefficients of the vector that has these inner products with the basis."""
        return lapack.dpotrs(self.R.T, products, lower=True)[0] if self.R.size else products


class Coordinates:
    """Feature space is the input space, measured from a point in the middle of the data."""

    hopeless = tolerances.HOPELESS_BY_COORDINATES

    def __init__(self, X: np.ndarray, centre: np.ndarray) -> None:
        self.X, self.centre, self.Z = X, centre, X - centre
        self.lengths = np.linalg.norm(self.Z, axis=1)

    def subset(self, rows: np.ndarray) -> "Coordinates":
        return Coordinates(self.X[rows], self.centre)

    def matrix(self) -> np.ndarray:
        return self.Z @ self.Z.T

    def products(self, rows: np.ndarray, beta: np.ndarray) -> np.ndarray:
        """wᵀφ(x) at every point, for w = Σ βφ(x) over the given rows."""
        return self.Z @ (beta @ self.Z[rows])

    def careful_products(self, rows: np.ndarray, beta: np.ndarray) -> np.ndarray:
        # Through X, as Z is rounded.
        weights = np.r_[beta, -math.fsum(beta)]
        return self.Z @ exact_dot(weights, np.vstack([self.X[rows], self.centre]))

    def span(self, rows: np.ndarray) -> Span:
        origin, others = _split(rows, self.lengths)
        arrows = (self.X[others] - self.X[origin]).T
        if QR_LIMIT < len(others) <= len(arrows):
            H = arrows.T @ arrows
            R, order, rank, _ = lapack.dpstrf(H, tol=CLEARLY_INDEPENDENT * H.diagonal().max())
            if rank == len(others):
                return Span(origin, others[order - 1], others[:0], _recipe(R, rank), R)
        sizes = np.abs(self.Z[rows]).max(axis=0)
        # Which arrows depend on which is the same in any units, so decide it in comparable ones.
        R, order = qr(arrows / np.where(sizes, sizes, 1)[:, None], mode="r", pivoting=True)
        rank = int((np.abs(R.diagonal()) > tolerances.DEPENDENT * max(arrows.shape)).sum())
        recipe, basis = _recipe(R, rank), order[:rank]
        if not rank:
            return Span(origin, others[:0], others[order], recipe, R[:0, :0])
        # With the large features first, QR keeps the digits of the small ones.
        R, again = qr(arrows[np.argsort(-sizes)][:, basis], mode="r", pivoting=True)
        return Span(origin, others[basis[again]], others[order[rank:]], recipe[again], R[:rank])


class Gram:
    """Feature space is known only through K. Point i of the space is row `rows[i]` of K."""

    hopeless = tolerances.HOPELESS_BY_KERNEL

    def __init__(self, K: GramMatrix, rows: np.ndarray, block: np.ndarray | None = None) -> None:
        self.K, self.rows, self.block = K, rows, block  # a working set has its block at hand
        self.lengths = np.sqrt(np.abs(K.diagonal[rows]))

    def subset(self, rows: np.ndarray) -> "Gram":
        return Gram(self.K, self.rows[rows], self._block(rows))

    def matrix(self) -> np.ndarray:
        return self._block(np.arange(len(self.rows)))

    def products(self, rows: np.ndarray, beta: np.ndarray) -> np.ndarray:
        if self.block is None:
            return self.K.times(self.rows[rows], beta)[self.rows]
        return combined(np.bincount(rows, beta, len(self.rows)), self.block)

    careful_products = products  # the error is in the kernel values, not in their sum

    def span(self, rows: np.ndarray) -> Span:
        origin, others = _split(rows, self.lengths)
        K = self._block(np.r_[origin, others])
        sizes = (self.lengths[others] + self.lengths[origin]) / 2
        sizes[sizes == 0] = 1
        H = K[1:, 1:] - K[1:, :1]
        H -= K[:1, 1:] - K[0, 0]
        floor = 2 * tolerances.DEPENDENT * len(rows)
        if scaled := (sizes != 1).any():  # a Gaussian's images all have the length 1
            H /= sizes
            H /= sizes[:, None]
        L, order, rank, _ = lapack.dpstrf(H.T, tol=floor, lower=True, overwrite_a=True)
        rank = rank if L[0, 0] ** 2 > floor else 0  # LAPACK never tests the first pivot
        R, others = L.T[:rank], others[order - 1]
        if scaled:
            R *= sizes[order - 1]
        return Span(origin, others[:rank], others[rank:], _recipe(R, rank), R[:, :rank])

    def _block(self, rows: np.ndarray) -> np.ndarray:
        if self.block is None:
            return self.K.block(self.rows[rows])
        return self.block.take(rows, axis=0).take(rows, axis=1)


Space = Coordinates | Gram


def space_of(K: GramMatrix, rows: np.ndarray) -> Space:
    if not K.traits.linear:
        return Gram(K, rows)
    X = K.X[rows]
    return Coordinates(X, np.quantile(X, 0.5, axis=0, method="lower"))


def _split(rows: np.ndarray, lengths: np.ndarray) -> tuple[int, np.ndarray]:
    origin = int(rows[np.argmin(lengths[rows])])
    return origin, rows[rows != origin]


def _recipe(R: np.ndarray, rank: int) -> np.ndarray:
    if rank in (0, R.shape[1]):
        return np.zeros((rank, R.shape[1] - rank))
    return solve_triangular(R[:rank, :rank], R[:rank, rank:], check_finite=False)
