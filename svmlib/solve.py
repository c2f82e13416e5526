"""From data to a model: check the input, build K, solve in cvxpy, refine, and find b.

cvxpy's answer is approximate: a multiplier that should be 0 comes back as a tiny number. `refine`
makes it exact. A problem that is too large to hand to cvxpy at once is solved by `refine` as a
series of small ones (lesson 9).
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import numerics, problems
from .common import inputs
from .kernels import Kernel, Linear
from .model import Model, RegressionModel, bias, regression_bias

LINEAR = Linear()
DUAL_AT_ONCE = 200  # rows of X: the dual holds an n × n matrix
PRIMAL_AT_ONCE = 200_000  # entries of X: the primal holds only X itself


def solve_dual(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    C: float = math.inf,
    *,
    weights: ArrayLike | None = None,
    progress: bool = False,
) -> Model:
    """The SVM with any kernel, from the dual problem. C = math.inf is the hard margin."""
    data, classes = numerics.two_classes(X, y, kernel, C, weights)
    alpha = np.zeros(len(data.y))  # where `refine` starts, if the problem is too large
    if len(data.y) <= DUAL_AT_ONCE:
        K, bounds = data.K.whole(), data.bounds  # K as an array, and C for each point
        alpha = problems.dual(K, data.y, bounds)
    return _model(data, classes, alpha, progress)


def solve_primal(
    X: ArrayLike,
    y: ArrayLike,
    C: float = math.inf,
    *,
    weights: ArrayLike | None = None,
    progress: bool = False,
) -> Model:
    """The linear SVM, from the primal problem. C = math.inf is the hard margin."""
    data, classes = numerics.two_classes(X, y, LINEAR, C, weights)
    alpha = np.zeros(len(data.y))  # where `refine` starts, if the problem is too large
    if data.X.size <= PRIMAL_AT_ONCE:
        alpha = problems.primal(data.X, data.y, data.bounds)
    return _model(data, classes, alpha, progress)


def _model(
    data: numerics.TrainingSet, classes: np.ndarray, alpha: np.ndarray, progress: bool
) -> Model:
    """The model, from a rough α. `numerics` works with the products αᵢyᵢ."""
    problem = numerics.Dual.of_classes(data.K, data.y, data.bounds, data.weights)
    alpha_y = numerics.refine(problem, alpha * data.y, progress)
    alpha = np.abs(alpha_y)  # as αᵢ ≥ 0 and yᵢ = ±1
    b, b_range = bias(data.K, data.y, alpha, data.bounds)
    certificate = numerics.certify(problem, alpha_y, b)  # raises unless the KKT conditions hold
    return Model(
        X=data.X,
        y=data.y,
        classes=classes,
        columns=data.columns,
        kernel=data.K.kernel,
        C=data.C,
        weights=data.weights,
        alpha=alpha,
        b=b,
        b_range=b_range,
        margin=certificate.margin,
        objective=certificate.objective,
        kkt_violation=certificate.kkt_violation,
        duality_gap=certificate.duality_gap,
    )


# The rest is for lesson 11.


def solve_regression(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    C: float = 1,
    epsilon: float = 0.1,
    *,
    weights: ArrayLike | None = None,
    progress: bool = False,
) -> RegressionModel:
    """The flattest f that keeps the targets y within epsilon, and pays C for each unit beyond."""
    epsilon = inputs.number("epsilon", epsilon, zero=True)
    data = numerics.targets(X, y, kernel, C, weights)
    beta = np.zeros(len(data.y))
    if len(data.y) <= DUAL_AT_ONCE:
        beta = problems.regression(data.K.whole(), data.y, data.bounds, epsilon)
    problem = numerics.Dual.of_targets(data.K, data.y, data.bounds, data.weights, epsilon)
    beta = numerics.refine(problem, beta, progress)
    b, b_range = regression_bias(data.K, data.y, beta, data.bounds, epsilon)
    certificate = numerics.certify(problem, beta, b)
    return RegressionModel(
        X=data.X,
        y=data.y,
        columns=data.columns,
        kernel=kernel,
        C=data.C,
        epsilon=epsilon,
        weights=data.weights,
        beta=beta,
        b=b,
        b_range=b_range,
        **certificate._asdict(),
    )
