"""Lessons 2 and 7: whether a proposed α is optimal, by the KKT conditions alone."""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import combinations

from ...common.language import N_, _
from ..pictures import practice as pictures
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Vector, combination, dot, gram, products, scaled, small, solve
from .guesses import CEILINGS, THINNEST, attempt, gaps, nearest
from .page import Block, Formula, Heading, Picture, PointTable
from .parts import Part
from .tex import alpha, chain, factor, named, tex, total, x

CONDITIONS = {
    "primal": N_("primal feasibility"),
    "dual": N_("dual feasibility"),
    "stationarity": N_("stationarity"),
    "slackness": N_("complementary slackness"),
    "none": N_("none"),
}
ROUNDING = Fraction(1, 20)  # of a student's 1; the exact values are twelfths or coarser
# Level 2's deck, of the margin and the condition that fails. Few faults show without w.
CASES = {
    ("hard", "none"): 4, ("hard", "primal"): 3, ("hard", "slackness"): 2,
    ("hard", "stationarity"): 1, ("soft", "none"): 4, ("soft", "slackness"): 5, ("soft", "dual"): 1,
}  # fmt: skip


class KKTDrill(Calculation):
    kind, name, lesson, minutes = "kkt", N_("Is it optimal?"), 2, 8
    asks_for_sketch = False

    def _choose_numbers(self, dice: Dice) -> None:
        if self.level == 1:  # a third of the proposals are optimal
            margin, self.fails = "hard", dice.choice(["none", *CONDITIONS])
        else:
            margin, self.fails = self._dealt(CASES)
        self.soft = margin == "soft"
        if self.soft:
            self.lesson = 7
        bounded = dice.choice([1, 2]) if self.soft and self.fails != "dual" else 0
        while True:
            self.points, self.labels = dice.points(4, -2, 4), dice.labels(4)
            self.ceiling = dice.choice(CEILINGS) if self.soft else math.inf
            proposal = self._at_the_ceiling(bounded) if bounded else self._propose(dice)
            if not proposal or not small(proposal, bottom=12):
                continue
            if not (free := [i for i, a in enumerate(proposal) if 0 < a < self.ceiling]):
                continue
            self.alpha, self.j, self.C = proposal, free[0], float(self.ceiling)
            self.w = combination(products(proposal, self.labels), self.points)
            self.b = self.labels[self.j] - dot(self.w, self.points[self.j])
            self.yf = self._margins(self.w, self.b)
            failing = self._failing(self.yf) or ["none"]
            fit = failing == [self.fails] and any(self.w) and small(self.b, self.yf, bottom=12)
            visible = self.level == 1 or dot(self.w, self.w) <= 4 * THINNEST  # in the picture
            if fit and visible and (self.soft or self._has_an_optimum()):
                return

    @property
    def effort(self) -> Hashable:
        return self.soft, size(self.alpha, self.yf)

    def _at_the_ceiling(self, count: int) -> Vector | None:
        """So many of the points nearest to the other class are bounded, and the next two free."""
        y, K = self.labels, gram(self.points)
        order = sorted(range(4), key=gaps(K, y).__getitem__)
        guess = attempt(K, y, order[count : count + 2], order[:count], self.ceiling)
        if guess and guess.clear_cut and all(0 < guess.alpha[i] < self.ceiling for i in guess.free):
            return guess.alpha
        return None

    def _has_an_optimum(self) -> bool:
        """Points that no line separates have none, and the question would be a trick."""
        y, K = self.labels, gram(self.points)
        sets = [*combinations(range(4), 2), *combinations(range(4), 3)]
        guesses = (attempt(K, y, free) for free in sets if len({y[i] for i in free}) == 2)
        return any(guess and guess.optimal for guess in guesses)

    def _propose(self, dice: Dice) -> Vector | None:
        """Three multipliers that are not 0, so that their number says nothing of the answer."""
        y, K = self.labels, gram(self.points)
        three = nearest(gaps(K, y), 3)
        if not three or not (guess := attempt(K, y, three)) or not guess.clear_cut:
            return None
        if self.fails == "slackness":  # still balanced, but too large
            return scaled(guess.alpha, dice.choice([Fraction(3, 2), 2]))
        if self.fails == "stationarity":  # the same w, from multipliers that do not balance
            p, q, r = three
            moved = [y[r] * coordinate for coordinate in self.points[r]]
            rows = [(y[p] * self.points[p][k], y[q] * self.points[q][k], moved[k]) for k in (0, 1)]
            if not (shares := solve(rows)):
                return None
            change = {p: -shares[0], q: -shares[1], r: 1}
            step = guess.alpha[r] * dice.choice([Fraction(-1, 2), Fraction(1, 2), 1])
            proposal = tuple(a + step * change.get(i, 0) for i, a in enumerate(guess.alpha))
            return proposal if all(proposal[i] for i in three) else None
        return guess.alpha

    def _margins(self, w: Vector, b: Fraction) -> Vector:
        return products(self.labels, [dot(w, point) + b for point in self.points])

    def _misplaced(self, yf: Vector) -> list[int]:
        """The points that break complementary slackness."""
        return [
            i
            for i, (a, m) in enumerate(zip(self.alpha, yf, strict=True))
            if (a and m > 1 + ROUNDING) or (m < 1 - ROUNDING and (a != self.C if self.soft else a))
        ]

    def _failing(self, yf: Vector) -> list[str]:
        fails = {
            "primal": not self.soft and min(yf) < 1 - ROUNDING,
            "dual": min(self.alpha) < 0 or max(self.alpha) > self.C,
            "stationarity": dot(self.alpha, self.labels) != 0,
            "slackness": self._misplaced(yf),
        }
        return [condition for condition, failed in fails.items() if failed]

    def _given(self) -> Iterator[Block]:
        if self.soft:
            given = _(
                r"Someone proposes these multipliers for the soft-margin SVM of four points, with "
                r"$C = {C}$. Test them without solving the problem. Take $b$ from the equality "
                r"${equality}$, and give each point the least slack that it needs."
            )
        else:
            given = _(
                r"Someone proposes these multipliers for the hard-margin SVM of four points. Test "
                r"them without solving the problem. Take $b$ from the equality ${equality}$."
            )
        equality = f"y_{self.j + 1} f({x(self.j)}) = 1"
        yield given.format(equality=equality, C=self.soft and tex(self.ceiling))
        yield PointTable({**self._table().rows, r"\alpha_i": list(map(tex, self.alpha))})

    def _asked(self) -> Iterator[Part]:
        points, y = self.points, self.labels
        yield board.w_from_alpha(points, y, self.alpha)
        yield board.b_from_w(points, y, self.w, [self.j])
        yield Part(
            "yf",
            r"y f(\mathbf x)",
            _(r"Find $y_i f(\mathbf x_i)$ for each point in order."),
            self.yf,
            2,
            {_(r"Those are the values of $f$. Multiply each by its label."): products(self.yf, y)},
            lambda known: [self._margins(known["w"], known["b"])],
        )
        yield Part(
            "optimal",
            "",
            _(r"Is this $\alpha$ optimal?"),
            self.fails == "none",
            1,
            follows=lambda known: [not self._failing(known["yf"])],
            options={True: _("yes"), False: _("no")},
        )
        yield Part(
            "fails",
            "",
            _(
                "Which KKT condition fails: primal feasibility, dual feasibility, stationarity, "
                "complementary slackness, or none?"
            ),
            self.fails,
            1,
            follows=lambda known: self._failing(known["yf"]) or ["none"],
            options={value: _(label) for value, label in CONDITIONS.items()},
        )

    def _working(self) -> Iterator[Block]:
        points, y, j = self.points, self.labels, self.j
        yield Heading(_("The classifier that is proposed"))
        yield _("By (2.3),")
        yield board.weights(points, y, self.alpha)
        yield _("By (2.7), {point} gives ${b}$. So $f(\\mathbf x) = {f}$, and").format(
            point=named([j]),
            b=chain("b", f"{y[j]} - {factor(dot(self.w, points[j]))}", tex(self.b)),
            f=board.linear_function(self.w, self.b),
        )
        yield board.kkt_table(self.alpha, self.yf)
        yield Heading(_("The four conditions"))
        yield from self._conditions()
        if self.fails == "none":
            yield _(r"All four hold, which proves that $\alpha$ is optimal.")
        else:
            yield _(r"An optimal $\alpha$ would meet all four, so this one is not optimal.")
        yield from board.answer(self.parts)
        w1, w2, b = map(float, (*self.w, self.b))
        ringed = [i for i, a in enumerate(self.alpha) if a]
        yield Picture(
            pictures.band(points, y, lambda x1, x2: w1 * x1 + w2 * x2 + b, ringed),
            _("The proposed band, with a ring on each point whose multiplier is not 0"),
        )

    def _conditions(self) -> Iterator[Block]:
        if self.fails == "primal":
            failure = board.margin_of(self.yf.index(min(self.yf)), self.yf)
            yield _("Primal feasibility fails, since ${failure}$.").format(failure=failure)
        elif self.soft:
            yield _(r"Primal feasibility holds, since $\xi_i = \max(0, 1 - y_i f(\mathbf x_i))$.")
        else:
            yield _(r"Primal feasibility holds: every point has $y_i f(\mathbf x_i) \ge 1$.")

        if self.fails == "dual":
            i, a = next((i, a) for i, a in enumerate(self.alpha) if not 0 <= a <= self.C)
            failure = f"{alpha(i)} = {tex(a)} {'< 0' if a < 0 else '> C'}"
            yield _("Dual feasibility fails, since ${failure}$.").format(failure=failure)
        elif self.soft:
            yield _("Dual feasibility holds: every multiplier is between 0 and $C$.")
        else:
            yield _("Dual feasibility holds: no multiplier is negative.")

        if self.fails == "stationarity":
            yield _(r"Stationarity fails. We made $\mathbf w$ by (2.3), but (2.4) is false:")
        else:
            yield _(r"Stationarity holds. We made $\mathbf w$ by (2.3), and (2.4) is true:")
        terms = total((signed, "") for signed in products(self.alpha, self.labels))
        balance = dot(self.alpha, self.labels)
        yield Formula(
            chain(r"\sum_i \alpha_i y_i", terms, tex(balance)) + (r" \ne 0" if balance else "")
        )

        if self.fails == "slackness":
            i = self._misplaced(self.yf)[0]
            yield _("Complementary slackness fails, since ${pushes}$ although ${beyond}$.").format(
                pushes=f"{alpha(i)} = {tex(self.alpha[i])} {'> 0' if self.yf[i] > 1 else '< C'}",
                beyond=board.margin_of(i, self.yf),
            )
            if self.yf[i] < 1:
                yield _("By (7.6), only a point whose multiplier is $C$ may have slack.")
        elif self.soft:
            yield _(
                r"Complementary slackness (7.6) holds: $\alpha_i = 0$ wherever "
                r"$y_i f(\mathbf x_i) > 1$, and $\alpha_i = C$ wherever $y_i f(\mathbf x_i) < 1$."
            )
        else:
            yield _(
                r"Complementary slackness holds: every point has $\alpha_i = 0$ or "
                r"$y_i f(\mathbf x_i) = 1$."
            )
