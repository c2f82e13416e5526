"""Lesson 9: inside a solver."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import N_, _
from ...kernels import Gaussian, Kernel, Linear, Polynomial
from ...solve import solve_dual
from ..marking import (
    DIGITS,
    Mistake,
    close,
    compare,
    compare_function,
    exercise,
    numbers,
    optimal_alpha,
    rounded,
)


@exercise(
    "9.1",
    N_(
        "Each step is the difference of slopes over ‖xᵢ − xⱼ‖², "
        "unless a multiplier reaches 0 first."
    ),
)
def two_steps(answer: Any) -> None:
    X, y = datasets.three_points()

    def stepped(alpha: np.ndarray, i: int, j: int) -> np.ndarray:
        slope = y - X @ ((alpha * y) @ X)
        t = (slope[i] - slope[j]) / np.sum((X[i] - X[j]) ** 2)
        t = min(t, alpha[j]) if y[j] > 0 else t
        return alpha + t * y * (np.eye(3)[i] - np.eye(3)[j])

    alpha, first = numbers(answer, (3,)), stepped(np.zeros(3), 1, 2)
    slips = {
        _("That is α after the first step."): first,
        _("That is the optimum, which these two steps do not reach."): solve_dual(X, y).alpha,
    }
    if alpha.min() < 0:
        otherwise = _("A multiplier is negative, and so outside the box. A step stops at its edge.")
    elif not close(alpha[:2].sum(), alpha[2], 2 * DIGITS):
        otherwise = _("The two classes must carry the same total: Σαᵢyᵢ = 0.")
    elif close(alpha[2], first[2]) or rounded(alpha[2], first[2]):
        otherwise = _("α₃ fits the first step, but α₁ and α₂ are not where the second step ends.")
    else:
        otherwise = _("α₃ is not right, and only the first step moves it.")
    compare(alpha, stepped(first, 0, 1), slips, otherwise)


@exercise(
    "9.2",
    N_("At the optimum, b lies between the two slopes that SMO compares to decide when to stop."),
)
def bias_without_free_points(function: Any) -> None:
    def optimal(b: float, *problem: Any) -> bool:
        return close(b, np.clip(b, *_bias_range(*problem)), zero=1e-6)

    def midpoint(*problem: Any) -> float:
        return sum(_bias_range(*problem)) / 2

    def mean_slope(rows: Callable[[np.ndarray, float], np.ndarray]) -> Callable[..., float]:
        return lambda alpha, K, y, C: (y - K @ (alpha * y))[rows(alpha, C)].mean()

    slips: dict[str, Callable[..., float]] = {
        _("The sign is flipped. The slope of a free point is b itself."): (
            lambda *problem: -midpoint(*problem)
        ),
        _("The mean slope of the free points is no number when no multiplier is free."): (
            mean_slope(lambda alpha, C: (alpha > 0) & (alpha < C))
        ),
        _("You averaged over all support vectors, but a point with α = C only bounds b."): (
            mean_slope(lambda alpha, C: alpha > 0)
        ),
    }
    otherwise = _("That b breaks the KKT conditions. Test it against (9.7), point by point.")
    compare_function(function, _solved_problems(), midpoint, slips, otherwise, accept=optimal)


def _bias_range(alpha: np.ndarray, K: np.ndarray, y: np.ndarray, C: float) -> tuple[float, float]:
    """The two slopes of (9.6). At an optimum, b may be anywhere between them."""
    beta = alpha * y
    slope = y - K @ beta
    return slope[beta < C * (y > 0)].max(), slope[beta > -C * (y < 0)].min()


@functools.cache
def _solved_problems() -> list[dict[str, Any]]:
    """With and without free points. Points with α = 0 and with α = C each come to bound b."""
    problems: list[tuple[Any, Any, Kernel, float]] = [
        (np.c_[x], side * np.array(labels), Linear(), C)
        for x, labels, C in [
            ([1, 3], [-1, 1], 1),
            ([3, 5], [-1, 1], 0.3),
            ([0, 2, 4], [-1, 1, 1], 0.1),
            ([4, 0, 2], [1, -1, 1], 0.1),
            ([0, 2, 2], [-1, 1, 1], 0.1),
            ([0, 1, 2, 3], [-1, 1, -1, 1], 1),
            ([1, 2, 3, 8], [-1, 1, -1, 1], 0.02),
        ]
        for side in (1, -1)
    ]
    random = np.random.default_rng(0)
    for seed in range(12):
        X, y = datasets.blobs(5 + seed, noise=1.2, seed=seed)
        rows, kernel = random.permutation(len(y)), Gaussian(1) if seed % 4 == 3 else Linear()
        problems.append(((X[rows] + 2).round(1), y[rows], kernel, (0.02, 0.3, 2)[seed % 3]))
    return [
        {"alpha": solve_dual(X, y, kernel, C).alpha, "K": kernel(X, X), "y": y, "C": C}
        for X, y, kernel, C in problems
    ]


@exercise(
    "9.3",
    N_("The first step moves one point of each class. How far, and what are the slopes then?"),
)
def smo_on_xor(answer: Any) -> None:
    alpha = optimal_alpha(answer, *datasets.xor(), Polynomial(2))
    if np.count_nonzero(alpha) > 2:
        raise Mistake(_("That α is optimal, but SMO stops at the first optimum that it meets."))
