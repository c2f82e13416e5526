"""A model, an estimator or a pipeline, seen in the units of the user's own columns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import issparse

from ..common import inputs
from ..common.language import _
from ..model import Solution
from ..numerics.gram import GramMatrix
from .machines import Ours, Rows, Sklearns, machine, on_arrays
from .tracing import Function

ROUNDING = 1e-9  # of a point that has been through a pipeline and back, relative to the largest
PROBES = 20  # points on which a user's kernel is tried below zero


@dataclass(frozen=True)
class Fitted:
    """`whole` predicts. It is the transformers `steps`, if any, and then the `svm`."""

    whole: Any
    steps: list[Any]
    svm: Ours | Sklearns

    @property
    def is_regression(self) -> bool:
        return self.svm.epsilon is not None

    @property
    def names(self) -> tuple[str, ...] | None:
        if isinstance(self.whole, Solution):
            return self.whole.columns
        return tuple(getattr(self.whole, "feature_names_in_", ())) or None

    @property
    def width(self) -> int:
        """The number of features that go in."""
        solved: int = self.svm.points.shape[1]
        return getattr(self.whole, "n_features_in_", solved)

    def function(self, name: str) -> Function:
        """A method of `whole`, which raises ValueError where the kernel is not defined."""
        method = on_arrays(getattr(self.whole, name), self.names)

        def checked(X: np.ndarray) -> Any:
            if self._is_for_positives and self._do_steps(X).min() < 0:
                raise ValueError(_("This model's kernel is defined only for x ≥ 0."))
            if name == "decision_function" and (constant := self.svm.constant) is not None:
                return np.full(len(X), constant)
            return method(X)

        return checked

    def training_set(self) -> Rows:
        """The points as the user gave them."""
        rows = self.svm.training_set()
        return rows._replace(X=self._undo_steps(rows.X))

    def recognise(self, X: np.ndarray, y: np.ndarray) -> Rows:
        """Any points, in any order. Those that are support vectors are marked."""
        return Rows(X, y, self.svm.are_support(self._do_steps(X), y), np.zeros(len(X), dtype=bool))

    @cached_property
    def _is_for_positives(self) -> bool:
        return is_for_positives(self.svm.kernel, self.svm.points)

    def _do_steps(self, X: np.ndarray) -> np.ndarray:
        Z: Any = X
        for k, step in enumerate(self.steps):
            Z = on_arrays(step.transform, None if k else self.names)(Z)
        return inputs.points(Z.toarray() if issparse(Z) else Z)

    def _undo_steps(self, Z: np.ndarray) -> np.ndarray:
        advice = _(
            "This pipeline does not keep its points, and its steps cannot be undone. "
            "Pass the points too: plot.model(pipeline, X=X, y=y)."
        )
        X = Z
        try:
            for step in reversed(self.steps):
                X = inputs.points(step.inverse_transform(X))
        except (AttributeError, ValueError) as error:
            raise ValueError(advice) from error
        if X.shape != Z.shape or np.abs(self._do_steps(X) - Z).max() > ROUNDING * np.abs(Z).max():
            raise ValueError(advice)
        return X


def find(thing: Any) -> Fitted | None:
    """The SVM inside any searches and pipelines, or None if there is none."""
    last = whole = getattr(thing, "best_estimator_", thing)
    steps = []
    while hasattr(last, "steps"):
        steps += [last[:-1]] if len(last) > 1 else []
        last = getattr(last[-1], "best_estimator_", last[-1])
    return Fitted(whole, steps, svm) if (svm := machine(last)) else None


def is_for_positives(kernel: Any, X: np.ndarray) -> bool:
    """Whether a kernel that serves for X, where x ≥ 0, fails below 0, as χ² does.

    Such a kernel may return numbers there all the same, but no inner product.
    """
    if not callable(kernel) or not len(X) or X.min() < 0:
        return False
    try:
        GramMatrix(kernel, np.vstack([X[:PROBES], X[:PROBES] - (X.max() or 1)]))
    except (ValueError, ArithmeticError):
        return True
    return False
