"""Lessons 3 to 5: a plane in feature space, and the curve that it stands for."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...common.language import N_, _
from . import board
from .base import Problem
from .dice import Dice
from .exact import Matrix, Vector, dot, gram, minus, scaled, small
from .guesses import attempt, gaps, nearest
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
SHAPES = {"ellipse": N_("ellipse"), "parabola": N_("parabola"), "hyperbola": N_("hyperbola")}


class LiftDrill(Problem):
    kind, name, lesson, minutes = "lift", N_("A plane and its curve"), 4, 12

    def _draw(self, dice: Dice) -> None:
        self.map = dice.choice(MAPS)
        while True:
            self.points, self.labels = dice.points(4, -3, 4), dice.labels(4)
            if not _diagonals_cross(self.points, self.labels):
                continue
            self.images = [self._image(*point) for point in self.points]
            pair = nearest(gaps(K := gram(self.images), self.labels), 2)
            best = attempt(K, self.labels, pair) if pair else None
            if best and best.optimal and best.b and best.small(30):
                self.best, self.w = best, best.w(self.images, self.labels)
                self.curve = scaled(self.w, -1 / best.b)
                if small(self.curve, bottom=30) and self._is_a_true_conic():
                    return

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
        yield Part("w", r"\mathbf w", _(r"Find $\mathbf w$."), w, 3, slips)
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

        yield Heading(_("The plane"))
        yield _("{pair} are the closest, so guess that they are the support vectors.").format(
            pair=named(best.free, "z")
        )
        yield from board.band_between(best.free, self.images, y, "z")
        yield _(r"Now check every constraint, with $f(\mathbf x) = {f}$.").format(
            f=board.linear_function(self.w, best.b, ["z_1", "z_2", "z_3"])
        )
        yield PointTable({board.YF: list(map(tex, best.yf))})
        yield _(
            "Every constraint holds. No band can be wider even for those two points alone, so "
            "this is the widest."
        )

        yield Heading(_("The curve"))
        yield _(r"A point is on the boundary when its image is on the plane, that is, when")
        yield Formula(board.linear_function(self.w, best.b, features) + " = 0")
        yield _("Move the constant to the right side, and divide by it:")
        yield Formula(total(zip(self.curve, features, strict=True)) + " = 1")
        a, b, c = self._coefficients(self.curve)[:3]
        value = self._discriminant(self.curve)
        yield _(
            r"The terms of degree two, $Ax_1^2 + Bx_1x_2 + Cx_2^2$, decide the shape. As in (4.6), "
            r"$4AC - B^2$ is positive for an ellipse and negative for a hyperbola. Between them, "
            r"at zero, is the parabola. Here it is"
        )
        sign = " > 0" if value > 0 else " < 0" if value < 0 else ""
        yield Formula(
            chain(rf"4 \cdot {factor(a)} \cdot {factor(c)} - {squared(b)}", tex(value)) + sign
        )
        yield from board.answer(self.parts)
        w, bias = [float(entry) for entry in self.w], float(best.b)
        yield self._band(lambda x1, x2: dot(w, self._image(x1, x2)) + bias, best.alpha)


def _diagonals_cross(points: Matrix, y: Vector) -> bool:
    """Whether the segment of each class has the other's two points on opposite sides."""

    def side(i: int, j: int, k: int) -> int:
        (a, b), (c, d) = minus(points[j], points[i]), minus(points[k], points[i])
        return a * d - b * c

    one, other = (pair for pair in combinations(range(4), 2) if y[pair[0]] == y[pair[1]])
    return all(side(*p, q[0]) * side(*p, q[1]) < 0 for p, q in ((one, other), (other, one)))
