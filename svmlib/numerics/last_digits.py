"""Choose the last digits of α so that their rounding errors cancel.

An unscaled column of prices near 10⁶ turns an error of 10⁻¹⁶ in α into 10⁻⁴ in f. The floats
nearest to the true α then miss the KKT conditions, while some floats a little further off meet
them. Only such data needs this file.
"""

import math
from collections.abc import Iterator

import numpy as np

from .candidate import Candidate
from .spaces import Coordinates
from .sums import exact_dot

MOST_ROWS = 60  # the search takes time in proportion to the fourth power of this
SPARE_ROWS = 8  # free points beyond a basis, which give the search more to choose from
COARSEST = 2**20  # no entry moves in steps more than this many times finer than another's
STEP_PRICE = 1e-15  # keeps the steps in the millions, far below what would move a β to a bound


def roundings(candidate: Candidate) -> Iterator[np.ndarray]:
    """Versions of β that differ in their last digits, the plainest first."""
    space, beta, free = candidate.space, candidate.beta.copy(), np.flatnonzero(candidate.free)
    if len(free):
        # The smallest entry has the finest digits, so it can make Σβ exactly 0.
        beta[free[np.argmin(np.abs(beta[free]))]] -= math.fsum(beta)
    yield np.clip(beta, candidate.low, candidate.high)
    if not isinstance(space, Coordinates) or len(free) < 2:
        return
    span = space.span(free)
    rows = np.r_[span.origin, span.basis, span.rest[:SPARE_ROWS]][:MOST_ROWS]
    grain = np.spacing(np.maximum(np.abs(beta[rows]), np.abs(beta[rows]).max() / COARSEST))
    beta[rows] = np.round(beta[rows] / grain) * grain
    arrows = space.X[rows] - space.X[span.origin]
    rises, unit = candidate.p[rows] - candidate.p[span.origin], candidate.unit
    # What an error in Σβ costs, next to one in f: first prohibitive, then tolerated up to 10⁻¹³.
    for cost in (1e-4 / grain.min(), 1e6 / np.abs(beta).sum()):
        effects = np.vstack([arrows @ (space.X[rows].T * grain) / unit, cost * grain])
        for _ in range(3):
            w = exact_dot(beta, space.X)
            errors = np.r_[(arrows @ w - rises) / unit, cost * math.fsum(beta)]
            beta[rows] -= grain * _whole_steps(effects, errors)
            yield np.clip(beta, candidate.low, candidate.high)


def _whole_steps(effects: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Whole numbers k with effects @ k close to target.

    Rounding the real solution is poor when the columns are nearly parallel. So they are first
    recombined into nearly perpendicular ones (LLL reduction), then rounded one at a time.
    """
    m = effects.shape[1]
    # The target rides along as a last column.
    columns = np.block([[effects, target[:, None]], [STEP_PRICE * np.eye(m), np.zeros((m, 1))]])
    recipes = np.eye(m + 1)
    k = 1
    for _ in range(1000 * m):
        # Starting from the original columns each time keeps errors from building up.
        R = np.asarray(np.linalg.qr(columns @ recipes[:, : k + 1], mode="r"))
        largest = 0
        for j in reversed(range(k)):
            if times := round(R[j, k] / R[j, j]):
                R[:, k] -= times * R[:, j]
                recipes[:, k] -= times * recipes[:, j]
                largest = max(largest, abs(times))
        if largest > 1e4:  # such a step leaves R with too few digits to go on
            continue
        if k == m:
            break
        if math.hypot(R[k - 1, k], R[k, k]) >= 0.8 * abs(R[k - 1, k - 1]):
            k += 1
        else:
            recipes[:, [k - 1, k]] = recipes[:, [k, k - 1]]
            k = max(k - 1, 1)
    return -recipes[:m, m]
