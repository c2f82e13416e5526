"""Lesson 5: are two axes really a boundary?"""

import itertools
from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import N_, _
from ...kernels import quadratic_map
from ..checking import close, compare, compare_function, exercise, generator, numbers

STEEPEST = [(near, far, 0.1) for near in (0.5, -0.5) for far in (5, 4.7, 4.4)]
LOPSIDED = np.array([[2, 1], [1, -1], [-1, 1], [-2, -1]]), datasets.xor()[1]


@exercise(
    "5.1", N_("Only the height z₃ of each point matters. There are just two different heights.")
)
def lopsided_levels(answer: Any) -> None:
    heights = quadratic_map(LOPSIDED[0])[:, 2]
    right = np.array([heights.min(), heights.max(), (heights.min() + heights.max()) / 2])
    given = numbers(answer, (3,))
    slips = {
        _("A factor is missing: the height is √2·x₁x₂."): right / sqrt(2),
        _("The ends are right, but the data is no longer symmetric about z₃ = 0."): right
        * [1, 1, 0],
        _("The two ends have changed places. Give the lowest first."): right[[1, 0, 2]],
    }
    if close(given[:2], right[:2]):
        otherwise = _(
            "The ends are right, but your best plane is nearer to one image than to the other."
        )
    else:
        otherwise = _("At least one end is not right. Compute z₃ at all four points.")
    compare(given, right, slips, otherwise, by_entry=False)


@exercise(
    "5.2",
    N_("Space x₁ with np.geomspace, and get x₂ from the equation. How many branches are there?"),
)
def distance_to_curve(function: Any) -> None:
    edges: list[Any] = [
        (1, 1, 0.2),
        (0, 0, 1),
        (-1, -1, 1),
        (3, 2, 1),
        (1, -2, 1),
        (2, -1, 1),
        (-2, 1, 1),
    ]
    edges += [(-1, 2, 1), (1, 1, sqrt(2))]
    for level in (10, 0.1):
        edges += [(x1, x2, level) for x1 in (5, -5, 0) for x2 in (5, -5, 0)]
    # Beside each arm, where the curve is steep or flat and one coordinate is tiny.
    for (near, far, level), side in itertools.product([(0.5, 4, 0.2), *STEEPEST], (1, -1)):
        edges += [(side * near, side * far, level), (side * far, side * near, level)]
    drawn = generator().uniform([-5, -5, -1], [5, 5, 1], (30, 3))
    drawn = np.c_[drawn[:, :2], 10 ** drawn[:, 2]].round(1)
    # Close to the curve a distance is mostly the gap between a grid's points.
    cases = [case for case in [*edges, *drawn] if not 1e-6 < _distance(case[:2], case[2]) < 0.4]
    slips: dict[str, Callable[..., float]] = {
        _("You searched only the branch with x₁ > 0."): partial(_distance, low=0),
        _("You chose the branch by the sign of x₁, but the other one can be nearer."): (
            partial(_distance_to_one_branch, 0)
        ),
        _("You chose the branch by the sign of x₂, but the other one can be nearer."): (
            partial(_distance_to_one_branch, 1)
        ),
        _("Your search stops at x₁ = ±3, and the nearest point can lie further out."): (
            partial(_distance, low=-3, high=3)
        ),
        _("Your search stops at x₁ = ±5, and the nearest point can lie further out."): (
            partial(_distance, low=-5, high=5)
        ),
        _("A factor is missing: the curve is √2·x₁x₂ = level."): (
            lambda point, level: _distance(point, sqrt(2) * level)
        ),
        _("That is the squared distance."): lambda point, level: _distance(point, level) ** 2,
        _("That distance is in feature space."): (
            lambda point, level: abs(sqrt(2) * point.prod() - level)
        ),
    }
    probes = [{"point": np.array(case[:2]), "level": float(case[2])} for case in cases]
    otherwise = _("If you search, see that your points follow the curve closely there.")
    compare_function(function, probes, _distance, slips, otherwise, zero=0.002)


def _distance(point: Any, level: float, low: float = -1e3, high: float = 1e3) -> float:
    """From a point to the part of √2·x₁x₂ = level that has x₁ between `low` and `high`."""
    product = level / sqrt(2)
    # The squared distance has slope 0 at the real roots. Other values of x₁ do no harm.
    roots = np.roots([1, -point[0], 0, product * point[1], -(product**2)]).real
    x1 = np.append(roots, [low, high]).clip(low, high)
    x1 = x1[x1 != 0]
    return np.hypot(x1 - point[0], product / x1 - point[1]).min()


def _distance_to_one_branch(coordinate: int, point: np.ndarray, level: float) -> float:
    return _distance(point if point[coordinate] >= 0 else -point, level, low=0)


@exercise(
    "5.3", N_("Write out the two images in full. What is the widest band between two points?")
)
def lopsided_margin(answer: Any) -> None:
    images = quadratic_map(LOPSIDED[0])  # each class has only one
    margin, heights = np.linalg.norm(images[0] - images[1]), images[:, 2]
    slips = {
        _("That is the best horizontal plane. The solver may tilt it."): np.ptp(heights),
        _("That is the distance to one side. Give the full width."): margin / 2,
        _("That is the square of the margin."): margin**2,
    }
    otherwise = _("That is not the margin. Measure in feature space, between the images.")
    compare(numbers(answer, ()), margin, slips, otherwise)
