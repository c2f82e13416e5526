"""Lesson 2: the multipliers of four points, by guessing the support vectors."""

from collections.abc import Iterator

from ...common.formatting import sentences
from ...common.language import N_, _
from . import board
from .base import Problem
from .dice import Dice
from .exact import gram
from .guesses import two_guesses
from .page import Block
from .parts import Part
from .tex import named


class DualDrill(Problem):
    kind, name, lesson, minutes = "dual", N_("The dual by hand"), 2, 15

    def _draw(self, dice: Dice) -> None:
        self.points, self.labels, self.first, self.best = two_guesses(dice, 4, -2, 4)
        self.w = self.best.w(self.points, self.labels)

    def _given(self) -> Iterator[Block]:
        yield _("Sketch these points, and solve the dual problem of their hard-margin SVM.")
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        points, y = self.points, self.labels
        yield board.alpha_part(self.best.alpha, y, {_(board.FIRST_GUESS): self.first.alpha})
        yield board.w_from_alpha(points, y, self.best.alpha)
        yield board.b_from_w(points, y, self.w, self.best.support)

    def _working(self) -> Iterator[Block]:
        points, y, K = self.points, self.labels, gram(self.points)
        pair = min(self.first.free, self.best.free, key=len)
        for number, guess in enumerate([self.first, self.best], 1):
            yield board.heading(number)
            yield sentences(
                board.first_guess(guess, pair) if number == 1 else "",
                _(
                    r"Guess that the support vectors are {points}, so that every other $\alpha_i$ "
                    r"is 0."
                ).format(points=named(guess.free)),
            )
            yield from board.inner_products(K, guess.support)
            yield from board.equalities(K, y, guess)
            yield from board.check_linear(points, y, guess)
            yield board.outcome(guess)
        yield from board.answer(self.parts)
        yield self._straight_band(self.w, self.best.b, self.best.alpha)
