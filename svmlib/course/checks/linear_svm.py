"""Lesson 1: which line is best?"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...common.formatting import as_text
from ...common.language import N_, _
from ..checking import (
    Mistake,
    close,
    compare,
    compare_function,
    exercise,
    generator,
    numbers,
    weights_and_bias,
)


@exercise(
    "1.1",
    N_("Draw the points. If both positive points lie on the line f = 1, which way must w point?"),
)
def widest_line(answer: Any) -> None:
    X, y = np.array([[0, 0], [3, 1], [1, 3]]), np.array([-1, 1, 1])
    line, best = weights_and_bias(answer, 2), np.array([1 / 2, 1 / 2, -1])
    heights = y * (X @ line[:2] + line[2])
    if close(line, best):
        return
    if (heights < 0).all():
        raise Mistake(_("The sign is flipped: f must be positive at the positive points."))
    if heights.min() <= 0:
        reason = _("The point {point} is on your line or on the wrong side of it.")
        raise Mistake(reason.format(point=as_text(X[heights.argmin()])))
    if close(line / heights.min(), best):
        raise Mistake(
            _("That is the right line. Now scale (w, b) so that the nearest points have y·f = 1.")
        )
    raise Mistake(_("Your line separates the points, but another has a wider band."))


@exercise("1.2", N_("Start from y * (X @ w + b). What turns a value of f into a distance?"))
def geometric_margin(function: Any) -> None:
    def right(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
        return (y * (X @ w + b)).min() / np.linalg.norm(w)

    slips: dict[str, Callable[..., float]] = {
        _("That is the functional margin: it changes when w and b are scaled."): (
            lambda w, b, X, y: right(w, b, X, y) * np.linalg.norm(w)
        ),
        _("You divided by the square of the length of w."): (
            lambda w, b, X, y: right(w, b, X, y) / np.linalg.norm(w)
        ),
        _("That is twice the geometric margin, which is measured on one side only."): (
            lambda w, b, X, y: 2 * right(w, b, X, y)
        ),
        _("A point on the wrong side should count as negative. Use y."): (
            lambda w, b, X, y: right(w, b, X, np.sign(X @ w + b))
        ),
        _("The bias is missing."): lambda w, b, X, y: right(w, 0, X, y),
        _("The sign of the bias is flipped: f(x) = w·x + b."): (
            lambda w, b, X, y: right(w, -b, X, y)
        ),
        _("You looked at the negative class only. The worst point may be positive."): (
            lambda w, b, X, y: right(w, b, X[y < 0], y[y < 0])
        ),
        _("You looked at the positive class only. The worst point may be negative."): (
            lambda w, b, X, y: right(w, b, X[y > 0], y[y > 0])
        ),
    }
    compare_function(function, _lines_and_data(), right, slips)


def _lines_and_data() -> Iterator[dict[str, Any]]:
    pair, labels = np.array([[0, 0], [3, 4]]), np.array([-1, 1])
    for b in (-10.0, -20.0, -25.0, -30.0, 5.0):  # each class nearest, on the line, each one wrong
        yield {"w": np.array([3, 4]), "b": b, "X": pair, "y": labels}
    for w in ([2, 0], [0, -2]):
        yield {"w": np.array(w), "b": -1.0, "X": pair, "y": labels}
    yield {"w": np.array([0.003, 0.004]), "b": -10.0, "X": 1000 * pair, "y": labels}
    random = generator()
    for n in range(3, 13):
        for separated in (True, False):
            X = random.integers(-9, 10, (n, 2))
            normal = random.choice([-3, -2, -1, 1, 2, 3], 2)
            b = 0.5 - np.floor((X @ normal).mean() + 1)  # points on both sides, and none on it
            y = np.sign(X @ normal + b) if separated else random.permutation(np.resize(labels, n))
            yield {"w": normal, "b": b, "X": X, "y": y}


@exercise(
    "1.3",
    N_("Two points still decide. The boundary is perpendicular to the segment between them."),
)
def stretched(answer: Any) -> None:
    w, old, new = numbers(answer, (2,)), np.array([1 / 2, 1 / 2]), np.array([2 / 5, 1 / 5])
    slips = {
        _("That is the old line, stretched. It separates, but stretching changes angles."): (
            old / [2, 1]
        ),
        _("That is the old w, and the points have moved."): old,
        _("The sign is flipped: w points towards the positive class."): -new,
    }
    if close(w, new * (w @ new) / (new @ new)) and w @ new > 0:
        otherwise = _("The direction is right. Now scale w so that 2/‖w‖ is the width of the band.")
    else:
        otherwise = _("Your w does not point straight across the widest band, from − to +.")
    compare(w, new, slips, otherwise)
