"""A solved SVM: α, w, b and f(x)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import numerics, problems
from .common import model_card
from .common.language import _
from .common.pickling import Stored
from .errors import PrecisionError
from .kernel_algebra import name
from .numerics import training_set
from .numerics.gram import GramMatrix, weighted_sum
from .numerics.sums import exact_dot, linear_f
from .numerics.traits import traits


@dataclass(frozen=True, eq=False, repr=False)
class Solution(training_set.TrainingSet, Stored):
    """f(x) = Σαᵢyᵢk(xᵢ, x) + b, with its data. With k(x, z) = x·z, this is equation (2.9).

    The rule for b is (2.7): a point with 0 < αᵢ < C lies on its margin line, so b = yᵢ − w·xᵢ.
    A soft margin may have no such point. Each of the others then bounds b from one side only,
    `b_range` is what they leave, and b is its middle. The code is `bias_range` in bias.py.
    """

    b: float
    b_range: tuple[float, float]
    margin: float  # 2/‖w‖
    objective: float
    kkt_violation: float
    duality_gap: float

    @property
    def _beta(self) -> np.ndarray:
        """βᵢ = αᵢyᵢ in a Model, below. A regression has its own β."""
        raise NotImplementedError

    @property
    def support(self) -> np.ndarray:
        """The indices of the support vectors: the training points whose multiplier is not 0."""
        return np.flatnonzero(self._beta)

    @cached_property
    def w(self) -> np.ndarray:
        """w = Σαᵢyᵢxᵢ, equation (2.3), for the linear kernel."""
        if not traits(self.kernel).linear:
            raise AttributeError(
                _(
                    "Only a model with the kernel Linear() has w. With {kernel}, w lies in a "
                    "feature space that is never computed: use the multipliers and f(x)."
                ).format(kernel=name(self.kernel))
            )
        w = exact_dot(self._beta, self.X)[0]  # (α * y) @ X, with no rounding error in the sum
        w.flags.writeable = False
        return w

    def _f(self, X: ArrayLike) -> np.ndarray:
        X = training_set.new_points(X, self)
        with np.errstate(all="ignore"):
            if traits(self.kernel).linear:
                f = self._linear_f(X)  # X @ w + b
            else:
                used = self.support
                f = weighted_sum(self.kernel, X, self.X[used], self._beta[used]) + self.b
        if not np.isfinite(f).all():
            message = _("f(x) overflows float64 in row {row} of X. Check its scale.")
            raise PrecisionError(message.format(row=np.isfinite(f).argmin()))
        return f

    @cached_property
    def _linear_f(self) -> Callable[[np.ndarray], np.ndarray]:
        return linear_f(self._beta, self.X, self.b, among=self.weights > 0)

    def __repr__(self) -> str:
        return model_card.as_lines(self)

    def _repr_html_(self) -> str:
        return model_card.as_html(self)


@dataclass(frozen=True, eq=False, repr=False)
class Model(Solution):
    """What `solve_primal` and `solve_dual` return. Here y is −1 or +1."""

    classes: np.ndarray  # the user's two labels, for y = −1 and y = +1
    alpha: np.ndarray

    @property
    def _beta(self) -> np.ndarray:
        return self.alpha * self.y

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """f(x) for each row of X. It is positive on the side of classes[1]."""
        return self._f(X)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of each row of X: classes[1] where f(x) > 0, otherwise classes[0]."""
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def alpha_range(self) -> np.ndarray:
        """The least and the greatest value of each αᵢ over all optima, as an (n, 2) array."""
        dual = problems.general_dual(GramMatrix(self.kernel, self.X), self)
        return np.sort(np.abs(numerics.ranges(dual, self._beta)))


@dataclass(frozen=True, eq=False, repr=False)
class RegressionModel(Solution):
    """What `solve_regression` returns. Here y holds the targets."""

    epsilon: float
    beta: np.ndarray

    @property
    def _beta(self) -> np.ndarray:
        return self.beta

    def predict(self, X: ArrayLike) -> np.ndarray:
        """f(x) for each row of X."""
        return self._f(X)


def as_model(model: Any) -> Any:
    """The model itself, or the one inside a regressor or a two-class estimator."""
    if not isinstance(found := getattr(model, "model_", model), Solution):
        message = _("model must be a Model or a fitted two-class SVMClassifier; got {model!r}.")
        raise ValueError(message.format(model=model))
    return found
