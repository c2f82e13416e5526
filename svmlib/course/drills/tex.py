"""Numbers, sums and equations in TeX, as they are written on a board."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from ...common.language import _
from .exact import Root, Vector


def tex(value: Any) -> str:
    """A number, a vector or a matrix."""
    if isinstance(value, tuple | list):
        if isinstance(value[0], tuple | list):
            rows = r" \\ ".join(" & ".join(map(tex, row)) for row in value)
            return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
        return "(" + ", ".join(map(tex, value)) + ")"
    if isinstance(value, Root):
        outside, inside, bottom = value.simplified()
        top = str(outside) if inside == 1 else rf"{outside if outside > 1 else ''}\sqrt{{{inside}}}"
        return top if bottom == 1 else rf"\tfrac{{{top}}}{{{bottom}}}"
    value = Fraction(value)
    if value.denominator == 1:
        return str(value)
    return rf"{'-' if value < 0 else ''}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def factor(value: Any) -> str:
    """A number that follows an operator, and so needs brackets if it is negative."""
    return f"({tex(value)})" if value < 0 else tex(value)


def squared(value: Any) -> str:
    return f"{value}^2" if value >= 0 and value == int(value) else f"({tex(value)})^2"


def total(terms: Iterable[tuple[Any, str]]) -> str:
    """A sum of coefficients times symbols. A term whose symbol is "" is a constant."""
    written = ""
    for coefficient, symbol in terms:
        if coefficient:
            size = "" if abs(coefficient) == 1 and symbol else tex(abs(coefficient))
            written += f" {'-' if coefficient < 0 else '+'} {size}{symbol}"
    if written.startswith(" - "):
        return "-" + written[3:]
    return written[3:] or "0"


def weighted(weights: Vector, values: Vector) -> str:
    """A sum of products of numbers, or of numbers and vectors, with nothing multiplied out."""
    written = ""
    for weight, value in zip(weights, values, strict=True):
        if weight:
            times = tex(value) if isinstance(value, tuple | list) else rf" \cdot {factor(value)}"
            written += f" {'-' if weight < 0 else '+'} {tex(abs(weight))}{times}"
    return "-" + written[3:] if written.startswith(" - ") else written[3:] or "0"


def plus(value: Any) -> str:
    """The end of a sum: this number with its sign, or nothing for 0."""
    return f" {'-' if value < 0 else '+'} {tex(abs(value))}" if value else ""


def chain(*members: str) -> str:
    """a = b = c, without saying the same thing twice."""
    return " = ".join(dict.fromkeys(members))


def system(lines: Iterable[str]) -> str:
    """Equations or inequalities, one below another, lined up at the first relation."""
    lined = [line.replace(" = ", " &= ", 1).replace(r" \ge ", r" &\ge ", 1) for line in lines]
    return r"\begin{aligned} " + r" \\ ".join(lined) + r" \end{aligned}"


def beside(*formulas: str) -> str:
    return r", \qquad ".join(formulas)


def x(i: int, letter: str = "x") -> str:
    """A point. The code counts from 0, and the board from 1."""
    return rf"\mathbf {letter}_{i + 1}"


def alpha(i: int) -> str:
    return rf"\alpha_{i + 1}"


def listed(words: Sequence[str]) -> str:
    if len(words) == 1:
        return words[0]
    return _("{others} and {last}").format(others=_(", ").join(words[:-1]), last=words[-1])


def named(points: Iterable[int], letter: str = "x") -> str:
    """Some points, in a sentence."""
    return listed([f"${x(i, letter)}$" for i in sorted(points)])
