"""Lesson 2: whether a proposed α is optimal, by the KKT conditions alone."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from ...common.language import N_, _
from ..pictures import practice as pictures
from . import board
from .base import Problem
from .dice import Dice
from .exact import Vector, combination, dot, gram, products, scaled, small, solve
from .guesses import attempt, gaps, nearest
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


class KKTDrill(Problem):
    kind, name, lesson, minutes = "kkt", N_("Is it optimal?"), 2, 8
    asks_for_sketch = False

    def _draw(self, dice: Dice) -> None:
        self.fails = dice.choice(["none", *CONDITIONS])  # a third of the proposals are optimal
        while True:
            self.points, self.labels = dice.points(4, -2, 4), dice.labels(4)
            if not (proposal := self._propose(dice)) or not small(proposal, bottom=12):
                continue
            self.alpha = proposal
            self.j = next((i for i, a in enumerate(proposal) if a > 0), 0)
            self.w = combination(products(proposal, self.labels), self.points)
            self.b = self.labels[self.j] - dot(self.w, self.points[self.j])
            self.yf = self._margins(self.w, self.b)
            failing = self._failing(self.yf) or ["none"]
            fit = failing == [self.fails] and any(self.w) and small(self.b, self.yf, bottom=12)
            if fit and self._has_an_optimum():
                return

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
            size = guess.alpha[r] * dice.choice([Fraction(-1, 2), Fraction(1, 2), 1])
            proposal = tuple(a + size * change.get(i, 0) for i, a in enumerate(guess.alpha))
            return proposal if all(proposal[i] for i in three) else None
        return guess.alpha

    def _margins(self, w: Vector, b: Fraction) -> Vector:
        return products(self.labels, [dot(w, point) + b for point in self.points])

    def _failing(self, yf: Vector) -> list[str]:
        rounding = Fraction(1, 100)  # of a student's 1; the exact values are twelfths or coarser
        fails = {
            "primal": min(yf) < 1 - rounding,
            "dual": min(self.alpha) < 0,
            "stationarity": dot(self.alpha, self.labels) != 0,
            "slackness": any(
                a and abs(m - 1) > rounding for a, m in zip(self.alpha, yf, strict=True)
            ),
        }
        return [condition for condition, failed in fails.items() if failed]

    def _given(self) -> Iterator[Block]:
        yield _(
            r"Someone proposes these multipliers for the hard-margin SVM of four points. Test them "
            r"without solving the problem. Take $b$ from the equality ${equality}$."
        ).format(equality=f"y_{self.j + 1} f({x(self.j)}) = 1")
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
        else:
            yield _(r"Primal feasibility holds: every point has $y_i f(\mathbf x_i) \ge 1$.")

        if self.fails == "dual":
            i = self.alpha.index(min(self.alpha))
            failure = f"{alpha(i)} = {tex(self.alpha[i])} < 0"
            yield _("Dual feasibility fails, since ${failure}$.").format(failure=failure)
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
            i = next(i for i, a in enumerate(self.alpha) if a and self.yf[i] != 1)
            yield _("Complementary slackness fails, since ${pushes}$ although ${beyond}$.").format(
                pushes=f"{alpha(i)} = {tex(self.alpha[i])} > 0", beyond=board.margin_of(i, self.yf)
            )
        else:
            yield _(
                r"Complementary slackness holds: every point has $\alpha_i = 0$ or "
                r"$y_i f(\mathbf x_i) = 1$."
            )
