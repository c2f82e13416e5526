"""Lesson 9. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np


def free_or(fallback):
    """The mean slope of the free points, or what `fallback` makes of the slopes if none is free."""

    def bias(alpha, K, y, C):
        slope, free = y - K @ (alpha * y), (alpha > 1e-8) & (alpha < C - 1e-8)
        rises = np.where(y > 0, alpha < C, alpha > 0)
        return slope[free].mean() if free.any() else fallback(slope, rises, alpha > 0)

    return bias


def least_hinge_loss(alpha, K, y, C):
    f = K @ (alpha * y)
    return min(y - f, key=lambda b: np.maximum(0, 1 - y * (f + b)).sum())


lowest = free_or(lambda g, rises, used: g[rises].max())
RIGHT = [
    ("9.1", [2 / 13, 0, 2 / 13]),
    ("9.1", [0.154, 0, 0.154]),
    ("9.1", (Fraction(2, 13), -1e-17, Fraction(2, 13))),
    ("9.2", lowest),
    ("9.2", free_or(lambda g, rises, used: g[~rises].min())),
    ("9.2", free_or(lambda g, rises, used: (g[rises].max() + g[~rises].min()) / 2)),
    ("9.2", lambda *problem: float(f"{lowest(*problem):.3g}")),
    ("9.2", least_hinge_loss),
    ("9.3", [0, 0.25, 0, 0.25]),
    ("9.3", (Fraction(1, 4), 0, Fraction(1, 4), 0)),
    ("9.3", np.array([0.25, 0.25, 1e-12, 0])),
]
WRONG = [
    ("9.1", [6 / 13, -4 / 13, 2 / 13], "box"),
    ("9.1", [6 / 13, 0, 2 / 13], "same total"),
    ("9.1", [0, 2 / 13, 2 / 13], "after the first step"),
    ("9.1", [1 / 13, 1 / 13, 2 / 13], "second step"),
    ("9.1", [1 / 13, 0, 1 / 13], "α₃ is not right"),
    ("9.1", [0.157, 0, 0.157], "α₃ is not right"),
    ("9.1", [2 / 13, 0, -2 / 13], "box"),
    ("9.1", [0.25, 0, 0.25], "optimum"),
    ("9.1", [0.15, 0, 0.15], "more digits"),
    ("9.2", free_or(lambda g, rises, used: float("nan")), "no multiplier is free"),
    ("9.2", free_or(lambda g, rises, used: g[used].mean()), "KKT"),
    ("9.2", free_or(lambda g, rises, used: np.median(g[used])), "KKT"),
    ("9.2", free_or(lambda g, rises, used: np.median(g)), "KKT"),
    ("9.2", free_or(lambda g, rises, used: np.sort(g)[len(g) // 2]), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g[np.abs(g).argmin()]), "KKT"),
    ("9.2", free_or(lambda g, rises, used: (g[rises].mean() + g[~rises].mean()) / 2), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g[0]), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g[-1]), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g[used][0]), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g.mean()), "KKT"),
    ("9.2", free_or(lambda g, rises, used: 0), "KKT"),
    ("9.2", free_or(lambda g, rises, used: (g.min() + g.max()) / 2), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g[rises & used].max()), "KKT"),
    ("9.2", free_or(lambda g, rises, used: g[~rises & used].min()), "KKT"),
    ("9.2", free_or(lambda g, r, used: (g[r & used].max() + g[~r & used].min()) / 2), "KKT"),
    ("9.2", free_or(lambda g, rises, used: (g[rises].min() + g[~rises].max()) / 2), "KKT"),
    ("9.2", lambda a, K, y, C: (y - K @ (a * y))[a > 0].mean(), "all support vectors"),
    ("9.2", lambda *problem: 1.02 * lowest(*problem), "KKT"),
    ("9.3", [1 / 8] * 4, "first optimum"),
    ("9.3", [0.5, 0.5, 0, 0], "too large"),
    ("9.3", [0.25, 0, 0, 0.25], "same total"),
]
