"""Every call of a solver goes through here. No answer is trusted: each is checked afterwards.

A solver does not return to Python for Ctrl-C, so each call is limited. The limit is in iterations,
since one in seconds would make the answer depend on how busy the machine is.
"""

import threading
import warnings

import cvxpy as cp
import numpy as np
import piqp
from scipy.optimize import linprog

ITERATIONS = 60  # of PIQP, which usually takes 10 to 20
ACCURACY = 1e-9  # with less, many multipliers look free, and polishing them takes longer
SIMPLEX_WORK = 1e9  # iterations times entries of the matrix: a few seconds
FEASIBLE = 1e-10  # the least that HiGHS accepts as its tolerance
FLOOR = 1e-100  # keeps a narrow Gaussian's tails from underflowing, which is ten times slower

_filters = threading.Lock()  # all threads share the warning filters


def solve_in_cvxpy(problem: cp.Problem, backend: str = "dense") -> bool:
    """Solve by PIQP, and say whether the variables now hold an answer."""
    with _filters, warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.filterwarnings("ignore", "Solution may be inaccurate")
        try:
            problem.solve(solver=cp.PIQP, backend=backend, max_iter=ITERATIONS)
        except (cp.SolverError, ValueError):  # ValueError: the data overflowed
            return False
    return problem.status == cp.OPTIMAL


def best_step(K: np.ndarray, slope: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """The d with the greatest slope·d − ½dᵀKd  subject to  Σd = 0,  low ≤ d ≤ high."""
    solver = piqp.DenseSolver()
    settings = solver.settings
    settings.max_iter, settings.preconditioner_iter = ITERATIONS, 0  # the numbers are near 1
    settings.eps_abs = settings.eps_duality_gap_abs = ACCURACY
    settings.eps_rel = settings.eps_duality_gap_rel = ACCURACY
    solver.setup((K + FLOOR).T, -slope, np.ones((1, len(K))), np.zeros(1), x_l=low, x_u=high)
    solver.solve()
    return np.array(solver.result.x)


def lowest_corner(
    cost: np.ndarray, A: np.ndarray, target: np.ndarray, bounds: np.ndarray
) -> np.ndarray | None:
    """The u between the bounds, with Au = target, that has the least cost·u. By simplex."""
    options = {
        "maxiter": int(SIMPLEX_WORK / A.size),
        "presolve": False,  # it has no limit, and finds little in a dense matrix
        "primal_feasibility_tolerance": FEASIBLE,
    }
    found = linprog(cost, A_eq=A, b_eq=target, bounds=bounds, method="highs-ds", options=options)
    return found.x if found.success else None
