"""Prove that no hard margin exists, by finding a point in the convex hulls of both classes.

A linear program suggests the point. Solvers accept near misses, and a near miss is a thin margin,
so the suggestion is then verified by an error bound or in whole-number arithmetic.
"""

import itertools
import math

import numpy as np
from scipy.linalg import qr
from scipy.spatial.distance import pdist

from . import problems
from .kernels import Gaussian, Kernel, Linear, Polynomial, gram
from .rounding import EPS
from .spaces import Gram, Span

LARGEST_TABLE = 5_000_000  # entries of φ(X) that are worth writing out
EXACT_WORK = 2e13  # bit products in one elimination: about ten seconds


def contradiction(X: np.ndarray) -> np.ndarray | None:
    """The simplest proof: one point with both labels. X has no other repeated rows."""
    _, group, counts = np.unique(X, axis=0, return_inverse=True, return_counts=True)
    return (group.ravel() == counts.argmax()).astype(float) if counts.max() > 1 else None


def proof(kernel: Kernel, X: np.ndarray, y: np.ndarray) -> np.ndarray | None:
    """Weights that give both classes the same mean in feature space, or None if none is found."""
    if type(kernel) is Gaussian:
        return None  # it separates any distinct points
    if type(kernel) is Linear:
        return _common_point(_integers(X), y)
    if type(kernel) is Polynomial:
        return _common_point(_monomials(_integers(X), int(kernel.degree), kernel.c > 0), y)
    return _proof_from_values(kernel, X, y)


def _proof_from_values(kernel: Kernel, X: np.ndarray, y: np.ndarray) -> np.ndarray | None:
    """A user's kernel shows only rounded values, so first rule out that rounding hid something."""
    spread, resolution = np.ptp(X, axis=0), 1e-6 * np.abs(X).max()
    space = Gram(kernel, X)
    span = space.span(np.arange(min(len(X), 2000)))
    if not (len(span.basis) and len(span.rest)) or spread[spread > 0].min() < resolution:
        return None
    if _faintest(space, span) < 1e-4:
        return None
    K = _same_units(gram(kernel, X, X[np.r_[span.origin, span.basis]]))
    if (weights := _common_point(K[:, 1:] - K[:, :1], y)) is None:
        return None
    used = np.flatnonzero(weights)
    if pdist(X[used]).min() < resolution:
        return None
    # Either the values cancel exactly, as small whole numbers do…
    M = _signed(_same_units(gram(kernel, X[used], X[used])), y[used])
    if _affordable(M, len(used)) and (found := _exact(M)) is not None:
        weights[used] = found
        return weights
    # …or the proof uses every dimension that the kernel has, and has room for rounding errors.
    among = space.span(used)
    firm = weights[used].min() * _faintest(space, among) ** 2 > 100 * EPS
    dimension = _dimension(kernel, X, len(used) + 20)
    return weights if firm and len(among.basis) == len(used) - 2 >= dimension else None


def _dimension(kernel: Kernel, X: np.ndarray, count: int) -> int:
    """How many dimensions well-spread points fill, near the origin and at the data's scale."""
    cloud = np.random.default_rng(0).random((count, X.shape[1]))
    cloud = 2 * cloud - 1 if X.min() < 0 else cloud  # some kernels refuse negative features
    spans = [Gram(kernel, size * cloud).span(np.arange(count)) for size in (1, np.abs(X).max())]
    return max(len(span.basis) for span in spans)


def _same_units(K: np.ndarray) -> np.ndarray:
    return _integers(K.reshape(-1, 1)).reshape(K.shape)


def _faintest(space: Gram, span: Span) -> float:
    """The extent of the points in their thinnest direction, as a share of their length."""
    sizes = space.lengths[span.basis] + space.lengths[span.origin]
    return float((span.R.diagonal() / sizes).min(initial=1))


def _integers(X: np.ndarray) -> np.ndarray:
    """Each column exactly, times a power of two. Separability does not depend on the units."""
    fraction, power = np.frexp(X)
    whole = np.ldexp(fraction, 53).astype(np.int64).astype(object)
    return whole << (power - power.min(axis=0)).astype(object)


