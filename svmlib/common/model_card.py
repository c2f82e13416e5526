"""How a model describes itself in a notebook."""

import math
from typing import Any

import numpy as np

from ..kernel_algebra import name
from .formatting import as_text, html_table
from .language import _

LONGEST_W = 8  # more weights than this would not fit on a line


def as_lines(model: Any) -> str:
    lines = (f"  {label}: {value}" for label, value in _rows(model).items())
    return "\n".join([type(model).__name__, *lines])


def as_html(model: Any) -> str:
    return html_table(None, list(_rows(model).items()))


def _rows(model: Any) -> dict[str, str]:
    classifies = hasattr(model, "classes")
    hard = _("∞ (hard margin)") if classifies else "∞"
    rows = {_("kernel"): name(model.kernel), "C": hard if math.isinf(model.C) else f"{model.C:g}"}
    if (model.weights != 1).any():
        low, high = as_text(model.weights.min()), as_text(model.weights.max())
        rows[_("weights of the points")] = _("{low} to {high}").format(low=low, high=high)
    if classifies:
        rows[_("classes")] = _classes(*model.classes.tolist())
    else:
        rows["ε"] = f"{model.epsilon:g}"
    rows[_("support vectors")] = _support(model, "α" if classifies else "|β|")
    if classifies:
        rows[_("training errors")] = _errors(model)
    if hasattr(model, "w") and len(model.w) <= LONGEST_W:
        # Noise is told from a small weight by what it does to f, whatever the units.
        effect = np.abs(model.w) * np.ptp(model.X, axis=0)
        rows["w"] = as_text(model.w * (effect > 1e-12 * effect.max()) * (model.margin < math.inf))
    noise = 1e-12 * np.abs(model.y).max()
    b, low, high = (as_text(value, zero=noise) for value in (model.b, *model.b_range))
    middle = _("{b}, the middle of [{low}, {high}]").format(b=b, low=low, high=high)
    rows["b"] = b if low == high else middle
    if classifies:
        rows[_("margin")] = as_text(model.margin)
    rows[_("objective")] = as_text(model.objective)
    return rows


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


def _support(model: Any, multiplier: str) -> str:
    sizes = np.abs(model.alpha if hasattr(model, "alpha") else model.beta)
    at_bound = np.count_nonzero((sizes == model.bounds)[model.support])
    counts = {"count": len(model.support), "total": len(model.X)}
    if not at_bound:
        return _("{count} of {total}").format(**counts)
    bound = f"{multiplier} = {'C' if (model.weights == 1).all() else 'Cᵢ'}"
    message = _("{count} of {total}, {at_bound} with {bound}")
    return message.format(**counts, at_bound=at_bound, bound=bound)
