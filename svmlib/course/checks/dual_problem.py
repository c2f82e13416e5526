"""Lesson 2: which points matter?"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import N_, _
from ..checking import (
    compare,
    compare_function,
    exercise,
    generator,
    numbers,
    optimal_alpha,
    planted,
)


@exercise(
    "2.1",
    N_(
        "Read w off a drawing. Then w = Σαᵢyᵢxᵢ and Σαᵢyᵢ = 0 are three equations in four unknowns."
    ),
)
def rectangle(answer: Any) -> None:
    X, y = np.array([[0, 0], [0, 1], [2, 0], [2, 1]]), np.array([-1, -1, 1, 1])
    optimal_alpha(answer, X @ X.T, y, np.full(4, 1 / 4), ties=[[1, -1, 1, -1]])


@exercise("2.2", N_("First compute w from α. Which points are certain to have y·f(x) = 1?"))
def bias(function: Any) -> None:
    def at_each_point(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        return y - X @ ((alpha * y) @ X)

    def right(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
        return at_each_point(alpha, X, y)[alpha.argmax()]

    def first_taken_for(label: int) -> Callable[..., float]:
        return lambda alpha, X, y: right(alpha, X, y) - y[alpha > 0][0] + label

    slips: dict[str, Callable[..., float]] = {
        _("The sign is flipped. Solve w·x + b = y for b."): lambda *data: -right(*data),
        _("You used every point, but only support vectors are certain to have y·f(x) = 1."): (
            lambda *data: at_each_point(*data).mean()
        ),
        _("The first point need not be a support vector."): lambda *data: at_each_point(*data)[0],
        _("The first support vector need not be negative."): first_taken_for(-1),
        _("The first support vector need not be positive."): first_taken_for(1),
    }
    compare_function(function, _solved_problems(), right, slips)


def _solved_problems() -> Iterator[dict[str, np.ndarray]]:
    """Either class comes first, the rows are in any order, and α is large or small."""
    three, labels = datasets.three_points()
    by_hand: list[Any] = [([1 / 2, 1 / 2], [[1, 0], [3, 0]], [side, -side]) for side in (-1, 1)]
    for rows in np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]]):
        by_hand.append((np.array([1 / 4, 0, 1 / 4])[rows], three[rows], labels[rows]))
    for side in (-1, 1):
        by_hand.append(([1 / 4, 1 / 8, 1 / 8], [[1, 1], [4, 2], [2, 4]], [-side, side, side]))
    # The first point lies on a margin line with α = 0.
    by_hand.append(([0, 1 / 2, 1 / 2, 0], [[1, 2], [1, 1], [3, 1], [5, 0]], [-1, -1, 1, 1]))
    for problem in by_hand:
        yield dict(zip(["alpha", "X", "y"], map(np.array, problem), strict=True))
    random = generator()
    for n in range(5, 17):
        share, side = random.uniform(0.2, 0.8), random.choice([-1, 1])
        alpha = np.r_[1, share, 1 - share, np.zeros(n - 3)] * (3, 0.5, 0.03)[n % 3]
        y, rows = side * np.r_[1, -1, -1, random.choice([-1, 1], n - 3)], random.permutation(n)
        heights = np.where(alpha > 0, 1, random.uniform(1.2, 4, n))
        X = planted(alpha, y, heights, random.uniform(-5, 5), random)
        yield {"alpha": alpha[rows], "X": X[rows], "y": y[rows]}


@exercise(
    "2.3", N_("At the optimum the two objectives are equal. Write both in terms of ‖w‖ and Σα.")
)
def total_alpha(answer: Any) -> None:
    total = (2 / 0.5) ** 2  # ‖w‖²
    slips = {
        _("That is the objective, or the total of one class."): total / 2,
        _("That is ‖w‖ itself, or the total that you get by taking 1/‖w‖ for the margin."): (
            total / 4
        ),
    }
    otherwise = _("No data set with this margin has that total. Make up one with two points.")
    compare(numbers(answer, ()), total, slips, otherwise)
