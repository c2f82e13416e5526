"""The steps that several kinds write on the board, and the parts that several ask."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from ...common.formatting import sentences
from ...common.language import N_, _
from ..checking.answers import DIGITS, NEGATIVE, SOLVER_NOISE, UNBALANCED
from .exact import Matrix, Vector, combination, dot, gram, products, scaled
from .guesses import Guess
from .page import Block, Formula, Heading, PointTable
from .parts import Known, Part
from .tex import (
    alpha,
    beside,
    chain,
    listed,
    named,
    system,
    tex,
    total,
    weighted,
    x,
)

YF = r"y_i f(\mathbf x_i)"
W_FLIPPED = N_(r"The sign is flipped: $\mathbf w$ points towards the positive class.")
W_HALVED = N_(r"That is half of $\mathbf w$: across the band $f$ climbs by 2, from $-1$ to $+1$.")
NO_LABELS = N_(r"The labels are missing from the sum: each term has the factor $y_i$.")
SIGNED = N_(r"Those are the products $\alpha_i y_i$. A multiplier is never negative.")
FIRST_GUESS = N_("That comes from a guess at the support vectors that fails the check.")


def heading(number: int) -> Heading:
    return Heading(_("Guess {number}").format(number=number))


def first_guess(guess: Guess, pair: Sequence[int]) -> str:
    """Why a sketch suggests these two or three points."""
    if len(guess.free) == 2:
        return _("In a sketch, {pair} are the closest points of different classes.").format(
            pair=named(pair)
        )
    return _(
        "In a sketch, {pair} are the closest points of different classes, and {third} is nearly "
        "as close to the other class."
    ).format(pair=named(pair), third=named(set(guess.free) - set(pair)))


def recipe(
    guesses: Sequence[Guess], why: str, steps: Callable[[Guess], Iterator[Block]]
) -> Iterator[Block]:
    """Lesson 2's way with the hard margin. `steps` solves a guess, and checks it."""
    for number, guess in enumerate(guesses, 1):
        yield heading(number)
        yield sentences(
            why if number == 1 else "",
            _(
                r"Guess that the support vectors are {points}, so that every other $\alpha_i$ "
                r"is 0."
            ).format(points=named(guess.free)),
        )
        yield from steps(guess)
        yield outcome(guess)


def solve_and_check(points: Matrix, y: Vector, letter: str, guess: Guess) -> Iterator[Block]:
    """The steps of one guess, for points or images that have coordinates."""
    yield from inner_products(K := gram(points), guess.support, letter)
    yield from equalities(K, y, guess)
    if not guess.negative:
        yield from check_linear(points, y, guess, letter)


def inner_products(K: Matrix, points: Sequence[int], letter: str = "x") -> Iterator[Block]:
    yield _("We shall need the inner products ${K}$ of these:").format(
        K=rf"K_{{ij}} = \mathbf {letter}_i^\top \mathbf {letter}_j"
    )
    needed = [f"K_{{{i + 1}{j + 1}}} = {K[i][j]}" for i in points for j in points if j >= i]
    for start in range(0, len(needed), 3):  # as many as fit across a phone
        yield Formula(r", \quad ".join(needed[start : start + 3]))


def equalities(K: Matrix, y: Vector, guess: Guess) -> Iterator[Block]:
    """From the equalities of the free points to their α and b."""
    *others, last = guess.free
    free, support = sorted(guess.free), guess.support

    def side(coefficients: Vector, b: int) -> str:
        """Σ coefficient·α, with the bounded multipliers put in."""
        fixed = sum(coefficients[j] * guess.alpha[j] for j in guess.bounded)
        return total([*((coefficients[j], alpha(j)) for j in free), (fixed, ""), (b, "b")])

    yield _(
        r"At {points} we need $y_i f(\mathbf x_i) = 1$, that is, "
        r"$f(\mathbf x_i) = \sum_j \alpha_j y_j K_{{ij}} + b = y_i$. "
        r"Together with $\sum_i \alpha_i y_i = 0$:"
    ).format(points=named(free))
    lines = [f"f({x(i)}) = {side(products(y, K[i]), 1)} = {y[i]}" for i in free]
    yield Formula(system([*lines, f"0 = {side(y, 0)}"]))

    fixed = sum(y[j] * guess.alpha[j] for j in guess.bounded)
    balance = total([(-y[last] * fixed, ""), *((-y[last] * y[j], alpha(j)) for j in others)])
    yield _(
        "The last equation says that ${balance}$. Put that into the others, and remove $b$ by "
        "subtracting them:"
    ).format(balance=f"{alpha(last)} = {balance}")
    unknowns = [alpha(j) for j in others]
    reduced = [
        f"{total(zip(row[:-1], unknowns, strict=True))} = {tex(row[-1])}" for row in guess.reduced
    ]
    yield Formula(beside(*reduced))

    found = listed([f"${alpha(i)} = {tex(guess.alpha[i])}$" for i in free])
    yield _("So {multipliers}. Then the equality of {point} gives").format(
        multipliers=found, point=named([last])
    )
    terms = weighted([y[j] * guess.alpha[j] for j in support], [K[last][j] for j in support])
    yield Formula(rf"b = {y[last]} - \left({terms}\right) = {tex(guess.b)}")


def linear_function(w: Vector, b: Any, symbols: Sequence[str] = ("x_1", "x_2")) -> str:
    return total([*zip(w, symbols, strict=True), (b, "")])


