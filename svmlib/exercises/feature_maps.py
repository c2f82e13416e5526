"""Checks for lessons 3 to 6."""

from math import sqrt
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from .. import datasets
from ..errors import NotSeparableError
from ..kernels import Gaussian, Polynomial, quadratic_map
from ..solve import solve_dual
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

PROBES = np.array([[1, 2], [-0.5, 1.5], [2, -1], [-1, -0.7], [0.3, 0.1], [1.2, 0.9], [0, -2]])
LOPSIDED = np.array([[2, 1], [1, -1], [-1, 1], [-2, -1]]), datasets.xor()[1]


@exercise(
    "3.1",
    "The negative point is alone in its class. Write it as a weighted mean of the others.",
)
def common_point(answer: Any) -> None:
    X, y = np.array([[0, 0], [4, 0], [0, 4], [1, 2]]), np.array([1, 1, 1, -1])
    weights = numbers(answer, (4,), "four weights, one for each point")
    if weights.min() < 0:
        raise Mistake("A point of a convex hull has no negative weight.")
    if not close([weights[y > 0].sum(), weights[y < 0].sum()], 1):
        raise Mistake("The weights must sum to 1 within each class.")
    if not close((weights * (y > 0)) @ X, (weights * (y < 0)) @ X):
        raise Mistake("The two weighted means are different points.")


@exercise(
    "3.2", "What do the two positive points have in common? Or move the square to the origin first."
)
def one_feature(function: Any) -> None:
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1])
    z = numbers(call(function, X), (4,), "one number for each row of X")
    if not (z[y > 0].min() > z[y < 0].max() or z[y > 0].max() < z[y < 0].min()):
        if close(z, z[3] * X.prod(axis=1)):
            raise Mistake("The product x₁x₂ gives three of these four points the same value.")
        raise Mistake(f"No threshold separates your values {z.tolist()}, labelled −, +, +, −.")


@exercise(
    "3.3",
    "By what factor does φ(x) grow? And so the Gram matrix? Redo the one-variable maximisation.",
)
def doubled_xor(answer: Any) -> None:
    X, y = datasets.xor()
    optimal_alpha(answer, 2 * X, y, Polynomial(2))


@exercise(
    "4.1",
    "Write each of x₁², x₂² and x₁x₂ in terms of z₁, z₂ and z₃, and move everything to one side.",
)
def plane_of_an_ellipse(answer: Any) -> None:
    plane = weights_and_bias(answer, 3)
    if not plane[0]:
        raise Mistake("The curve has an x₁² term, so w₁ cannot be 0.")
    slips = {
        "A factor is missing: z₃ is √2·x₁x₂, not x₁x₂.": [1, 1, 1, -3],
        "The √2 is on the wrong side of the fraction.": [1, 1, sqrt(2), -3],
        "The sign of b is flipped. The plane is w·z + b = 0.": [1, 1, sqrt(0.5), 3],
    }
    compare(
        plane / plane[0],
        [1, 1, sqrt(0.5), -3],
        slips,
        "Put z = φ(x) into your plane: it gives another curve.",
    )


@exercise("4.2", "z₁ and z₂ give the sizes of x₁ and x₂. What is left for z₃ to tell you?")
def back_down(function: Any) -> None:
    for z in quadratic_map(PROBES):
        wanted = f"two coordinates for z = {(z.round(2) + 0).tolist()}"
        image = quadratic_map([numbers(call(function, z), (2,), wanted)])[0]
        slips = {"A sign is lost: your point's z₃ has the wrong one.": z * [1, 1, -1]}
        compare(image, z, slips, f"For z = {z.round(2).tolist()}, φ of your point is not z.")


@exercise(
    "4.3",
    "Every curve that this φ can draw is centred on the origin. Sketch each set.",
)
def which_are_separable(answer: Any) -> None:
    (rings, ring_y), (blobs, blob_y) = datasets.rings(), datasets.blobs()
    sets = [
        (rings * [3, 1], ring_y),
        (rings + [3, 0], ring_y),
        (blobs[:, ::-1] * [-1, 1], blob_y),
        (blobs + 3, blob_y),
    ]
    guesses = numbers(answer, (4,), "four values, each True or False")
    wrong = sum(guess != _separable(*data) for guess, data in zip(guesses, sets, strict=True))
    if wrong:
        raise Mistake(f"{wrong} of the 4 cannot be right. Which curves can this φ draw?")


def _separable(X: np.ndarray, y: np.ndarray) -> bool:
    try:
        solve_dual(X, y, Polynomial(2))
    except NotSeparableError:
        return False
    return True


