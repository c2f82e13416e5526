"""Lesson 7: the dual with a ceiling, the slacks, and the three kinds of point."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...common.formatting import sentences
from ...common.language import N_, _
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Matrix, Vector, combination, dot, gram, products, small
from .guesses import CEILINGS, Guess, attempt, gaps, nearest
from .page import Block, Heading
from .parts import Known, Part
from .tex import alpha, chain, factor, listed, named, tex

KINDS = {"zero": N_("not a support vector"), "free": N_("free"), "bounded": N_("bounded")}
# Level 2's deck: how many points end bounded, how many free, and whether one is on the wrong side.
CASES = {(1, 2, False): 2, (1, 2, True): 2, (2, 2, False): 2, (2, 2, True): 2, (1, 3, True): 2}
MORE_CEILINGS = [Fraction(n, 8) for n in (1, 2, 3, 4, 6, 8, 12, 16)]


class SoftDrill(Calculation):
    kind, name, lesson, minutes = "soft", N_("The soft margin by hand"), 7, 15

    def _choose_numbers(self, dice: Dice) -> None:
        self.ceiling, self.guesses = self._one_bounded(dice) if self.level == 1 else self._any(dice)
        self.best, self.C = self.guesses[-1], float(self.ceiling)
        self.w = self.best.w(self.points, self.labels)

    def _one_bounded(self, dice: Dice) -> tuple[Fraction, list[Guess]]:
        """The hard margin has three support vectors, and only one of them is above the ceiling."""
        while True:
            self.points, self.labels = points, y = dice.points(4, -2, 3), dice.labels(4)
            three = nearest(gaps(K := gram(points), y), 3)
            first = attempt(K, y, three) if three else None
            if not first or not first.optimal or not first.small(20):
                continue
            *two, lone = first.free
            for C in dice.shuffled(CEILINGS):
                if max(first.alpha[i] for i in two) < C < first.alpha[lone]:
                    best = attempt(K, y, two, [lone], C)
                    if best and best.optimal and best.small(20):
                        return C, [first, best]

    def _any(self, dice: Dice) -> tuple[Fraction, list[Guess]]:
        bounded, free, wrong_side = self._dealt(CASES)
        while True:
            self.points, self.labels = points, y = dice.points(4, -2, 4), dice.labels(4)
            start = nearest(gaps(K := gram(points), y), 4 - bounded)
            first = attempt(K, y, start) if start else None
            if not first or first.negative or not first.clear_cut or not first.small(20):
                continue
            highest = max(first.alpha)
            for C in dice.shuffled(C for C in MORE_CEILINGS if highest > C):
                guesses = _mended(K, y, first, C, free)
                fits = guesses and small(guesses[-1].w(points, y), bottom=24)
                if fits and wrong_side == (min(guesses[-1].yf) < 0):
                    return C, guesses

    @property
    def effort(self) -> Hashable:
        best = self.best
        return len(best.bounded), len(best.free), size(best.alpha, self.w, best.b)

    def _slacks(self, w: Vector, b: Any) -> Vector:
        return tuple(max(Fraction(0), shortfall) for shortfall in self._shortfalls(w, b))

    def _shortfalls(self, w: Vector, b: Any) -> Vector:
        return tuple(1 - y * (dot(w, x) + b) for x, y in zip(self.points, self.labels, strict=True))

    def _kinds(self, multipliers: Vector) -> Vector:
        C = self.ceiling
        return tuple("zero" if a <= 0 else "free" if a < C else "bounded" for a in multipliers)

    def _given(self) -> Iterator[Block]:
        yield _(
            "Sketch these points, and solve the dual problem of their soft-margin SVM, with "
            "$C = {C}$."
        ).format(C=tex(self.ceiling))
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        points, y, w, first, best = self.points, self.labels, self.w, self.guesses[0], self.best
        cut = _("Cutting a multiplier down to $C$ is not enough: the others must be found again.")
        slips: dict[str, Any] = {cut: tuple(min(a, self.ceiling) for a in first.alpha)}
        if first.optimal:
            hard = _("That is the hard margin's answer. No multiplier may exceed $C$.")
            slips[hard] = first.alpha
        yield board.alpha_part(best.alpha, y, slips, self.ceiling)
        yield board.w_from_alpha(points, y, best.alpha, marks=1)
        bias = board.b_from_w(points, y, w, best.free, C=self.ceiling)
        bounded = _("That takes $b$ from {point}, but only a free support vector gives $b$.")
        slips = {bounded.format(point=named([i])): y[i] - dot(w, points[i]) for i in best.bounded}
        yield replace(bias, slips={**slips, **bias.slips})

        def slacks(known: Known) -> list[Vector]:
            # A rounded w or b leaves a trace of slack on a margin line, which a student drops.
            found = self._slacks(known["w"], known["b"])
            return [found, tuple(slack if slack > 0.02 else 0 for slack in found)]

        negative = _("A slack is never negative: beyond its margin line a point has none.")
        slips = {negative: self._shortfalls(w, best.b)} if best.outside else {}
        ask = _(r"Find the slack $\xi_i$ of each point.")
        yield Part("slack", r"\xi", ask, self._slacks(w, best.b), 2, slips, slacks)
        yield Part(
            "kinds",
            "",
            _(
                "Say of each point whether it is a free support vector, a bounded one, or not a "
                "support vector."
            ),
            self._kinds(best.alpha),
            1,
            follows=lambda known: [self._kinds(known["alpha"])],
            options={value: _(label) for value, label in KINDS.items()},
        )

    def _working(self) -> Iterator[Block]:
        points, y, best = self.points, self.labels, self.best
        first, *later = self.guesses
        yield board.heading(1)
        yield _(
            r"In a sketch, {points} are the nearest to the other class. Guess that they are free "
            r"support vectors, and that every other $\alpha_i$ is 0."
        ).format(points=named(first.free))
        yield from board.inner_products(K := gram(points), first.support)
        yield from board.equalities(K, y, first)
        i = best.bounded[0]
        yield _("The guess fails, since ${failure}$. So hold {points} at the ceiling.").format(
            failure=f"{alpha(i)} = {tex(first.alpha[i])} > C", points=named(best.bounded)
        )

        if none_free := len(best.bounded) == 2:
            yield board.heading(2)
            yield from self._none_free()
        for number, guess in enumerate(later, 2 + none_free):
            yield board.heading(number)
            yield _(
                "Let {points} be free. Keep {ceilings}, since a bounded point need not lie on its "
                "margin line."
            ).format(points=named(guess.free), ceilings=self._ceilings())
            if len(guess.support) > len(first.support):
                yield from board.inner_products(K, guess.support)
            yield from board.equalities(K, y, guess)
            yield from board.check_linear(points, y, guess)
            yield board.outcome(guess) if guess.violators else self._verdict()

        yield Heading(_("The slacks"))
        yield _(r"A slack is $\max(0, 1 - y_i f(\mathbf x_i))$, so only a bounded point has any.")
        yield from map(self._slack, sorted(best.bounded))
        yield from board.answer(self.parts)
        yield self._straight_band(self.w, best.b, best.alpha)

    def _ceilings(self) -> str:
        return listed([f"${alpha(i)} = {tex(self.ceiling)}$" for i in sorted(self.best.bounded)])

    def _none_free(self) -> Iterator[Block]:
        points, y = self.points, self.labels
        multipliers = [self.ceiling * (i in self.best.bounded) for i in range(len(y))]
        w = combination(products(multipliers, y), points)
        yield _("With {ceilings}, and no other support vector, (2.3) gives").format(
            ceilings=self._ceilings()
        )
        yield board.weights(points, y, multipliers)
        p, q = sorted(self.best.free, key=lambda i: -y[i])
        yield _(
            r"The others need $y_i f(\mathbf x_i) \ge 1$. For {positive} that means a $b$ of at "
            r"least ${least}$, and for {negative} a $b$ of at most ${most}$. No $b$ does both, so "
            r"the guess fails."
        ).format(
            positive=named([p]),
            negative=named([q]),
            least=chain(f"1 - {factor(dot(w, points[p]))}", tex(1 - dot(w, points[p]))),
            most=chain(f"-1 - {factor(dot(w, points[q]))}", tex(-1 - dot(w, points[q]))),
        )

    def _verdict(self) -> str:
        best = self.best
        bounded, outside = (
            [f"${board.margin_of(i, best.yf)}$" for i in sorted(points)]
            for points in (best.bounded, best.outside)
        )
        left_out = _("The point that we left out has {margin}.")
        return sentences(
            _(
                "The free multipliers lie between 0 and $C$, and at the ceiling we have {margins}."
            ).format(margins=listed(bounded)),
            *(left_out.format(margin=margin) for margin in outside),
            _("The KKT conditions hold, so this is the optimum."),
        )

    def _slack(self, i: int) -> str:
        if (yf := self.best.yf[i]) > 0:
            where = _("${slack}$, so {point} is inside the band, but still on its own side.")
        elif yf < 0:
            where = _("${slack}$, so {point} is on the wrong side.")
        else:
            where = _("${slack}$, so {point} lies on the boundary itself.")
        slack = chain(rf"\xi_{i + 1}", f"1 - {factor(yf)}", tex(1 - yf))
        return where.format(slack=slack, point=named([i]))


def _mended(K: Matrix, y: Vector, first: Guess, C: Fraction, free: int) -> list[Guess]:
    """The guesses from one that is above the ceiling to an optimum with so many free points."""
    *others, lone = first.free
    roles: Sequence[tuple[Sequence[int], Sequence[int]]]  # the free points, and the bounded
    if len(others) == 1:  # both of a pair reach the ceiling, and the other two take over
        roles = [(first.outside, first.free)]
    else:  # the lone point does, and the fourth may then have to help
        roles = [(others, [lone]), (others + first.outside, [lone])][: free - 1]
    guesses: list[Guess] = []
    for free_ones, bounded in reversed(roles):  # the last is the likeliest to fail
        guess = attempt(K, y, free_ones, bounded, C)
        if not guess or not all(0 < guess.alpha[i] < C for i in guess.free):
            return []
        if not (guess.violators if guesses else guess.optimal) or not guess.small(24):
            return []
        guesses.append(guess)
    return [first, *reversed(guesses)]
