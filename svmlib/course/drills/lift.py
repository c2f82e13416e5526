"""Lessons 4 and 5: a plane in feature space, and the curve that it stands for."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...common.formatting import sentences
from ...common.language import N_, _
from . import board
from .calculation import Calculation, size
from .dice import Dice
from .exact import Matrix, Vector, dot, gram, scaled, small
from .guesses import Guess, attempt, from_the_pair, gaps, nearest
from .page import Block, Formula, Heading, PointTable
from .parts import Part
from .tex import chain, factor, named, squared, tex, total

MONOMIALS = ("x_1^2", "x_1x_2", "x_2^2", "x_1", "x_2")
# A feature lists the monomials that it adds up. The lessons' √2 would spoil the fractions.
MAPS = (
    (["x_1^2"], ["x_2^2"], ["x_1x_2"]),
    (["x_1"], ["x_2"], ["x_1x_2"]),
    (["x_1"], ["x_2"], ["x_1^2", "x_2^2"]),
    (["x_1"], ["x_2"], ["x_1^2"]),
    (["x_1"], ["x_2"], ["x_2^2"]),
    (["x_1"], ["x_1^2"], ["x_2^2"]),
    (["x_2"], ["x_1^2"], ["x_2^2"]),
    (["x_1"], ["x_1x_2"], ["x_2^2"]),
    (["x_2"], ["x_1^2"], ["x_1x_2"]),
)
# With these, any of the three shapes can come out.
OPEN_MAPS = (
    (["x_1", "x_2"], ["x_1^2"], ["x_2^2"]),
    (["x_1"], ["x_1^2", "x_2^2"], ["x_1x_2"]),
    (["x_2"], ["x_1^2", "x_2^2"], ["x_1x_2"]),
)
# Level 2's deck, of the third support vector and the shape. The other pairs are slow to draw.
CASES = {
    ("none", "parabola"): 5, ("none", "hyperbola"): 1,
    ("next", "ellipse"): 4, ("next", "parabola"): 1, ("next", "hyperbola"): 4,
    ("farther", "ellipse"): 3, ("farther", "hyperbola"): 2,
}  # fmt: skip
SHAPES = {"ellipse": N_("ellipse"), "parabola": N_("parabola"), "hyperbola": N_("hyperbola")}


class LiftDrill(Calculation):
    kind, name, lesson, minutes = "lift", N_("A plane and its curve"), 4, 12

    def _choose_numbers(self, dice: Dice) -> None:
        self.map = dice.choice(MAPS if self.level == 1 else OPEN_MAPS)
        third, shapes = None, list(SHAPES)
        if self.level > 1:
            (third, *shapes), self.minutes = self._dealt(CASES), 20
        image = cache(self._image)
        while True:
            self.points, self.labels = points, y = self._crossed(dice)
            self.images = [image(*point) for point in points]
            K = gram(self.images)
            self.guesses = from_the_pair(K, y, third, 30) if third else self._pair(K)
            if self.guesses and (best := self.guesses[-1]).b:
                self.best, self.w = best, best.w(self.images, y)
                self.curve = scaled(self.w, -1 / best.b)
                fits = small(self.curve, bottom=30) and self._shape(self.curve) in shapes
                if fits and self._is_a_true_conic():
                    return

    def _crossed(self, dice: Dice) -> tuple[Matrix, Vector]:
        """Four points whose classes are the two diagonals of a quadrilateral."""
        while self.level == 1:
            points, y = dice.points(4, -3, 4), dice.labels(4)
            if _diagonals_cross(points, y):
                return points, y
        while True:  # quicker, since any labelling may do
            points, sign = dice.points(4, -2, 3), dice.choice([1, -1])
            for y in ([1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]):
                if _diagonals_cross(points, y):
                    return points, [sign * label for label in y]

    def _pair(self, K: Matrix) -> list[Guess]:
        """The two closest images, if they are the support vectors."""
        pair = nearest(gaps(K, self.labels), 2)
        best = attempt(K, self.labels, pair) if pair else None
        return [best] if best and best.optimal and best.small(30) else []

    @property
    def effort(self) -> Hashable:
        return len(self.guesses), size(self.w, self.best.b)

    def _image(self, x1: Any, x2: Any) -> Vector:
        values = dict(zip(MONOMIALS, (x1 * x1, x1 * x2, x2 * x2, x1, x2), strict=True))
        return tuple(sum(values[monomial] for monomial in feature) for feature in self.map)

    def phi(self, X: ArrayLike) -> np.ndarray:
        return np.column_stack(self._image(*np.asarray(X, dtype=float).T))

    def kernel(self, A: ArrayLike, B: ArrayLike) -> np.ndarray:
        return self.phi(A) @ self.phi(B).T

    def _coefficients(self, curve: Vector) -> list[Any]:
        """Of the five monomials, in order."""
        return [dot(curve, [monomial in feature for feature in self.map]) for monomial in MONOMIALS]

    def _is_a_true_conic(self) -> bool:
        """And not a pair of lines: the determinant of its symmetric matrix is not 0."""
        a, b, c, d, e = self._coefficients(self.curve)
        return b * b - 4 * a * c + b * d * e - a * e * e - c * d * d != 0

    def _discriminant(self, curve: Vector) -> Any:
        a, b, c = self._coefficients(curve)[:3]
        return 4 * a * c - b * b

    def _shape(self, curve: Vector) -> str:
        sign = self._discriminant(curve)
        return "ellipse" if sign > 0 else "hyperbola" if sign < 0 else "parabola"

    def _features(self) -> list[str]:
        """Each is ready to be multiplied."""
        return [f"({' + '.join(terms)})" if terms[1:] else terms[0] for terms in self.map]

    def _given(self) -> Iterator[Block]:
        yield _(
            r"Sketch these points. No line separates them, so map them with ${map}$, and find the "
            r"plane $\mathbf w^\top \mathbf z + b = 0$ of the hard-margin SVM of their images."
        ).format(
            map=r"\mathbf z = \varphi(\mathbf x) = ("
            + ", ".join(" + ".join(feature) for feature in self.map)
            + ")"
        )
        yield self._table()

    def _asked(self) -> Iterator[Part]:
        w = self.w
        slips = {_(board.W_FLIPPED): scaled(w, -1), _(board.W_HALVED): scaled(w, Fraction(1, 2))}
        slips |= board.abandoned(self.guesses, lambda guess: guess.w(self.images, self.labels))
        method = (
            (1, _("the images")),
            (1, _("the right support vectors, checked")),
            (1, _(r"$\mathbf w$ from them")),
        )
        yield Part("w", r"\mathbf w", _(r"Find $\mathbf w$."), w, 3, slips, method=method)
        yield board.b_from_w(self.images, self.labels, w, self.best.support, "z")
        form = " + ".join(f"c_{k} {feature}" for k, feature in enumerate(self._features(), 1))
        yield Part(
            "curve",
            r"\mathbf c",
            _(
                r"In the input plane, the boundary is the curve ${form} = 1$. Find "
                r"$\mathbf c = (c_1, c_2, c_3)$."
            ).format(form=form),
            self.curve,
            2,
            {
                _(
                    "The sign is flipped: $b$ changes its sign on the way to the right side."
                ): scaled(self.curve, -1)
            },
            lambda known: [scaled(known["w"], -1 / known["b"])],
        )
        yield Part(
            "shape",
            "",
            _("Is the curve an ellipse, a parabola or a hyperbola? A circle counts as an ellipse."),
            self._shape(self.curve),
            1,
            follows=lambda known: [self._shape(known["curve"])],
            options={value: _(label) for value, label in SHAPES.items()},
        )

    def _working(self) -> Iterator[Block]:
        y, best, features = self.labels, self.best, self._features()
        yield Heading(_("The images"))
        yield _(
            "The segments that join each class cross, so no line separates the points. Map them, "
            "and let $d_i$ be the distance from an image to the nearest image of the other class."
        )
        rows = {r"\mathbf z_i": self.images, "y_i": y, "d_i^2": gaps(gram(self.images), y)}
        yield PointTable({name: list(map(tex, values)) for name, values in rows.items()})

        pair = named(self.guesses[0].free)
        why = _("The images of {pair} are the closest of different classes.").format(pair=pair)
        steps = partial(board.solve_and_check, self.images, y, "z")
        yield from board.recipe(self.guesses, why, steps)

        yield Heading(_("The curve"))
        yield _(r"A point is on the boundary when its image is on the plane, that is, when")
        yield Formula(board.linear_function(self.w, best.b, features) + " = 0")
        yield _("Move the constant to the right side, and divide by it:")
        yield Formula(total(zip(self.curve, features, strict=True)) + " = 1")
        yield from self._name_the_curve()
        yield from board.answer(self.parts)
        w, bias = [float(entry) for entry in self.w], float(best.b)
        yield self._band(
            lambda x1, x2: dot(w, self._image(x1, x2)) + bias, best.alpha, self._turning_point()
        )

    def _turning_point(self) -> Matrix:
        """A parabola's vertex, if it is near. With that out of sight, it looks like two lines."""
        a, b, c, d, e = map(float, self._coefficients(self.curve))
        if self._discriminant(self.curve):
            return []
        across = np.array([2 * a, b]) / np.hypot(2 * a, b) if a else np.array([0, 1])
        along = across[::-1] * [-1, 1]
        s = -(across @ [d, e]) / (2 * (a + c))  # the terms of degree two are (a + c)·s²
        vertex = s * across + (1 + (a + c) * s * s) / (along @ [d, e]) * along
        return [vertex.round().astype(int).tolist()] if np.abs(vertex).max() < 16 else []

    def _name_the_curve(self) -> Iterator[Block]:
        a, b, c, d, e = self._coefficients(self.curve)
        value = self._discriminant(self.curve)
        yield _(
            r"Write the terms of degree two as $Ax_1^2 + Bx_1x_2 + Cx_2^2$. In lesson 4 these "
            r"coefficients were $w_1$, $\sqrt{2}w_3$ and $w_2$, so the test (4.6) asks for the "
            r"sign of $4AC - B^2$:"
        )
        numbers = rf"4 \cdot {factor(a)} \cdot {factor(c)} - {squared(b)}"
        sign = " > 0" if value > 0 else " < 0" if value < 0 else ""
        yield Formula(chain(numbers, tex(value)) + sign)
        if value:
            yield sentences(
                _("Terms of degree one only move the centre from the origin.") if d or e else "",
                _("So the curve is an ellipse.")
                if value > 0
                else _("So the curve is a hyperbola."),
            )
            return
        root = total([(1, "x_1"), (b / (2 * a), "x_2")]) if a else "x_2"
        yield _(
            "So those terms are a multiple of one square, ${square}$. Alone it would give two "
            "parallel lines, as in lesson 4. But here the curve also has ${linear}$, which changes "
            "along those lines. That bends them into a parabola."
        ).format(square=f"({root})^2" if b else f"{root}^2", linear=total([(d, "x_1"), (e, "x_2")]))


def _diagonals_cross(points: Matrix, y: Vector) -> bool:
    """Whether the segment of each class has the other's two points on opposite sides."""
    p, q, r, s = (points[i] for i in sorted(range(4), key=y.__getitem__))
    return _turn(p, q, r) * _turn(p, q, s) < 0 and _turn(r, s, p) * _turn(r, s, q) < 0


def _turn(p: Vector, q: Vector, r: Vector) -> int:
    """Its sign tells on which side of the line from p to q the point r lies."""
    return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])
