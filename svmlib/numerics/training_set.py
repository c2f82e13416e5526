"""Check the arguments of a fit, and gather them in a TrainingSet."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..common import inputs
from ..common.inputs import column_names, labels, number, points
from ..common.language import _
from ..kernels import Kernel
from .traits import traits

MAX_ROWS = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class TrainingSet:
    X: np.ndarray
    y: np.ndarray
    kernel: Kernel
    C: float
    weights: np.ndarray
    columns: tuple[str, ...] | None  # the headers, if X was a DataFrame

    @property
    def bounds(self) -> np.ndarray:
        """Cᵢ = C·weightᵢ, the bound on each point's multiplier. A weight of 0 gives 0."""
        return np.where(self.weights > 0, self.C, 0) * self.weights


def two_classes(
    X: Any, y: Any, kernel: Kernel, C: float, weights: Any
) -> tuple[TrainingSet, np.ndarray]:
    """The data with its labels as −1 and +1, and the two labels as the user wrote them."""
    found = training_points(X, kernel)
    classes, index = labels(y, len(found))
    listed = ", ".join(map(repr, classes[:10].tolist())) + (", …" if len(classes) > 10 else "")
    if len(classes) == 1:
        message = _("y has only one class, {listed}. An SVM needs two classes.")
        raise ValueError(message.format(listed=listed))
    if len(classes) > 2:
        raise ValueError(
            _(
                "y has {count} classes: {listed}. An SVM separates two. "
                "Keep two of them, or use svmlib.estimator.SVMClassifier."
            ).format(count=len(classes), listed=listed)
        )
    data = _gathered(X, found, 2.0 * index - 1, kernel, C, weights)
    for label, total in zip(classes.tolist(), np.bincount(index, data.weights), strict=True):
        if total == 0:
            message = _("weights is zero for the whole class {label!r}. An SVM needs two classes.")
            raise ValueError(message.format(label=label))
    return data, classes


def targets(X: Any, y: Any, kernel: Kernel, C: float, weights: Any) -> TrainingSet:
    """The data of a regression."""
    found = training_points(X, kernel)
    return _gathered(X, found, inputs.numbers(y, len(found), "y"), kernel, C, weights)


def training_points(X: Any, kernel: Kernel) -> np.ndarray:
    shape = getattr(X, "shape", None) or (len(X) if hasattr(X, "__len__") else 0,)
    refuse_too_many(shape[0])
    return points_for(kernel, X)


def refuse_too_many(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(
            _(
                "X has {rows:,} rows and svmlib's limit is {limit:,}. "
                "Fit a sample, or use LIBSVM, for instance through sklearn.svm.SVC."
            ).format(rows=rows, limit=MAX_ROWS)
        )


def points_for(kernel: Kernel, X: Any) -> np.ndarray:
    """X as the kernel takes it: a table of numbers, strings, or any objects."""
    readers = {"numbers": points, "strings": inputs.strings, "objects": inputs.objects}
    return readers[kind_of_points(kernel, X)](X)


def kind_of_points(kernel: Kernel, X: Any) -> str:
    """What the kernel takes. A user's own k(A, B) gets strings if X is a list of strings."""
    if (takes := traits(kernel).takes) != "numbers or strings":
        return takes
    is_list = isinstance(X, list | tuple) or getattr(X, "ndim", 0) == 1
    return "strings" if is_list and isinstance(next(iter(X), None), str) else "numbers"


def new_points(X: Any, data: TrainingSet) -> np.ndarray:
    """Points to predict, which must be of the same kind as the training points."""
    names, X = column_names(X), points_for(data.kernel, X)
    if X.ndim == data.X.ndim == 2 and X.shape[1] != data.X.shape[1]:
        message = _("X has {count} columns, but the model was trained on {trained}.")
        raise ValueError(message.format(count=X.shape[1], trained=data.X.shape[1]))
    if names and data.columns and names != data.columns:
        message = _(
            "X has the columns {names}, but the model was trained on {trained}, in that order."
        )
        raise ValueError(message.format(names=list(names), trained=list(data.columns)))
    return X


def point_weights(weights: Any, rows: int, name: str = "weights") -> np.ndarray:
    if weights is None:
        return np.ones(rows)
    found = inputs.numbers(weights, rows, name)
    if found.min() < 0:
        message = _("{name} must not be negative; got {value:g} in row {row}.")
        raise ValueError(message.format(name=name, value=found.min(), row=found.argmin()))
    if not found.any():
        raise ValueError(
            _("{name} must have an entry above zero: all weights are zero.").format(name=name)
        )
    return found


def _gathered(
    given: Any, X: np.ndarray, y: np.ndarray, kernel: Kernel, C: float, weights: Any
) -> TrainingSet:
    C, weights = number("C", C, infinity=True), point_weights(weights, len(X))
    used = weights[weights > 0]
    if np.isfinite(C) and not 0 < C * float(used.min()) <= C * float(used.max()) < np.inf:
        raise ValueError(_("C times weights is beyond the range of float64. Rescale the weights."))
    return TrainingSet(X, y, kernel, C, weights, column_names(given))
