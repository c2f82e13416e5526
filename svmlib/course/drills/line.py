"""Lesson 1: the widest band between five points, with no word of the dual."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction

from ...common.formatting import sentences
from ...common.language import N_, _
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Root, Vector, dot, minus, scaled
from .guesses import THIRDS, Guess, in_the_plane
from .page import Block, Formula, Heading, PointTable
from .parts import Part
from .tex import beside, chain, factor, named, squared, tex, total, weighted, x

UNKNOWNS = ("w_1", "w_2")
UNIT_LENGTH = N_(
    r"Here $\lVert \mathbf w \rVert = 1$, so dividing by its square would give the same number. "
    r"For any other length it would not."
)


class LineDrill(Calculation):
    kind, name, lesson, minutes = "line", N_("The widest band"), 1, 10

    def _choose_numbers(self, dice: Dice) -> None:
        third = self._dealt(THIRDS) if self.level > 1 else None
        self.points, self.labels, (self.first, self.best) = in_the_plane(dice, 5, -1, 6, third)
        self.w = self.best.w(self.points, self.labels)
        self.closest = min(self.first, self.best, key=lambda guess: len(guess.free))

    @property
    def effort(self) -> Hashable:
        return len(self.best.free), size(self.w, self.best.b)

    def _given(self) -> Iterator[Block]:
        yield _(
            r"Sketch these points, and find the line $f(\mathbf x) = \mathbf w^\top \mathbf x + b "
            r"= 0$ that separates the classes with the widest empty band. Scale it so that the "
            r"nearest points have $y_i f(\mathbf x_i) = 1$."
        )
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        points, y, w, pair = self.points, self.labels, self.w, self.closest.free
        if self.first is self.closest:
            hasty = _("That fits the closest pair, but another point then breaks its constraint.")
        else:
            hasty = _("That puts three points on the margin lines, but two allow a wider band.")
        slips = {
            hasty: self.first.w(points, y),
            _(board.W_FLIPPED): scaled(w, -1),
            _(board.W_HALVED): scaled(w, Fraction(1, 2)),
        }
        method = (
            (1, _("the constraints of the points that hold the band")),
            (2, _(r"the shortest $\mathbf w$ that satisfies them")),
            (1, _("checking the other points")),
        )
        yield Part("w", r"\mathbf w", _(r"Find $\mathbf w$."), w, 4, slips, method=method)
        yield board.b_from_w(points, y, w, [*pair, *self.closest.violators])
        square = dot(w, w)
        half = _("That is half the margin: it reaches from the line to one edge of the band.")
        no_root = _(r"That divides by $\lVert \mathbf w \rVert^2$. Take the square root first.")
        yield Part(
            "margin",
            r"\frac{2}{\lVert \mathbf w \rVert}",
            _("Find the margin, which is the full width of the band."),
            Root(4 / square),
            2,
            {half: Root(1 / square), no_root: 2 / square},
            lambda known: [Root(4 / dot(known["w"], known["w"]))],
            remark=_(UNIT_LENGTH) if square == 1 else "",
        )

    def _working(self) -> Iterator[Block]:
        yield board.heading(1)
        yield from self._two()
        if self.closest.violators:
            yield board.heading(2)
            yield from self._three()
        yield Heading(_("The margin"))
        yield _("By (1.4),")
        squares = " + ".join(map(squared, self.w))
        width = Root(4 / dot(self.w, self.w))
        formula = r"\frac{2}{\lVert \mathbf w \rVert}"
        yield Formula(chain(formula, rf"\frac{{2}}{{\sqrt{{{squares}}}}}", tex(width)))
        yield from board.answer(self.parts)
        yield self._straight_band(self.w, self.best.b, self.best.alpha)

    def _across(self, pair: Sequence[int]) -> tuple[int, int, Vector]:
        """The positive point, the negative one, and the step from the second to the first."""
        p, q = sorted(pair, key=lambda i: -self.labels[i])
        return p, q, minus(self.points[p], self.points[q])

    def _constraints(self, guess: Guess, on: int) -> Iterator[Block]:
        w = guess.w(self.points, self.labels)
        b = chain("b", f"{self.labels[on]} - {factor(dot(w, self.points[on]))}", tex(guess.b))
        yield sentences(
            _("Then {point} lies on its margin line, so ${b}$.").format(point=named([on]), b=b),
            _(r"Now check every constraint, with $f(\mathbf x) = {f}$.").format(
                f=board.linear_function(w, guess.b)
            ),
        )
        yield PointTable({board.YF: list(map(tex, guess.yf))})
        if guess.violators:
            i = guess.violators[0]
            yield _("The guess fails, since ${failure}$. So {point} cannot be ignored.").format(
                failure=board.margin_of(i, guess.yf), point=named([i])
            )
        else:
            yield _(
                "Every constraint holds. No band can be wider even for {points} alone, so this is "
                "the widest."
            ).format(points=named(guess.free))

    def _two(self) -> Iterator[Block]:
        points, y, pair = self.points, self.labels, self.closest.free
        p, q, d = self._across(pair)
        yield sentences(
            board.first_guess(self.closest, pair),
            _("Ignore the others for now. The two constraints are"),
        )
        sides = (
            total([*zip(scaled(points[i], y[i]), UNKNOWNS, strict=True), (y[i], "b")])
            for i in (p, q)
        )
        yield Formula(beside(*(rf"{side} \ge 1" for side in sides)))
        yield _(
            r"Adding them removes $b$, and leaves ${sum}$. The shortest $\mathbf w$ that satisfies "
            r"this points along ${step}$, and makes it an equality:"
        ).format(sum=_times_w(d) + r" \ge 2", step=f"{x(p)} - {x(q)} = {tex(d)}")
        yield Formula(chain(r"\mathbf w", *_shortest(d)))
        yield from self._constraints(self.closest, p)

    def _three(self) -> Iterator[Block]:
        lone, (third,) = self.best.free[-1], self.closest.violators
        old, new = self._across(self.closest.free)[2], self._across([third, lone])[2]
        yield _(
            r"Add the constraint of {third} to that of {lone}, which is in the other class. Now "
            r"$\mathbf w$ has two inequalities to satisfy:"
        ).format(third=named([third]), lone=named([lone]))
        yield Formula(beside(*(_times_w(d) + r" \ge 2" for d in (old, new))))
        alone = scaled(new, Fraction(2, dot(new, new)))
        yield _(
            r"The shortest $\mathbf w$ for the first alone has just broken the second. The "
            r"shortest for the second alone is ${shortest}$, which breaks the first, since "
            r"${failure}$. So the shortest for both makes both of them equalities:"
        ).format(
            shortest=chain(*_shortest(new)),
            failure=chain(weighted(old, alone), tex(dot(old, alone))) + " < 2",
        )
        yield Formula(beside(*(_times_w(d) + " = 2" for d in (old, new))))
        yield _("These give ${w}$.").format(w=rf"\mathbf w = {tex(self.w)}")
        yield from self._constraints(self.best, lone)


def _times_w(step: Vector) -> str:
    return total(zip(step, UNKNOWNS, strict=True))


def _shortest(step: Vector) -> tuple[str, str]:
    """The shortest w whose product with the step is 2, before and after the arithmetic."""
    squares = " + ".join(map(squared, step))
    return rf"\frac{{2}}{{{squares}}}{tex(step)}", tex(scaled(step, Fraction(2, dot(step, step))))