def _monomials(X: np.ndarray, degree: int, with_lower: bool) -> np.ndarray | None:
    if math.comb(X.shape[1] + degree, degree) * len(X) > LARGEST_TABLE or degree > 100:
        return None
    if with_lower:  # then the origin does not matter either
        X = np.column_stack([X - np.sort(X, axis=0)[len(X) // 2], np.ones(len(X), dtype=object)])
    terms = itertools.combinations_with_replacement(range(X.shape[1]), degree)
    return np.column_stack([X[:, list(term)].prod(axis=1) for term in terms])


def _signed(Z: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The matrix whose column i is yᵢ·(1, zᵢ). Weights that it sends to 0 are a proof."""
    return np.vstack([np.ones(len(y), dtype=object), Z.T]) * y.astype(int).astype(object)


def _common_point(Z: np.ndarray | None, y: np.ndarray) -> np.ndarray | None:
    if Z is None:
        return None
    Z = Z - np.sort(Z, axis=0)[len(Z) // 2]
    rows = M = np.array([row // math.gcd(*row) for row in _signed(Z, y) if row.any()])
    for _ in range(8):
        rows = np.array([row for row in rows if row.any()])
        rounded = (rows / np.abs(rows).max(axis=1, keepdims=True)).astype(float)
        R, order = qr(rounded.T, mode="r", pivoting=True)
        distinct = order[: (np.abs(R.diagonal()) > 1e-11).sum()]  # near repeats confuse the solver
        if (weights := problems.common_point(rounded[distinct])) is None:
            return None
        used = np.argsort(-weights)[: np.count_nonzero(weights > 0)]
        found = _bounded(rounded[:, used])
        if found is None and _affordable(M[:, used], len(used)):
            found = _exact(M[:, used])
        if found is not None:
            weights = np.zeros(len(y))
            weights[used] = found
            return weights
        if not _affordable(M, len(used)):
            return None
        # A column that is a rounded sum of others looks redundant to the solver, yet it counts.
        # Elimination leaves just its rounding errors, which the next pass scales up.
        rows = _eliminate(M, used[:-1])[0]
    return None


def _bounded(M: np.ndarray) -> np.ndarray | None:
    """The solution of Mλ = 0, Σλ = 2, if it is positive by more than its rounding error."""
    A = np.vstack([M[M.any(axis=1)], np.ones(M.shape[1])])
    if A.shape[0] != A.shape[1] or (condition := np.linalg.cond(A)) > 1e12:
        return None
    weights = np.linalg.solve(A, 2 * np.eye(len(A))[-1])
    return weights if weights.min() > 8 * len(A) * EPS * condition * weights.max() else None


def _exact(M: np.ndarray) -> np.ndarray | None:
    """A solution of Mλ = 0, Σλ = 2 in whole-number arithmetic, if it has no negative entry."""
    M, pivots = _eliminate(M, np.arange(M.shape[1]))
    for spare in sorted(set(range(M.shape[1])) - set(pivots)):
        weights = np.zeros(M.shape[1], dtype=object)
        weights[pivots] = -M[: len(pivots), spare]
        weights[spare] = M[0, pivots[0]]
        if (weights * weights[spare] >= 0).all():
            return np.abs(2 * weights / weights.sum()).astype(float)
    return None


def _affordable(M: np.ndarray, steps: int) -> bool:
    """Whether elimination is worth waiting for. Each step makes the integers longer."""
    bits = int(np.abs(M).max()).bit_length() * steps
    return M.size * steps * max(bits, 2000) ** 2 < EXACT_WORK


def _eliminate(M: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """Gauss-Jordan elimination without fractions (Bareiss). All the pivots end up equal."""
    M, previous = M.copy(), 1
    pivots: list[int] = []
    for column in columns:
        k = len(pivots)
        if M[k:, column].any():
            best = max(range(k, len(M)), key=lambda i: abs(M[i, column]) / (max(abs(M[i])) or 1))
            M[[k, best]] = M[[best, k]]
            row = M[k].copy()
            M = (M * row[column] - np.outer(M[:, column], row)) // previous
            M[k], previous = row, row[column]
            pivots.append(int(column))
    return M, pivots
