"""Lesson 9: one step of SMO, on the maximal violating pair."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from operator import ne
from typing import Any

from ...common.language import N_, _
from ..pictures import practice as pictures
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Vector, combination, dot, gram, minus, products, scaled, small
from .page import Block, Formula, Heading, Picture, PointTable
from .parts import Known, Part
from .tex import alpha, beside, chain, factor, plus, system, tex, total, weighted

Pair = Sequence[int]  # the point that rises and the point that falls, counted from 0
# Level 2's deck: whether the largest slope has no room to rise, and the smallest none to fall.
BLOCKED = {(False, False): 2, (True, False): 4, (False, True): 4}


class SMODrill(Calculation):
    kind, name, lesson, minutes = "smo", N_("One step of SMO"), 9, 8
    asks_for_sketch = False

    def _choose_numbers(self, dice: Dice) -> None:
        clipped = dice.choice([True, False])
        blocked = self._dealt(BLOCKED) if self.level > 1 else None
        halves = dice.choice([1, 2, 4] if self.level == 1 else [1, 2])
        self.ceiling, self.C = Fraction(halves, 2), halves / 2
        shares = [0, 0, 1, 2, 2, 3, 4] if self.level == 1 else [0, 1, 2, 3, 4, 4]
        while True:  # in whole numbers for as long as can be, since fractions are slow
            self.labels = y = dice.labels(4)
            self.quarters = [dice.choice(shares) for label in y]  # of C
            signed = products(self.quarters, y)
            if sum(signed) or not any(0 < share < 4 for share in self.quarters):
                continue
            self.points = dice.points(4, -2, 2)
            self.K = gram(self.points)
            pulls = scaled(combination(signed, self.K), halves)
            g = minus(scaled(y, 8), pulls)  # in eighths
            if len(set(g)) < 4 or sum(map(bool, signed)) < 3:
                continue
            self.pair = i, j = self._choose(g)
            self.extremes = g.index(max(g)), g.index(min(g))
            climbed = 16 * sum(self.quarters) > dot(signed, pulls)  # SMO starts at D = 0
            found = tuple(map(ne, self.pair, self.extremes))
            if g[i] <= g[j] or (blocked and (found != blocked or not climbed)):
                continue
            self.alpha, self.g = scaled(self.quarters, self.ceiling / 4), scaled(g, Fraction(1, 8))
            top, *rooms = self._limits(self.g, self.pair)
            self.t = min(top, *rooms)
            self.after = self._moved(self.pair, self.t)
            fits = top != min(rooms) and small(top, self.after, bottom=20)
            if fits and clipped == (self.t < top):
                return

    @property
    def effort(self) -> Hashable:
        """Of the top of the parabola, since the size of the step would tell if it is clipped."""
        return size(self._limits(self.g, self.pair)[0])

    def _quarters_of_room(self, direction: int) -> Vector:
        pairs = zip(self.quarters, self.labels, strict=True)
        return [4 - share if y == direction else share for share, y in pairs]

    def _rooms(self, direction: int) -> Vector:
        """How far each αᵢyᵢ can rise (+1) or fall (−1)."""
        return scaled(self._quarters_of_room(direction), self.ceiling / 4)

    def _choose(self, g: Vector) -> Pair:
        rising, falling = (compress(range(4), self._quarters_of_room(d)) for d in (1, -1))
        return max(rising, key=g.__getitem__), min(falling, key=g.__getitem__)

    def _curvature(self, pair: Pair) -> Any:
        i, j = pair
        return self.K[i][i] + self.K[j][j] - 2 * self.K[i][j]

    def _limits(self, g: Vector, pair: Pair) -> Vector:
        """The three entries of (9.5)."""
        i, j = pair
        return (g[i] - g[j]) / self._curvature(pair), self._rooms(1)[i], self._rooms(-1)[j]

    def _moved(self, pair: Pair, t: Any, y: Vector = ()) -> Vector:
        (i, j), y, moved = pair, y or self.labels, list(self.alpha)
        moved[i] += y[i] * t
        moved[j] -= y[j] * t
        return tuple(moved)

    def _given(self) -> Iterator[Block]:
        yield _(
            r"These multipliers are feasible, with $C = {C}$. Take one step of SMO from them, on "
            r"the maximal violating pair."
        ).format(C=tex(self.ceiling))
        yield PointTable(
            {"y_i": [f"{y:+}" for y in self.labels], r"\alpha_i": list(map(tex, self.alpha))}
        )
        yield Formula(f"K = {tex(self.K)}")

    def _asked(self) -> Iterator[Part]:
        y, g, (i, j) = self.labels, self.g, self.pair

        def counted(pair: Pair) -> Pair:
            return tuple(point + 1 for point in pair)

        def theirs(known: Known) -> Pair:
            return [{1: 0, 2: 1, 3: 2, 4: 3}[point] for point in known["pair"]]

        yield Part(
            "g",
            "g",
            _(r"Find the slope $g_i = y_i - \sum_l \alpha_l y_l K_{il}$ of each point."),
            g,
            2,
            {_(board.NO_LABELS): minus(y, combination(self.alpha, self.K))},
        )
        slips = {
            _("The two are swapped: the point that rises comes first."): counted((j, i)),
            _("Count the points from 1."): self.pair,
        }
        if self.pair != self.extremes:
            no_room = _("Those slopes are the extremes, but one of the points has no room to move.")
            slips[no_room] = counted(self.extremes)
        yield Part(
            "pair",
            "(i, j)",
            _("Find the pair $(i, j)$, where point $i$ rises and point $j$ falls. Count from 1."),
            counted(self.pair),
            2,
            slips,
            lambda known: [counted(self._choose(known["g"]))],
        )
        top = self._limits(g, self.pair)[0]
        unclipped = _("That is the top of the parabola, which lies outside the box.")
        yield Part(
            "t",
            "t",
            _(r"Find the step $t$, by which $\alpha_i y_i$ rises and $\alpha_j y_j$ falls."),
            self.t,
            2,
            {unclipped: top} if self.t < top else {},
            lambda known: [min(self._limits(known["g"], theirs(known)))],
        )
        yield Part(
            "alpha",
            r"\alpha",
            _(r"Find all the multipliers $\alpha$ after the step."),
            self.after,
            2,
            {
                _(
                    r"It is $\alpha_i y_i$ that rises or falls, so a negative point's multiplier "
                    r"moves the other way."
                ): self._moved(self.pair, self.t, [1] * 4)
            },
            lambda known: [self._moved(theirs(known), known["t"])],
            breaks=partial(board.broken_rule, y=y, C=self.ceiling),
        )

    def _working(self) -> Iterator[Block]:
        y, K, g, (i, j) = self.labels, self.K, self.g, self.pair
        signed = products(self.alpha, y)
        yield Heading(_("The slopes"))
        yield _("By (9.4),")
        yield Formula(
            system(
                f"g_{k + 1} = {y[k]} - \\left({weighted(signed, K[k])}\\right) = {tex(g[k])}"
                for k in range(4)
            )
        )

        yield Heading(_("The pair"))
        yield _(
            r"Let $u_i$ be the room that $\alpha_i y_i$ has to rise, and $v_i$ its room to fall. A "
            r"positive point has $u_i = C - \alpha_i$ and $v_i = \alpha_i$. For a negative point "
            r"it is the other way round."
        )
        rows = {"g_i": g, "u_i": self._rooms(1), "v_i": self._rooms(-1)}
        yield PointTable({name: list(map(tex, values)) for name, values in rows.items()})
        yield _(
            "Of the points that can rise, point {i} has the largest slope. Of those that can fall, "
            "point {j} has the smallest. The KKT violation (9.6) is ${violation}$, so a step on "
            "this pair gains something."
        ).format(
            i=i + 1,
            j=j + 1,
            violation=chain(
                f"g_{i + 1} - g_{j + 1}", f"{tex(g[i])} - {factor(g[j])}", tex(g[i] - g[j])
            )
            + " > 0",
        )

        yield Heading(_("The step"))
        eta, limits = self._curvature(self.pair), self._limits(g, self.pair)
        yield _("The curvature is")
        p, q = i + 1, j + 1
        symbols = f"K_{{{p}{p}}} + K_{{{q}{q}}} - 2K_{{{p}{q}}}"
        numbers = rf"{K[i][i]} + {K[j][j]} - 2 \cdot {factor(K[i][j])}"
        yield Formula(chain(r"\eta", symbols, numbers, tex(eta)))
        yield _("By (9.5),")
        symbols = rf"\min\left(\frac{{g_{p} - g_{q}}}{{\eta}}, u_{p}, v_{q}\right)"
        yield Formula(chain("t", symbols, rf"\min{tex(limits)}", tex(self.t)))
        if self.t < limits[0]:
            yield _(
                "The step ends at the edge of the box, before the top of the parabola. By (9.2), "
                "the two multipliers become"
            )
        else:
            yield _(
                "The step reaches the top of the parabola, inside the box. By (9.2), the two "
                "multipliers become"
            )
        moves = {i: y[i] * self.t, j: -y[j] * self.t}
        yield Formula(
            beside(
                *(
                    chain(alpha(k), tex(self.alpha[k]) + plus(move), tex(self.after[k]))
                    for k, move in moves.items()
                )
            )
        )
        balance = total((entry, "") for entry in products(self.after, y))
        yield _(r"The others stay as they were. All are still in the box, and ${balance}$.").format(
            balance=chain(r"\sum_i \alpha_i y_i", balance, "0")
        )
        yield from board.answer(self.parts)
        yield Picture(
            pictures.gain(g[i] - g[j], Fraction(eta), min(limits[1:])),
            _("The gain as a parabola in the step, with the edge of the box and the step taken"),
        )
