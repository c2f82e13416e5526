"""Lesson 7: the dual with a ceiling, the slacks, and the three kinds of point."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...common.formatting import sentences
from ...common.language import N_, _
from . import board
from .base import Problem
from .dice import Dice
from .exact import Vector, dot, gram
from .guesses import attempt, gaps, nearest
from .page import Block, Heading
from .parts import Known, Part
from .tex import alpha, chain, factor, named, tex

# Exact as floats too, so that a solver is given the same problem.
CEILINGS = [Fraction(n, 4) for n in (1, 2, 2, 3, 4, 4, 6, 8)]
KINDS = {"zero": N_("not a support vector"), "free": N_("free"), "bounded": N_("bounded")}


class SoftDrill(Problem):
    kind, name, lesson, minutes = "soft", N_("The soft margin by hand"), 7, 15

    def _draw(self, dice: Dice) -> None:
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
                        self.first, self.best, self.ceiling, self.C = first, best, C, float(C)
                        self.w = best.w(points, y)
                        return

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
        points, y, w, best = self.points, self.labels, self.w, self.best
        slips = {
            _("That is the hard margin's answer. No multiplier may exceed $C$."): self.first.alpha,
            _(
                r"Cutting one multiplier down to $C$ is not enough: the others must be found again."
            ): tuple(min(a, self.ceiling) for a in self.first.alpha),
        }
        yield board.alpha_part(best.alpha, y, slips)
        yield board.w_from_alpha(points, y, best.alpha, marks=1)
        bias, lone = board.b_from_w(points, y, w, best.free, C=self.ceiling), best.bounded[0]
        bounded = _("That comes from a bounded support vector. Only a free one gives $b$.")
        yield replace(bias, slips={bounded: y[lone] - dot(w, points[lone]), **bias.slips})

        def slacks(known: Known) -> list[Vector]:
            # A rounded w or b leaves a trace of slack on a margin line, which a student drops.
            found = self._slacks(known["w"], known["b"])
            return [found, tuple(slack if slack > 0.02 else 0 for slack in found)]

        yield Part(
            "slack",
            r"\xi",
            _(r"Find the slack $\xi_i$ of each point."),
            self._slacks(w, best.b),
            2,
            {
                _(
                    "A slack is never negative: beyond its margin line a point has none."
                ): self._shortfalls(w, best.b)
            },
            slacks,
        )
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
        points, y, K, first, best = (
            self.points,
            self.labels,
            gram(self.points),
            self.first,
            self.best,
        )
        lone = best.bounded[0]
        yield board.heading(1)
        yield _(
            r"In a sketch, {points} are the nearest to the other class. Guess that they are free "
            r"support vectors, and that ${zero}$."
        ).format(points=named(first.free), zero=f"{alpha(first.outside[0])} = 0")
        yield from board.inner_products(K, first.support)
        yield from board.equalities(K, y, first)
        yield _(
            "The guess fails, since ${failure}$. So fix that multiplier at the ceiling."
        ).format(failure=f"{alpha(lone)} = {tex(first.alpha[lone])} > C")

        yield board.heading(2)
        yield _(
            "Now {point} is bounded, with ${ceiling}$, and need not lie on its margin line. The "
            "other two are still free."
        ).format(point=named([lone]), ceiling=f"{alpha(lone)} = {tex(self.ceiling)}")
        yield from board.equalities(K, y, best)
        yield from board.check_linear(points, y, best)
        yield _(
            r"Both free multipliers lie between 0 and $C$. The bounded point has ${bounded}$, and "
            r"the point that we left out has ${outside}$. The KKT conditions hold, so this is the "
            r"optimum."
        ).format(
            bounded=board.margin_of(lone, best.yf),
            outside=board.margin_of(best.outside[0], best.yf),
        )

        yield Heading(_("The slacks"))
        yf = best.yf[lone]
        if yf > 0:
            where = _("It is inside the band, but still on its own side.")
        else:
            where = _("It is on the wrong side.") if yf else _("It lies on the boundary itself.")
        yield sentences(
            _(
                r"A slack is $\max(0, 1 - y_i f(\mathbf x_i))$, so only {point} has any: ${slack}$."
            ).format(
                point=named([lone]),
                slack=chain(rf"\xi_{lone + 1}", f"1 - {factor(yf)}", tex(1 - yf)),
            ),
            where,
        )
        yield from board.answer(self.parts)
        yield self._straight_band(self.w, best.b, best.alpha)
