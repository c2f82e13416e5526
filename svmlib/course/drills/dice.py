"""Random choices that are the same on every machine and in every version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Python guarantees the stream of `random()` for a seed, but not that of `choice` or `sample`.

    numpy guarantees neither for its generators. So everything here is made from `random()`.
    """

    def __init__(self, seed: str) -> None:
        self._stream = random.Random()
        self._stream.seed(seed, version=2)

    def between(self, low: int, high: int) -> int:
        """A whole number. Both ends are included."""
        return low + int(self._stream.random() * (high - low + 1))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda item: self._stream.random())

    def points(self, count: int, low: int, high: int) -> list[tuple[int, ...]]:
        """Different points of the plane, with whole coordinates."""
        points: list[tuple[int, ...]] = []
        while len(points) < count:
            if (point := (self.between(low, high), self.between(low, high))) not in points:
                points.append(point)
        return points

    def labels(self, count: int) -> list[int]:
        """As many of one class as of the other, to within one."""
        first = self.choice([1, -1])
        return self.shuffled(first * (-1) ** i for i in range(count))
