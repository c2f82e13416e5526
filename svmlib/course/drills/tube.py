"""Lesson 11: the flattest tube for five points, one of which lies outside it."""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any

from ...common.language import N_, _
from ..checking import DIGITS
from ..pictures import practice as pictures
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Vector, scaled, small, solve
from .page import Block, Formula, Heading, Picture, PointTable
from .parts import Part
from .tex import beside, chain, listed, plus, tex, total

COUNT = 5


class TubeDrill(Calculation):
    kind, name, lesson, minutes = "tube", N_("The tube by hand"), 11, 10

    def _choose_numbers(self, dice: Dice) -> None:
        """The tube comes first. One stray point pulls with C, and two on the far edge pull back."""
        while True:
            self.xs = xs = sorted(dice.shuffled(range(7))[:COUNT])
            left, self.stray, right = sorted(dice.shuffled(range(COUNT))[:3])
            self.free, self.side = (left, right), dice.choice([1, -1])
            self.half = dice.choice([Fraction(1, 2), Fraction(1), Fraction(1), Fraction(3, 2)])
            self.ceiling = Fraction(dice.between(1, 4))
            start, rise = dice.between(0, 6), dice.between(-4, 4)
            self.w = Fraction(rise, xs[right] - xs[left])
            self.b = start - self.w * xs[left] + self.side * self.half
            targets = [self._target(i, dice) for i in range(COUNT)]
            self.beta = self._multipliers(self.w)
            inside = all(0 < -self.side * self.beta[i] < self.ceiling for i in self.free)
            fits = all(target is not None and -1 <= target <= 8 for target in targets)
            if rise and inside and fits and small(self.w, self.b, self.beta, bottom=12):
                self.points, self.labels = [(x,) for x in xs], targets
                self.C, self.epsilon = float(self.ceiling), float(self.half)
                return

    @property
    def effort(self) -> Hashable:
        return size(self.w, self.b, self.beta)

    def _broken_rule(self, beta: Vector) -> str:
        if max(map(abs, beta)) > self.ceiling * (1 + DIGITS):
            return _("No multiplier may be larger in size than C.")
        balanced = abs(sum(beta)) * 100 <= sum(map(abs, beta))
        return "" if balanced else _("The multipliers must sum to 0.")

    def _target(self, i: int, dice: Dice) -> int | None:
        f = self.w * self.xs[i] + self.b
        if i in self.free:
            return int(f - self.side * self.half)
        if i == self.stray:  # well outside, so that the sketch shows which point it is
            return self.side * (math.ceil(self.side * f + self.half) + dice.between(1, 2))
        inside = range(math.floor(f - self.half) + 1, math.ceil(f + self.half))
        return dice.choice(inside) if inside else None

    def _equations(self, w: Any) -> list[Vector]:
        """(11.5) for the two free multipliers, with the stray point's on the right side."""
        pull, (left, right) = self.side * self.ceiling, self.free
        return [(1, 1, -pull), (self.xs[left], self.xs[right], w - pull * self.xs[self.stray])]

    def _multipliers(self, w: Any) -> Vector:
        found = dict(zip(self.free, solve(self._equations(w)) or (), strict=True))
        found[self.stray] = self.side * self.ceiling
        return tuple(found.get(i, Fraction(0)) for i in range(COUNT))

    def _plotted(self) -> list[tuple[int, int]]:
        return list(zip(self.xs, self.labels, strict=True))

    def paper(self) -> Picture:
        return Picture(pictures.grid(self._plotted(), ("x", "y")).svg(), _("An empty grid"))

    def _given(self) -> Iterator[Block]:
        yield _(
            r"Sketch these points, and fit $f(x) = wx + b$ to them by support vector regression, "
            r"with $\varepsilon = {epsilon}$ and $C = {C}$. Exactly one point ends up outside the "
            r"tube."
        ).format(epsilon=tex(self.half), C=tex(self.ceiling))
        yield PointTable({"x_i": list(map(tex, self.xs)), "y_i": list(map(tex, self.labels))})

    def _asked(self) -> Iterator[Part]:
        shift = self.side * self.half
        method = (
            (1, _("the point outside the tube")),
            (1, _("the two points on the opposite edge")),
            (1, _("the slope through them")),
        )
        yield Part("w", "w", _("Find $w$."), self.w, 3, method=method)
        yield Part(
            "b",
            "b",
            _("Find $b$."),
            self.b,
            2,
            {
                _(
                    r"That puts the free support vectors on $f$ itself, and not $\varepsilon$ "
                    r"away from it."
                ): self.b - shift,
                _("That puts the free support vectors on the wrong edge of the tube."): self.b
                - 2 * shift,
            },
            lambda known: [self.labels[j] + shift - known["w"] * self.xs[j] for j in self.free],
        )
        yield Part(
            "beta",
            r"\beta",
            _(r"Find the signed multipliers $\beta$, one for each point in order."),
            self.beta,
            3,
            {
                _(
                    r"The sign is flipped: a point above $f$ pulls it up, and has $\beta_i > 0$."
                ): scaled(self.beta, -1),
                _("The signs are missing: the pulls must sum to 0."): tuple(map(abs, self.beta)),
            },
            lambda known: [self._multipliers(known["w"])],
            method=(
                (1, _("the multiplier of the point outside, with its sign")),
                (1, _("the two equations (11.5)")),
                (1, _("solving them")),
            ),
            breaks=self._broken_rule,
        )

    def _working(self) -> Iterator[Block]:
        xs, y, (left, right), stray = self.xs, self.labels, self.free, self.stray
        pull = self.side * self.ceiling
        yield Heading(_("The guess"))
        if self.side > 0:
            guess = _(
                "In a sketch, point {stray} stands out above the trend. Guess that it is the one "
                "outside the tube, so that ${pull}$. The pulls must balance, so the tube rises "
                "until its lower edge is held by a point on each side. A ruler laid from below "
                "suggests points {left} and {right}. Guess that they are free, and that the other "
                "two multipliers are 0."
            )
        else:
            guess = _(
                "In a sketch, point {stray} stands out below the trend. Guess that it is the one "
                "outside the tube, so that ${pull}$. The pulls must balance, so the tube sinks "
                "until its upper edge is held by a point on each side. A ruler laid from above "
                "suggests points {left} and {right}. Guess that they are free, and that the other "
                "two multipliers are 0."
            )
        bound = rf"\beta_{stray + 1} = {'-' if self.side < 0 else ''}C = {tex(pull)}"
        yield guess.format(stray=stray + 1, left=left + 1, right=right + 1, pull=bound)

        yield Heading(_("The tube"))
        edge = rf"f(x_i) = y_i {'+' if self.side > 0 else '-'} \varepsilon"
        yield _("On that edge ${edge}$, so the two free points give").format(edge=edge)
        shift = self.side * self.half
        yield Formula(
            beside(
                *(
                    chain(
                        total([(xs[i], "w"), (1, "b")]), f"{y[i]}{plus(shift)}", tex(y[i] + shift)
                    )
                    for i in self.free
                )
            )
        )
        yield _("Subtracting gives ${difference}$. So ${w}$, and then ${b}$.").format(
            difference=f"{total([(xs[right] - xs[left], 'w')])} = {y[right] - y[left]}",
            w=f"w = {tex(self.w)}",
            b=f"b = {tex(self.b)}",
        )

        yield Heading(_("The multipliers"))
        yield _(r"By (11.5), $\sum_i \beta_i = 0$ and $\sum_i \beta_i x_i = w$:")
        p, q = (rf"\beta_{i + 1}" for i in self.free)
        yield Formula(
            beside(
                total([(1, p), (1, q), (pull, "")]) + " = 0",
                total([(xs[left], p), (xs[right], q), (pull * xs[stray], "")])
                + f" = {tex(self.w)}",
            )
        )
        found = listed([rf"$\beta_{i + 1} = {tex(self.beta[i])}$" for i in self.free])
        yield _(r"So {multipliers}. Now check the KKT conditions, with $f(x) = {f}$.").format(
            multipliers=found, f=board.linear_function([self.w], self.b, ["x"])
        )
        residuals = [target - self.w * x - self.b for x, target in self._plotted()]
        yield PointTable(
            {r"\beta_i": list(map(tex, self.beta)), "y_i - f(x_i)": list(map(tex, residuals))}
        )
        beyond = r"> \varepsilon" if self.side > 0 else r"< -\varepsilon"
        yield _(
            r"Each free multiplier has the sign of its residual, and is smaller than $C$ in size. "
            r"Point {stray} has ${outside}$, and the points with $\beta_i = 0$ are inside the "
            r"tube. The KKT conditions hold, so this is the optimum."
        ).format(
            stray=stray + 1,
            outside=f"y_{stray + 1} - f(x_{stray + 1}) = {tex(residuals[stray])} {beyond}",
        )
        yield from board.answer(self.parts)
        yield Picture(
            pictures.tube(self._plotted(), self.w, self.b, self.half, [*self.free, stray]),
            _("The points and the tube, with a ring on each support vector"),
        )
