"""Lesson 10: when errors cost differently."""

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
    weights_and_bias,
)


@exercise(
    "10.1",
    N_(
        "Write down the three ceilings. The positive point's α must equal the other two together, "
        "so can it reach its own ceiling? Get b from a free point."
    ),
)
def weighted_points(answer: Any) -> None:
    given, right = weights_and_bias(answer, 1), (0.5, -0.5)
    slips = {
        _("That is the solution without the weight."): (0.2, -1.1),
        _("That is the solution when all three points have the weight 3."): (0.6, -1.3),
    }
    if close(given[0], right[0]):
        otherwise = _("Your w is right, but b is not. Only a free point may be used to find b.")
    else:
        otherwise = _("Your w is not the optimal one. Find α first, and then w = Σαᵢyᵢxᵢ.")
    compare(given, right, slips, otherwise, by_entry=False)


@exercise(
    "10.2",
    N_("f[y == 1][:, None] - f[y == -1] is a table with one entry for each pair."),
)
def area_under_curve(function: Any) -> None:
    def area(tie: float) -> Callable[..., float]:
        def share_of_pairs(f: np.ndarray, y: np.ndarray) -> float:
            lead = f[y > 0][:, None] - f[y < 0]
            return np.mean((lead > 0) + tie * (lead == 0))

        return share_of_pairs

    right = area(1 / 2)
    slips = {
        _("A tie counts as half a pair, not as none."): area(0),
        _("A tie counts as half a pair, not as a whole one."): area(1),
        _("You counted the pairs in which the negative point has the greater f."): (
            lambda f, y: right(-f, y)
        ),
        _("Compare the values of f themselves, and not only their signs."): (
            lambda f, y: right(np.sign(f), y)
        ),
        _("That is the number of pairs that are in order. Divide by the number of all pairs."): (
            lambda f, y: right(f, y) * np.sum(y > 0) * np.sum(y < 0)
        ),
    }
    compare_function(function, _scored_points(), right, slips)


def _scored_points() -> Iterator[dict[str, np.ndarray]]:
    for f in ([1, 2, 3], [1, 3, 2], [-1, -2, -3], [1, 2, 2], [-1, -1, -1], [0.01, 0.03, 0.02]):
        yield {"f": np.array(f), "y": np.array([-1, -1, 1])}
    random = generator()
    for n in random.integers(4, 20, 30):
        y = random.permutation(np.where(np.arange(n) < random.integers(1, n), 1, -1))
        yield {"f": random.normal(y / 2).round(random.integers(3)), "y": y}


@exercise(
    "10.3",
    N_("Find TP, FN and FP in the first factory. Which of them grow with the good parts?"),
)
def rarer_still(answer: Any) -> None:
    recall, precision = given = numbers(answer, (2,))
    if not 0 <= given.min() <= given.max() <= 1:
        raise Mistake(_("Give the recall and the precision as shares between 0 and 1."))
    found, faulty, false_alarms = 80, 100, 120
    right = found / faulty, found / (found + 10 * false_alarms)
    if close((precision, recall), right):
        raise Mistake(_("The recall comes first, and then the precision."))
    compare(recall, right[0], {}, _("The recall is not right. Which parts does it count?"))
    slips = {
        _("The precision does change: more good parts raise more false alarms."): 0.4,
        _(
            "The precision is not simply divided by ten. Only the false alarms are multiplied."
        ): 0.04,
        _("That is TP/FP. The precision divides by all the alarms."): found / (10 * false_alarms),
    }
    compare(precision, right[1], slips, _("The recall is right, but the precision is not."))
