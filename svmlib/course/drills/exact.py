"""Vectors of whole numbers and fractions, and square roots that remember what they are."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import mul, sub
from typing import Any

Vector = Sequence[Any]
Matrix = Sequence[Vector]


class Root(float):
    """The square root of a fraction. It is a float that is written exactly."""

    square: Fraction

    def __new__(cls, square: Fraction) -> "Root":
        root = super().__new__(cls, math.sqrt(square))
        root.square = square
        return root

    def __getnewargs__(self) -> Any:
        return (self.square,)

    def simplified(self) -> tuple[int, int, int]:
        """The whole numbers a, b and c of a√b / c."""
        inside = self.square.numerator * self.square.denominator
        factor = max(k for k in range(1, math.isqrt(inside) + 1) if inside % (k * k) == 0)
        outside = Fraction(factor, self.square.denominator)
        return outside.numerator, inside // factor**2, outside.denominator


def dot(a: Vector, b: Vector) -> Any:
    return sum(map(mul, a, b))


def minus(a: Vector, b: Vector) -> Vector:
    return tuple(map(sub, a, b))


def products(a: Vector, b: Vector) -> Vector:
    return tuple(map(mul, a, b))


def scaled(value: Any, factor: Any) -> Any:
    """A number, vector or matrix, times a number."""
    if isinstance(value, tuple | list):
        return tuple(scaled(entry, factor) for entry in value)
    return value * factor


def combination(weights: Vector, vectors: Matrix) -> Vector:
    return tuple(dot(weights, column) for column in zip(*vectors, strict=True))


def gram(points: Matrix) -> Matrix:
    return tuple(tuple(dot(p, q) for q in points) for p in points)


def solve(rows: Matrix) -> Vector | None:
    """One or two linear equations, each with its right side last. None if they are singular."""
    if len(rows) == 1:
        return (Fraction(rows[0][1], rows[0][0]),) if rows[0][0] else None
    (a, b, p), (c, d, q) = rows
    if not (determinant := a * d - b * c):
        return None
    return Fraction(p * d - b * q, determinant), Fraction(a * q - p * c, determinant)


def entries(value: Any) -> Iterator[Any]:
    """What a number, vector or matrix holds, row by row."""
    if isinstance(value, tuple | list):
        for entry in value:
            yield from entries(entry)
    else:
        yield value


def small(*values: Any, bottom: int) -> bool:
    """Whether these are fit for a pencil: no denominator above `bottom`, no numerator above 99."""
    return all(v.denominator <= bottom and abs(v.numerator) < 100 for v in entries(values))
