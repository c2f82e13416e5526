"""Lesson 3: when no line works."""

import itertools
from typing import Any

import numpy as np

from ... import datasets
from ...common.formatting import as_text
from ...common.language import N_, _
from ...kernels import Polynomial
from ..checking import (
    Mistake,
    call,
    close,
    exercise,
    numbers,
    optimal_alpha,
    written,
)

XOR_TIES = [[1, 0, 0, -1], [0, 1, -1, 0]]  # points that share an image can trade their α
ROUNDING = 1e-10  # sin(π) is 10⁻¹⁶ on a computer, and such a gap separates nothing


@exercise(
    "3.1",
    N_("The negative point is alone in its class. Write it as a weighted mean of the others."),
)
def common_point(answer: Any) -> None:
    X = np.array([[0, 0], [4, 0], [0, 4], [1, 2]])
    weights = numbers(answer, (4,), _("The answer should be four weights, one for each point."))
    # The three positive weights sum to 1, and their mean is the negative point.
    right = np.append(np.linalg.solve(np.vstack([X[:3].T, np.ones(3)]), [*X[3], 1]), 1)
    if close(weights, right):
        return
    if weights.min() < 0:
        raise Mistake(_("A point of a convex hull has no negative weight."))
    totals = np.array([weights[:3].sum(), weights[3]])
    if not close(totals, [1, 1]) or close(weights[:3] / totals[0], right[:3]):
        raise Mistake(_("The weights must sum to 1 within each class."))
    reason = _("The two weighted means are different points: {positive} and {negative}.")
    positive = weights[:3] @ X[:3] / totals[0]
    raise Mistake(reason.format(positive=as_text(positive), negative=as_text(X[3])))


@exercise(
    "3.2",
    N_("What do the two positive points have in common? Or move the square to the origin first."),
)
def one_feature(function: Any) -> None:
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1])
    z = _feature_values(function, X)
    noise = ROUNDING * max(1, np.abs(z).max())
    for rows in map(list, itertools.permutations(range(4))):
        if not close(moved := _feature_values(function, X[rows]), z[rows], zero=noise):
            reason = _(
                "A point's value must not depend on its row. "
                "Your function gives {first} for X = {X}, but {second} for X = {moved}."
            )
            raise Mistake(
                reason.format(
                    first=written(z), X=written(X), second=written(moved), moved=written(X[rows])
                )
            )
    gap = max(z[y > 0].min() - z[y < 0].max(), z[y < 0].min() - z[y > 0].max())
    if gap > noise:
        return
    if gap > 0:
        raise Mistake(_("Only rounding errors keep your values of the two classes apart."))
    reason = _("For X = {X}, labelled −, +, +, −, you give {z}. No threshold separates these.")
    raise Mistake(reason.format(X=written(X), z=written(z)))


def _feature_values(function: Any, X: np.ndarray) -> np.ndarray:
    try:
        values = call(function, X)
    except Mistake as on_floats:
        try:  # the points are bits, so ^ and & are fair, and those need integers
            values = call(function, X, whole=True)
        except Mistake:
            raise on_floats from None
    return numbers(values, (4,), _("The answer should be one number for each row of X."))


@exercise(
    "3.3",
    N_(
        "By what factor does φ(x) grow? And so the Gram matrix? Redo the one-variable maximisation."
    ),
)
def doubled_xor(answer: Any) -> None:
    X, y = datasets.xor()
    optimal_alpha(answer, Polynomial(2)(2 * X, 2 * X), y, np.full(4, 1 / 128), XOR_TIES)
