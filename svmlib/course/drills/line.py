"""Lesson 1: the widest band between five points, with no word of the dual."""

from collections.abc import Iterator
from fractions import Fraction

from ...common.formatting import sentences
from ...common.language import N_, _
from . import board
from .base import Problem
from .dice import Dice
from .exact import Root, combination, dot, minus, scaled
from .guesses import Guess, two_guesses
from .page import Block, Formula, Heading, PointTable
from .parts import Part
from .tex import beside, chain, factor, named, squared, system, tex, total, weighted, x


class LineDrill(Problem):
    kind, name, lesson, minutes = "line", N_("The widest band"), 1, 10

    def _draw(self, dice: Dice) -> None:
        self.points, self.labels, self.first, self.best = two_guesses(dice, 5, -1, 6)
        self.w = self.best.w(self.points, self.labels)
        self.pair = min(self.first.free, self.best.free, key=len)

    def _given(self) -> Iterator[Block]:
        yield _(
            r"Sketch these points, and find the line $f(\mathbf x) = \mathbf w^\top \mathbf x + b "
            r"= 0$ that separates the classes with the widest empty band. Scale it so that the "
            r"nearest points have $y_i f(\mathbf x_i) = 1$."
        )
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        points, y, w = self.points, self.labels, self.w
        slips = {
            _(board.FIRST_GUESS): self.first.w(points, y),
            _(board.W_FLIPPED): scaled(w, -1),
            _(board.W_HALVED): scaled(w, Fraction(1, 2)),
        }
        yield Part("w", r"\mathbf w", _(r"Find $\mathbf w$."), w, 4, slips)
        third = [i for i in self.best.free if i not in self.pair]
        yield board.b_from_w(points, y, w, [*self.pair, *third])
        square = dot(w, w)
        yield Part(
            "margin",
            r"\frac{2}{\lVert \mathbf w \rVert}",
            _("Find the margin, which is the full width of the band."),
            Root(4 / square),
            2,
            {
                _(
                    "That is half the margin: it reaches from the line to one edge of the band."
                ): Root(1 / square),
                _(r"That divides by $\lVert \mathbf w \rVert^2$. Take the square root first."): 2
                / square,
            },
            lambda known: [Root(4 / dot(known["w"], known["w"]))],
        )

    def _working(self) -> Iterator[Block]:
        for number, guess in enumerate([self.first, self.best], 1):
            yield board.heading(number)
            yield sentences(
                board.first_guess(guess, self.pair) if number == 1 else "",
                _("Guess that {points} hold the band in place.").format(points=named(guess.free)),
            )
            yield from self._two(guess) if len(guess.free) == 2 else self._three(guess)
        yield Heading(_("The margin"))
        yield _("By (1.4),")
        squares = " + ".join(map(squared, self.w))
        width = Root(4 / dot(self.w, self.w))
        formula = r"\frac{2}{\lVert \mathbf w \rVert}"
        yield Formula(chain(formula, rf"\frac{{2}}{{\sqrt{{{squares}}}}}", tex(width)))
        yield from board.answer(self.parts)
        yield self._straight_band(self.w, self.best.b, self.best.alpha)

    def _constraints(self, guess: Guess) -> Iterator[Block]:
        f = board.linear_function(guess.w(self.points, self.labels), guess.b)
        yield _(r"Now check every constraint, with $f(\mathbf x) = {f}$.").format(f=f)
        yield PointTable({board.YF: list(map(tex, guess.yf))})

    def _two(self, guess: Guess) -> Iterator[Block]:
        yield from board.band_between(guess.free, self.points, self.labels, "x")
        yield from self._constraints(guess)
        if guess.violators:
            yield board.outcome(guess)
        else:
            yield _(
                "Every constraint holds. No band can be wider even for those two points alone, so "
                "this is the widest."
            )

    def _three(self, guess: Guess) -> Iterator[Block]:
        points, y, w = self.points, self.labels, guess.w(self.points, self.labels)
        *two, lone = guess.free
        yield _(r"They then lie on the margin lines, so $f(\mathbf x_i) = y_i$ at each:")
        sides = {i: board.linear_function(points[i], 0, ["w_1", "w_2"]) for i in guess.support}
        sides = {i: "b" if side == "0" else f"{side} + b" for i, side in sides.items()}
        yield Formula(system(f"f({x(i)}) = {side} = {y[i]}" for i, side in sides.items()))
        yield _("Subtract the equality of {point} from the other two, to remove $b$:").format(
            point=named([lone])
        )
        steps = [zip(minus(points[i], points[lone]), ["w_1", "w_2"], strict=True) for i in two]
        yield Formula(beside(*(f"{total(step)} = {-2 * y[lone]}" for step in steps)))
        yield _("So ${w}$, and then ${b}$.").format(
            w=rf"\mathbf w = {tex(w)}",
            b=chain("b", f"{y[lone]} - {factor(dot(w, points[lone]))}", tex(guess.b)),
        )
        yield from self._constraints(guess)

        # The shares of the two points in the foot of the perpendicular are those of their α.
        shares = [guess.alpha[i] / guess.alpha[lone] for i in two]
        foot = combination(shares, [points[i] for i in two])
        yield _(
            r"They all hold, but could the band turn and grow wider? Walk from {point} straight "
            r"across it, parallel to $\mathbf w$. You meet the line through {two} at"
        ).format(point=named([lone]), two=named(two))
        across = total([(1, x(lone)), (-2 * y[lone] / dot(w, w), r"\mathbf w")])
        mixture = weighted(shares, [points[i] for i in two])
        yield Formula(chain(r"\mathbf p", across, tex(foot), mixture))
        if guess.negative:
            yield _(
                r"One share is negative, so $\mathbf p$ is not between those two points, and the "
                r"band can widen by turning away from {point}. That point looks like a support "
                r"vector and is not, so drop it."
            ).format(point=named(guess.negative))
        else:
            yield _(
                r"Both shares are positive, so $\mathbf p$ is between those two points. Every "
                r"empty band must then pass between $\mathbf p$ and {point}, and this one fills "
                r"that gap. So it is the widest."
            ).format(point=named([lone]))
