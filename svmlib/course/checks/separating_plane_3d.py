"""Lesson 4: flat up there, curved down here."""

from math import sqrt
from typing import Any

import numpy as np

from ...common.language import N_, _
from ...kernels import quadratic_map
from ..checking import (
    DIGITS,
    Mistake,
    Unreadable,
    close,
    compare,
    compare_function,
    exercise,
    generator,
    numbers,
    weights_and_bias,
)


@exercise(
    "4.1",
    N_("Write x₁², x₂² and x₁x₂ in terms of z₁, z₂ and z₃, and move everything to one side."),
)
def plane_of_an_ellipse(answer: Any) -> None:
    plane, right = weights_and_bias(answer, 3), np.array([1, 1, sqrt(0.5), -3])
    if not plane[0]:
        raise Mistake(_("The curve has an x₁² term, so w₁ cannot be 0."))
    plane = plane / plane[0]
    # Any multiple is right. The multiple is read from rounded numbers, which adds a little error.
    if close(plane, np.median(plane / right) * right, 1.4 * DIGITS):
        return
    slips = {
        _("A factor is missing: z₃ is √2·x₁x₂, not x₁x₂."): [1, 1, 1, -3],
        _("The √2 is on the wrong side of the fraction."): [1, 1, sqrt(2), -3],
        _("The sign of b is flipped. The plane is w·z + b = 0."): [1, 1, sqrt(0.5), 3],
        _("Two weights have changed places: x₁x₂ belongs to z₃."): [1, sqrt(0.5), 1, -3],
    }
    otherwise = _("Put z = φ(x) into your plane: it gives another curve.")
    compare(plane, right, slips, otherwise, by_entry=False)


@exercise("4.2", N_("z₁ and z₂ give the sizes of x₁ and x₂. What is left for z₃ to tell you?"))
def back_down(function: Any) -> None:
    edges: list[Any] = [[1, 0], [0, 1], [1, 1], [1, -1], [2, 0], [0, 3], [0, 0]]
    edges += [[0.01, -0.02], [-300, 20]]
    points = np.vstack([edges, generator().uniform(-4, 4, (30, 2)).round(1)])

    def image(x: Any, z: np.ndarray) -> np.ndarray:
        wanted = _("The answer should be one point x, with two coordinates.")
        return quadratic_map([numbers(x, (2,), wanted)])[0]

    slips = {
        _("A sign is lost: the image of your point never has a negative z₃."): (
            lambda z: np.sqrt(z[:2])
        ),
        _("Where z₃ = 0 you lose x₁. Did you multiply by a sign that is 0 there?"): (
            lambda z: np.sqrt(z[:2]) * [np.sign(z[2]), 1]
        ),
        _("Where z₃ = 0 you lose x₂. Did you multiply by a sign that is 0 there?"): (
            lambda z: np.sqrt(z[:2]) * [1, np.sign(z[2])]
        ),
    }
    compare_function(
        function,
        [{"z": z} for z in quadratic_map(points) + 0.0],
        lambda z: np.copysign(np.sqrt(z[:2]), [1, z[2]]),
        slips,
        _("φ of that point is not z."),
        read=image,
        tolerance=2 * DIGITS,  # squaring doubles a rounding error
    )


@exercise("4.3", N_("Every curve that this φ can draw is centred on the origin. Sketch each set."))
def which_are_separable(answer: Any) -> None:
    wanted = _("The answer should be four values, each True or False.")
    try:
        guesses = numbers(answer, (4,))
    except Unreadable:  # its advice is about numbers
        raise Unreadable(wanted) from None
    if not np.isin(guesses, [0, 1]).all():
        raise Unreadable(wanted)
    wrong = np.count_nonzero(guesses != [True, False, False, True])
    if wrong:
        reason = _("You have {count} of the 4 wrong. Which curves can this φ draw?")
        raise Mistake(reason.format(count=wrong))
