"""Check the arguments of a fit or a prediction, and say in the user's terms what is wrong."""

from typing import Any, NamedTuple

import numpy as np

from ..common import inputs
from ..common.formatting import sentences
from ..common.inputs import column_names, labels, number, points
from ..common.language import _
from ..kernels import Kernel
from .gram import GramMatrix
from .kernel_sums import KernelMatrix
from .traits import traits

MAX_ROWS = 20_000
LIBSVM_ROWS = 50_000  # with a kernel, LIBSVM takes minutes here, and four times that at twice this
READERS = {"numbers": points, "strings": inputs.strings, "objects": inputs.objects}


class TrainingSet(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    columns: tuple[str, ...] | None  # the headers, if X was a DataFrame
    K: GramMatrix
    C: float
    weights: np.ndarray
    bounds: np.ndarray


def bounds(C: float, weights: np.ndarray) -> np.ndarray:
    """C·weightᵢ, where a weight of 0 gives 0 even if C is infinite."""
    return np.where(weights > 0, C, 0) * weights


def two_classes(
    X: Any, y: Any, kernel: Kernel, C: float, weights: Any
) -> tuple[TrainingSet, np.ndarray]:
    """The data with its labels as −1 and +1, and the two labels as the user wrote them."""
    found = _training_points(X, kernel, "SVC")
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
    found = _training_points(X, kernel, "SVR")
    return _gathered(X, found, inputs.numbers(y, len(found), "y"), kernel, C, weights)


def _training_points(X: Any, kernel: Kernel, svm: str) -> np.ndarray:
    rows = (getattr(X, "shape", None) or (len(X) if hasattr(X, "__len__") else 0,))[0]
    if rows <= MAX_ROWS:
        return READERS[kind_of_points(kernel, X)](X)
    if traits(kernel).linear:
        advice = _("Or, as LIBSVM is slow here too, use sklearn.svm.Linear{svm} (lesson 14).")
    elif rows <= LIBSVM_ROWS:
        advice = _("Or use LIBSVM, for instance through sklearn.svm.{svm}.")
    else:
        advice = _(
            "Or, as LIBSVM is slow here too, use sklearn.kernel_approximation.Nystroem and then "
            "sklearn.svm.Linear{svm} (lesson 14)."
        )
    message = _("X has {rows:,} rows and svmlib's limit is {limit:,}. Fit a sample.")
    message = sentences(message, advice if kind_of_points(kernel, X) == "numbers" else "")
    raise ValueError(message.format(rows=rows, limit=MAX_ROWS, svm=svm))


def kind_of_points(kernel: Kernel, X: Any) -> str:
    """What the kernel takes. A user's own k(A, B) gets a table if X is one, or else the objects."""
    takes = traits(kernel).takes
    return inputs.kind_of(X) if takes == "as given" else takes


def kernel_matrix(X: Any, model: Any) -> KernelMatrix:
    """k(x, xᵢ) for new points x, which must be of the same kind as the training points xᵢ."""
    names, X = column_names(X), READERS[kind_of_points(model.kernel, model.X)](X)
    if X.ndim == model.X.ndim == 2 and X.shape[1] != model.X.shape[1]:
        message = _("X has {count} columns, but the model was trained on {trained}.")
        raise ValueError(message.format(count=X.shape[1], trained=model.X.shape[1]))
    if names and model.columns and names != model.columns:
        message = _(
            "X has the columns {names}, but the model was trained on {trained}, in that order."
        )
        raise ValueError(message.format(names=list(names), trained=list(model.columns)))
    return KernelMatrix(model.kernel, X, model.X)


def point_weights(weights: Any, rows: int, name: str = "weights") -> np.ndarray:
    if weights is None:
        return np.ones(rows)
    found = inputs.numbers(weights, rows, name)
    if found.min() < 0:
        message = _("{name} must not be negative; got {value:g} in row {row}.")
        raise ValueError(message.format(name=name, value=found.min(), row=found.argmin()))
    if not found.any():
        message = _("{name} must have an entry above zero: all weights are zero.")
        raise ValueError(message.format(name=name))
    return found


def _gathered(
    given: Any, X: np.ndarray, y: np.ndarray, kernel: Kernel, C: float, weights: Any
) -> TrainingSet:
    C, weights = number("C", C, infinity=True), point_weights(weights, len(X))
    used = weights[weights > 0]
    if np.isfinite(C) and not 0 < C * float(used.min()) <= C * float(used.max()) < np.inf:
        raise ValueError(_("C times weights is beyond the range of float64. Rescale the weights."))
    K = GramMatrix(kernel, X)
    return TrainingSet(X, y, column_names(given), K, C, weights, bounds(C, weights))
