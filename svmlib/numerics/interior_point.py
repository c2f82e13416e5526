"""A working set with hundreds of free points, solved with dense matrices.

Clarabel uses the same kind of method (Mehrotra's). But it treats K as sparse, which takes several
times as long at this size, and Ctrl-C cannot stop it.
"""

import numpy as np
from scipy.linalg import cho_solve, lapack

from .gram import combined
from .sums import EPS

ITERATIONS = 60
CONVERGED = 1e-11  # the mean of room × force: small enough to tell which of the two is zero
FLOOR = 1e-100  # keeps a narrow Gaussian's tails from underflowing, which is ten times slower
SHORT_OF_BOUND = 0.995  # the share of the way to a bound that one step may go


def best_step(
    K: np.ndarray, slope: np.ndarray, low: np.ndarray, high: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """The d with the greatest slopeᵀd − ½dᵀKd  subject to  Σd = 0,  low ≤ d ≤ high."""
    n, bounds = len(slope), np.r_[low, high]
    finite = np.flatnonzero(np.isfinite(bounds))
    which, inwards, bounds = finite % n, np.where(finite < n, 1.0, -1.0), bounds[finite]
    # Each bound has some room left, and pushes with some force. At the optimum one of them is 0.
    d, b, room, force = np.zeros(n), 0.0, sizes[which], np.ones(len(which))
    curved = np.empty_like(K)
    for _ in range(ITERATIONS if len(which) else 0):
        unbalanced = slope - combined(d, K) - b
        misplaced = inwards * (d[which] - bounds) - room
        mean = room @ force / len(room)
        if mean < CONVERGED:
            break
        np.add(K, FLOOR, out=curved)
        curved.flat[:: n + 1] += np.bincount(which, force / room, n) + n * EPS * K.diagonal()
        factor, failed = lapack.dpotrf(curved.T, overwrite_a=True, clean=False)
        if failed:
            break
        level = cho_solve((factor, False), np.ones(n), check_finite=False)
        wanted = np.zeros(len(room))
        for is_trial in (True, False):  # a trial step shows how far room × force can be lowered
            pushes = np.bincount(which, inwards * (wanted - force * misplaced) / room, n)
            d_step = cho_solve((factor, False), unbalanced + pushes, check_finite=False)
            b_step = (d_step.sum() + d.sum()) / level.sum()
            d_step -= b_step * level
            room_step = inwards * d_step[which] + misplaced
            force_step = (wanted - force * room_step) / room - force
            length = 1 / max(1, -(room_step / room).min(), -(force_step / force).min())
            if is_trial:
                reached = (room + length * room_step) @ (force + length * force_step) / len(room)
                wanted = mean * (reached / mean) ** 3 - room_step * force_step
        length *= SHORT_OF_BOUND
        d, b = d + length * d_step, b + length * b_step
        room, force = room + length * room_step, force + length * force_step
    return d
