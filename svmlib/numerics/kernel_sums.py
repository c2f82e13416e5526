"""Σβᵢk(xᵢ, x), which the model writes as K @ β: without building K, and without losing digits."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ..common import inputs
from ..common.language import _
from ..errors import PrecisionError
from ..kernels import Kernel
from .sums import dot_in_two_parts
from .traits import traits

FAINT = 700  # exp(−700) is near the end of float64
TILE = 256  # kernel values are computed this many squared at a time, which fits a processor's cache
OBJECT_TILE = 1400  # more on strings and objects, which a kernel must read anew in each call


class Sums:
    """K @ β as `common + rest`, to which b is yet to be added.

    Far from the origin w·x and b are huge and nearly cancel, so w·x is not rounded before then.
    """

    __array_ufunc__ = None  # so that numpy leaves `y - sums` to __rsub__

    def __init__(self, rest: np.ndarray, common: float = 0) -> None:
        self.rest, self.common = rest, common

    def __add__(self, b: float) -> np.ndarray:
        f = self.rest + (self.common + b)
        if not np.isfinite(f).all():
            message = _("f(x) overflows float64 in row {row} of X. Check its scale.")
            raise PrecisionError(message.format(row=np.isfinite(f).argmin()))
        return f

    def __rsub__(self, y: np.ndarray) -> np.ndarray:
        return y - self.rest - self.common


class KernelMatrix(NamedTuple):
    """kernel(points, X), of which only the columns of the support vectors are ever computed."""

    kernel: Kernel
    points: np.ndarray
    X: np.ndarray

    def __matmul__(self, beta: np.ndarray) -> Sums:
        X, beta = self.X[beta != 0], beta[beta != 0]
        with np.errstate(all="ignore"):
            if not (traits(self.kernel).linear and len(X)):
                sums = weighted_sum(self.kernel, self.points, X, beta)
                if traits(self.kernel).gaussians == (self.kernel,) and len(X):
                    for row in np.flatnonzero(sums == 0):
                        sums[row] = _underflowed(self.points[row], X, beta, self.kernel)
                return Sums(sums)
            # w·x, with x measured from amid the support vectors
            w, middle = dot_in_two_parts(beta, X), np.sort(X, axis=0)[(len(X) - 1) // 2]
            (common,), (lost,) = dot_in_two_parts(w.ravel(), np.tile(middle, 2)[:, None])
            return Sums((self.points - middle) @ w[0] + lost, common)


def _underflowed(x: np.ndarray, X: np.ndarray, beta: np.ndarray, gaussian: Any) -> float:
    """Far from the data every Gaussian rounds to 0. The smallest float keeps their sum's sign."""
    powers = (((X - x) / gaussian.sigma) ** 2).sum(axis=1) / 2
    if not FAINT < powers.min() < np.inf:  # the terms truly cancel, or cannot be compared
        return 0
    return np.sign(beta @ np.exp(powers.min() - powers)) * np.finfo(float).smallest_subnormal


def weighted_sum(
    kernel: Kernel, X: np.ndarray, centres: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Σⱼ weightsⱼ·k(x, centresⱼ) for each point x of X, a tile at a time."""
    total = np.zeros(len(X))
    for rows, columns in tiles(X, centres):
        total[rows] += values(kernel, X[rows], centres[columns]) @ weights[columns]
    return total


def tiles(A: np.ndarray, B: np.ndarray) -> Iterator[tuple[slice, slice]]:
    """Parts of kernel(A, B), each of a good size for one call, and as nearly square as may be."""
    side = OBJECT_TILE if A.dtype == object else TILE
    width = max(1, min(len(B), max(side, side**2 // max(len(A), 1))))
    height = side**2 // width
    for top, left in itertools.product(range(0, len(A), height), range(0, len(B), width)):
        yield slice(top, top + height), slice(left, left + width)


def values(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """kernel(A, B), with the answer of a user's kernel checked."""
    known = traits(kernel)
    with np.errstate(all="ignore"):  # what matters is whether the values are finite
        if known.valid:
            return kernel(A, B)
        try:
            K: Any = kernel(A.copy(), B.copy())
        except (TypeError, ValueError, LookupError, AttributeError) as error:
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
