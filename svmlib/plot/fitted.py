"""A model, an estimator or a pipeline, seen in the units of the user's own columns."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from ..common import inputs
from ..common.language import _
from ..model import RegressionModel, Solution
from ..numerics.gram import GramMatrix

ROUNDING = 1e-9  # of a point that has been through a pipeline and back, relative to the largest
PROBES = 20  # points on which a user's kernel is tried below zero


class Rows(NamedTuple):
    """Points to draw. y holds their labels or targets."""

    X: np.ndarray
    y: np.ndarray
    is_support: np.ndarray
    is_weightless: np.ndarray


@dataclass(frozen=True)
class Fitted:
    """`whole` predicts. It is the transformers `steps`, if any, and then the solved `models`."""

    whole: Any
    steps: Any
    models: list[Any]

    @property
    def is_regression(self) -> bool:
        return isinstance(self.models[0], RegressionModel)

    @property
    def classes(self) -> np.ndarray:
        return np.unique(np.concatenate([model.classes for model in self.models]))

    @property
    def names(self) -> tuple[str, ...] | None:
        if isinstance(self.whole, Solution):
            return self.whole.columns
        return tuple(getattr(self.whole, "feature_names_in_", ())) or None

    @property
    def width(self) -> int:
        """The number of features that go in."""
        solved: int = _coordinates(self.models[0]).shape[1]
        return getattr(self.whole, "n_features_in_", solved)

    def function(self, name: str) -> Callable[[np.ndarray], Any]:
        """A method of `whole`, which raises ValueError where the kernel is not defined."""
        method = on_arrays(getattr(self.whole, name), self.names)

        def checked(X: np.ndarray) -> Any:
            if self._is_for_positives and self._do_steps(X).min() < 0:
                raise ValueError(_("This model's kernel is defined only for x ≥ 0."))
            return method(X)

        return checked

    def training_set(self) -> Rows:
        """The points as the user gave them."""
        Z, y, is_support, is_weightless = self._rows_of_models()
        return Rows(Z if self.steps is None else self._undo_steps(Z), y, is_support, is_weightless)

    def recognise(self, X: np.ndarray, y: np.ndarray) -> Rows:
        """Any points, in any order. Those that are support vectors are marked."""
        known = self._rows_of_models()
        given, support = self._do_steps(X), known.X[known.is_support]
        unit = np.abs(known.X).max(axis=0) + np.finfo(float).tiny
        twins = KDTree(support / unit).query_ball_point(given / unit, ROUNDING)
        targets = known.y[known.is_support]
        found = [target in targets[near].tolist() for target, near in zip(y, twins, strict=True)]
        return Rows(X, y, np.array(found), np.zeros(len(X), dtype=bool))

    def _rows_of_models(self) -> Rows:
        if len(self.models) == 1:
            return _rows(self.models[0])
        by_class: dict[Any, Rows] = {}  # each class is held by several pairs
        for model in self.models:
            pair = _rows(model)
            for label in model.classes:
                rows = Rows(*(column[pair.y == label] for column in pair))
                is_support = rows.is_support | by_class.get(label, rows).is_support
                by_class[label] = rows._replace(is_support=is_support)
        return Rows(*map(np.concatenate, zip(*by_class.values(), strict=True)))

    @cached_property
    def _is_for_positives(self) -> bool:
        """Below zero, χ² and its like may return numbers all the same, but no inner product."""
        Z = _coordinates(self.models[0])[:PROBES]
        if any(_coordinates(model).min() < 0 for model in self.models):
            return False
        try:
            GramMatrix(self.models[0].kernel, np.vstack([Z, Z - Z.max()]))
        except (ValueError, ArithmeticError):
            return True
        return False

    def _do_steps(self, X: np.ndarray) -> np.ndarray:
        if self.steps is None:
            return X
        return inputs.points(on_arrays(self.steps.transform, self.names)(X))

    def _undo_steps(self, Z: np.ndarray) -> np.ndarray:
        advice = _(
            "This pipeline does not keep its points, and its steps cannot be undone. "
            "Pass the points too: plot.model(pipeline, X=X, y=y)."
        )
        try:
            X = inputs.points(self.steps.inverse_transform(Z))
        except (AttributeError, ValueError) as error:
            raise ValueError(advice) from error
        if X.shape != Z.shape or np.abs(self._do_steps(X) - Z).max() > ROUNDING * np.abs(Z).max():
            raise ValueError(advice)
        return X


def find(thing: Any) -> Fitted | None:
    """What svmlib has solved inside `thing`, or None if there is nothing."""
    last = whole = getattr(thing, "best_estimator_", thing)
    steps = None
    if hasattr(whole, "steps"):
        steps, last = whole[:-1] if len(whole) > 1 else None, whole[-1]
    models = getattr(last, "models_", None) or [getattr(last, "model_", last)]
    if not isinstance(models[0], Solution):
        return None
    if last.kernel == "precomputed":
        raise ValueError(_("A precomputed kernel gives no f between the points, so no picture."))
    return Fitted(whole, steps, models)


def on_arrays(method: Callable[..., Any], names: Any) -> Callable[[ArrayLike], Any]:
    """A scikit-learn method for bare arrays. One that was fitted on named columns wants them."""
    if names is None or not hasattr(getattr(method, "__self__", None), "get_params"):
        return method
    import pandas as pd

    return lambda X: method(pd.DataFrame(X, columns=list(names)))


def _rows(model: Any) -> Rows:
    y = model.y if isinstance(model, RegressionModel) else model.classes[(model.y > 0).astype(int)]
    is_support = np.isin(np.arange(len(y)), model.support)
    return Rows(_coordinates(model), y, is_support, model.weights == 0)


def _coordinates(model: Solution) -> np.ndarray:
    """The points as a table. Those of a Pairwise kernel are objects, which may be its rows."""
    if model.X.ndim == 2:
        return model.X
    if all(isinstance(x, np.ndarray | list | tuple) for x in model.X):
        with contextlib.suppress(ValueError):
            return inputs.points(list(model.X))
    raise ValueError(
        _(
            "This model's points are strings or other objects, which have no place in a "
            "picture. show.kkt(model) lists them."
        )
    )
