"""Lesson 13: why a wide margin works."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import N_, _
from ..checking import compare, compare_function, exercise, generator, numbers


@exercise(
    "13.1",
    N_("Of the points that remain, the last negative has f = −1 and the first positive +1."),
)
def left_out_values(answer: Any) -> None:
    x, y = np.array([0, 1, 3, 9]), np.array([-1, -1, 1, 1])
    # On a line, the band runs from the last negative point that remains to the first positive one.
    left, right = np.array([1, 0, 1, 1]), np.array([3, 3, 9, 3])
    half_widths = (right - left) / 2
    f = (x - (left + right) / 2) / half_widths
    slips = {
        _("Those are the values of f. Multiply each by its label."): f,
        _("Those come from the model of all four points. Fit again without each point."): (
            y * (x - 2)
        ),
        _("Those are distances. Scale each f so that it is ±1 at its support vectors."): (
            y * f * half_widths
        ),
    }
    otherwise = _("Test each of your four fits: is y·f = 1 at the nearest point of each class?")
    compare(numbers(answer, (4,)), y * f, slips, otherwise)


def one_pass(K: np.ndarray, y: np.ndarray, zero_is_wrong: bool = True) -> int:
    """The mistakes of a kernel perceptron that has no bias of its own."""
    f, mistakes = np.zeros(len(y)), 0
    for i, label in enumerate(y):
        if label * f[i] < 0 or (f[i] == 0 and zero_is_wrong):
            f, mistakes = f + label * K[i], mistakes + 1
    return mistakes


def perceptron_probes() -> Iterator[dict[str, np.ndarray]]:
    """Whole numbers only, so that whether f is exactly 0 never depends on rounding."""
    yield {"K": np.eye(2), "y": np.array([1, 1])}
    yield {"K": np.eye(2), "y": np.array([-1, 1])}
    random = generator()
    for n in np.repeat([3, 4, 8, 15, 30], 8):
        X = random.integers(-2, 3, (n, 2))
        yield {"K": (X @ X.T) ** random.integers(1, 3), "y": random.choice([-1, 1], n)}


@exercise(
    "13.2",
    N_("v is the sum of yⱼzⱼ over the mistakes so far, and zⱼᵀzᵢ is Kⱼᵢ + 1."),
)
def mistakes_in_one_pass(function: Any) -> None:
    slips = {
        _("The bias is missing. The extra coordinate changes every inner product."): one_pass,
        _("A value of exactly zero must count as a mistake, or v never leaves 0."): (
            lambda K, y: one_pass(K + 1, y, zero_is_wrong=False)
        ),
    }
    compare_function(function, list(perceptron_probes()), lambda K, y: one_pass(K + 1, y), slips)


@exercise("13.3", N_("Moving the data leaves w alone. Find the new b, and the new longest point."))
def bound_after_centring(answer: Any) -> None:
    X, w = datasets.three_points()[0], np.array([1 / 2, 1 / 2])
    longest = np.array([(points**2).sum(axis=1).max() for points in (X, X - 2)])
    w_squared, b = w @ w, np.array([-2, 0])
    right = (longest + 1) * (w_squared + b**2)
    slips = {
        _("The extra coordinate is missing from R."): longest * (w_squared + b**2),
        _("The bias is missing from ρ."): (longest + 1) * w_squared,
        _("The extra coordinate is missing from both R and ρ."): longest * w_squared,
        _("That is R/ρ. The bound is its square."): np.sqrt(right),
        _("The first is right. The margin stays the same, but R and b do not."): right[[0, 0]],
    }
    otherwise = _("Work out both brackets of (13.10), before the move and after it.")
    compare(numbers(answer, (2,)), right, slips, otherwise)
