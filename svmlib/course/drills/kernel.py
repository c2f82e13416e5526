"""Lesson 6: the dual with a polynomial kernel, and f at a new point, without ever computing φ."""

from collections.abc import Hashable, Iterator
from typing import Any

from ...common.language import N_, _
from ...kernels import Polynomial
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Matrix, Vector, dot, gram, products, scaled, small
from .guesses import Guess, attempt, from_the_pair, gaps, nearest
from .page import Block, Formula, Heading, PointTable
from .parts import Known, Part
from .tex import chain, listed, named, plus, tex, weighted, x


class KernelDrill(Calculation):
    kind, name, lesson, minutes = "kernel", N_("The kernel trick by hand"), 6, 15
    asks_for_sketch = False

    def _choose_numbers(self, dice: Dice) -> None:
        self.c = dice.choice([0, 1, 1, 2] if self.level == 1 else [1, 1, 2])
        self.kernel = Polynomial(2, self.c)
        third = None
        if self.level > 1:
            third, self.minutes = self._dealt({"next": 5, "farther": 5}), 20
        while True:
            (*self.points, self.new), self.labels = dice.points(5, -2, 2), dice.labels(4)
            self.K = tuple(self._column(point) for point in self.points)
            self.guesses = from_the_pair(self.K, self.labels, third, 36) if third else self._three()
            if self.guesses:
                self.best = self.guesses[-1]
                self.f = self._f(self.best.alpha, self.best.b)
                if self.f and small(self.f, bottom=36) and self._column(self.new) not in self.K:
                    return

    def _three(self) -> list[Guess]:
        """The three nearest images, if they are the support vectors."""
        three = nearest(gap := gaps(self.K, self.labels), 3)
        best = attempt(self.K, self.labels, three) if three and all(gap) else None
        return [best] if best and best.optimal and best.small(36) else []

    @property
    def effort(self) -> Hashable:
        return size(self.best.alpha, self.best.b, self.f)

    def _column(self, z: Vector) -> Vector:
        return tuple((self.c + dot(point, z)) ** 2 for point in self.points)

    def _f(self, alpha: Vector, b: Any) -> Any:
        return dot(products(alpha, self.labels), self._column(self.new)) + b

    def _given(self) -> Iterator[Block]:
        product = r"\mathbf x^\top \mathbf z"
        kernel = rf"k(\mathbf x, \mathbf z) = ({f'{self.c} + ' if self.c else ''}{product})^2"
        yield _("Find the hard-margin SVM of these points, with the kernel ${kernel}$.").format(
            kernel=kernel
        )
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        y, best, inner = self.labels, self.best, gram(self.points)

        def each(rule: Any) -> Matrix:
            return tuple(tuple(map(rule, row)) for row in inner)

        def multipliers(known: Known) -> list[Vector]:
            guess = attempt(known["K"], y, best.free)
            return [guess.alpha] if guess else []

        def biases(known: Known) -> list[Any]:
            signed = products(known["alpha"], y)
            return [y[j] - dot(signed, known["K"][j]) for j in range(4) if known["alpha"][j] > 0]

        slips = {
            _("The square is missing from the kernel."): each(lambda p: self.c + p),
            _("The constant is missing from the kernel."): each(lambda p: p * p),
            _("The constant belongs inside the square."): each(lambda p: self.c + p * p),
            _("The labels do not belong in $K$."): tuple(
                scaled(products(row, y), label) for row, label in zip(self.K, y, strict=True)
            ),
        }
        yield Part("K", "K", _("Find the Gram matrix $K$."), self.K, 2, slips)
        slips = board.abandoned(self.guesses, lambda guess: guess.alpha)
        yield board.alpha_part(best.alpha, y, slips, follows=multipliers)
        j = best.free[-1]
        slips = {_(board.NO_LABELS): y[j] - dot(best.alpha, self.K[j])}
        yield Part("b", "b", _("Find $b$."), best.b, 2, slips, biases)
        yield Part(
            "f",
            r"f(\mathbf z)",
            _(r"Find $f(\mathbf z)$ at the new point $\mathbf z = {point}$.").format(
                point=tex(self.new)
            ),
            self.f,
            2,
            {
                _("The bias is missing: add $b$ to the sum."): self.f - best.b,
                _(board.NO_LABELS): dot(best.alpha, self._column(self.new)) + best.b,
            },
            lambda known: [self._f(known["alpha"], known["b"])],
        )

    def _working(self) -> Iterator[Block]:
        y, K, best = self.labels, self.K, self.best
        signed = products(best.alpha, y)
        yield Heading(_("The Gram matrix"))
        inner = dot(self.points[0], self.points[1])
        inside = f"{self.c}{plus(inner) or ' + 0'}" if self.c else tex(inner)
        yield _(
            "Each entry is one value of the kernel. For example, ${inner}$, so ${entry}$."
        ).format(
            inner=rf"{x(0)}^\top {x(1)} = {inner}", entry=f"K_{{12}} = ({inside})^2 = {K[0][1]}"
        )
        yield Formula(f"K = {tex(K)}")

        yield _(
            "We cannot sketch the feature space, but $K$ gives its distances: the square of the "
            "distance between two images is $K_{ii} + K_{jj} - 2K_{ij}$. Let $d_i$ be the distance "
            "from an image to the nearest image of the other class."
        )
        yield PointTable({"d_i^2": list(map(tex, gaps(K, y)))})
        first = self.guesses[0]
        why = _("{points} are the nearest to the other class.").format(points=named(first.free))
        yield from board.recipe(self.guesses, why, self._solve_and_check)

        yield Heading(_("The new point"))
        column = self._column(self.new)
        values = [rf"$k({x(i)}, \mathbf z) = {column[i]}$" for i in best.support]
        yield _("Only the support vectors count, and {values}. So").format(values=listed(values))
        yield Formula(chain(r"f(\mathbf z)", weighted(signed, column) + plus(best.b), tex(self.f)))
        yield from board.answer(self.parts)
        weights, b = [float(entry) for entry in signed], float(best.b)
        yield self._band(lambda *z: dot(weights, self._column(z)) + b, best.alpha)

    def _solve_and_check(self, guess: Guess) -> Iterator[Block]:
        y, signed = self.labels, products(guess.alpha, self.labels)
        yield from board.equalities(self.K, y, guess)
        yield _("Now check the KKT conditions. By (6.4),")
        for i in guess.outside:
            terms = weighted(signed, self.K[i]) + plus(guess.b)
            yield Formula(chain(f"f({x(i)})", terms, tex(y[i] * guess.yf[i])))
        yield board.kkt_table(guess.alpha, guess.yf)
