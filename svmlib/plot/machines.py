"""What a picture needs to know of the SVM itself, whether svmlib or scikit-learn has solved it."""

import contextlib
import sys
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse
from scipy.spatial import KDTree

from ..common import inputs
from ..common.language import _
from ..model import RegressionModel, Solution

SAME = 1e-6  # points this close are one, as a share of their spread: some have been through float32


class Rows(NamedTuple):
    """Points to draw. y holds their labels or targets."""

    X: np.ndarray
    y: np.ndarray
    is_support: np.ndarray
    is_weightless: np.ndarray


@dataclass(frozen=True)
class Ours:
    """One model of svmlib's, or one for each pair of classes."""

    models: list[Any]

    @property
    def kernel(self) -> Any:
        return self.models[0].kernel

    @property
    def epsilon(self) -> float | None:
        """None for a classifier."""
        return self.models[0].epsilon if isinstance(self.models[0], RegressionModel) else None

    @property
    def constant(self) -> float | None:
        """f where w = 0. As a sum it is then rounding error, whose sign would speckle a picture."""
        is_flat = len(self.models) == 1 and getattr(self.models[0], "margin", 0) == np.inf
        return self.models[0].b if is_flat else None

    @property
    def classes(self) -> np.ndarray:
        return np.unique(np.concatenate([model.classes for model in self.models]))

    @property
    def points(self) -> np.ndarray:
        """Those that it keeps."""
        return self.training_set().X

    def training_set(self) -> Rows:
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

    def are_support(self, Z: np.ndarray, y: np.ndarray) -> np.ndarray:
        known = self.training_set()
        return _are_among(Z, y, known.X[known.is_support], known.y[known.is_support])


@dataclass(frozen=True)
class Sklearns:
    """An estimator of sklearn.svm. It keeps only its support vectors, and LinearSVC not those."""

    estimator: Any
    constant = None

    @property
    def kernel(self) -> Any:
        return getattr(self.estimator, "kernel", "linear")

    @property
    def epsilon(self) -> float | None:
        return None if hasattr(self.estimator, "classes_") else self.estimator.epsilon

    @property
    def classes(self) -> np.ndarray:
        return self.estimator.classes_

    @property
    def points(self) -> np.ndarray:
        svm = self.estimator
        if not hasattr(svm, "support_"):
            return np.zeros((0, svm.n_features_in_))
        if callable(self.kernel):  # support_vectors_ is then empty
            return inputs.points(svm._BaseLibSVM__Xfit)[svm.support_]
        kept = svm.support_vectors_
        return kept.toarray() if issparse(kept) else kept

    def training_set(self) -> Rows:
        raise ValueError(
            _(
                "{name} does not keep its training points. Pass them too: "
                "plot.model(model, X=X, y=y)."
            ).format(name=type(self.estimator).__name__)
        )

    def are_support(self, Z: np.ndarray, y: np.ndarray) -> np.ndarray:
        svm, support = self.estimator, self.points
        if not len(support):
            return np.zeros(len(Z), dtype=bool)
        if self.epsilon is None:
            return _are_among(Z, y, support, np.repeat(self.classes, svm.n_support_))
        if len(Z) == svm.shape_fit_[0] and np.allclose(Z[svm.support_], support, SAME, SAME):
            return np.isin(np.arange(len(Z)), svm.support_)
        # It has not kept their targets, but no support vector lies inside the tube.
        reaches_tube = np.abs(y - _predict(svm, Z)) >= self.epsilon - 2 * svm.tol
        return _are_among(Z, reaches_tube, support, np.ones(len(support), dtype=bool))


def machine(thing: Any) -> Ours | Sklearns | None:
    """None if `thing` is no fitted SVM."""
    svm: Any = sys.modules.get("sklearn.svm")  # loaded, if the user has one of its estimators
    theirs = (svm.SVC, svm.NuSVC, svm.LinearSVC, svm.SVR, svm.NuSVR, svm.LinearSVR) if svm else ()
    models = getattr(thing, "models_", None) or [getattr(thing, "model_", thing)]
    found: Ours | Sklearns
    if isinstance(models[0], Solution):
        found = Ours(models)
    elif isinstance(thing, theirs) and hasattr(thing, "intercept_"):
        found = Sklearns(thing)
    else:
        return None
    if getattr(thing, "kernel", None) == "precomputed":
        raise ValueError(_("A precomputed kernel gives no f between the points, so no picture."))
    return found


def on_arrays(method: Any, names: Any) -> Any:
    """A scikit-learn method for bare arrays. One that was fitted on named columns wants them."""
    if names is None or not hasattr(getattr(method, "__self__", None), "get_params"):
        return method
    import pandas as pd

    return lambda X: method(pd.DataFrame(X, columns=list(names)))


def _predict(estimator: Any, Z: np.ndarray) -> np.ndarray:
    return on_arrays(estimator.predict, getattr(estimator, "feature_names_in_", None))(Z)


def _are_among(Z: np.ndarray, y: np.ndarray, known: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Whether each point, with its label, is one of those known."""
    both = np.vstack([Z, known])
    unit = np.ptp(both, axis=0) + SAME * np.abs(both).max(axis=0) + np.finfo(float).tiny
    twins = KDTree(known / unit).query_ball_point(Z / unit, SAME)
    return np.array([label in labels[near].tolist() for label, near in zip(y, twins, strict=True)])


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
