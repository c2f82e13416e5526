"""The optimisation problems, written in cvxpy as they stand on the board.

C holds one number for each point. Until lesson 7 every one is infinite: the hard margin.
Each problem returns None if cvxpy finds no optimum, and `numerics.refine` then finds out why.
"""

import cvxpy as cp
import numpy as np

from . import numerics
from .numerics.gram import GramMatrix
from .numerics.training_set import TrainingSet


def dual(K: np.ndarray, y: np.ndarray, C: np.ndarray) -> np.ndarray | None:
    """max Σαᵢ − ½ΣΣαᵢαⱼyᵢyⱼKᵢⱼ  subject to  Σαᵢyᵢ = 0,  0 ≤ αᵢ ≤ Cᵢ.  Returns α.

    With Kᵢⱼ = xᵢ·xⱼ and C infinite, this is equation (2.5).
    """
    alpha = cp.Variable(len(y))
    Q = cp.psd_wrap(np.outer(y, y) * K)  # psd_wrap tells cvxpy that αᵀQα is never negative
    objective = cp.sum(alpha) - cp.quad_form(alpha, Q) / 2
    constraints = [y @ alpha == 0, alpha >= 0, *_at_most(alpha, C)]
    problem = cp.Problem(cp.Maximize(objective), constraints)
    return alpha.value if numerics.solve_in_cvxpy(problem) else None


def primal(X: np.ndarray, y: np.ndarray, C: np.ndarray) -> np.ndarray | None:
    """min ½‖w‖² + ΣCᵢξᵢ  subject to  yᵢ(w·xᵢ + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0.

    With C infinite there is no ξ, and this is equation (2.1).
    Returns α, the Lagrange multipliers of the first constraints.
    """
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    objective, slack = cp.sum_squares(w) / 2, 0
    soft = np.isfinite(C)
    if soft.any():  # only a point with a finite C may have slack
        slack = cp.multiply(soft, cp.Variable(len(y), nonneg=True))
        objective += np.where(soft, C, 0) @ slack
    outside_the_margin = cp.multiply(y, X @ w + b) >= 1 - slack
    problem = cp.Problem(cp.Minimize(objective), [outside_the_margin])
    return outside_the_margin.dual_value if numerics.solve_in_cvxpy(problem) else None


# The rest is for later lessons.


def regression(K: np.ndarray, y: np.ndarray, C: np.ndarray, epsilon: float) -> np.ndarray | None:
    """max Σyᵢβᵢ − εΣ|βᵢ| − ½ΣΣβᵢβⱼKᵢⱼ  subject to  Σβᵢ = 0,  |βᵢ| ≤ Cᵢ.  Returns β (lesson 11)."""
    beta = cp.Variable(len(y))
    objective = y @ beta - epsilon * cp.norm1(beta) - cp.quad_form(beta, cp.psd_wrap(K)) / 2
    constraints = [cp.sum(beta) == 0, *_at_most(beta, C), *_at_most(-beta, C)]
    problem = cp.Problem(cp.Maximize(objective), constraints)
    return beta.value if numerics.solve_in_cvxpy(problem) else None


def _at_most(multipliers: cp.Expression, C: np.ndarray) -> list[cp.Constraint]:
    """multipliers ≤ C, which is no constraint where C is infinite."""
    finite = np.flatnonzero(np.isfinite(C))
    return [multipliers[finite] <= C[finite]] if len(finite) else []


# Both duals are cases of one, which is all that `numerics` knows:
#     max Σpᵢβᵢ − ½ΣΣβᵢβⱼKᵢⱼ  subject to  Σβᵢ = 0,  lowᵢ ≤ βᵢ ≤ highᵢ.


def general_dual(K: GramMatrix, data: TrainingSet) -> numerics.Dual:
    """Put βᵢ = αᵢyᵢ. Then Σαᵢ = Σyᵢβᵢ, and βᵢ lies between 0 and yᵢCᵢ."""
    end, rows = data.y * data.bounds, np.arange(len(data.y))
    low, high = np.minimum(end, 0), np.maximum(end, 0)
    return numerics.Dual(K, rows, p=data.y, low=low, high=high, weights=data.weights)


def general_regression(K: GramMatrix, data: TrainingSet, epsilon: float) -> numerics.Dual:
    """Split βᵢ into a part above 0 and a part below. On each, yᵢβᵢ − ε|βᵢ| is linear."""
    y, C, rows = data.y, data.bounds, np.arange(len(data.y))
    if epsilon == 0:
        return numerics.Dual(K, rows, p=y, low=-C, high=C, weights=data.weights, targets=y)
    p, zero = np.r_[y - epsilon, y + epsilon], np.zeros(len(y))
    low, high = np.r_[zero, -C], np.r_[C, zero]
    return numerics.Dual(K, np.tile(rows, 2), p, low, high, np.tile(data.weights, 2), targets=y)
