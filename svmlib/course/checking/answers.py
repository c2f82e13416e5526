"""Judge an answer that is made of numbers."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _
from . import typed
from .verdicts import Mistake, Unreadable, attempted

DIGITS = 0.006  # rounding to three significant digits moves a number by up to 0.5%
TWO_DIGITS = 0.05  # and rounding to two, by up to 5%
SOLVER_NOISE = 1e-4  # what a student's solver may leave of a 0, beside the largest entry
FLOAT_NOISE = 1e-9  # what arithmetic leaves of a 0
SHORT_OF_A_TIE = 0.9  # 0.255 may be rounded to 0.25 or to 0.26, but not to both in one answer
NEGATIVE = N_("A multiplier is negative. Every αᵢ must be at least 0.")
UNBALANCED = N_("The two classes must carry the same total: Σαᵢyᵢ = 0.")
MORE_DIGITS = N_("That is close. If you rounded, give more digits or a fraction.")


def numbers(
    answer: Any, shape: tuple[int, ...] | None, wanted: str = "", names: Sequence[str] = ()
) -> np.ndarray:
    """The answer as an array of finite floats. `wanted` is a sentence that says what is asked.

    The answer, or any part of it, may be text, in which the entries may go by these `names`.
    """
    wanted, answer = wanted or _wanted(shape), attempted(answer)
    try:
        if isinstance(answer, str):
            return _from_text(answer, lambda value: _shaped(value, shape), names)
        return _shaped(_with_text_read(answer, shape or ()), shape)
    except ValueError as fault:
        raise Unreadable(sentences(wanted, str(fault))) from None


def weights_and_bias(answer: Any, size: int) -> np.ndarray:
    """A pair (w, b) as one vector, with b last."""
    wanted = _("The answer should be a pair (w, b), with {size} numbers in w and one in b.")
    wanted = wanted.format(size=size)
    if size == 1:
        wanted = _("The answer should be a pair of numbers, (w, b).")
    return np.append(*several(answer, {"w": (size,), "b": ()}, wanted))


def several(answer: Any, shapes: Mapping[str, tuple[int, ...]], wanted: str) -> list[np.ndarray]:
    """An answer that is a tuple of named parts, each of its own shape."""

    def joined(parts: Any) -> np.ndarray:
        pairs = zip(parts, shapes.values(), strict=True)
        return np.concatenate([_shaped(part, shape).ravel() for part, shape in pairs])

    if isinstance(answer, str):
        try:
            ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
            answer = np.split(_from_text(answer, joined, list(shapes)), ends[:-1])
        except ValueError as fault:
            raise Unreadable(sentences(wanted, str(fault))) from None
    if not isinstance(answer, tuple | list) or len(answer) != len(shapes):
        raise Unreadable(wanted)
    return [numbers(*pair, wanted) for pair in zip(answer, shapes.values(), strict=True)]


def close(given: Any, right: Any, tolerance: float = DIGITS, zero: float = FLOAT_NOISE) -> bool:
    """Whether each entry is right to three significant digits, or is off by less than `zero`."""
    return bool(_close_entries(given, right, tolerance, zero).all())


def rounded(given: Any, right: Any) -> bool:
    """Whether each entry is right, or is the right one rounded to fewer digits and still near."""
    given = np.asarray(given, dtype=float)
    return bool(
        (np.abs(given - right) <= _rounding_room(given) + FLOAT_NOISE)[
            ~_close_entries(given, right, DIGITS, FLOAT_NOISE)
        ].all()
    )


def compare(
    given: Any,
    right: Any,
    slips: Mapping[str, Any] | None = None,
    otherwise: str = "",
    *,
    by_entry: bool = True,
) -> None:
    """Accept the right value, or name the slip that gives this one, or the entries that are wrong.

    `otherwise` is said to every answer that no slip explains, so it must be true of them all.
    """
    given = numbers(given, np.shape(right))
    if close(given, right):
        return
    for reason, value in (slips or {}).items():
        if close(given, value):
            raise Mistake(reason)
    if rounded(given, right):
        raise Mistake(_(MORE_DIGITS))
    raise Mistake(sentences(_wrong_entries(given, right) if by_entry else "", otherwise))


def optimal_alpha(
    answer: Any, K: np.ndarray, y: np.ndarray, best: np.ndarray, ties: Sequence[Any] = ()
) -> np.ndarray:
    """Accept any α that agrees, entry by entry, with some solution of the hard-margin dual.

    The solutions are the α ≥ 0 that are `best` plus multiples of `ties`, which share no point.
    """
    wanted = _("The answer should be {count} multipliers, one for each point.")
    alpha = numbers(answer, y.shape, wanted.format(count=len(y)))
    noise = SOLVER_NOISE * best.max()

    def near_an_optimum(alpha: np.ndarray, room: np.ndarray) -> bool:
        room = np.maximum(room, DIGITS * alpha) + noise
        least, most = np.maximum(alpha - room, 0) - best, alpha + room - best
        shift = np.zeros(len(y))
        for tie in map(np.asarray, ties):
            ends = np.array([least, most])[:, tie != 0] / tie[tie != 0]
            shift += tie * (ends.min(axis=0).max() + ends.max(axis=0).min()) / 2
        return bool(np.all((least <= shift) & (shift <= most)))

    if alpha.min() < -noise:
        raise Mistake(_(NEGATIVE))
    if near_an_optimum(alpha, 0 * alpha):
        return np.where(alpha > noise, alpha, 0)
    if near_an_optimum(alpha, SHORT_OF_A_TIE * _rounding_room(alpha)):
        raise Mistake(_(MORE_DIGITS))
    if not close(alpha[y > 0].sum(), alpha[y < 0].sum()):
        raise Mistake(_(UNBALANCED))
    if alpha.sum() > 0 and near_an_optimum(alpha * best.sum() / alpha.sum(), 0 * alpha):
        if alpha.sum() > best.sum():
            raise Mistake(_("Your α gives w the right direction, but it is too large."))
        raise Mistake(_("Your α gives w the right direction, but it is too small."))
    if close(K @ (alpha * y), K @ (best * y)):
        raise Mistake(_("Your α gives the optimal w, but it does not maximise the dual objective."))
    raise Mistake(_("Your α is feasible, but the w that it gives is not the optimal w."))


def _from_text(text: str, fitted: Callable[[Any], Any], names: Sequence[str] = ()) -> np.ndarray:
    found = typed.readings(text, fitted, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(_("Yours can be read in two ways. Use a comma only between entries."))
    raise ValueError(_("Write a number like -1/4, 0.25 or sqrt(2)/2, and several like (1/2, -3)."))


def _with_text_read(answer: Any, shape: tuple[int, ...]) -> Any:
    """A list whose entries, or whole rows, may be text."""
    if isinstance(answer, np.ndarray) and answer.dtype.kind in "OU":
        answer = answer.tolist()
    if isinstance(answer, str):
        return _from_text(answer, lambda value: _shaped(value, shape))
    if not isinstance(answer, tuple | list):
        return answer
    return [_with_text_read(part, shape[1:] if answer[1:] else shape) for part in answer]


def _shaped(answer: Any, shape: tuple[int, ...] | None) -> np.ndarray:
    """Or a ValueError, with what can be said to the student."""
    try:
        if isinstance(answer, tuple | list) and any(np.ndim(part) == 0 for part in answer):
            answer = [np.squeeze(part) for part in answer]  # predict gives one number as an array
        values = np.array(answer, dtype=complex)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("") from None
    if shape is not None and values.shape != shape:
        if values.squeeze().shape != tuple(size for size in shape if size != 1):
            raise ValueError(_found(values.squeeze().shape))
        values = values.reshape(shape)
    if not np.isfinite(values).all():
        raise ValueError(_("Yours holds NaN or infinity."))
    if values.imag.any():
        raise ValueError(_("Yours holds a complex number."))
    return values.real


def _found(shape: tuple[int, ...]) -> str:
    if len(shape) == 2:
        return _("Yours has {rows} rows of {count}.").format(rows=shape[0], count=shape[1])
    return _("Yours has {count}.").format(count=math.prod(shape)) if len(shape) < 2 else ""


def _wanted(shape: tuple[int, ...] | None) -> str:
    if shape is None:
        return _("The answer should be an array of numbers.")
    if shape in [(), (1,)]:
        return _("The answer should be one number.")
    if len(shape) == 1:
        return _("The answer should be {count} numbers.").format(count=shape[0])
    wanted = _("The answer should be {rows} rows of {count} numbers.")
    return wanted.format(rows=shape[0], count=" × ".join(map(str, shape[1:])))


def _wrong_entries(given: np.ndarray, right: Any) -> str:
    """Which entries are wrong, counted from 1, if some others are right."""
    wrong = ~_close_entries(given, right, DIGITS, FLOAT_NOISE)
    if wrong.all():
        return ""
    places = [", ".join(map(str, place)) for place in np.argwhere(wrong) + 1]
    named = ", ".join(f"({place})" if wrong.ndim > 1 else place for place in places)
    if len(places) == 1:
        return _("Entry {place} is not right. The others are.").format(place=named)
    return _("The entries {places} are not right. The others are.").format(places=named)


def _close_entries(given: Any, right: Any, tolerance: float, zero: float) -> np.ndarray:
    size = np.abs(np.asarray(right, dtype=float))
    room = np.where(size > FLOAT_NOISE, tolerance * size, SOLVER_NOISE * size.max(initial=0))
    return np.abs(np.subtract(given, right, dtype=float)) <= room + zero


def _rounding_room(typed: np.ndarray) -> np.ndarray:
    """How far each entry may lie from the number that it was rounded from."""

    def room(value: float) -> float:
        mantissa, exponent = f"{value:.11e}".split("e")
        decimals = len(mantissa.split(".")[1].rstrip("0"))
        return min(0.5 * 10.0 ** (int(exponent) - decimals), TWO_DIGITS * abs(value))

    return np.vectorize(room, otypes=[float])(typed)
