"""Lesson 7: when the classes overlap."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...common.language import N_, _
from ..checking import Mistake, compare, compare_function, exercise, generator, numbers


def _penalty(answer: Any) -> float:
    C = float(numbers(answer, ()))
    if C <= 0:
        raise Mistake(_("The penalty C is a positive number."))
    return C


@exercise("7.1", N_("Solve the hard margin first. When does the box 0 ≤ α ≤ C stop mattering?"))
def smallest_hard_penalty(answer: Any) -> None:
    C, length = _penalty(answer), 2 / 5  # of the hard margin's w
    alpha = length**2 / 2
    slips = {
        _("That is the sum of the multipliers. C bounds each one by itself."): 2 * alpha,
        _("That is ‖w‖. C is a bound on α."): length,
    }
    if alpha < C:
        otherwise = _("That C gives the hard-margin solution, but so does a smaller one.")
    else:
        otherwise = _("At that C, slack is still cheaper than obeying both points.")
    compare(C, alpha, slips, otherwise)


@exercise(
    "7.2",
    N_("Given w and b, a point's best slack is its hinge loss. np.maximum works entry by entry."),
)
def soft_objective(function: Any) -> None:
    def objective(
        size: Callable[..., Any] = lambda w: w @ w / 2,
        loss: Callable[..., Any] = lambda shortfall: np.maximum(0, shortfall).sum(),
    ) -> Callable[..., Any]:
        return lambda w, b, X, y, C: size(w) + C * loss(1 - y * (X @ w + b))

    right = objective()
    slips = {
        _("The first term needs the square of ‖w‖, and a factor ½."): objective(np.linalg.norm),
        _("‖w‖ should be squared."): objective(lambda w: np.linalg.norm(w) / 2),
        _("The ½ before ‖w‖² is missing."): objective(lambda w: w @ w),
        _("The term ½‖w‖² is missing."): objective(lambda w: 0),
        _("A point beyond its margin line earns no reward: slack is never negative."): objective(
            loss=np.sum
        ),
        _("The slacks are summed, not averaged."): objective(
            loss=lambda shortfall: np.maximum(0, shortfall).mean()
        ),
        _("A point inside the band has slack too, even on its own side."): objective(
            loss=lambda shortfall: shortfall[shortfall > 1].sum()
        ),
        _("C is missing."): lambda w, b, X, y, C: right(w, b, X, y, 1),
        _("The bias is missing."): lambda w, b, X, y, C: right(w, 0, X, y, C),
        _("The sign of the bias is flipped."): lambda w, b, X, y, C: right(w, -b, X, y, C),
    }
    compare_function(function, _lines_on_data(), right, slips)


def _lines_on_data() -> Iterator[dict[str, Any]]:
    X, y = np.array([[0, 0], [1, 0], [0, 1]]), np.array([-1, 1, 1])
    for w, b in [([3, 4], -1), ([1, 4], -0.5), ([3, 4], 2), ([0, 0], 0.5)]:
        yield {"w": np.array(w), "b": b, "X": X, "y": y, "C": 2}
    random = generator()
    for n in random.integers(3, 12, 30):
        yield {
            "w": random.normal(0, 2, 2).round(1),
            "b": round(random.normal(), 1),
            "X": random.normal(size=(n, 2)).round(1),
            "y": random.permutation(np.resize([-1, 1], n)),
            "C": random.choice([0.1, 0.7, 3, 20]),
        }


@exercise(
    "7.3",
    N_("Write down the primal objective for the tripled data. Which of its two terms has changed?"),
)
def tripled_data(answer: Any) -> None:
    C, yours, copies = _penalty(answer), 0.6, 3
    if yours < copies * C:
        otherwise = _("With that C, a point's slack costs your colleague more than it costs you.")
    else:
        otherwise = _("With that C, a point's slack costs your colleague less than it costs you.")
    compare(C, yours / copies, {}, otherwise)
