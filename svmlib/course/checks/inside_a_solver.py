"""Lesson 9: inside a solver."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import N_, _
from ...kernels import Polynomial
from ..checking import (
    DIGITS,
    Mistake,
    close,
    compare,
    compare_function,
    exercise,
    generator,
    numbers,
    optimal_alpha,
    planted,
    rounded,
)
from .xor_feature_map import XOR_TIES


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
        _("That is the optimum, which these two steps do not reach."): [1 / 4, 0, 1 / 4],
    }
    if alpha.min() < 0:
        otherwise = _("A multiplier is negative, and so outside the box. A step stops at its edge.")
    elif not close(alpha[:2].sum(), alpha[2], 2 * DIGITS):
        otherwise = _("The two classes must carry the same total: Σαᵢyᵢ = 0.")
    elif close(alpha[2], first[2]) or rounded(alpha[2], first[2]):
        otherwise = _("α₃ fits the first step, but α₁ and α₂ are not where the second step ends.")
    else:
        otherwise = _("α₃ is not right, and only the first step moves it.")
    compare(alpha, stepped(first, 0, 1), slips, otherwise, by_entry=False)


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
    compare_function(function, solved_problems(), midpoint, slips, otherwise, accept=optimal)


def _bias_range(alpha: np.ndarray, K: np.ndarray, y: np.ndarray, C: float) -> tuple[float, float]:
    """The two slopes of (9.6). At an optimum, b may be anywhere between them."""
    beta = alpha * y
    slope = y - K @ beta
    return slope[beta < C * (y > 0)].max(), slope[beta > -C * (y < 0)].min()


def solved_problems() -> Iterator[dict[str, Any]]:
    """With and without free points. Points with α = 0 and with α = C each come to bound b."""
    by_hand = [
        ([1, 3], [-1, 1], 1, [0.5, 0.5]),
        ([3, 5], [-1, 1], 0.3, [0.3, 0.3]),
        ([0, 2, 4], [-1, 1, 1], 0.1, [0.1, 0.1, 0]),
        ([4, 0, 2], [1, -1, 1], 0.1, [0, 0.1, 0.1]),
        ([0, 2, 2], [-1, 1, 1], 0.1, [0.1, 0.05, 0.05]),
        ([1, 2, 3, 8], [-1, 1, -1, 1], 0.02, [0.02] * 4),
        ([0, 2, 6, 7, 8, 9], [-1, 1, 1, 1, 1, 1], 0.1, [0.1, 0.1, 0, 0, 0, 0]),
    ]
    for (x, y, C, alpha), side in itertools.product(by_hand, (1, -1)):
        yield {"alpha": np.array(alpha), "K": np.outer(x, x), "y": side * np.array(y), "C": C}
    # Built backwards, with lopsided classes and a narrow range for b, which no average hits.
    random = generator()
    for case in range(60):
        C, pairs, side = random.choice([0.02, 0.3, 2]), random.integers(1, 4), (-1) ** case
        free = [[], [], [0.5, 0.5], [1, 0.3, 0.7]][case // 2 % 4]
        idle = random.choice([side, -side], random.integers(0, 9), p=[0.8, 0.2])
        y = np.r_[[1, -1] * pairs, [-side] * len(free[:1]), [side] * len(free[1:]), idle]
        alpha = C * np.r_[np.ones(2 * pairs), free, 0 * idle]
        gaps = random.choice([0.03, 0.1, 0.4, 0.9], len(y))
        heights = 1 + np.select([alpha == 0, alpha == C], [gaps * random.choice([1, 5]), -gaps])
        X, rows = (
            planted(alpha, y, heights, random.uniform(-3, 3), random),
            random.permutation(len(y)),
        )
        yield {"alpha": alpha[rows], "K": X[rows] @ X[rows].T, "y": y[rows], "C": C}


@exercise(
    "9.3",
    N_("The first step moves one point of each class. How far, and what are the slopes then?"),
)
def smo_on_xor(answer: Any) -> None:
    X, y = datasets.xor()
    alpha = optimal_alpha(answer, Polynomial(2)(X, X), y, np.full(4, 1 / 8), XOR_TIES)
    if np.count_nonzero(alpha) > 2:
        raise Mistake(_("That α is optimal, but SMO stops at the first optimum that it meets."))
