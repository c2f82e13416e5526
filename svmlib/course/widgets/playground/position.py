"""One position of the playground, and what svmlib finds for it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ....common import inputs
from ....common.language import _
from ....errors import NotSeparableError, PrecisionError
from ....kernels import Kernel, Linear
from ....model import Model
from ....numerics.gram import GramMatrix
from ....numerics.traits import traits
from ....plot.fitted import is_for_positives
from ....solve import solve_dual

MAX_POINTS = 300
SHAPE = np.array([1.25, 1])  # the picture's width and height, as in picture.js
BORDER = 0.3  # room to drag into on each side, as a share of the data's size


@dataclass(frozen=True, eq=False)
class View:
    """The rectangle that the picture shows, and the names of its axes."""

    low: np.ndarray
    high: np.ndarray
    names: tuple[str, ...] = ("x₁", "x₂")

    @classmethod
    def around(cls, X: np.ndarray) -> "View":
        X = X if len(X) else np.array([[-2.0, -2], [2, 2]])
        spread, middle = np.ptp(X, axis=0), X.min(axis=0) / 2 + X.max(axis=0) / 2
        # As in svmlib.plot, the aspect is equal unless that would flatten the data to a line.
        if not 0 < 10 * spread.min() < spread.max():
            spread = SHAPE * ((spread / SHAPE).max() or 2 * np.abs(middle).max() or 2)
        half = np.maximum((0.5 + BORDER) * spread, 1e-12 * np.abs(middle))
        return cls(middle - half, middle + half)


@dataclass(frozen=True, eq=False)
class Position:
    """It never changes, so its answer cannot belong to another position."""

    X: np.ndarray
    signs: np.ndarray
    classes: np.ndarray
    kernel: Kernel
    C: float
    view: View

    @property
    def y(self) -> np.ndarray:
        return self.classes[(self.signs > 0).astype(int)]

    @cached_property
    def answer(self) -> Model | ValueError | PrecisionError | None:
        """The model, the reason why there is none, or None if a class has no points."""
        if len(set(self.signs)) < 2:
            return None
        try:
            return solve_dual(self.X, self.y, self.kernel, self.C)
        except (
            ValueError,
            PrecisionError,
        ) as error:  # no hard margin, or no kernel at these points
            return error

    @property
    def shared_point(self) -> np.ndarray | None:
        """A point in the hulls of both classes, where that is why a linear model is missing."""
        if not (isinstance(self.answer, NotSeparableError) and self.kernel == Linear()):
            return None
        return self.answer.weights[self.signs > 0] @ self.X[self.signs > 0]


def starting_position(X: Any, y: Any, kernel: Kernel, C: float = math.inf) -> Position:
    """The user's arguments, checked. Unlike `solve_dual`, it takes one class or no points."""
    C, names = inputs.number("C", C, infinity=True), inputs.column_names(X)
    if traits(kernel).takes == "strings":
        raise ValueError(_("The playground needs a kernel on points in the plane, not on strings."))
    if _is_empty(X) and _is_empty(y):
        X, signs, classes = np.zeros((0, 2)), np.zeros(0), np.array([-1, 1])
    else:
        X = _points(X)
        classes, signs = _classes_and_signs(y, len(X))
        GramMatrix(kernel, X)  # refuses what is no kernel
    view = View.around(X)
    if is_for_positives(kernel, X if len(X) else np.eye(2)):
        low = np.maximum(view.low, 0)
        view = View(low, low + view.high - view.low)
    return Position(X, signs, classes, kernel, C, replace(view, names=names or view.names))


def _points(given: Any) -> np.ndarray:
    X = inputs.points(given).copy()
    if X.shape[1] != 2:
        message = _("The playground needs X with 2 columns; got {count}.")
        raise ValueError(message.format(count=X.shape[1]))
    if len(X) > MAX_POINTS:
        raise ValueError(
            _(
                "The playground holds at most {limit} points, and X has {count}. "
                "Pass a sample of them, or use solve_dual and plot.model."
            ).format(limit=MAX_POINTS, count=len(X))
        )
    return X


def _classes_and_signs(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    classes, index = inputs.labels(y, rows)
    if len(classes) > 2:
        message = _("The playground shows two classes, and y has {count}. Keep two of them.")
        raise ValueError(message.format(count=len(classes)))
    if len(classes) == 1:
        lone = classes.tolist()[0]
        classes, (place, _other) = np.unique([lone, _other_label(lone)], return_inverse=True)
        index = np.full(rows, place)
    return classes, 2.0 * index - 1


def _is_empty(rows: Any) -> bool:
    return isinstance(rows, list | tuple) and not rows or getattr(rows, "shape", ())[:1] == (0,)


def _other_label(label: Any) -> Any:
    """A name for the class that has no points yet."""
    if isinstance(label, bool):
        return not label
    if isinstance(label, Real):
        return -1 if label == 1 else 1
    return f"not {label}"
