"""From the user's data to a certified Model, or to an error that says why there is none."""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks, problems, separability, ties
from .candidate import Candidate
from .certificate import certify
from .diagnosis import likely_cause
from .errors import NotSeparableError, OutOfDigits, PrecisionError
from .kernels import Gaussian, Kernel, Linear, check_kernel
from .last_digits import roundings
from .model import Model
from .polish import settle, snap
from .spaces import Coordinates, Gram
from .working_set import optimise

LINEAR = Linear()


def solve_primal(
    X: ArrayLike, y: ArrayLike, C: float = math.inf, *, progress: bool = False
) -> Model:
    """The linear SVM, from the primal problem. C = math.inf is the hard margin."""
    return _fit(X, y, LINEAR, C, progress, from_primal=True)


def solve_dual(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel = LINEAR,
    C: float = math.inf,
    *,
    progress: bool = False,
) -> Model:
    """The SVM with any kernel, from the dual problem. C = math.inf is the hard margin."""
    return _fit(X, y, kernel, C, progress, from_primal=False)


def _fit(X: Any, y: Any, kernel: Kernel, C: float, progress: bool, from_primal: bool) -> Model:
    C, columns = checks.number("C", C, infinity=True), checks.column_names(X)
    X, y, classes = checks.training_set(X, y)
    check_kernel(kernel, X)
    first, group, copies = _distinct(X, y)
    points, signs = X[first], y[first]
    if math.isinf(C) and (weights := separability.contradiction(points)) is not None:
        raise NotSeparableError((weights / copies)[group])

    try:
        with np.errstate(all="raise", under="ignore"), _reporter(progress) as report:
            point = _origin(kernel, points, signs, C * copies)
            if from_primal:
                _start_from_primal(point, points - points.mean(axis=0))
            _converge(point, report)
            # The Gaussian images of distinct points never depend on each other.
            tied, A = ties.tied_points(point, independent=type(kernel) is Gaussian)
            least = ties.least_norm(point, tied, A, copies)
            # What is certified is what the model will hold: one α for each of the user's rows.
            rows = np.argsort(group, kind="stable")
            forms = [
                np.where(np.abs(beta) == point.C, signs * C, beta / copies)[group[rows]]
                for beta in (_without_dust(point, least), least, point.beta)
            ]
            beta, facts = _finish(_origin(kernel, X[rows], y[rows], np.full(len(y), C)), forms)
    except (ArithmeticError, np.linalg.LinAlgError):
        if math.isinf(C) and (weights := separability.proof(kernel, points, signs)) is not None:
            raise NotSeparableError((weights / copies)[group]) from None
        raise PrecisionError(likely_cause(X, kernel, C)) from None

    alpha = np.abs(beta)[np.argsort(rows)]
    return Model(
        X, y, classes, kernel, C, alpha, **facts,
        _columns=columns, _group=group, _tied=tied, _ties=A,
    )  # fmt: skip


def _distinct(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One row of each kind, each row's kind, and the counts. The order of the rows is forgotten."""
    _, first, group, copies = np.unique(
        np.column_stack([X, y]), axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    # Sorted rows would fill the first working set from one corner of the data.
    order = np.random.default_rng(0).permutation(len(first))
    return first[order], np.argsort(order)[group.ravel()], copies[order]


def _origin(kernel: Kernel, X: np.ndarray, y: np.ndarray, C: np.ndarray) -> Candidate:
    """The dual problem, standing at α = 0."""
    middle = np.quantile(X, 0.5, axis=0, method="lower")
    space = Coordinates(X, middle) if type(kernel) is Linear else Gram(kernel, X)
    point = Candidate(space, y, C, beta=np.zeros(len(y)), slope=y)
    point.refresh()
    return point


def _start_from_primal(point: Candidate, Z: np.ndarray) -> None:
    """The primal's multipliers are α. From there on, both problems are finished the same way."""
    size = float(np.mean(point.space.lengths**2))
    if size < 1e-305:
        return
    answer = problems.primal(Z / math.sqrt(size), point.y, point.C * size)
    if answer is not None and not point.too_noisy(alpha := answer[0] / size):
        point.beta = snap(point, alpha, answer[1], min(point.C.min(), max(alpha.max(), 1 / size)))
        point.refresh()
        if point.gain(0 * point.beta) > 0:  # worse than no start at all
            point.move(np.arange(len(alpha)), 0 * point.beta)


def _converge(point: Candidate, report: Callable[[float], None]) -> None:
    optimise(point, report)
    point.beta = _without_dust(point, point.beta)
    point.refresh()
    settle(point)
    optimise(point, report)  # brings back any α that was tiny and yet needed


def _without_dust(point: Candidate, beta: np.ndarray) -> np.ndarray:
    """β with what is within rounding of a bound put exactly on it."""
    dust = 1e-11 * np.abs(beta).max()
    beta = np.where(np.abs(beta) <= dust, 0, beta)
    return point.balanced(np.where(point.C - np.abs(beta) <= dust, point.y * point.C, beta))


def _finish(point: Candidate, forms: list[np.ndarray]) -> tuple[np.ndarray, dict[str, Any]]:
    """The first of these forms of the optimum that can be certified, in its best rounding."""
    for form in forms:
        tried = roundings(replace(point, beta=point.balanced(form)))
        passed = ((beta, facts) for beta in tried if (facts := certify(replace(point, beta=beta))))
        if first := next(passed, None):
            # One that only just passes would fail a check made with ordinary float64 sums.
            second = next(passed, first) if first[1]["kkt_violation"] > 1e-8 else first
            return min(first, second, key=lambda found: found[1]["kkt_violation"])
    raise OutOfDigits


@contextlib.contextmanager
def _reporter(progress: bool) -> Iterator[Callable[[float], None]]:
    if not progress:
        yield lambda violation: None
        return
    try:
        from tqdm.auto import tqdm
    except ImportError:
        raise ImportError("progress=True needs tqdm: pip install tqdm") from None
    with tqdm(desc="Solving", unit=" working sets") as bar:

        def report(violation: float) -> None:
            bar.set_postfix_str(f"KKT violation {violation:.0e}", refresh=False)
            bar.update()

        yield report
