"""The dual by hand: guess the support vectors, solve their equalities, check the KKT conditions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .dice import Dice
from .exact import Matrix, Vector, combination, dot, gram, products, small, solve

NEARLY = Fraction(3, 2)  # of two squared distances, so the farther is within about a fifth
THINNEST = 4  # of Σα = ‖w‖², so that the band is at least 1 wide and shows in a sketch
# Exact as floats too, so that a solver is given the same problem.
CEILINGS = [Fraction(n, 4) for n in (1, 2, 2, 3, 4, 4, 6, 8)]
THIRDS = {"none": 2, "next": 4, "farther": 4}  # level 2's deck, for `from_the_pair`


@dataclass(frozen=True)
class Guess:
    """What comes of taking these points to be free, those to have α = C, and the rest α = 0."""

    free: Sequence[int]  # the last one's α is eliminated by Σαᵢyᵢ = 0
    bounded: Sequence[int]
    reduced: Matrix  # the equations that are left, once b is eliminated too
    alpha: Vector
    b: Fraction
    yf: Vector

    @property
    def support(self) -> list[int]:
        return sorted([*self.free, *self.bounded])

    @property
    def outside(self) -> list[int]:
        return [i for i in range(len(self.alpha)) if i not in self.support]

    @property
    def negative(self) -> list[int]:
        return [i for i in self.free if self.alpha[i] < 0]

    @property
    def violators(self) -> list[int]:
        return [i for i in self.outside if self.yf[i] < 1]

    @property
    def clear_cut(self) -> bool:
        """No condition holds only just. If they all hold, α is then unique."""
        others = [*self.outside, *self.bounded]
        return all(self.alpha[i] for i in self.free) and all(self.yf[i] != 1 for i in others)

    @property
    def optimal(self) -> bool:
        inside = all(self.yf[i] < 1 for i in self.bounded)
        return self.clear_cut and inside and not self.negative and not self.violators

    def small(self, bottom: int) -> bool:
        return small(self.alpha, self.b, self.yf, bottom=bottom)

    def w(self, points: Matrix, y: Vector) -> Vector:
        return combination(products(self.alpha, y), points)


def attempt(
    K: Matrix, y: Vector, free: Sequence[int], bounded: Sequence[int] = (), C: Any = 0
) -> Guess | None:
    """Solve f(xᵢ) = yᵢ at two or three free points, with Σαᵢyᵢ = 0. None if that is singular."""
    # Last comes a point that is alone in its class, whose α is then the sum of the others.
    *others, last = sorted(free, key=lambda i: (-sum(y[j] == y[i] for j in free), i))

    def pull(i: int, j: int) -> Any:
        """What a unit of αⱼ, balanced by the last point, adds to f(xᵢ) − f(x_last)."""
        return y[j] * (K[i][j] - K[last][j] - K[i][last] + K[last][last])

    reduced = []
    for i in others:
        right = y[i] - y[last] - C * sum(pull(i, j) for j in bounded)
        reduced.append([y[i] * entry for entry in (*(pull(i, j) for j in others), right)])
    if (solved := solve(reduced)) is None:
        return None
    # Over a common denominator, since a draw makes hundreds of attempts and fractions are slow.
    values = dict.fromkeys(bounded, C) | dict(zip(others, solved, strict=True))
    bottom = math.lcm(*(value.denominator for value in values.values()))
    tops = [0] * len(y)
    for i, value in values.items():
        tops[i] = value.numerator * (bottom // value.denominator)
    tops[last] = -y[last] * dot(tops, y)
    pulls = combination(products(tops, y), K)
    top = y[last] * bottom - pulls[last]
    alpha = tuple(Fraction(a, bottom) for a in tops)
    yf = tuple(Fraction(label * (f + top), bottom) for label, f in zip(y, pulls, strict=True))
    return Guess((*others, last), tuple(bounded), reduced, alpha, Fraction(top, bottom), yf)


def gaps(K: Matrix, y: Vector) -> list[int]:
    """Each point's squared distance to the nearest point of the other class."""
    everyone = range(len(y))
    return [
        min(K[i][i] + K[j][j] - 2 * K[i][j] for j in everyone if y[j] != y[i]) for i in everyone
    ]


def nearest(gap: Vector, count: int) -> list[int]:
    """This many points that are nearest to the other class, in that order. None of them if tied."""
    order = sorted(range(len(gap)), key=gap.__getitem__)
    return order[:count] if gap[order[count - 1]] < gap[order[count]] else []


def from_the_pair(K: Matrix, y: Vector, third: str, bottom: int) -> list[Guess]:
    """The guesses that lead from the closest pair to the optimum, or none if it goes otherwise.

    The third support vector must be "none", the "next" nearest point, or one that is "farther".
    """
    gap = gaps(K, y)
    pair, three = nearest(gap, 2), nearest(gap, 3)
    if not pair or not three or gap[pair[0]] < 2:
        return []
    p, q = pair
    # How far each point has come from q towards p. It is 0 and gap[p] on the two margin lines.
    way = [K[i][p] - K[i][q] - K[q][p] + K[q][q] for i in range(len(y))]
    failing = [i for i, v in enumerate(way) if (v < gap[p] if y[i] == y[p] else v > 0)]
    found = "none" if not failing else "next" if failing == three[2:] else "farther"
    if found != third or failing[1:]:
        return []
    best = attempt(K, y, pair + failing)
    if not best or not best.small(bottom) or not best.optimal:
        return []
    first = attempt(K, y, pair)
    if not first or not first.clear_cut or not first.small(bottom):
        return []
    return [first, best] if failing else [best]


def in_the_plane(
    dice: Dice, count: int, low: int, high: int, third: str | None
) -> tuple[Matrix, Vector, list[Guess]]:
    """Points and labels, a natural guess that fails, and the guess that mends it."""
    if third is None or third == "none":
        return _two_guesses(dice, count, low, high, bool(third) or dice.choice([True, False]))
    while True:
        points, y = dice.points(count, low, high), dice.labels(count)
        guesses = from_the_pair(gram(points), y, third, 20)
        if guesses and sum(guesses[-1].alpha) <= THINNEST:
            return points, y, guesses


def _two_guesses(
    dice: Dice, count: int, low: int, high: int, decoy: bool
) -> tuple[Matrix, Vector, list[Guess]]:
    """Either a third point is a `decoy`, or it does not look like a support vector and is one."""
    while True:
        points, y = dice.points(count, low, high), dice.labels(count)
        gap = gaps(K := gram(points), y)
        pair, three = nearest(gap, 2), nearest(gap, 3)
        if not pair or gap[pair[0]] < 2 or decoy != (sorted(gap)[2] <= NEARLY * gap[pair[0]]):
            continue
        first = attempt(K, y, three if decoy else pair) if three or not decoy else None
        if not first or not first.clear_cut or len(first.negative + first.violators) != 1:
            continue
        second = attempt(K, y, pair if decoy else pair + first.violators)
        if not second or not second.optimal or sum(second.alpha) > THINNEST:
            continue
        if second.small(20) and first.small(20):
            return points, y, [first, second]
