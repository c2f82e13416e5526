"""Readable numbers for notebooks: 1/8 for 0.125, and no −0.0 or stray last digits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .common.formatting import as_text, html_table, text_width
from .common.language import _
from .model import RegressionModel, Solution

__all__ = ["kkt", "matrix", "table", "values"]

TOLERANCE = 1e-6  # to which a model meets the KKT conditions
LONGEST = 40  # characters of a string or an object that stands for a point


@dataclass(frozen=True)
class _Table:
    header: list[str] | None
    rows: list[list[str]]

    def __repr__(self) -> str:
        lines = [self.header, *self.rows] if self.header else self.rows
        widths = [max(map(text_width, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(_padded, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        return html_table(self.header, self.rows)


def values(named: Mapping[str, Any], *, digits: int = 4, exact: bool = True) -> _Table:
    """Named numbers or vectors, one on each line. exact=False writes no fractions."""
    rows = [[str(k), as_text(v, digits, exact, _noise(v))] for k, v in named.items()]
    return _Table(None, rows)


def table(columns: Mapping[str, Any], *, digits: int = 4, exact: bool = True) -> _Table:
    """Named columns of numbers, vectors or text, all of one length."""
    cells = []
    for column in (list(columns[name]) for name in columns):
        zero = _noise(column)
        cells.append([as_text(cell, digits, exact, zero) for cell in column])
    if len({len(column) for column in cells}) > 1:
        lengths = {name: len(column) for name, column in zip(columns, cells, strict=True)}
        raise ValueError(
            _("The columns must have the same length; got {lengths}.").format(lengths=lengths)
        )
    return _Table([str(name) for name in columns], [list(r) for r in zip(*cells, strict=True)])


def matrix(M: ArrayLike, *, digits: int = 4, exact: bool = True) -> _Table:
    """A matrix, with its rows and columns numbered from 1 as in the formulas."""
    M = np.atleast_2d(M)
    zero = _noise(M)
    rows = [[str(i), *(as_text(v, digits, exact, zero) for v in r)] for i, r in enumerate(M, 1)]
    return _Table(["", *map(str, range(1, M.shape[1] + 1))], rows)


def kkt(model: Any, rows: ArrayLike | None = None, *, digits: int = 4) -> _Table:
    """The KKT conditions point by point, for all training points or those at the given indices."""
    model = as_model(model)
    index = np.arange(len(model.X))[slice(None) if rows is None else np.atleast_1d(rows).tolist()]
    describe = _tube_columns if isinstance(model, RegressionModel) else _margin_columns
    columns, places = describe(model, index, digits)
    places = np.where(model.weights[index] == 0, _("left out: its weight is 0"), places)
    points = model.X[index] if model.X.ndim == 2 else [_brief(item) for item in model.X[index]]
    columns = {"i": index + 1, "x": points, "y": model.y[index], **columns, _("position"): places}
    return table(columns, digits=digits)


def as_model(model: Any) -> Any:
    """The model itself, or the one inside a regressor or a two-class estimator."""
    if not isinstance(found := getattr(model, "model_", model), Solution):
        message = _("model must be a Model or a fitted two-class SVMClassifier; got {model!r}.")
        raise ValueError(message.format(model=model))
    return found


def _margin_columns(model: Any, index: np.ndarray, digits: int) -> tuple[dict, np.ndarray]:
    margins = (model.y * model.decision_function(model.X))[index]
    places = np.select(
        [np.abs(margins - 1) <= TOLERANCE, margins > 1, margins > TOLERANCE, margins >= -TOLERANCE],
        [_("on the margin"), _("beyond the margin"), _("inside the margin"), _("on the boundary")],
        _("on the wrong side"),
    )
    return {**_multipliers("α", model.alpha, model, index, digits), "y·f(x)": margins}, places


def _tube_columns(model: Any, index: np.ndarray, digits: int) -> tuple[dict, np.ndarray]:
    targets = model.y[model.weights > 0]
    rounding = 1e-11 * np.ptp(targets) + 1e-14 * np.abs(targets).max()
    residuals = (model.y - model.predict(model.X))[index]
    beyond = np.abs(residuals) - model.epsilon
    residuals = np.where(
        np.abs(beyond) <= rounding, np.copysign(model.epsilon, residuals), residuals
    )
    on_the_tube = np.abs(beyond) <= rounding + 2 * model.kkt_violation * np.ptp(targets)
    on_the_tube |= ((model.beta != 0) & (np.abs(model.beta) < model.bounds))[index]
    places = np.select(
        [on_the_tube, beyond < 0], [_("on the tube"), _("inside the tube")], _("outside the tube")
    )
    return {**_multipliers("β", model.beta, model, index, digits), "y − f(x)": residuals}, places


def _multipliers(
    name: str, multipliers: np.ndarray, model: Any, index: np.ndarray, digits: int
) -> dict[str, Any]:
    """The multipliers, with those at their bound marked. Weighted rows have bounds of their own."""
    weighted = (model.weights != 1).any()
    bounds = model.bounds[index]
    symbol = "Cᵢ" if weighted else "C"
    texts = [
        as_text(value, digits)
        + (f" = {'−' if value < 0 else ''}{symbol}" if 0 < abs(value) == bound else "")
        for value, bound in zip(multipliers[index], bounds, strict=True)
    ]
    return {symbol: bounds, name: texts} if weighted else {name: texts}


def _brief(item: Any) -> str:
    if isinstance(item, set | frozenset):  # whose own order changes from run to run
        item = "{" + ", ".join(sorted(map(repr, item))) + "}"
    text = " ".join(str(item).splitlines())
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _padded(text: str, width: int) -> str:
    return text + " " * (width - text_width(text))


def _noise(value: Any) -> float:
    """Entries this small, next to the largest and outright, are taken for rounding errors."""
    if np.iterable(value) and not isinstance(value, str):
        return max(map(_noise, value), default=0)
    return min(1e-13 * abs(value), 1e-12) if isinstance(value, float) and np.isfinite(value) else 0
