"""From data to a model: check the input, build K, solve in cvxpy, refine.

cvxpy's answer is good to about six digits, so none of its multipliers is exactly 0. `refine`
supplies the other digits and checks the KKT conditions. A problem that is too large to hand to
cvxpy at once is solved by `refine` as a series of small ones.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from . import numerics, problems
from .common import inputs
from .kernels import Kernel, Linear
from .model import Model, RegressionModel
from .numerics import training_set
from .numerics.gram import GramMatrix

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
    data, classes = training_set.two_classes(X, y, kernel, C, weights)
    K = GramMatrix(kernel, data.X)
    alpha = None  # with too many rows for one problem, the refinement starts from α = 0
    if len(data.y) <= DUAL_AT_ONCE:
        alpha = problems.dual(K.whole(), data.y, data.bounds)  # bounds: C, for each point
    return _refined(data, classes, K, alpha, progress)


def solve_primal(
    X: ArrayLike,
    y: ArrayLike,
    C: float = math.inf,
    *,
    weights: ArrayLike | None = None,
    progress: bool = False,
) -> Model:
    """The linear SVM, from the primal problem. C = math.inf is the hard margin."""
    data, classes = training_set.two_classes(X, y, LINEAR, C, weights)
    alpha = None
    if data.X.size <= PRIMAL_AT_ONCE:
        alpha = problems.primal(data.X, data.y, data.bounds)
    return _refined(data, classes, GramMatrix(LINEAR, data.X), alpha, progress)


def _refined(
    data: training_set.TrainingSet,
    classes: np.ndarray,
    K: GramMatrix,
    alpha: np.ndarray | None,
    progress: bool,
) -> Model:
    """The model from cvxpy's α. The refinement works with βᵢ = αᵢyᵢ, and finds b by (2.7)."""
    start = None if alpha is None else alpha * data.y
    best = numerics.refine(problems.general_dual(K, data), start, progress)
    return Model(**vars(data), classes=classes, alpha=np.abs(best.beta), b=best.b, **best.measures)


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
    data = training_set.targets(X, y, kernel, C, weights)
    epsilon = inputs.number("epsilon", epsilon, zero=True)
    K = GramMatrix(kernel, data.X)
    beta = None
    if len(data.y) <= DUAL_AT_ONCE:
        beta = problems.regression(K.whole(), data.y, data.bounds, epsilon)
    best = numerics.refine(problems.general_regression(K, data, epsilon), beta, progress)
    return RegressionModel(**vars(data), epsilon=epsilon, beta=best.beta, b=best.b, **best.measures)
