"""The sequence of a refinement: merge, climb, break ties, certify. Or say why there is no model."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NoReturn

import numpy as np

from ..common.language import _
from ..errors import NotSeparableError, PrecisionError
from . import separability, ties, tolerances
from .candidate import Candidate, OutOfDigits
from .certificate import Certificate, measure
from .diagnosis import likely_cause
from .dual import Dual, Merged
from .last_digits import roundings
from .polish import polish, snap
from .working_set import LARGEST, climb

Report = Callable[[float], None]


def refine(dual: Dual, start: np.ndarray, progress: bool = False) -> np.ndarray:
    """The optimal β of least norm, from a rough one or from 0. Both have an entry for each row."""
    merged = Merged(dual.take(dual.weights > 0))
    if dual.is_hard_margin:
        _refuse_if_proved(merged, separability.contradiction(merged.dual))
    candidate = None
    try:
        with np.errstate(all="raise", under="ignore"), _reporter(progress) as report:
            candidate = Candidate.at_zero(merged.dual)
            if start.any() and candidate.violation() > 0:  # if 0 is optimal, `start` is noise
                snap(candidate, merged.total(merged.whole.split(start)))
            climb(candidate, report)
            candidate.beta = candidate.onto_bounds(candidate.beta)
            _finish(candidate, report)
            beta = candidate.onto_bounds(ties.least_norm(candidate, merged.dual))
            return merged.whole.per_row(_best_rounding(merged.whole, merged.shared_out(beta)))
    except (ArithmeticError, np.linalg.LinAlgError) as error:
        _refuse(merged, candidate.beta if candidate else None, isinstance(error, ties.TieNotBroken))


def certify(dual: Dual, beta: np.ndarray, b: float) -> Certificate:
    """Measure the KKT conditions on the very numbers that the model will hold, or refuse them."""
    dual = dual.take(dual.weights > 0)
    failures = contextlib.suppress(ArithmeticError, np.linalg.LinAlgError)
    with failures, np.errstate(all="raise", under="ignore"):
        if found := measure(replace(Candidate.at_zero(dual), beta=dual.split(beta)), b):
            return found
    merged = Merged(dual)
    _refuse(merged, merged.total(dual.split(beta)))


def ranges(dual: Dual, beta: np.ndarray) -> np.ndarray:
    """The least and the greatest value of each β over all optima, given one of them."""
    used = dual.weights > 0
    merged = Merged(dual.take(used))
    try:
        with np.errstate(all="raise", under="ignore"):
            candidate = Candidate.at_zero(merged.dual)
            candidate.beta = candidate.onto_bounds(merged.total(beta[used]))
            _finish(candidate, lambda violation: None)
            totals = ties.extremes(candidate, merged.dual)[merged.group]
    except (ArithmeticError, np.linalg.LinAlgError):
        message = _("The range of α is lost in rounding. Standardise the features.")
        raise PrecisionError(message) from None
    # One copy of a repeated point can take as much of their total as the others leave.
    own = np.column_stack([merged.whole.low, merged.whole.high])
    both = np.column_stack([merged.dual.low, merged.dual.high])[merged.group]
    with np.errstate(invalid="ignore"):
        others = np.where(np.bincount(merged.group)[merged.group, None] > 1, both - own, 0)
    others = np.where(np.isnan(others), own, others)  # ∞ − ∞
    ends = np.zeros((len(beta), 2))
    ends[used] = np.clip(totals - others[:, ::-1], own[:, :1], own[:, 1:])
    ends = np.column_stack([np.minimum(ends[:, 0], beta), np.maximum(ends[:, 1], beta)])
    return np.where(np.isclose(ends, beta[:, None], tolerances.RANGE_END, 0), beta[:, None], ends)


def _finish(candidate: Candidate, report: Report) -> None:
    """Take the last steps again from fresh slopes, to bring back a tiny β that is needed."""
    candidate.refresh()
    if 1 < len(free := np.flatnonzero(candidate.free)) <= LARGEST:
        polish(part := candidate.subset(free))
        candidate.adopt(free, part)
    climb(candidate, report)


def _best_rounding(dual: Dual, beta: np.ndarray) -> np.ndarray:
    candidate = Candidate.at_zero(dual)
    tried = roundings(replace(candidate, beta=candidate.balanced(beta)))
    if not dual.K.traits.linear:  # then there is only one
        return next(tried)
    measured = ((measure(replace(candidate, beta=rounded)), rounded) for rounded in tried)
    passed = ((found.kkt_violation, rounded) for found, rounded in measured if found)
    if (first := next(passed, None)) is None:
        raise OutOfDigits
    # One that only just passes would fail a check made with ordinary float64 sums.
    second = next(passed, first) if first[0] > tolerances.AIM else first
    return first[1] if first[0] <= second[0] else second[1]


def _refuse(merged: Merged, last: np.ndarray | None, tie: bool = False) -> NoReturn:
    if merged.dual.is_hard_margin:
        _refuse_if_proved(merged, separability.proof(merged.dual, last))
    raise PrecisionError(likely_cause(merged.whole, tie)) from None


def _refuse_if_proved(merged: Merged, weights: np.ndarray | None) -> None:
    if weights is not None:
        shares = merged.whole.weights / merged.dual.weights[merged.group]
        raise NotSeparableError(merged.whole.per_row(weights[merged.group] * shares)) from None


@contextlib.contextmanager
def _reporter(progress: bool) -> Iterator[Report]:
    if not progress:
        yield lambda violation: None
        return
    try:
        from tqdm.auto import tqdm
    except ImportError:
        raise ImportError(_("progress=True needs tqdm: pip install tqdm")) from None
    with tqdm(desc=_("Solving"), unit=_(" working sets")) as bar:

        def report(violation: float) -> None:
            message = _("KKT violation {violation:.0e}").format(violation=violation)
            bar.set_postfix_str(message, refresh=False)
            bar.update()

        yield report
