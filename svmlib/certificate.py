"""Measure a candidate afresh, and accept it only if it meets the KKT conditions.

These conditions are sufficient for optimality, so nothing else in the solver has to be trusted.
"""

import math
from typing import Any

import numpy as np

from .candidate import Candidate
from .rounding import EPS, exact_dot
from .spaces import Coordinates

PROMISE = 1e-6  # in units of y·f(x)


def certify(point: Candidate) -> dict[str, Any] | None:
    """What a Model reports about this β, or None if it may break the promise."""
    space, y, beta = point.space, point.y, point.beta
    support = np.flatnonzero(beta)
    if isinstance(space, Coordinates):
        w, w_rest = exact_dot(beta[support], space.X[support])
        products = space.Z @ w
        noise = EPS * (2 + math.sqrt(len(w))) * (np.abs(space.Z) @ np.abs(w))
        to_centre = exact_dot(np.r_[w, w_rest], np.tile(space.centre, 2)[:, None]).ravel()
    else:
        w, to_centre = None, np.zeros(2)
        products = space.products(support, beta[support])
        noise = EPS * getattr(space.kernel, "degree", 1) * space.lengths * point.bulk

    can_rise, can_fall = beta < point.high, beta > point.low
    low, high = (y - products)[can_rise].max(), (y - products)[can_fall].min()
    b = math.fsum([(low + high) / 2, *-to_centre])
    b = b if abs(b) > 1e-14 else 0.0
    offset = math.fsum([b, *to_centre])  # the rounding of b counts against the promise too
    if point.free.any() or high <= low:
        b_range = (b, b)
    else:
        b_range = (math.fsum([low, *-to_centre]), math.fsum([high, *-to_centre]))

    residual = y - (products + offset)
    violation = np.maximum(
        np.where(can_rise, residual, -np.inf), np.where(can_fall, -residual, -np.inf)
    )
    balanced = abs(math.fsum(beta)) <= 1e-12 * np.abs(beta).sum()
    if not (balanced and (violation + noise).max() <= PROMISE):
        return None

    w_squared = float(w @ w) if w is not None else _squared_norm(point, products)
    dual = float(np.abs(beta).sum()) - w_squared / 2
    flat = np.ptp(products) <= min(2 * PROMISE, 64 * EPS * point.bulk * space.lengths.max())
    return {
        "_w": w,
        "_centre": getattr(space, "centre", None),
        "b": b,
        "b_range": b_range,
        "_offset": offset,
        "margin": math.inf if flat or w_squared <= 0 else 2 / math.sqrt(w_squared),
        "objective": dual,
        "kkt_violation": max(0.0, float(violation.max())),
        "duality_gap": abs(_primal(point, w_squared, 1 - y * residual) / dual - 1),
    }


def _squared_norm(point: Candidate, products: np.ndarray) -> float:
    support = np.flatnonzero(point.beta)
    direct = float(point.beta @ (products - np.median(products[support])))
    if math.sqrt(max(direct, 0)) >= 1e-4 * point.bulk or len(support) > 4000:
        return direct
    # With a huge C that sum cancels. The inner products of w with a basis give its length too.
    span = point.space.span(support)
    along = products[span.basis] - products[span.origin]
    return float(along @ span.solve(along))


def _primal(point: Candidate, w_squared: float, margins: np.ndarray) -> float:
    """The primal objective. Stretching (w, b) first keeps C from magnifying rounding errors."""
    stretch = 1 / margins[np.abs(point.beta) < point.C].min(initial=1)
    stretched = stretch**2 * w_squared / 2
    if np.isinf(point.C[0]):
        return float(stretched)
    slack = np.where(np.abs(point.beta) < point.C, 0, np.maximum(0, 1 - stretch * margins))
    plain = w_squared / 2 + point.C @ np.maximum(0, 1 - margins)
    return float(min(plain, stretched + point.C @ slack))
