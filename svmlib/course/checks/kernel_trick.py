"""Lesson 6: never computing φ."""

from collections.abc import Callable
from math import sqrt
from typing import Any

import numpy as np

from ...common.language import N_, _
from ..checking import (
    DIGITS,
    Mistake,
    call,
    close,
    compare,
    compare_function,
    exercise,
    generator,
    numbers,
)


@exercise(
    "6.1",
    N_("Expand (x₁z₁ + x₂z₂)³. Each coefficient must be shared equally between φ(x) and φ(z)."),
)
def cubic_map(function: Any) -> None:
    random = generator()
    tables: list[Any] = [[[1, 0]], [[0, 2]], [[1, 1]], [[1, 0], [0, 1]], [[1, 0], [-1, 0]]]
    tables += [[[1, 2], [2, -1]], [[0, 0], [0, -1], [0, 1]], [[0.01, 0.02], [30, -50]]]
    drawn = [random.uniform(-3, 3, (rows, 2)).round(1) for rows in (2, 3, 4, 5, 12) * 4]
    slips = {
        _("The mixed terms need a factor, as x₁x₂ needed √2 at degree 2."): _cubic(1),
        _("Your factor appears in φ(x) and again in φ(z), so it is counted twice."): _cubic(3),
        _("√2 came from the 2 in the expansion of a square. Expand the cube."): _cubic(sqrt(2)),
    }
    compare_function(
        function,
        [{"X": np.array(X)} for X in [*tables, *drawn]],
        _cubic(sqrt(3)),
        slips,
        _("The inner products of those rows are not (x·z)³."),
        read=_cubed_cosines,
        tolerance=0,
        zero=2 * DIGITS,  # a rounded factor appears in both images
    )
    # Factoring the Gram matrix gets its inner products right, but is no map of single points.
    X = drawn[-1]
    alone = [np.ravel(call(function, x[None])) for x in X]
    if len({len(image) for image in alone}) > 1 or not close(
        _cubed_cosines(alone, X), _cubed_cosines(_cubic(sqrt(3))(X), X), 0, 2 * DIGITS
    ):
        raise Mistake(_("The image of a point must not depend on the other rows of X."))


def _cubic(factor: float) -> Callable[[np.ndarray], np.ndarray]:
    """The four products of degree 3, with this factor on the two mixed ones."""
    return lambda X: X[:, :1] ** [3, 2, 1, 0] * X[:, 1:] ** [0, 1, 2, 3] * [1, factor, factor, 1]


def _cubed_cosines(images: Any, X: np.ndarray) -> np.ndarray:
    """The images' inner products over ‖x‖³‖z‖³, so that an error weighs the same at any angle."""
    Z = numbers(images, None, _("The answer should be a table with one row for each row of X."))
    if Z.ndim != 2 or len(Z) != len(X):
        reason = _("Return one row for each row of X. Yours has shape {shape}.")
        raise Mistake(reason.format(shape=Z.shape))
    lengths = np.linalg.norm(X, axis=1, keepdims=True)
    Z = Z / np.where(lengths > 0, lengths, 1) ** 3
    return Z @ Z.T


@exercise("6.2", N_("‖x − z‖² = x·x − 2x·z + z·z, and the same holds for φ(x) and φ(z)."))
def feature_distance(function: Any) -> None:
    edges: list[Any] = [(0, 0, 1, 0, 1), (0, 0, 0, 2, 1), (0, 0, 3, 4, 5), (1, 2, 1, 2, 1)]
    edges += [(1, 1, -1, -1, 2), (0, 0, 30, 40, 0.5), (1, 0, 1.1, 0, 0.1), (1, 2, 2, 1, 30)]
    drawn = generator().uniform([-2] * 4 + [0.5], [2] * 4 + [4], (30, 5)).round(1)
    probes = [
        {"x": np.array(case[:2]), "z": np.array(case[2:4]), "sigma": float(case[4])}
        for case in [*edges, *drawn]
    ]

    def kernel(x: np.ndarray, z: np.ndarray, sigma: float) -> float:
        return np.exp(-np.sum((x - z) ** 2) / (2 * sigma**2))

    def apart(x: np.ndarray, z: np.ndarray, sigma: float) -> float:
        return sqrt(2 - 2 * kernel(x, z, sigma))

    slips = {
        _("You used sigma as if it were γ. The exponent is −‖x − z‖²/(2σ²)."): (
            lambda x, z, sigma: apart(x, z, 1 / sqrt(2 * sigma))
        ),
        _("The 2 in 2σ² is missing."): lambda x, z, sigma: apart(x, z, sigma / sqrt(2)),
        _("The σ in 2σ² is not squared."): lambda x, z, sigma: apart(x, z, sqrt(sigma)),
        _("That is the squared distance."): lambda x, z, sigma: apart(x, z, sigma) ** 2,
        _("That is the distance in the input plane."): lambda x, z, sigma: np.linalg.norm(x - z),
        _("That is the kernel, which is the inner product of the images."): kernel,
    }
    compare_function(function, probes, apart, slips, zero=1e-6)


@exercise(
    "6.3", N_("The Gram matrix is the identity, so f(xᵢ) = αᵢyᵢ + b = yᵢ. Now use Σαᵢyᵢ = 0.")
)
def far_from_the_data(answer: Any) -> None:
    far = (10 - 30) / 40  # b, the mean of the labels
    slips = {
        _("Every kernel term vanishes there, but f has one more term."): 0,
        _("The sign is flipped. Which class is the larger one?"): -far,
        _("That is the label that the point gets. Give the value of f."): np.sign(far),
    }
    otherwise = _("f has another value there. Use f(xᵢ) = yᵢ at every point to find α, then b.")
    compare(numbers(answer, ()), far, slips, otherwise)
