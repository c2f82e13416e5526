"""Lesson 11: the tube."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...common.language import N_, _
from ..checking import (
    Mistake,
    close,
    compare,
    compare_function,
    exercise,
    generator,
    numbers,
    several,
)


@exercise(
    "11.1",
    N_(
        "Sketch the points. The flattest tube has one end point on its upper edge, and the other "
        "on its lower edge. Then use w = Σβᵢxᵢ and Σβᵢ = 0."
    ),
)
def falling_tube(answer: Any) -> None:
    wanted = _("The answer should be (w, b, beta): two numbers, and then three multipliers.")
    w, b, beta = several(answer, {"w": (), "b": (), "beta": (3,)}, wanted)
    slope, multipliers = -1 / 2, np.array([1 / 8, 0, -1 / 8])
    slips: dict[str, Any] = {
        _("That slope runs through the points. The tube lets the line be flatter."): -1,
        _("The targets fall as x grows, so w is negative."): -slope,
    }
    compare(w, slope, slips, _("Your w is not the slope of the flattest tube."))
    compare(b, 4, {}, _("Your w is right, but b is not. On which edge is the first point?"))
    slips = {_("The signs of β are reversed. A point on the upper edge has β ≥ 0."): -multipliers}
    if abs(beta.sum()) > 0.01 * np.abs(beta).sum():
        otherwise = _("Your w and b are right, but your β does not sum to 0.")
    elif beta[0] and close(beta / beta[0], multipliers / multipliers[0]):
        otherwise = _("Your β uses the right points, but Σβᵢxᵢ is not your w.")
    else:
        otherwise = _("Your w and b are right, but β is not. Which points touch the tube?")
    compare(beta, multipliers, slips, otherwise, by_entry=False)


@exercise(
    "11.2",
    N_("Look for a row with 0 < |β| < C. The sign of its β tells you on which edge it lies."),
)
def bias_of_the_tube(function: Any) -> None:
    def bias(
        pick: Callable[..., Any],
        edge: Callable[..., Any] = np.sign,
        usable: Callable[..., Any] = lambda beta, C: (beta != 0) & (abs(beta) < C),
    ) -> Callable[..., Any]:
        def from_usable_rows(
            beta: np.ndarray, X: np.ndarray, y: np.ndarray, C: float, epsilon: float
        ) -> float:
            return pick((y - X @ (beta @ X) - epsilon * edge(beta))[usable(beta, C)])

        return from_usable_rows

    # A student may take the first usable row, the last, or the mean, so each slip has three forms.
    picks: list[Any] = [lambda values: values[0], lambda values: values[-1], np.mean]
    slips = {
        _("A free support vector lies on an edge of the tube, at a distance ε from f."): [
            bias(pick, np.zeros_like) for pick in picks
        ],
        _("The two edges are swapped. A point with β > 0 lies above f."): [
            bias(pick, lambda beta: -np.sign(beta)) for pick in picks
        ],
        _("A point with β < 0 lies on the lower edge, so its ε has the other sign."): [
            bias(pick, np.ones_like) for pick in picks
        ],
        _("A point with |β| = C may lie outside the tube, so it cannot give b."): [
            bias(pick, usable=lambda beta, C: beta != 0) for pick in picks
        ],
        _("A point with β = −C is not free either. Compare |β| with C."): [
            bias(pick, usable=lambda beta, C: (beta != 0) & (beta < C)) for pick in picks
        ],
        _("A point with β = 0 may lie anywhere in the tube, so it cannot give b."): [
            bias(pick, usable=lambda beta, C: abs(beta) < C) for pick in picks
        ],
        _("The free support vectors may all have β < 0, and lie on the lower edge."): [
            bias(pick, usable=lambda beta, C: (beta > 0) & (beta < C)) for pick in picks
        ],
    }
    mistakes = []
    for forms in zip(*slips.values(), strict=True):
        try:
            return compare_function(
                function, _solved_tubes(), bias(np.mean), dict(zip(slips, forms, strict=True))
            )
        except Mistake as mistake:
            mistakes.append(mistake)
    # Each makes the same observation, and the longest has a slip that explains it.
    raise max(mistakes, key=lambda mistake: len(str(mistake)))


def _solved_tubes() -> Iterator[dict[str, Any]]:
    """Optima built backwards: choose β and b, and put each target where the KKT table says."""
    random = generator()
    shares: list[Any] = [[-0.5, 0.5], [0.5, -0.5], [0, 0.5, -0.5], [1, -0.5, -0.5], [-1, 0.5, 0.5]]
    shares += [random.permutation([1, -1, 0, 0, side, *[-side / 4] * 4]) for side in [1, -1] * 6]
    shares += [random.permutation([1, -1, 0, 0.75, -0.25, -0.5]) for _repeat in range(12)]
    for i, share in enumerate(map(np.array, shares)):
        n = len(share)
        X = np.arange(n)[:, None] if n <= 3 else random.normal(size=(n, 1 + i % 3)).round(1)
        C, epsilon = (2, 0.5) if n <= 3 else random.choice([0.2, 0.4, 1, 3], 2)
        beyond = np.where(np.abs(share) == 1, random.integers(1, 4, n), 0)
        inside = np.where(share == 0, epsilon * random.choice([-0.5, 0.2, 0.6], n), 0)
        f = X @ (C * share @ X) + random.choice([-3, 2, 4])
        y = f + np.sign(share) * (epsilon + beyond) + inside
        yield {"beta": C * share, "X": X, "y": y, "C": C, "epsilon": epsilon}


@exercise(
    "11.3",
    N_("With no support vectors, f is the constant b. Which targets decide whether it fits?"),
)
def no_support_vectors(answer: Any) -> None:
    epsilon, prediction = numbers(answer, (2,))
    y = np.array([3, 7, 4, 12, 5])
    least, middle = np.ptp(y) / 2, (y.min() + y.max()) / 2
    if close((prediction, epsilon), (least, middle)):
        raise Mistake(_("Give ε first, and then the prediction."))
    if epsilon > least:
        otherwise = _("That ε leaves no support vectors, but so does a smaller one.")
    else:
        otherwise = _("With that ε, no level tube holds all the targets.")
    slips = {_("That is the whole height of the tube. ε is half of it."): 2 * least}
    compare(epsilon, least, slips, otherwise)
    slips = {
        _("That is the mean of the targets. A tube around it misses one of them."): y.mean(),
        _("That is the median of the targets. A tube around it misses one of them."): np.median(y),
    }
    compare(prediction, middle, slips, _("Your ε is right, but the prediction is not."))
