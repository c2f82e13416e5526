"""Prove that no hard margin exists, by finding a point in the convex hulls of both classes.

Non-negative least squares suggests the point. It accepts near misses, and a near miss is a thin
margin, so the suggestion is then verified by an error bound or in whole-number arithmetic.
"""

import math

import numpy as np
from scipy.linalg import qr
from scipy.optimize import nnls
from scipy.spatial.distance import pdist

from . import whole_numbers
from .dual import Dual
from .gram import GramMatrix
from .kernel_sums import values
from .spaces import Gram, Span
from .sums import EPS

LARGEST_TABLE = 1_000_000  # entries of φ(X) that can be searched in a few seconds, deaf to Ctrl-C
FIRST_TRY = 200  # points. A proof among some of the points holds for all, and is far quicker
LARGEST_SPAN = 2000  # points whose kernel values are factorised, to find the dimension
PASSES = 8  # of the search, each of which can uncover more of the rounded columns
REPEATED = 1e-11  # a row this close to the others' span only confuses the search
MISSED = 1e-9  # a suggestion that leaves the two means further apart is not worth verifying
ILL_CONDITIONED = 1e12  # beyond this, the error bound of a solution cannot itself be trusted
RESOLVED = 1e-6  # a smaller difference in x may be lost in its square, inside a user's kernel
FAINT = 1e-4  # a thinner direction suggests still thinner ones, which rounding has hidden


def contradiction(dual: Dual) -> np.ndarray | None:
    """The simplest proof: one point with both labels. The dual has no other repeats."""
    counts = np.bincount(dual.rows)
    return 1.0 * (dual.rows == counts.argmax()) if counts.max() > 1 else None


def proof(dual: Dual, last: np.ndarray | None) -> np.ndarray | None:
    """Weights that give both classes the same mean in feature space, or None if none is found.

    `last` is the β at which the climb broke down, whose support vectors are tried first.
    """
    K = dual.K
    if K.traits.independent or K.coarseness or (not K.traits.degrees and last is None):
        return None
    order = np.arange(len(dual.p)) if last is None else np.argsort(last == 0, kind="stable")
    count = FIRST_TRY
    while True:
        chosen = order[:count]
        rows, y = dual.rows[chosen], dual.p[chosen]
        if not K.traits.degrees:
            found = _from_values(K, rows, y)
        elif _features(K) * len(rows) <= LARGEST_TABLE:
            X = whole_numbers.integers(K.X[rows])
            found = _common_point(whole_numbers.monomials(X, K.traits.degrees), y)
        else:
            return None
        if found is not None:
            return np.bincount(chosen, found, len(order))
        if count >= len(order):
            return None
        count *= 3


def _features(K: GramMatrix) -> int:
    return sum(math.comb(K.X.shape[1] + degree - 1, degree) for degree in K.traits.degrees)


def _from_values(K: GramMatrix, rows: np.ndarray, y: np.ndarray) -> np.ndarray | None:
    """A user's kernel shows only rounded values, so first rule out that rounding hid something."""
    space, X = Gram(K, rows), K.X[rows]
    on_numbers = X.ndim == 2 and X.dtype.kind == "f"
    span = space.span(np.arange(min(len(X), LARGEST_SPAN)))
    if on_numbers and not _resolved(X, space, span):
        return None
    if not len(span.rest) or len(span.basis) * len(rows) > LARGEST_TABLE:
        return None
    table = whole_numbers.in_one_unit(values(K.kernel, X, X[np.r_[span.origin, span.basis]]))
    if (weights := _common_point(table - table[:, :1], y)) is None:
        return None
    used = np.flatnonzero(weights)
    if on_numbers and pdist(X[used]).min() < RESOLVED * np.abs(X).max():
        return None
    # Either the values cancel exactly, as small whole numbers do…
    M = _signed(whole_numbers.in_one_unit(K.block(rows[used])), y[used])
    if (found := whole_numbers.positive_solution(M)) is not None:
        weights[used] = found
        return weights
    # …or the proof uses every dimension that the kernel has, and has room for rounding errors.
    among = space.span(used)
    firm = weights[used].min() * _faintest(space, among) ** 2 > 100 * EPS
    full = on_numbers and len(among.basis) == len(used) - 2 >= _dimension(K, len(used) + 20)
    return weights if firm and full else None


