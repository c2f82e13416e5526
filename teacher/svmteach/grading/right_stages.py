"""Right stages of the lab, for a later stage to call in place of a student's wrong ones.

They run in the marker. The box gets only the means to call them, and never their code.
"""

from typing import Any

import numpy as np

from svmlib.course.checks.lab_inputs import FLOOR, gaussian, promises, rooms


def gram(A: Any, B: Any, sigma: float) -> np.ndarray:
    return gaussian(np.asarray(A), np.asarray(B), sigma)


def measure(alpha: Any, K: Any, y: Any, C: Any) -> tuple[float, float]:
    slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, C)
    D = np.sum(alpha) - (alpha * y) @ K @ (alpha * y) / 2
    return D, slope[to_rise > FLOOR].max() - slope[to_fall > FLOOR].min()


def step(alpha: Any, K: Any, y: Any, C: Any, i: int, j: int) -> np.ndarray:
    slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, C)
    curvature = max(K[i, i] + K[j, j] - 2 * K[i, j], FLOOR)
    t = min((slope[i] - slope[j]) / curvature, to_rise[i], to_fall[j])
    new = np.array(alpha, dtype=float)
    new[i] += y[i] * t
    new[j] -= y[j] * t
    return new


def partner(alpha: Any, K: Any, y: Any, C: Any, i: int) -> np.intp:
    slope, to_fall = y - K @ (alpha * y), rooms(alpha, y, C)[1]
    return np.where((to_fall > FLOOR) & (slope < slope[i]), promises(slope, K, i), -1).argmax()


# The stages after these are handed all that they need.
RIGHT_STAGES = {f"lab.{stage.__name__}": stage for stage in (gram, measure, step, partner)}