def weights(points: Matrix, y: Vector, multipliers: Vector) -> Formula:
    """Equation (2.3), with the numbers."""
    signed = products(multipliers, y)
    w = combination(signed, points)
    return Formula(chain(r"\mathbf w", weighted(signed, points), tex(w)))


def check_linear(points: Matrix, y: Vector, guess: Guess, letter: str = "x") -> Iterator[Block]:
    symbols = [f"{letter}_{k + 1}" for k in range(len(points[0]))]
    yield _("By (2.3),")
    yield weights(points, y, guess.alpha)
    yield _(r"Now check the KKT conditions, with $f(\mathbf x) = {f}$.").format(
        f=linear_function(guess.w(points, y), guess.b, symbols)
    )
    yield kkt_table(guess.alpha, guess.yf)


def kkt_table(multipliers: Vector, yf: Vector) -> PointTable:
    return PointTable({r"\alpha_i": list(map(tex, multipliers)), YF: list(map(tex, yf))})


def margin_of(i: int, yf: Vector) -> str:
    """One point's y·f, beside 1."""
    relation = "" if yf[i] == 1 else " < 1" if yf[i] < 1 else " > 1"
    return f"y_{i + 1} f({x(i)}) = {tex(yf[i])}{relation}"


def outcome(guess: Guess) -> str:
    """What the KKT conditions say of a guess, for the hard margin."""
    if guess.negative:
        i = guess.negative[0]
        return _(
            "The guess fails, since ${failure}$. {point} looks like a support vector and is not, "
            "so drop it."
        ).format(failure=f"{alpha(i)} = {tex(guess.alpha[i])} < 0", point=named([i]))
    if guess.violators:
        i = guess.violators[0]
        return _("The guess fails, since ${failure}$. So add {point} to it.").format(
            failure=margin_of(i, guess.yf), point=named([i])
        )
    return _(
        r"No multiplier is negative, and every point has $y_i f(\mathbf x_i) \ge 1$, with equality "
        r"wherever $\alpha_i > 0$. The KKT conditions hold, so this is the optimum."
    )


def answer(parts: Sequence[Part]) -> Iterator[Block]:
    yield Heading(_("Answer"))
    yield sentences(
        *(
            _("({letter}) {answer}.").format(letter=letter, answer=part.written(part.value))
            for letter, part in zip("abcdef", parts, strict=False)
        )
    )


def broken_rule(multipliers: Vector, y: Vector, C: Any = math.inf) -> str:
    """A constraint of the dual that these multipliers break by more than their rounding."""
    if min(multipliers) < -SOLVER_NOISE:
        return _(NEGATIVE)
    if max(multipliers) > C * (1 + DIGITS):
        return _("A multiplier is above the ceiling. Every αᵢ must be at most C.")
    return _(UNBALANCED) if abs(dot(multipliers, y)) * 100 > sum(multipliers) else ""


def alpha_part(
    value: Vector, y: Vector, slips: dict[str, Any], C: Any = math.inf, **more: Any
) -> Part:
    ask = _(r"Find the multipliers $\alpha$, one for each point in order.")
    halved = _(r"Those are half the multipliers: across the band $f$ climbs by 2, and not by 1.")
    slips = slips | {_(SIGNED): products(value, y), halved: scaled(value, Fraction(1, 2))}
    method = (
        (1, _("the equations of a sensible guess")),
        (2, _("solving them for the right support vectors")),
        (1, _("checking the KKT conditions")),
    )
    breaks = partial(broken_rule, y=y, C=C)
    return Part("alpha", r"\alpha", ask, value, 4, slips, method=method, breaks=breaks, **more)


def abandoned(guesses: Sequence[Guess], value: Callable[[Guess], Any]) -> dict[str, Any]:
    """The slip of stopping at the first guess, if that is not the last."""
    return {_(FIRST_GUESS): value(guesses[0])} if guesses[1:] else {}


def w_from_alpha(points: Matrix, y: Vector, multipliers: Vector, marks: int = 2) -> Part:
    w = combination(products(multipliers, y), points)
    return Part(
        "w",
        r"\mathbf w",
        _(r"Find $\mathbf w$."),
        w,
        marks,
        {_(W_FLIPPED): scaled(w, -1), _(NO_LABELS): combination(multipliers, points)},
        lambda known: [combination(products(known.get("alpha", multipliers), y), points)],
    )


def b_from_w(
    points: Matrix, y: Vector, w: Vector, on: Sequence[int], letter: str = "x", C: Any = None
) -> Part:
    """The bias by (2.7), from any of the points that are `on` a margin line."""

    def follows(known: Known) -> list[Any]:
        multipliers = enumerate(known.get("alpha", ()))
        theirs = [j for j, a in multipliers if a > 0 and (C is None or a < C)]
        found = [y[j] - dot(known["w"], points[j]) for j in theirs or on]
        if "alpha" not in known and len(on) > 1 and dot(known["w"], w) < 0:
            # A line found from a sketch, with the two classes taken for one another.
            return [-y[j] - dot(known["w"], points[j]) for j in on] + found
        return found

    j = on[0]
    b = y[j] - dot(w, points[j])
    rule = rf"b = y_j - \mathbf w^\top \mathbf {letter}_j"
    slips = {
        _("The sign is flipped: ${rule}$.").format(rule=rule): -b,
        _(r"That puts a support vector on the boundary, where it should have $f = y_j$."): b - y[j],
    }
    return Part("b", "b", _("Find $b$."), b, 2, slips, follows)
