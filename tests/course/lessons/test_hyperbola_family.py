"""Lesson 5. test_exercises.py tries the answers in RIGHT and WRONG."""

from math import sqrt

import numpy as np

HALF = np.geomspace(1e-3, 1e3, 20_000)
BOTH = np.concatenate([-HALF, HALF])


def search(x1):
    return lambda point, level: np.hypot(x1 - point[0], level / sqrt(2) / x1 - point[1]).min()


def branch_by_sign_of(i):
    return lambda point, level: search(HALF if point[i] >= 0 else -HALF)(point, level)


def by_angle(point, level):
    t = np.linspace(-8, 8, 20_000)
    branch = sqrt(level / sqrt(2)) * np.column_stack([np.exp(t), np.exp(-t)])
    return min(np.linalg.norm(side * branch - point, axis=1).min() for side in (1, -1))


def by_roots(point, level):
    p = level / sqrt(2)
    roots = np.roots([1, -point[1], 0, p * point[0], -p * p])
    return min(np.hypot(p / x2 - point[0], x2 - point[1]) for x2 in roots.real)


RIGHT = [
    ("5.1", (-sqrt(2), 2 * sqrt(2), 1 / sqrt(2))),
    ("5.1", [-1.41, 2.83, 0.707]),
    ("5.1", np.array([-2, 4, 1]) / sqrt(2)),
    ("5.2", search(BOTH)),
    ("5.2", search(np.linspace(-10, 10, 200_000))),
    ("5.2", lambda point, level: float(f"{by_roots(point, level):.3g}")),
    ("5.2", search(np.outer([-1, 1], np.geomspace(0.001, 20, 10_000)).ravel())),
    ("5.2", lambda point, level: round(by_roots(point, level), 3)),
    ("5.2", by_angle),
    ("5.2", by_roots),
    ("5.3", sqrt(27)),
    ("5.3", 5.2),
    ("5.3", np.linalg.norm([3, 0, 3 * sqrt(2)])),
]
WRONG = [
    ("5.1", (-1, 2, 0.5), "A factor is missing"),
    ("5.1", (-1.41, 2.83, 0), "no longer symmetric"),
    ("5.1", (-1.41, 2.83, 0.72), "nearer to one image"),
    ("5.1", (-1.41, 2.83, 2.12), "nearer to one image"),
    ("5.1", (-1.4, 2.8, 0.7), "more digits"),
    ("5.1", (2.83, -1.41, 0.707), "changed places"),
    ("5.1", (-1.41, 1.41, 0), "At least one end"),
    ("5.1", (-2.83, 1.41, -0.707), "At least one end"),
    ("5.2", search(np.linspace(-10, 10, 1000)), "It should give"),
    ("5.2", search(np.linspace(-10, 10, 20_000)), "follow the curve"),  # 3% off near an axis
    *[("5.2", search(BOTH[(abs(BOTH) >= low)]), "follow the curve") for low in (0.1, 0.05, 0.02)],
    ("5.2", lambda x, level: search(BOTH[abs(BOTH) >= 0.1])(x[::-1], level), "follow the curve"),
    ("5.2", search(HALF), "only the branch with x₁ > 0"),
    ("5.2", branch_by_sign_of(0), "sign of x₁"),
    ("5.2", branch_by_sign_of(1), "sign of x₂"),
    ("5.2", search(np.linspace(-3, 3, 30_000)), "±3"),
    ("5.2", search(np.linspace(-5, 5, 30_000)), "±5"),
    ("5.2", search(np.linspace(-10, 10, 50)), "It should give"),
    ("5.2", lambda point, level: by_roots(point, level) ** 2, "squared"),
    ("5.2", lambda point, level: by_roots(point, sqrt(2) * level), "A factor is missing"),
    ("5.2", lambda point, level: by_roots(np.abs(point), level), "It should give"),
    ("5.2", lambda point, level: 1.02 * by_roots(point, level), "It should give"),
    ("5.2", lambda point, level: abs(sqrt(2) * point[0] * point[1] - level), "feature space"),
    ("5.3", 3 * sqrt(2), "tilt"),
    ("5.3", sqrt(27) / 2, "full width"),
    ("5.3", 27, "square"),
    ("5.3", 5.3, "not the margin"),
    ("5.3", 2, "not the margin"),
]