def _resolved(X: np.ndarray, space: Gram, span: Span) -> bool:
    spread = np.ptp(X, axis=0)
    if not len(span.basis) or spread[spread > 0].min() < RESOLVED * np.abs(X).max():
        return False
    return _faintest(space, span) >= FAINT


def _dimension(K: GramMatrix, count: int) -> float:
    """How many dimensions well-spread points fill, near the origin and at the data's scale."""
    cloud = np.random.default_rng(0).uniform(-1, 1, (count, K.X.shape[1]))
    rows = np.arange(count)
    try:
        clouds = [GramMatrix(K.kernel, size * cloud) for size in (1, np.abs(K.X).max())]
    except ValueError:  # it is a kernel only on data like the user's
        return math.inf
    return max(len(Gram(matrix, rows).span(rows).basis) for matrix in clouds)


def _faintest(space: Gram, span: Span) -> float:
    """The extent of the points in their thinnest direction, as a share of their length."""
    sizes = space.lengths[span.basis] + space.lengths[span.origin]
    return float((span.R.diagonal() / sizes).min(initial=1))


def _signed(Z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The matrix whose column i is yᵢ·(1, zᵢ). Weights that it sends to 0 are a proof."""
    return np.vstack([np.ones(len(y), dtype=object), Z.T]) * y.astype(int).astype(object)


def _common_point(Z: np.ndarray, y: np.ndarray) -> np.ndarray | None:
    M = _signed(whole_numbers.centred(Z), y)
    rows = M = np.array([row // math.gcd(*row) for row in M if row.any()])
    for _ in range(PASSES):
        rows = np.array([row for row in rows if row.any()])
        rounded = (rows / np.abs(rows).max(axis=1, keepdims=True)).astype(float)
        if (weights := _suggestion(rounded)) is None:
            return None
        used = np.argsort(-weights)[: np.count_nonzero(weights > 0)]
        found = _within_error_bound(rounded[:, used])
        if found is None:
            found = whole_numbers.positive_solution(M[:, used])
        if found is not None:
            return np.bincount(used, found, len(y))
        if not whole_numbers.affordable(M, len(used)):
            return None
        # A column that is a rounded sum of others looks redundant to the solver, yet it counts.
        # Elimination leaves just its rounding errors, which the next pass scales up.
        rows = whole_numbers.eliminate(M, used[:-1])[0]
    return None


def _suggestion(M: np.ndarray) -> np.ndarray | None:
    """Weights λ ≥ 0 with sum 2 and Mλ = 0, as far as float64 can tell. Few are not 0."""
    Q, R, _ = qr(M.T, mode="economic", pivoting=True)
    A = np.vstack([Q.T[np.abs(R.diagonal()) > REPEATED], np.full(len(Q), len(Q) ** -0.5)])
    try:
        weights, missed = nnls(A, 2 * A[-1, 0] * np.eye(len(A))[-1], maxiter=10 * len(A) + 100)
    except RuntimeError:  # out of iterations
        return None
    return weights if missed < MISSED else None


def _within_error_bound(M: np.ndarray) -> np.ndarray | None:
    """The solution of Mλ = 0, Σλ = 2, if it is positive by more than its rounding error."""
    A = np.vstack([M[M.any(axis=1)], np.ones(M.shape[1])])
    if A.shape[0] != A.shape[1] or (condition := np.linalg.cond(A)) > ILL_CONDITIONED:
        return None
    weights = np.linalg.solve(A, 2 * np.eye(len(A))[-1])
    return weights if weights.min() > 8 * len(A) * EPS * condition * weights.max() else None
