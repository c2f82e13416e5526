"""Accept β and b only if they meet the KKT conditions.

These conditions are sufficient for optimality, so nothing else in the solver has to be trusted.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from . import tolerances
from .candidate import Candidate
from .spaces import Coordinates
from .sums import EPS, dot_in_two_parts, exact_linear_f

CANCELLED = 1e-4  # ‖w‖ below this share of its terms leaves βᵀKβ only half its digits
FLAT = 64 * EPS  # an f that varies by this share of its terms is constant: w = 0
LARGEST_SPAN = 3000  # support vectors that can be factorised within a second


class Certificate(NamedTuple):
    margin: float
    objective: float
    kkt_violation: float
    duality_gap: float


def measure(candidate: Candidate, b: float | None = None) -> Certificate | None:
    """What a model reports about β and b, or None if they may break the promise."""
    space, beta, unit = candidate.space, candidate.beta, candidate.unit
    support = np.flatnonzero(beta)
    if isinstance(space, Coordinates):
        w, centre = dot_in_two_parts(beta, space.X), space.centre
        products = space.Z @ w[0]  # w·(x − centre)
        noise = EPS * (2 + math.sqrt(len(centre))) * (np.abs(space.Z) @ np.abs(w[0]))
        w_squared = float(w[0] @ w[0])
    else:
        w, centre = np.zeros((2, 1)), np.zeros(1)
        products = space.products(support, beta[support])
        noise = EPS * space.K.traits.rounding * space.lengths * candidate.terms_of_w
        w_squared = _squared_norm(candidate, products)
        if space.K.coarseness * np.linalg.norm(beta) > tolerances.COARSE * unit:
            return None

    can_rise, can_fall = beta < candidate.high, beta > candidate.low
    if b is None:  # judge β with the b that suits it best
        b = exact_linear_f(w, -centre, replace(candidate, slope=candidate.p - products).bias())

    # Measured with b as it was rounded, and with the rounding of p counted against the promise.
    residual = candidate.p - exact_linear_f(w, centre, b) - products
    violation = np.maximum(
        np.where(can_rise, residual, -np.inf), np.where(can_fall, -residual, -np.inf)
    )
    worst = (violation + noise + EPS * np.abs(candidate.p)).max()
    balanced = abs(math.fsum(beta[support])) <= tolerances.BALANCE * np.abs(beta).sum()
    if not (balanced and worst <= tolerances.PROMISE * unit):
        return None

    rounding = FLAT * candidate.terms_of_w * space.lengths.max()
    flat = w_squared <= 0 or np.ptp(products) <= min(2 * tolerances.PROMISE * unit, rounding)
    # Σβ = 0, so p may be measured from its middle, which keeps the digits of large targets.
    rise = float(beta @ (candidate.p - (candidate.p.max() + candidate.p.min()) / 2))
    objective = rise - w_squared / 2
    return Certificate(
        margin=math.inf if flat else 2 / math.sqrt(w_squared),
        objective=objective,
        kkt_violation=max(0.0, float(violation.max())) / unit,
        duality_gap=abs(_gap(candidate, residual)) / objective if objective > 0 else 0.0,
    )


def _squared_norm(candidate: Candidate, products: np.ndarray) -> float:
    support = np.flatnonzero(candidate.beta)
    if not len(support):
        return 0.0
    direct = float(candidate.beta @ (products - np.median(products[support])))
    if math.sqrt(max(direct, 0)) >= CANCELLED * candidate.terms_of_w or len(support) > LARGEST_SPAN:
        return direct
    # With a huge C that sum cancels. The inner products of w with a basis give its length too.
    span = candidate.space.span(support)
    along = products[span.basis] - products[span.origin]
    return float(along @ span.solve(along))


def _gap(candidate: Candidate, residual: np.ndarray) -> float:
    """The primal objective less the dual: what each β could still gain along its slope.

    An unused bound is replaced by the largest |β|, which changes no optimum. Otherwise a huge C
    would magnify the rounding errors in the slopes.
    """
    beta, largest = candidate.beta, np.abs(candidate.beta).max()
    ends = np.clip(np.where(residual > 0, candidate.high, candidate.low), -largest, largest)
    return float((ends - beta) @ residual)
