"""The optimisation problems, written in cvxpy as they are written on the board.

Each returns None when the solver has no answer. An answer is only a candidate, whatever status
the solver gave it: `certificate.py` decides whether it is right.
"""

import warnings

import cvxpy as cp
import numpy as np


def primal(X: np.ndarray, y: np.ndarray, C: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """min ½‖w‖² + Σ Cᵢξᵢ  subject to  yᵢ(w·xᵢ + b) ≥ 1 − ξᵢ,  ξ ≥ 0.

    Returns the multipliers α, and yᵢf(xᵢ) − 1 for each point.
    """
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cost, slack = cp.sum_squares(w) / 2, 0
    if np.isfinite(C).all():
        slack = cp.Variable(len(y), nonneg=True)
        cost += C @ slack
    margins = cp.multiply(y, X @ w + b) >= 1 - slack
    if not _solve(cp.Problem(cp.Minimize(cost), [margins])):
        return None
    return margins.dual_value, y * (X @ w.value + b.value) - 1


def dual(
    K: np.ndarray, y: np.ndarray, C: np.ndarray, gain: np.ndarray, balance: float
) -> tuple[np.ndarray, np.ndarray] | None:
    """max Σ gainᵢαᵢ − ½ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ  subject to  Σ αᵢyᵢ = balance,  0 ≤ α ≤ C.

    With all the points, gain is 1 and balance is 0. With a working set, they carry the effect of
    the points held fixed. Returns α, and yᵢf(xᵢ) − 1 for each point.
    """
    alpha = cp.Variable(len(y), bounds=[np.zeros(len(y)), C])
    Q = np.outer(y, y) * K
    objective = gain @ alpha - cp.quad_form(alpha, cp.psd_wrap(Q / 2))
    balanced = y @ alpha == balance
    if not _solve(cp.Problem(cp.Maximize(objective), [balanced])):
        return None
    b = balanced.dual_value
    return alpha.value, Q @ alpha.value - gain + y * b


def least_norm(
    A: np.ndarray, alpha: np.ndarray, C: np.ndarray, copies: np.ndarray
) -> tuple[np.ndarray, np.ndarray] | None:
    """min ½Σ aᵢ²/copiesᵢ  subject to  Aa = Aα,  0 ≤ a ≤ C.

    Returns a, and the force with which each aᵢ presses down on 0 (+) or up on C (−).
    """
    a = cp.Variable(len(alpha), bounds=[np.zeros(len(alpha)), C])
    same_model = A @ a == A @ alpha
    problem = cp.Problem(cp.Minimize((0.5 / copies) @ cp.square(a)), [same_model])
    if not _solve(problem, tol_gap_abs=1e-12, tol_gap_rel=1e-12):
        return None
    return a.value, a.value / copies + A.T @ same_model.dual_value


def extremes(A: np.ndarray, alpha: np.ndarray, C: np.ndarray) -> np.ndarray | None:
    """The least and greatest of each aᵢ  subject to  Aa = Aα,  0 ≤ a ≤ C."""
    a = cp.Variable(len(alpha), bounds=[np.zeros(len(alpha)), C])
    direction = cp.Parameter(len(alpha))
    problem = cp.Problem(cp.Minimize(direction @ a), [A @ a == A @ alpha])
    ends = np.column_stack([alpha, alpha])

    def push(weights: np.ndarray) -> bool:
        direction.value = weights
        if solved := _solve(problem, cp.SCIPY):
            ends[:] = np.sort(np.column_stack([ends, a.value]))[:, [0, -1]]
        return solved

    def open_ends() -> np.ndarray:
        return np.column_stack([ends[:, 0] > 0, ends[:, 1] < C])

    # Most entries can reach a bound, and one solve can take many of them there.
    open_before = np.inf
    while open_ends().sum() < open_before:
        open_before = open_ends().sum()
        if not (push(1.0 * open_ends()[:, 0]) and push(-1.0 * open_ends()[:, 1])):
            return None
    for i, side in np.argwhere(open_ends()):
        if open_ends()[i, side] and not push((1 - 2 * side) * (np.arange(len(alpha)) == i)):
            return None
    return ends


def common_point(M: np.ndarray) -> np.ndarray | None:
    """Weights λ ≥ 0 with sum 2 and Mλ = 0, where column i of M is yᵢ·(1, φ(xᵢ))."""
    weights = cp.Variable(M.shape[1], nonneg=True)
    problem = cp.Problem(cp.Minimize(0), [M @ weights == 0, cp.sum(weights) == 2])
    # The simplex method ends on a vertex, so the proof uses few points.
    simplex = {"method": "highs-ds", "primal_feasibility_tolerance": 1e-10}
    return weights.value if _solve(problem, cp.SCIPY, scipy_options=simplex) else None


def _solve(problem: cp.Problem, solver: str = cp.CLARABEL, **options: object) -> bool:
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # "may be inaccurate": every answer is checked anyway
        try:
            problem.solve(solver=solver, **options)
        except (cp.SolverError, ValueError):
            return False
    return all(v.value is not None and np.isfinite(v.value).all() for v in problem.variables())
