"""Kernels. A kernel is any callable k(A, B) that returns the matrix for two sets of points.

Lessons 1 to 5 need only `Linear`, the ordinary inner product, and `quadratic_map`.
`Combinable` gives a kernel + and *, for lesson 12.
"""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .common import formatting, inputs, substrings
from .common.language import _
from .kernel_algebra import Combinable

Kernel = Callable[[Any, Any], np.ndarray]


@dataclass(frozen=True)
class Linear(Combinable):
    """k(x, z) = x·z"""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A, B = inputs.two_tables(A, B)
        return A @ B.T


@dataclass(frozen=True)
class Polynomial(Combinable):
    """k(x, z) = (c + gamma·x·z)^degree"""

    degree: int
    c: float = 0
    gamma: float = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        inputs.whole_number("degree", self.degree)
        inputs.number("c", self.c, zero=True)
        inputs.number("gamma", self.gamma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A, B = inputs.two_tables(A, B)
        return (float(self.c) + float(self.gamma) * (A @ B.T)) ** int(self.degree)

    def __repr__(self) -> str:
        gamma = "" if self.gamma == 1 else f", gamma={self.gamma}"
        return f"Polynomial(degree={self.degree}, c={self.c}{gamma})"


@dataclass(frozen=True)
class Gaussian(Combinable):
    """k(x, z) = exp(−‖x − z‖² / (2·sigma²))"""

    sigma: float

    def __post_init__(self) -> None:
        inputs.number("sigma", self.sigma)

    def __call__(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        A, B, sigma = inputs.in_safe_units(A, B, self.sigma)  # so that no square overflows
        if sys.platform == "emscripten":  # the site and marking have no scipy
            return np.exp(-((A[:, None] - B) ** 2).sum(axis=2) / (2 * sigma**2))
        from scipy.spatial.distance import cdist

        return np.exp(cdist(A, B, "sqeuclidean") / (-2 * sigma**2))

    def __repr__(self) -> str:
        return f"Gaussian(sigma={self.sigma})"


def quadratic_map(X: ArrayLike) -> np.ndarray:
    """φ(x) = [x₁², x₂², √2·x₁·x₂] for each row of X: the feature map of (x·z)²."""
    X = inputs.points(X)
    if X.shape[1] != 2:
        message = _("quadratic_map needs X with 2 columns; got {count}.")
        raise ValueError(message.format(count=X.shape[1]))
    x1, x2 = X.T
    return np.column_stack([x1**2, x2**2, math.sqrt(2) * (x1 * x2)])


# The rest is for lesson 12: kernels on other things than vectors.


@dataclass(frozen=True)
class Spectrum(Combinable):
    """The inner product of two strings' counts of substrings of length k."""

    k: int

    def __post_init__(self) -> None:
        inputs.whole_number("k", self.k)

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        A, B = inputs.strings(A, "A"), inputs.strings(B, "B")
        phi = substrings.counts([*A, *B], int(self.k))  # the feature map, a row for each string
        K = phi[: len(A)] @ phi[len(A) :].T
        return K if isinstance(K, np.ndarray) else K.toarray()


@dataclass(frozen=True)
class Pairwise(Combinable):
    """k(a, b) = function(a, b), on any Python objects."""

    function: Callable[[Any, Any], float]

    def __post_init__(self) -> None:
        if not callable(self.function):
            message = _("Pairwise needs a function of two objects; got {function!r}.")
            raise ValueError(message.format(function=self.function))

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        A, B = inputs.objects(A, "A"), inputs.objects(B, "B")
        return inputs.one_number_each([[self.function(a, b) for b in B] for a in A])

    def __repr__(self) -> str:
        return f"Pairwise({formatting.name_of(self.function)})"
