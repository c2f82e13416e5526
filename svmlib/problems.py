"""The optimisation problems, written in cvxpy as they stand on the board.

C holds one number for each point. Until lesson 7 every one is infinite: the hard margin.
If cvxpy finds no optimum, the multipliers come back as 0, and `numerics.refine` finds out why.
"""

import cvxpy as cp
import numpy as np

from . import numerics


def dual(K: np.ndarray, y: np.ndarray, C: np.ndarray) -> np.ndarray:
    """max Σαᵢ − ½ΣΣαᵢαⱼyᵢyⱼKᵢⱼ  subject to  Σαᵢyᵢ = 0,  0 ≤ αᵢ ≤ Cᵢ.  Returns α.

    With Kᵢⱼ = xᵢ·xⱼ and C infinite, this is equation (2.5).
    """
    alpha = cp.Variable(len(y))
    Q = cp.psd_wrap(np.outer(y, y) * K)  # psd_wrap tells cvxpy that αᵀQα is never negative
    objective = cp.sum(alpha) - cp.quad_form(alpha, Q) / 2  # equation (2.5)
    constraints = [y @ alpha == 0, alpha >= 0, *_at_most(alpha, C)]
    problem = cp.Problem(cp.Maximize(objective), constraints)
    return alpha.value if numerics.solve_in_cvxpy(problem) else np.zeros(len(y))


def primal(X: np.ndarray, y: np.ndarray, C: np.ndarray) -> np.ndarray:
    """min ½‖w‖² + ΣCᵢξᵢ  subject to  yᵢ(w·xᵢ + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0.

    With C infinite there is no ξ, and this is equation (2.1).
    Returns α, the Lagrange multipliers of the first constraints.
    """
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    objective, slack = cp.sum_squares(w) / 2, 0
    soft = np.isfinite(C)
    if soft.any():  # from lesson 7 on: a point with a finite C may have slack
        slack = cp.multiply(soft, cp.Variable(len(y), nonneg=True))
        objective += np.where(soft, C, 0) @ slack
    outside_the_band = cp.multiply(y, X @ w + b) >= 1 - slack
    problem = cp.Problem(cp.Minimize(objective), [outside_the_band])
    solved = numerics.solve_in_cvxpy(problem, backend="sparse")
    return outside_the_band.dual_value if solved else np.zeros(len(y))


def _at_most(multipliers: cp.Expression, C: np.ndarray) -> list[cp.Constraint]:
    """multipliers ≤ C, which is no constraint where C is infinite."""
    finite = np.flatnonzero(C < 1e30)  # beyond that, the solver takes C for infinite too
    return [multipliers[finite] <= C[finite]] if len(finite) else []


# The rest is for lesson 11.


def regression(K: np.ndarray, y: np.ndarray, C: np.ndarray, epsilon: float) -> np.ndarray:
    """max Σyᵢβᵢ − εΣ|βᵢ| − ½ΣΣβᵢβⱼKᵢⱼ  subject to  Σβᵢ = 0,  |βᵢ| ≤ Cᵢ.  Returns β (lesson 11)."""
    beta = cp.Variable(len(y))
    objective = y @ beta - epsilon * cp.norm1(beta) - cp.quad_form(beta, cp.psd_wrap(K)) / 2
    constraints = [cp.sum(beta) == 0, *_at_most(beta, C), *_at_most(-beta, C)]
    problem = cp.Problem(cp.Maximize(objective), constraints)
    return beta.value if numerics.solve_in_cvxpy(problem) else np.zeros(len(y))
