"""Kernels. A kernel is any callable k(A, B) that returns the matrix for two sets of rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from . import checks

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]

BLOCK_ENTRIES = 2**17  # kernel values computed at a time: 1 MB, which stays in the cache
CHECKED_ROWS = 4000  # the largest Gram matrix that is tested whole for negative eigenvalues


@dataclass(frozen=True)
class Linear:
    """k(x, z) = x·z"""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A, B = _pair(A, B)
        return A @ B.T


@dataclass(frozen=True)
class Polynomial:
    """k(x, z) = (c + gamma·x·z)^degree"""

    degree: int
    c: float = 0
    gamma: float = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        if checks.number("degree", self.degree) % 1:
            raise ValueError(f"degree must be a whole number; got {self.degree!r}.")
        checks.number("c", self.c, zero=True)
        checks.number("gamma", self.gamma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A, B = _pair(A, B)
        return (float(self.c) + float(self.gamma) * (A @ B.T)) ** int(self.degree)

    def __repr__(self) -> str:
        gamma = "" if self.gamma == 1 else f", gamma={self.gamma}"
        return f"Polynomial(degree={self.degree}, c={self.c}{gamma})"


@dataclass(frozen=True)
class Gaussian:
    """k(x, z) = exp(−‖x − z‖² / (2·sigma²))"""

    sigma: float

    def __post_init__(self) -> None:
        checks.number("sigma", self.sigma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A, B = _pair(A, B)
        # Scaling by a power of two is exact, and keeps the squares from overflowing.
        sigma, power = math.frexp(self.sigma)
        K = cdist(np.ldexp(A, -power), np.ldexp(B, -power), "sqeuclidean")
        K *= -0.5 / sigma**2
        return np.exp(K, out=K)

    def __repr__(self) -> str:
        return f"Gaussian(sigma={self.sigma})"


def quadratic_map(X: ArrayLike) -> np.ndarray:
    """φ(x) = [x₁², x₂², √2·x₁·x₂] for each row of X: the feature map of (x·z)²."""
    X = checks.points(X)
    if X.shape[1] != 2:
        raise ValueError(f"quadratic_map needs X with 2 columns; got {X.shape[1]}.")
    x1, x2 = X.T
    return np.column_stack([x1**2, x2**2, math.sqrt(2) * (x1 * x2)])


def is_built_in(kernel: Kernel) -> bool:
    return type(kernel) in (Linear, Polynomial, Gaussian)


def gram(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """kernel(A, B), with the answer of a user's kernel checked."""
    if is_built_in(kernel):
        return kernel(A, B)
    try:
        with np.errstate(all="ignore"):  # what matters is whether the values are finite
            K = kernel(A.copy(), B.copy())
    except (TypeError, ValueError, IndexError) as error:
        raise ValueError(
            f"kernel(A, B) failed on arrays of shape {A.shape} and {B.shape}: {error}. "
            "A kernel takes two sets of rows and returns one value for each pair."
        ) from error
    if np.shape(K) != (len(A), len(B)):
        raise ValueError(
            f"kernel(A, B) must return shape {(len(A), len(B))}, one value for each pair of rows; "
            f"it returned shape {np.shape(K)}."
        )
    return checks.points(K, "kernel(A, B)")


def weighted_sum(
    kernel: Kernel, X: np.ndarray, centres: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Σⱼ weightsⱼ·k(x, centresⱼ) for each row x of X, a block of rows at a time."""
    total = np.zeros(len(X))
    if len(centres):
        rows = max(32, BLOCK_ENTRIES // len(centres))
        for start in range(0, len(X), rows):
            total[start : start + rows] = gram(kernel, X[start : start + rows], centres) @ weights
    return total


def check_kernel(kernel: Any, X: np.ndarray) -> None:
    """Refuse a kernel whose Gram matrix on X is not symmetric positive semidefinite."""
    if is_built_in(kernel):
        return
    if not callable(kernel) or isinstance(kernel, type):
        raise ValueError(
            "kernel must be Linear(), Polynomial(degree), Gaussian(sigma) or a function k(A, B); "
            f"got {kernel!r}."
        )
    gram(kernel, X[:1], X[:3])  # a square matrix would hide a transposed answer
    parts = math.ceil(len(X) / CHECKED_ROWS)
    for part in range(parts):
        K = gram(kernel, X[part::parts], X[part::parts])
        rounding = 1e-12 * len(K) * np.abs(K).max() + np.finfo(float).tiny
        if (skew := np.abs(K - K.T).max()) > rounding:
            raise ValueError(f"kernel is not symmetric: k(x, z) and k(z, x) differ by {skew:.3g}.")
        try:
            np.linalg.cholesky(K + rounding * np.eye(len(K)))
        except np.linalg.LinAlgError:
            lowest = np.linalg.eigvalsh(K)[0]
            cause = (
                "so it is not an inner product"
                if lowest < -1e6 * rounding
                else "which may be rounding inside it: centre the features and compute in float64"
            )
            raise ValueError(
                "kernel is not positive semidefinite on this data: its Gram matrix has the "
                f"eigenvalue {lowest:.3g}, {cause}."
            ) from None


def _pair(A: ArrayLike, B: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    A, B = checks.points(A, "A"), checks.points(B, "B")
    if A.shape[1] != B.shape[1]:
        raise ValueError(f"A has {A.shape[1]} columns but B has {B.shape[1]}.")
    return A, B
