"""What the kinds that are worked with a pencil have in common."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, TypeVar

from .base import Problem
from .dice import Dice
from .exact import entries

T = TypeVar("T")
SIMPLE = 6  # fractions up to sixths are done in the head


class Calculation(Problem):
    def _draw(self, dice: Dice) -> None:
        """At level 2, each slip gives a value of its own, and never the right one."""
        self._choose_numbers(dice)
        while self.level > 1 and any(len(p.known_slips()) < len(p.slips) for p in self.parts):
            self._choose_numbers(dice)

    @abstractmethod
    def _choose_numbers(self, dice: Dice) -> None:
        """And solve the problem."""

    def _dealt(self, cards: Mapping[T, int]) -> T:
        """One card of a deck that has each so many times. Consecutive seeds go through the deck.

        So a student soon meets every case, and the shares are exact however hard one is to draw.
        """
        deck = [card for card, count in cards.items() for _copy in range(count)]
        round_, place = divmod(self.seed, len(deck))
        return Dice(f"{self.kind} {deck[0]} {round_}").shuffled(deck)[place]


def size(*values: Any) -> str:
    """How hard these numbers are to calculate with, by their largest denominator."""
    bottom = max(value.denominator for value in entries(values))
    return "simple" if bottom <= SIMPLE else "fine" if bottom <= 3 * SIMPLE else "very fine"
