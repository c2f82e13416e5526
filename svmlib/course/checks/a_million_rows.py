"""Lesson 14: a million rows."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...common.language import N_, _
from ..checking import compare, compare_function, exercise, generator, numbers


@exercise(
    "14.1", N_("First find y·f for the extended point. Does it lie short of its margin line?")
)
def one_step(answer: Any) -> None:
    v, pull, lam, t = np.array([1, -1, 0]), np.array([1, 2, 1]), 1 / 2, 4
    shrunk = (1 - 1 / t) * v
    slips = {
        _("The old v must shrink as well, by the factor 1 − 1/t."): v + pull / (lam * t),
        _("The length of the step is 1/(λt), and not 1/t."): shrunk + pull / t,
        _("The point has y·f < 1, so it pulls."): shrunk,
        _("The pull is towards y·z, and not away from it."): shrunk - pull / (lam * t),
    }
    otherwise = _("Apply (14.4), with the constant 1 as the point's third coordinate.")
    compare(numbers(answer, (3,)), shrunk + pull / (lam * t), slips, otherwise)


@exercise("14.2", N_("Find the rows with y·f < 1. Each adds −y·z, and the sum is divided by n."))
def gradient(function: Any) -> None:
    def slope(
        below: float = 1, count: Callable[[np.ndarray], int] = len, shrink: float = 1
    ) -> Callable[..., np.ndarray]:
        def at(v: np.ndarray, Z: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
            short = y * (Z @ v) < below
            return shrink * lam * v - (short * y) @ Z / max(1, count(short))

        return at

    right = slope()
    slips = {
        _("The term λv of the regulariser is missing."): slope(shrink=0),
        _("The gradient of ½λ‖v‖² is λv, with no factor 2."): slope(shrink=2),
        _("A point inside the band pulls too, even on its own side."): slope(below=0),
        _("A point beyond its margin line does not pull."): slope(below=np.inf),
        _("F holds the mean of the losses, and not their sum."): slope(count=lambda short: 1),
        _("The mean is over all n rows, and not only those that pull."): slope(count=np.sum),
        _("That is the way down. The gradient points uphill."): lambda *data: -right(*data),
    }
    compare_function(function, _off_the_corner(), right, slips)


def _off_the_corner() -> Iterator[dict[str, Any]]:
    """Each y·f is an odd number of quarters, so never 0 or 1."""
    Z, y = np.array([[1, 1], [3, 1]]), np.array([-1, 1])
    for v in ([0.5, -1.25], [1, -2.25], [-1, 0.25], [1, -1.25]):
        yield {"v": np.array(v), "Z": Z, "y": y, "lam": 0.5}
    random = generator()
    for n in random.integers(3, 10, 20):
        size = random.integers(1, 4)
        Z = np.c_[random.integers(-3, 4, (n, size)), np.ones(n)]
        v = np.r_[random.integers(-2, 3, size) / 2, random.choice([-0.75, 0.25])]
        yield {"v": v, "Z": Z, "y": random.choice([-1, 1], n), "lam": random.choice([0.1, 2])}


@exercise("14.3", N_("The error is that of a mean of D independent terms."))
def more_features(answer: Any) -> None:
    slips = {_("The error falls like 1/√D, and not like 1/D."): 5 * 100}
    otherwise = _("That many features give another error. It is proportional to 1/√D.")
    compare(numbers(answer, ()), 5**2 * 100, slips, otherwise)
