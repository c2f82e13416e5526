"""A solved SVM."""

import math
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks, problems
from .errors import PrecisionError
from .kernels import Kernel, weighted_sum
from .text import as_text, html_table


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """What `solve_primal` and `solve_dual` return. It is immutable, and it can be pickled."""

    X: np.ndarray
    y: np.ndarray
    classes: np.ndarray
    kernel: Kernel
    C: float
    alpha: np.ndarray
    b: float
    b_range: tuple[float, float]
    margin: float
    objective: float
    kkt_violation: float
    duality_gap: float
    # Pickles hold these fields by name, so a change here needs a migration in __setstate__.
    _columns: tuple[str, ...] | None
    _w: np.ndarray | None
    _centre: np.ndarray | None  # a linear f(x) is computed as w·(x − centre) + offset
    _offset: float
    _group: np.ndarray  # the same number for rows that repeat each other
    _tied: np.ndarray  # the groups whose α may vary among the optima…
    _ties: np.ndarray  # …as long as this matrix times their α stays the same

    def __post_init__(self) -> None:
        for field in fields(self):
            if isinstance(value := getattr(self, field.name), np.ndarray):
                value.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.__post_init__()

    @property
    def support(self) -> np.ndarray:
        """The indices of the training points with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def w(self) -> np.ndarray:
        """The weights of a linear model."""
        if self._w is None:
            raise AttributeError(
                f"Only a model with the kernel Linear() has w. With {_name(self.kernel)}, w lies "
                "in a feature space that is never computed: use alpha and decision_function."
            )
        return self._w

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """f(x) for each row of X. It is positive on the side of classes[1]."""
        names, X = checks.column_names(X), checks.points(X)
        if X.shape[1] != self.X.shape[1]:
            raise ValueError(
                f"X has {X.shape[1]} columns, but the model was trained on {self.X.shape[1]}."
            )
        if names and self._columns and names != self._columns:
            raise ValueError(
                f"X has the columns {list(names)}, but the model was trained on "
                f"{list(self._columns)}, in that order."
            )
        with np.errstate(all="ignore"):
            if self._w is not None:
                f = (X - self._centre) @ self._w
            else:
                beta = (self.alpha * self.y)[self.support]
                f = weighted_sum(self.kernel, X, self.X[self.support], beta)
        if not np.isfinite(f).all():
            row = np.isfinite(f).argmin()
            raise PrecisionError(f"f(x) overflows float64 in row {row} of X. Check its scale.")
        return f + self._offset

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label of each row of X: classes[1] where f(x) > 0, otherwise classes[0]."""
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def alpha_range(self) -> np.ndarray:
        """The least and the greatest value of each αᵢ over all optima, as an (n, 2) array."""
        copies, totals = np.bincount(self._group), np.bincount(self._group, self.alpha)
        ends: np.ndarray = np.column_stack([totals, totals])
        if unit := totals[self._tied].max(initial=0):
            bounds = copies[self._tied] * self.C / unit
            found = problems.extremes(self._ties, totals[self._tied] / unit, bounds)
            if found is None:
                raise PrecisionError(
                    "The range of α is lost in rounding. Standardise the features."
                )
            ends[self._tied] = np.where(found > 1e-10, found * unit, 0)
        # One copy of a repeated point can take as much of their total as the others leave.
        ends[copies > 1, 0] -= (copies[copies > 1] - 1) * self.C
        ends = np.clip(ends[self._group], 0, self.C)
        return np.where(np.isclose(ends, self.alpha[:, None], 1e-10, 0), self.alpha[:, None], ends)

    def _summary(self) -> dict[str, str]:
        negative, positive = self.classes.tolist()
        at_bound = np.count_nonzero(self.alpha == self.C)
        rows = {
            "kernel": _name(self.kernel),
            "C": "∞ (hard margin)" if math.isinf(self.C) else f"{self.C:g}",
            "classes": "−1 and +1"
            if (negative, positive) == (-1, 1)
            else f"{negative} (−1) and {positive} (+1)",
            "support vectors": f"{len(self.support)} of {len(self.X)}"
            + (f", {at_bound} with α = C" if at_bound else ""),
        }
        if self._w is not None and len(self._w) <= 8:
            # Noise is told from a small weight by what it does to f, whatever the units.
            effect = np.abs(self._w) * np.ptp(self.X, axis=0)
            rows["w"] = as_text(
                self._w * (effect > 1e-12 * effect.max()) * (self.margin < math.inf)
            )
        b, low, high = (as_text(value, zero=1e-12) for value in (self.b, *self.b_range))
        rows["b"] = b if low == high else f"{b}, the middle of [{low}, {high}]"
        rows["margin"], rows["objective"] = as_text(self.margin), as_text(self.objective)
        return rows

    def __repr__(self) -> str:
        return "\n".join(["Model", *(f"  {k}: {v}" for k, v in self._summary().items())])

    def _repr_html_(self) -> str:
        return html_table(None, list(self._summary().items()))


def as_model(model: Any) -> Model:
    """The model itself, or the one inside a two-class estimator."""
    if not isinstance(found := getattr(model, "model_", model), Model):
        raise ValueError(
            f"model must be a Model or a fitted two-class SVMClassifier; got {model!r}."
        )
    return found


def _name(kernel: Kernel) -> str:
    return getattr(kernel, "__name__", None) or repr(kernel)
