"""The dual by hand: guess the support vectors, solve their equalities, check the KKT conditions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .dice import Dice
from .exact import Matrix, Vector, combination, dot, gram, products, small, solve

NEARLY = Fraction(3, 2)  # of two squared distances, so the farther is within about a fifth
THINNEST = 4  # of Σα = ‖w‖², so that the band is at least 1 wide and shows in a sketch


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
        right = y[i] - y[last] - sum(C * pull(i, j) for j in bounded)
        reduced.append([y[i] * entry for entry in (*(pull(i, j) for j in others), right)])
    if (solved := solve(reduced)) is None:
        return None
    alpha = [Fraction(C if i in bounded else 0) for i in range(len(y))]
    for i, value in zip(others, solved, strict=True):
        alpha[i] = value
    alpha[last] = -y[last] * dot(alpha, y)
    pulls = combination(products(alpha, y), K)
    b = y[last] - pulls[last]
    yf = products(y, [value + b for value in pulls])
    return Guess((*others, last), tuple(bounded), reduced, tuple(alpha), b, yf)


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


def two_guesses(dice: Dice, count: int, low: int, high: int) -> tuple[Matrix, Vector, Guess, Guess]:
    """Points and labels, a natural guess that fails, and the guess that mends it.

    Either a third point looks like a support vector and is not, or it does not look like one and
    is. Both ways, one guess has two points and the other three, so the work is the same.
    """
    decoy = dice.choice([True, False])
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
            return points, y, first, second
