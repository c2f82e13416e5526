"""The lab. Each stage is judged by what it does, so any right method passes."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _
from ..checking import (
    Mistake,
    close,
    compare_function,
    exercise,
    judge_function,
    lines_run,
    numbers,
    written,
)
from . import lab_inputs
from .lab_inputs import gaussian, rooms

TOLERANCE = 1.001e-3  # of the KKT conditions in stage 5, with a little room for rounding
EXACT = 1e-8
NEAR_ENOUGH = 0.05  # of the least objective, in stage 8
in_numpy_alone = functools.partial(judge_function, allowed=())


@exercise(
    "lab.gram",
    N_("Make a column of the ‖a‖² and a row of the ‖b‖². Adding them gives a whole matrix."),
)
def gram(function: Any) -> None:
    slips: dict[str, Callable[..., Any]] = {
        _("The 2 in 2σ² is missing."): lambda A, B, sigma: gaussian(A, B, sigma / np.sqrt(2)),
        _("The σ in 2σ² is not squared."): lambda A, B, sigma: gaussian(A, B, np.sqrt(sigma)),
        _("Divide by the whole of 2σ². Are its brackets missing?"): (
            lambda A, B, sigma: gaussian(A, B, 1 / sigma)
        ),
        _("The distance in the kernel must be squared."): lambda A, B, sigma: np.exp(
            -np.linalg.norm(A[:, None] - B, axis=2) / (2 * sigma**2)
        ),
    }
    slips[_("The ‖a‖² must form a column, and the ‖b‖² a row: use [:, None].")] = _with_no_column
    tables = lab_inputs.tables()
    compare_function(function, tables, gaussian, slips, tolerance=1e-6, zero=1e-6, allowed=())
    A, B = np.arange(200.0).reshape(100, 2), np.arange(160.0).reshape(80, 2)
    if lines_run(function, A, B, 30.0) >= len(A) * len(B):
        raise Mistake(_("The values are right, but Python visits every pair. Let numpy do that."))


def _with_no_column(A: np.ndarray, B: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-((A**2).sum(axis=1) + (B**2).sum(axis=1) - 2 * A @ B.T) / (2 * sigma**2))


def _objective(alpha: np.ndarray, K: np.ndarray, y: np.ndarray) -> float:
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


@exercise(
    "lab.measure",
    N_("Compute the slopes, then two masks: who can rise, and who can fall. Both depend on y."),
)
def measure(function: Any) -> None:
    def judge(result: Any, alpha: np.ndarray, K: np.ndarray, y: np.ndarray, C: np.ndarray) -> None:
        D, violation = numbers(result, (2,), _("Return two numbers: D, and the violation."))
        slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, C)
        rises, falls = to_rise > lab_inputs.FLOOR, to_fall > lab_inputs.FLOOR
        gap = slope[rises].max() - slope[falls].min()
        if not close(D, _objective(alpha, K, y), 1e-6):
            reason = _("Your D is {yours}, and it should be {right}.")
            raise Mistake(reason.format(yours=written(D), right=written(_objective(alpha, K, y))))
        if not close(violation, gap, 1e-6) and not (gap < 0 and violation == 0):
            reason = _(
                "Your violation is {yours}, and it should be {right}. The slopes are {slopes}. "
                "Counted from 0, the points {rising} can rise, and {falling} can fall."
            )
            if np.count_nonzero([to_rise, to_fall]) > rises.sum() + falls.sum():
                reason = sentences(
                    reason, _("Here rounding leaves a room of 1e-17, which is none.")
                )
            raise Mistake(
                reason.format(
                    yours=written(violation),
                    right=written(gap),
                    slopes=written(slope),
                    rising=np.flatnonzero(rises).tolist(),
                    falling=np.flatnonzero(falls).tolist(),
                )
            )

    in_numpy_alone(function, [*lab_inputs.states(), lab_inputs.ALL_BUT_ON_A_BOUND], judge)


def _feasible(alpha: np.ndarray, y: np.ndarray, C: np.ndarray, tolerance: float) -> None:
    outside = (alpha < -tolerance) | (alpha > C + tolerance)
    if outside.any():
        reason = _("Your alpha[{i}] is {value}, which is outside the box from 0 to {bound}.")
        i = outside.argmax()
        raise Mistake(reason.format(i=i, value=written(alpha[i]), bound=written(C[i])))
    if abs(alpha @ y) > tolerance:
        reason = _("Your α is {alpha}, so Σαᵢyᵢ is {total}, and it must be 0.")
        raise Mistake(reason.format(alpha=written(alpha), total=written(alpha @ y)))


@exercise(
    "lab.step",
    N_("Put a tiny floor under the curvature. The step is the least of three numbers."),
)
def step(function: Any) -> None:
    def judge(result: Any, alpha: np.ndarray, K: Any, y: Any, C: Any, i: int, j: int) -> None:
        new = numbers(result, y.shape, _("Return the whole of the new α."))
        if np.abs(np.delete(new - alpha, [i, j])).max(initial=0) > EXACT:
            raise Mistake(_("Only the multipliers of i and j may change."))
        if K[i, i] + K[j, j] < 2 * K[i, j] and (new[i] - alpha[i]) * y[i] < 0:
            raise Mistake(_("Here rounding makes η slightly negative, which reverses your step."))
        _feasible(new, y, C, EXACT)
        # Along the pair's line, the KKT conditions hold unless a small move still gains.
        slope, (to_rise, to_fall) = y - K @ (new * y), rooms(new, y, C)
        reasons = [
            (i, j, _("Your α is {alpha}. It stops short: a longer step would gain more.")),
            (j, i, _("Your α is {alpha}. It is past the top: a shorter step would gain more.")),
        ]
        for up, down, reason in reasons:
            if min(slope[up] - slope[down], to_rise[up], to_fall[down]) > 1e-6:
                raise Mistake(reason.format(alpha=written(new)))

    in_numpy_alone(function, lab_inputs.pairs(), judge)


@exercise(
    "lab.partner",
    N_("Compute the promised gain for every j at once. Give −1 to those that do not qualify."),
)
def partner(function: Any) -> None:
    def judge(result: Any, alpha: np.ndarray, K: Any, y: Any, C: Any, i: int) -> None:
        wanted = _("Return the index of one point, counted from 0.")
        if (chosen := float(numbers(result, (), wanted))) not in range(len(y)):
            raise Mistake(wanted)
        j, slope = int(chosen), y - K @ (alpha * y)
        falls, gain = rooms(alpha, y, C)[1] > 0, lab_inputs.promises(slope, K, i)
        best = np.where(falls & (slope < slope[i]), gain, -1).argmax()
        if not falls[j]:
            raise Mistake(_("You chose j = {j}, which cannot fall.").format(j=j))
        if slope[j] >= slope[i]:
            reason = _("You chose j = {j}, whose slope is not below that of i.")
            raise Mistake(reason.format(j=j))
        if gain[j] < (1 - 1e-6) * gain[best]:
            reason = _("You chose j = {j}, which promises {gain}. But j = {best} promises {more}.")
            promised = {"gain": written(gain[j]), "more": written(gain[best])}
            raise Mistake(reason.format(j=j, best=best, **promised))

    in_numpy_alone(function, lab_inputs.choices(), judge)


@exercise(
    "lab.fit",
    N_("Repeat: choose i, choose j, step. When you stop, b lies between the two slopes of (9.6)."),
)
def fit(function: Any) -> None:
    def judge(result: Any, K: np.ndarray, y: np.ndarray, C: np.ndarray) -> None:
        wanted = _("Return a pair (alpha, b), with one multiplier for each point.")
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise Mistake(wanted)
        alpha = numbers(result[0], y.shape, wanted)
        b = numbers(result[1], (), _("Your b must be one number, also when no point is free."))
        _feasible(alpha, y, C, TOLERANCE)
        heights = y * (K @ (alpha * y) + b)
        short = np.where(alpha < C - TOLERANCE, 1 - heights, 0)
        beyond = np.where(alpha > TOLERANCE, heights - 1, 0)
        if max(short.max(), beyond.max()) <= TOLERANCE:
            return
        i = np.maximum(short, beyond).argmax()
        if short[i] > beyond[i]:
            broken = _("alpha[{i}] is below its bound, so it needs y·f ≥ 1, but has {height}.")
        else:
            broken = _("alpha[{i}] is above 0, so it needs y·f ≤ 1, but has {height}.")
        slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, C)
        low = slope[to_rise > TOLERANCE].max(initial=-np.inf)
        if low - slope[to_fall > TOLERANCE].min(initial=np.inf) <= 2 * TOLERANCE:
            cause = _("Your α = {alpha} is good enough, but your b = {b} is not:")
        else:
            cause = _("Your α = {alpha} is not optimal yet. With your b = {b},")
        cause = cause.format(alpha=written(alpha), b=written(b))
        raise Mistake(sentences(cause, broken.format(i=i, height=f"{heights[i]:z.5g}")))

    in_numpy_alone(function, lab_inputs.problems(), judge)


@exercise("lab.decide", N_("Select the rows with alpha > 0 first, and only then call the kernel."))
def decide(function: Any) -> None:
    sizes: list[int] = []

    def judge(result: Any, alpha: Any, b: float, X: Any, y: Any, kernel: Any, new: Any) -> None:
        computed, right = sum(sizes), kernel(new, X) @ (alpha * y) + b
        sizes.clear()
        f = numbers(result, (len(new),), _("Return one value of f for each new point."))
        if not close(f, right, 1e-6, 1e-6):
            reason = _("Your f is {yours}, and it should be {right}.")
            raise Mistake(reason.format(yours=written(f), right=written(right)))
        if computed > (needed := np.count_nonzero(alpha) * len(new)):
            reason = _(
                "Your f is right, but it took {computed} kernel values where the support "
                "vectors need {needed}."
            )
            raise Mistake(reason.format(computed=computed, needed=needed))

    in_numpy_alone(function, lab_inputs.models(sizes), judge)


@exercise(
    "lab.vote",
    N_("Keep a table of votes, with a row for each new point and a column for each class."),
)
def vote(function: Any) -> None:
    def judge(result: Any, train: Any, X: np.ndarray, labels: np.ndarray, new: np.ndarray) -> None:
        given = numbers(result, (len(new),), _("Return one label for each new point."))
        classes = np.unique(labels)
        votes = np.zeros((len(new), len(classes)), dtype=int)
        for pair in itertools.combinations(classes, 2):
            rows = np.isin(labels, pair)
            f = train(X[rows], np.where(labels[rows] == pair[1], 1, -1))(new)
            votes += np.where(f > 0, pair[1], pair[0])[:, None] == classes
        for point, label, counts in zip(new, given, votes, strict=True):
            if label not in classes[counts == counts.max()]:
                reason = _(
                    "You give {point} the label {label}, but the classes {classes} get the votes "
                    "{votes}."
                )
                named = {"point": point, "label": label, "classes": classes, "votes": counts}
                raise Mistake(reason.format(**{k: written(v) for k, v in named.items()}))

    in_numpy_alone(function, lab_inputs.elections(), judge, whole=True)


@exercise(
    "lab.pegasos",
    N_("Count how often each point has pulled. After t steps, α is that count over λt."),
)
def pegasos(function: Any) -> None:
    def judge(least: float, result: Any, K: Any, y: Any, lam: float, steps: int) -> None:
        beta = y * numbers(result, y.shape, _("Return α, with one number for each point."))
        F = lam * beta @ K @ beta / 2 + np.maximum(0, 1 - y * (K @ beta)).mean()
        if (1 + NEAR_ENOUGH) * least < F:
            reason = _("Your α gives F = {yours}, and the least F is {least}.")
            raise Mistake(reason.format(yours=written(F), least=written(least)))

    for probe, least in lab_inputs.descents():
        in_numpy_alone(function, [probe], functools.partial(judge, least))