@exercise("5.1", "Only the height z₃ of each point matters. There are just two different heights.")
def lopsided_levels(answer: Any) -> None:
    heights = quadratic_map(LOPSIDED[0])[:, 2]
    right = np.array([heights.min(), heights.max(), (heights.min() + heights.max()) / 2])
    slips = {
        "A factor is missing: the height is √2·x₁x₂.": right / sqrt(2),
        "The ends are right, but the data is no longer symmetric about z₃ = 0.": right * [1, 1, 0],
    }
    compare(
        numbers(answer, (3,), "three numbers"), right, slips, "Compute z₃ at all four points again."
    )


@exercise(
    "5.2",
    "Space x₁ with np.geomspace, and get x₂ from the equation. How many branches are there?",
)
def distance_to_curve(function: Any) -> None:
    x1 = np.geomspace(1e-3, 1e3, 100_000)
    for *point, level in [(1.0, 1.0, 0.2), (3.0, 2.0, 1.0), (-2.0, -0.1, 1.0), (1.0, -2.0, 0.5)]:
        branch, bare = (np.column_stack([x1, c / x1]) for c in (level / sqrt(2), level))
        slips = {
            "You searched only one of the two branches.": cdist([point], branch).min(),
            "A factor is missing: the curve is √2·x₁x₂ = level.": cdist(
                [point], np.r_[bare, -bare]
            ).min(),
            "That distance is in feature space.": abs(sqrt(2) * np.prod(point) - level),
        }
        given = numbers(call(function, np.array(point, dtype=float), level), (), "one number")
        otherwise = f"Wrong for the point {point} at level {level}. Is your grid fine enough?"
        compare(given, cdist([point], np.r_[branch, -branch]).min(), slips, otherwise)


@exercise(
    "5.3",
    "Write out the two images in full. What is the widest band between two points?",
)
def lopsided_margin(answer: Any) -> None:
    margin = solve_dual(*LOPSIDED, Polynomial(2)).margin
    slips = {
        "That is the best horizontal plane. The solver may tilt it.": np.ptp(
            quadratic_map(LOPSIDED[0])[:, 2]
        ),
        "That is the distance to one side. Give the full width.": margin / 2,
    }
    compare(
        numbers(answer, (), "one number"),
        margin,
        slips,
        "Measure in feature space, between the images.",
    )


@exercise(
    "6.1", "Expand (x₁z₁ + x₂z₂)³. Each coefficient must be shared equally between φ(x) and φ(z)."
)
def cubic_map(function: Any) -> None:
    Z = numbers(call(function, PROBES), None, "a table with one row for each row of X")
    if Z.ndim != 2 or len(Z) != len(PROBES):
        raise Mistake(
            f"Return one row for each row of X. For {len(PROBES)} rows you gave shape {Z.shape}."
        )
    a, b = PROBES.T
    plain = np.column_stack([a**3, a**2 * b, a * b**2, b**3])

    def products(weight: float) -> np.ndarray:
        return (plain * [1, weight**2, weight**2, 1]) @ plain.T

    slips = {
        "The mixed terms need a factor, as x₁x₂ needed √2 at degree 2.": products(1),
        "Your factor appears in φ(x) and again in φ(z), so it is counted twice.": products(3),
        "√2 came from the 2 in the expansion of a square. Expand the cube.": products(sqrt(2)),
    }
    compare(
        Z @ Z.T,
        Polynomial(3)(PROBES, PROBES),
        slips,
        "The inner products of your features are not (x·z)³.",
    )


@exercise("6.2", "‖x − z‖² = x·x − 2x·z + z·z, and the same holds for φ(x) and φ(z).")
def feature_distance(function: Any) -> None:
    x, z = PROBES[:2]
    for sigma in (3.0, 0.8):

        def apart(width: float) -> float:
            return sqrt(2 - 2 * Gaussian(width)([x], [z])[0, 0])

        slips = {
            "You used sigma as if it were γ. The exponent is −‖x − z‖²/(2σ²).": apart(
                1 / sqrt(2 * sigma)
            ),
            "The 2 in 2σ² is missing.": apart(sigma / sqrt(2)),
            "That is the squared distance.": apart(sigma) ** 2,
            "That is the distance in the input plane.": np.linalg.norm(x - z),
        }
        given = numbers(call(function, x, z, sigma), (), "one number")
        compare(given, apart(sigma), slips, "Expand ‖φ(x) − φ(z)‖² into three inner products.")


@exercise("6.3", "The Gram matrix is the identity, so f(xᵢ) = αᵢyᵢ + b = yᵢ. Now use Σαᵢyᵢ = 0.")
def far_from_the_data(answer: Any) -> None:
    X, y = datasets.moons(60)
    far = solve_dual(X[:40], y[:40], Gaussian(1e-3)).decision_function([[10, 10]])[0]
    slips = {
        "Every kernel term vanishes there, but f has one more term.": 0,
        "The sign is flipped. Which class is the larger one?": -far,
    }
    compare(
        numbers(answer, (), "one number"),
        far,
        slips,
        "Every point is on its margin. Use that to find α, then b.",
    )
