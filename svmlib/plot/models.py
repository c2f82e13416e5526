"""The whole picture of a fitted model. Which picture depends on its task and its features."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..common import inputs
from ..common.language import _
from . import fitted, flat, line, slab, style, tube
from .fitted import Fitted
from .lettering import F_
from .machines import Rows
from .regions import regions


def model(
    model: Any,
    *,
    ax: Axes | None = None,
    pad: float = 0.15,
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
) -> Axes:
    """The whole picture of a model, an estimator or a pipeline, with its support vectors.

    Two classes get their boundary and margins, more get their regions, and a regression its tube.
    The points are the training set, unless X and y are given, as they must be for scikit-learn's.
    """
    found = _drawable(model)
    rows = found.training_set() if X is None and y is None else _given_points(found, X, y)
    ax, places = _frame(ax, found, found.names or inputs.column_names(X), rows, pad)
    if (epsilon := found.svm.epsilon) is not None:
        size = flat.marker_size(ax, places)
        flat.dots(ax, places, rows.is_weightless, size, F_("data"), style.CLASSES[0])
        tube.tube(ax, found.function("predict"), epsilon, rows.X[:, 0])
    else:
        style.class_styles(ax, found.svm.classes.tolist())  # also those that the given y lacks
        flat.scatter(ax, places, rows.y, rows.is_weightless)
        _draw_decisions(ax, found, rows.X)
    _ring_support(ax, places, rows.is_support)
    return ax


def support_vectors(model: Any, *, ax: Axes | None = None) -> Axes:
    """A ring around each point whose multiplier is not 0."""
    found = _drawable(model)
    rows = found.training_set()
    ax, places = _frame(ax, found, found.names, rows, 0.15)
    _ring_support(ax, places, rows.is_support)
    return ax


def _drawable(model: Any) -> Fitted:
    if (found := fitted.find(model)) is None:
        raise ValueError(
            _(
                "model must be a solved model, or a fitted SVM of svmlib or scikit-learn, alone or "
                "at the end of a pipeline or a search; got {model!r}."
            ).format(model=model)
        )
    if found.is_regression and found.width != 1:
        raise ValueError(
            _(
                "A tube can be drawn for 1 feature only, and this model has {count}. Fit another "
                "to one column, or plot this one's predictions against y."
            ).format(count=found.width)
        )
    if found.width > 3 or (found.width == 3 and len(found.svm.classes) > 2):
        raise _too_many_features(found.width)
    return found


def _too_many_features(count: int) -> ValueError:
    return ValueError(
        _(
            "A classifier can be drawn for 1 or 2 columns, or for 3 if it is linear and has two "
            "classes. This one has {count}. For a picture, fit another to two columns of X, or to "
            "PCA(2).fit_transform(X). To see this one, draw a histogram of decision_function(X) "
            "for each class."
        ).format(count=count)
    )


def _given_points(found: Fitted, X: Any, y: Any) -> Rows:
    if X is None or y is None:
        raise ValueError(_("Pass both X and y, or neither."))
    names, rows = inputs.column_names(X), inputs.points(X)
    if rows.shape[1] != found.width or (names and found.names and names != found.names):
        raise ValueError(_("X must have the columns that the model was trained on, in order."))
    labels, index = inputs.labels(y, len(rows))
    return found.recognise(rows, labels[index])


def _frame(
    ax: Axes | None, found: Fitted, names: Any, rows: Rows, pad: float
) -> tuple[Axes, np.ndarray]:
    """The axes for a model's points, and the place of each point on them."""
    x, name = rows.X[:, 0], names[0] if names else "x"
    if found.is_regression:
        # A third of the border, since a curve says little beyond its data.
        return tube.frame(ax, (name, "y"), x, pad / 3), np.column_stack([x, rows.y])
    if found.width == 1 and len(found.svm.classes) == 2:
        return tube.frame(ax, (name, "f(x)"), x, pad), np.column_stack([x, 0 * x])
    if found.width == 1:  # each class has a row of its own, so that none hides another
        row = np.unique(rows.y, return_inverse=True)[1]
        return tube.frame(ax, (name, ""), x, pad), np.column_stack([x, row])
    if found.width == 2:
        return flat.frame(ax, names, rows.X, pad), rows.X
    return slab.frame(ax, names, rows.X, pad, _plane(found, rows.X)[0]), rows.X


def _plane(found: Fitted, X: np.ndarray) -> tuple[np.ndarray, float]:
    if (plane := slab.coefficients(found.function("decision_function"), X)) is None:
        raise _too_many_features(3)
    return plane


def _draw_decisions(ax: Axes, found: Fitted, X: np.ndarray) -> None:
    classes = found.svm.classes
    if len(classes) > 2 and found.width == 1:
        line.regions(ax, found.function("predict"), classes, X[:, 0])
    elif len(classes) > 2:
        regions(ax, found.function("predict"), classes, X)
    elif found.width == 1:
        line.decisions(ax, found.function("decision_function"), classes, X[:, 0])
    elif found.width == 2:
        flat.decisions(ax, found.function("decision_function"), classes, X)
    else:
        slab.planes(ax, *_plane(found, X))


def _ring_support(ax: Axes, places: np.ndarray, is_support: np.ndarray) -> None:
    label = F_("support vector") if is_support.any() else None
    flat.rings(ax, places[is_support], label, 1.8 * flat.marker_size(ax, places))
