"""Lesson 2: the multipliers of four points, by guessing the support vectors."""

from collections.abc import Hashable, Iterator
from functools import partial

from ...common.language import N_, _
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .guesses import THIRDS, in_the_plane
from .page import Block
from .parts import Part


class DualDrill(Calculation):
    kind, name, lesson, minutes = "dual", N_("The dual by hand"), 2, 15

    def _choose_numbers(self, dice: Dice) -> None:
        third = self._dealt(THIRDS) if self.level > 1 else None
        self.points, self.labels, self.guesses = in_the_plane(dice, 4, -2, 4, third)
        self.best = self.guesses[-1]
        self.w = self.best.w(self.points, self.labels)

    @property
    def effort(self) -> Hashable:
        return len(self.best.free), size(self.best.alpha, self.w, self.best.b)

    def _given(self) -> Iterator[Block]:
        yield _("Sketch these points, and solve the dual problem of their hard-margin SVM.")
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        points, y = self.points, self.labels
        slips = board.abandoned(self.guesses, lambda guess: guess.alpha)
        yield board.alpha_part(self.best.alpha, y, slips)
        yield board.w_from_alpha(points, y, self.best.alpha)
        yield board.b_from_w(points, y, self.w, self.best.support)

    def _working(self) -> Iterator[Block]:
        pair = min((guess.free for guess in self.guesses), key=len)
        steps = partial(board.solve_and_check, self.points, self.labels, "x")
        yield from board.recipe(self.guesses, board.first_guess(self.guesses[0], pair), steps)
        yield from board.answer(self.parts)
        yield self._straight_band(self.w, self.best.b, self.best.alpha)
