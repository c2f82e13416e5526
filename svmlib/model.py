"""A solved SVM: α, w, b and f(x).

Until lesson 6 the kernel is the inner product, k(x, z) = x·z. Until lesson 7, C is infinite.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from . import numerics
from .common.model_card import ClassifierCard, RegressionCard
from .common.pickling import Stored
from .kernels import Kernel

Bias = tuple[float, tuple[float, float]]  # b, and the least and the greatest optimal b


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Model(ClassifierCard, Stored):
    """What `solve_primal` and `solve_dual` return. Its two bases display it and pickle it."""

    # The problem
    X: np.ndarray
    y: np.ndarray  # −1 or +1
    classes: np.ndarray  # the user's two labels, for y = −1 and y = +1
    columns: tuple[str, ...] | None  # the headers, if X was a DataFrame
    kernel: Kernel
    C: float
    weights: np.ndarray  # all 1 until lesson 10

    # Its solution
    alpha: np.ndarray
    b: float
    b_range: tuple[float, float]  # the least and the greatest optimal b: equal until lesson 7
    margin: float  # 2/‖w‖
    objective: float  # the optimal value
    kkt_violation: float  # how far the KKT conditions are from holding
    duality_gap: float  # how far apart the primal and dual objectives are

    @cached_property
    def w(self) -> np.ndarray:
        """w = Σαᵢyᵢxᵢ, for the linear kernel. `exact_dot` is @ with no rounding inside the sum."""
        numerics.require_linear(self.kernel)
        return numerics.exact_dot(self.alpha * self.y, self.X)  # equation (2.3)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """f(x) = Σαᵢyᵢk(xᵢ, x) + b for each row x of X. It is positive on classes[1]'s side."""
        # K stands for the matrix of k(x, xᵢ), which may be too large to hold as an array.
        K = numerics.kernel_matrix(X, self)
        return K @ (self.alpha * self.y) + self.b  # equation (2.9)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of each row of X: classes[1] where f(x) > 0, otherwise classes[0]."""
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    @property
    def support(self) -> np.ndarray:
        """The indices of the support vectors: the training points with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def bounds(self) -> np.ndarray:
        """Cᵢ = C·weightᵢ, the most that each αᵢ may be."""
        return numerics.bounds(self.C, self.weights)

    def alpha_range(self) -> np.ndarray:
        """The least and the greatest value of each αᵢ over all optima, as an (n, 2) array."""
        K = numerics.GramMatrix(self.kernel, self.X)
        dual = numerics.Dual.of_classes(K, self.y, self.bounds, self.weights)
        return np.sort(np.abs(numerics.ranges(dual, self.alpha * self.y)))


def bias(K: numerics.GramMatrix, y: np.ndarray, alpha: np.ndarray, C: np.ndarray) -> Bias:
    """b = yⱼ − w·xⱼ at any point j with 0 < αⱼ < C, since such a point lies on its margin line."""
    candidates = y - K @ (alpha * y)  # equation (2.7) for every j, as w·xⱼ = Σαᵢyᵢxᵢ·xⱼ
    # αⱼ < C needs yⱼf(xⱼ) ≥ 1, and αⱼ > 0 needs yⱼf(xⱼ) ≤ 1. Each limits b on one side.
    # With a hard margin, each support vector is both a floor and a ceiling, so b is its candidate.
    # A soft margin may leave a range (lesson 7), and b is then its middle.
    floors = candidates[np.where(y > 0, alpha < C, alpha > 0)]
    ceilings = candidates[np.where(y > 0, alpha > 0, alpha < C)]
    return _middle(floors.max(), ceilings.min())


def _middle(low: float, high: float, unit: float = 1) -> Bias:
    b = float(low + high) / 2
    if abs(b) <= 1e-14 * unit:  # only rounding error, as in XOR
        b = 0.0
    return b, (float(low), float(high)) if low < high else (b, b)


# The rest is for lesson 11, where y holds the targets and βᵢ takes the place of αᵢyᵢ.


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RegressionModel(RegressionCard, Stored):
    """What `solve_regression` returns."""

    X: np.ndarray
    y: np.ndarray
    columns: tuple[str, ...] | None
    kernel: Kernel
    C: float
    epsilon: float
    weights: np.ndarray

    beta: np.ndarray
    b: float
    b_range: tuple[float, float]
    margin: float
    objective: float
    kkt_violation: float
    duality_gap: float

    @cached_property
    def w(self) -> np.ndarray:
        """w = Σβᵢxᵢ, for the linear kernel."""
        numerics.require_linear(self.kernel)
        return numerics.exact_dot(self.beta, self.X)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """f(x) = Σβᵢk(xᵢ, x) + b for each row x of X."""
        return numerics.kernel_matrix(X, self) @ self.beta + self.b

    @property
    def support(self) -> np.ndarray:
        """The indices of the support vectors: the training points with β ≠ 0."""
        return np.flatnonzero(self.beta)

    @property
    def bounds(self) -> np.ndarray:
        """Cᵢ = C·weightᵢ, the most that each |βᵢ| may be."""
        return numerics.bounds(self.C, self.weights)


def regression_bias(
    K: numerics.GramMatrix, y: np.ndarray, beta: np.ndarray, C: np.ndarray, epsilon: float
) -> Bias:
    """b = yⱼ − w·xⱼ ∓ ε at any point j with 0 < ±βⱼ < C, since such a point lies on the tube."""
    b = y - K @ beta
    floors = np.where(beta >= 0, b - epsilon, b + epsilon)[beta < C]
    ceilings = np.where(beta > 0, b - epsilon, b + epsilon)[beta > -C]
    return _middle(floors.max(), ceilings.min(), unit=np.ptp(y[C > 0]))


Solution = Model | RegressionModel
