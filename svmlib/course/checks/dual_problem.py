"""Lesson 2: which points matter?"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import N_, _
from ...kernels import Linear
from ...solve import solve_dual
from ..marking import compare, compare_function, exercise, numbers, optimal_alpha


@exercise(
    "2.1",
    N_(
        "Read w off a drawing. Then w = Σαᵢyᵢxᵢ and Σαᵢyᵢ = 0 are three equations in four unknowns."
    ),
)
def rectangle(answer: Any) -> None:
    optimal_alpha(
        answer, np.array([[0, 0], [0, 1], [2, 0], [2, 1]]), np.array([-1, -1, 1, 1]), Linear()
    )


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


@functools.cache
def _solved_problems() -> list[dict[str, np.ndarray]]:
    """Either class comes first, the rows are in any order, and α is large or small."""
    three, labels = datasets.three_points()
    sets = [(np.array([[1.0, 0], [3, 0]]), np.array([side, -side])) for side in (-1, 1)]
    sets += [(three[rows], labels[rows]) for rows in ([0, 1, 2], [1, 2, 0], [2, 0, 1])]
    sets += [
        (np.array([[1.0, 1], [4, 2], [2, 4]]), side * np.array([-1, 1, 1])) for side in (-1, 1)
    ]
    # The first point lies on a margin line with α = 0.
    sets += [(np.array([[1.0, 2], [1, 1], [3, 1], [5, 0]]), np.array([-1, -1, 1, 1]))]
    random = np.random.default_rng(0)
    for seed in range(12):
        X, y = datasets.blobs(5 + seed % 8, noise=0.4, seed=seed)
        rows, size = random.permutation(len(y)), (0.5, 1, 4)[seed % 3]
        sets.append(((size * (X[rows] + random.uniform(-3, 3, 2))).round(1), y[rows]))
    return [{"alpha": solve_dual(X, y).alpha, "X": X, "y": y} for X, y in sets]


@exercise(
    "2.3", N_("At the optimum the two objectives are equal. Write both in terms of ‖w‖ and Σα.")
)
def total_alpha(answer: Any) -> None:
    total = solve_dual([[0.0], [0.5]], [-1, 1]).alpha.sum()  # any data with this width will do
    slips = {
        _("That is the objective, or the total of one class."): total / 2,
        _("That is ‖w‖ itself, or the total that you get by taking 1/‖w‖ for the margin."): (
            total / 4
        ),
    }
    otherwise = _("No data set with this margin has that total. Make up one with two points.")
    compare(numbers(answer, ()), total, slips, otherwise)
