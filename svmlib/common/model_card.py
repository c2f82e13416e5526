"""How a model describes itself in a notebook."""

import math
from typing import Any

import numpy as np

from .formatting import as_text, html_table, name_of
from .language import _

LONGEST_W = 8  # more weights than this would not fit on a line


class _Card:
    def __repr__(self: Any) -> str:
        lines = (f"  {label}: {value}" for label, value in self._card().items())
        return "\n".join([type(self).__name__, *lines])

    def _repr_html_(self: Any) -> str:
        return html_table(None, list(self._card().items()))


class ClassifierCard(_Card):
    def _card(self: Any) -> dict[str, str]:
        return {
            **_problem(self, infinite_C=_("∞ (hard margin)")),
            _("classes"): _classes(*self.classes.tolist()),
            _("support vectors"): _support(self, self.alpha, "α"),
            _("training errors"): _errors(self),
            **_w_and_b(self),
            _("margin"): as_text(self.margin),
            _("objective"): as_text(self.objective),
        }


class RegressionCard(_Card):
    def _card(self: Any) -> dict[str, str]:
        return {
            **_problem(self, infinite_C="∞"),
            "ε": f"{self.epsilon:g}",
            _("support vectors"): _support(self, np.abs(self.beta), "|β|"),
            **_w_and_b(self),
            _("objective"): as_text(self.objective),
        }


def _problem(model: Any, infinite_C: str) -> dict[str, str]:
    C = infinite_C if math.isinf(model.C) else f"{model.C:g}"
    rows = {_("kernel"): name_of(model.kernel), "C": C}
    if (model.weights != 1).any():
        low, high = as_text(model.weights.min()), as_text(model.weights.max())
        rows[_("weights of the points")] = _("{low} to {high}").format(low=low, high=high)
    return rows


def _w_and_b(model: Any) -> dict[str, str]:
    rows = {}
    if (w := getattr(model, "w", None)) is not None and len(w) <= LONGEST_W:
        # Noise is told from a small weight by what it does to f, whatever the units.
        effect = np.abs(w) * np.ptp(model.X, axis=0)
        rows["w"] = as_text(w * (effect > 1e-12 * effect.max()) * (model.margin < math.inf))
    noise = 1e-12 * np.abs(model.y).max()
    b, low, high = (as_text(value, zero=noise) for value in (model.b, *model.b_range))
    middle = _("{b}, the middle of [{low}, {high}]").format(b=b, low=low, high=high)
    return rows | {"b": b if low == high else middle}


def _classes(negative: Any, positive: Any) -> str:
    if (negative, positive) == (-1, 1):
        return _("−1 and +1")
    return _("{negative} (−1) and {positive} (+1)").format(negative=negative, positive=positive)


def _errors(model: Any) -> str:
    used = model.weights > 0
    # By the KKT conditions, only a point with α = C can be on the wrong side.
    suspects = np.flatnonzero(used & (model.alpha == model.bounds))
    predicted = model.y.copy()
    if len(suspects):
        predicted[suspects] = np.where(model.decision_function(model.X[suspects]) > 0, 1, -1)
    counts = {"count": np.count_nonzero(predicted != model.y), "total": np.count_nonzero(used)}
    if np.ptp(predicted[used]):
        return _("{count} of {total}").format(**counts)
    label = model.classes.tolist()[int(predicted[used][0] > 0)]
    if model.classes.tolist() == [-1, 1]:
        label = "+1" if label > 0 else "−1"
    message = _("{count} of {total}: it predicts the class {label} for every point")
    return message.format(**counts, label=label)


def _support(model: Any, sizes: np.ndarray, multiplier: str) -> str:
    at_bound = np.count_nonzero((sizes == model.bounds)[model.support])
    counts = {"count": len(model.support), "total": len(model.X)}
    if not at_bound:
        return _("{count} of {total}").format(**counts)
    bound = f"{multiplier} = {'C' if (model.weights == 1).all() else 'Cᵢ'}"
    message = _("{count} of {total}, {at_bound} with {bound}")
    return message.format(**counts, at_bound=at_bound, bound=bound)
