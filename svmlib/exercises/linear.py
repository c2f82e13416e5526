"""Checks for lessons 1 and 2."""

from typing import Any

import numpy as np

from .. import datasets
from ..kernels import Linear
from ..solve import solve_dual, solve_primal
from .marking import (
    Mistake,
    call,
    close,
    compare,
    exercise,
    numbers,
    optimal_alpha,
    weights_and_bias,
)


@exercise(
    "1.1", "Draw the points. If both positive points lie on the line f = 1, which way must w point?"
)
def widest_line(answer: Any) -> None:
    X, y = np.array([[0, 0], [3, 1], [1, 3]]), np.array([-1, 1, 1])
    line = weights_and_bias(answer, 2)
    margins = y * (X @ line[:2] + line[2])
    if (margins < 0).all():
        raise Mistake("The sign is flipped: f must be positive at the positive points.")
    if margins.min() <= 0:
        raise Mistake(f"Point {margins.argmin() + 1} is on your line or on the wrong side of it.")
    if not close(2 * margins.min() / np.linalg.norm(line[:2]), solve_primal(X, y).margin):
        raise Mistake("Your line separates the points, but another has a wider band.")
    if not close(margins.min(), 1):
        raise Mistake(
            "That is the right line. Now scale (w, b) so that the nearest points have y·f = 1."
        )


@exercise("1.2", "Start from y * (X @ w + b). What turns a value of f into a distance?")
def geometric_margin(function: Any) -> None:
    X, y = datasets.blobs()
    for w, b in [(np.array([3.0, 4.0]), 0.5), (np.array([2.0, -0.5]), 1.0)]:
        margins, length = y * (X @ w + b), np.linalg.norm(w)
        slips = {
            "That is the functional margin: it changes when w and b are scaled.": margins.min(),
            "You divided by the square of the length of w.": margins.min() / length**2,
            "That is the width of the band. The geometric margin is half of it.": 2
            * margins.min()
            / length,
            "A point on the wrong side should count as negative. Use y.": np.abs(margins).min()
            / length,
        }
        given = numbers(call(function, w, b, X, y), (), "one number")
        compare(
            given,
            margins.min() / length,
            slips,
            "That is not the signed distance of the worst point.",
        )


@exercise(
    "1.3",
    "Two points still decide. The boundary is perpendicular to the segment between them.",
)
def stretched(answer: Any) -> None:
    X, y = datasets.three_points()
    old, new = solve_primal(X, y).w, solve_primal(X * [2, 1], y).w
    slips = {
        "That is the old line, stretched. It separates, but stretching changes angles.": old
        / [2, 1],
        "That is the old w, and the points have moved.": old,
        "The sign is flipped: w points towards the positive class.": -new,
    }
    compare(
        numbers(answer, (2,), "two numbers"),
        new,
        slips,
        "Check the direction of w, then that 2/‖w‖ is the width.",
    )


@exercise(
    "2.1",
    "Read w off a drawing. Then w = Σαᵢyᵢxᵢ and Σαᵢyᵢ = 0 are three equations in four unknowns.",
)
def rectangle(answer: Any) -> None:
    optimal_alpha(
        answer, np.array([[0, 0], [0, 1], [2, 0], [2, 1]]), np.array([-1, -1, 1, 1]), Linear()
    )


@exercise("2.2", "First compute w from α. Which points are certain to have y·f(x) = 1?")
def bias(function: Any) -> None:
    for seed in (0, 1):
        X, y = datasets.blobs(seed=seed)
        model = solve_dual(X := X + np.array([3, 1]), y)
        slips = {
            "The sign is flipped. Solve w·x + b = y for b.": -model.b,
            "You used every point, but only support vectors lie on the margin.": np.mean(
                y - X @ model.w
            ),
            "The first point need not be a support vector.": y[0] - X[0] @ model.w,
        }
        given = numbers(call(function, model.alpha, X, y), (), "one number")
        compare(given, model.b, slips, "With your b, the support vectors are not on the margin.")


@exercise("2.3", "At the optimum the two objectives are equal. Write both in terms of ‖w‖ and Σα.")
def total_alpha(answer: Any) -> None:
    total = solve_dual([[0.0], [0.5]], [-1, 1]).alpha.sum()  # any data with this width will do
    slips = {
        "That is the objective, or the total of one class.": total / 2,
        "The width is 2/‖w‖, not 1/‖w‖.": total / 4,
    }
    compare(numbers(answer, (), "one number"), total, slips, "Find ‖w‖ from the width first.")
