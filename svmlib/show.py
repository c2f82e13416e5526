"""Readable numbers for notebooks: 1/8 for 0.125, and no −0.0 or stray last digits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .common.formatting import as_text, html_table, text_width
from .common.language import _, lesson_words
from .model import RegressionModel, Solution

__all__ = ["kkt", "matrix", "table", "terms", "values"]

TOLERANCE = 1e-6  # to which a model meets the KKT conditions
LIBSVM_TOLERANCE = 1e-3
WORD = re.compile(r"\b[A-Za-z][a-z]{2,}\b")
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
    return _Table(None, _translated(rows))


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
    cells = _translated([[str(name), *c] for name, c in zip(columns, cells, strict=True)])
    lines = [list(line) for line in zip(*cells, strict=True)]
    return _Table(lines[0] if lines else [], lines[1:])


def matrix(M: ArrayLike, *, digits: int = 4, exact: bool = True) -> _Table:
    """A matrix, with its rows and columns numbered from 1 as in the formulas."""
    M = np.atleast_2d(M)
    zero = _noise(M)
    rows = [[str(i), *(as_text(v, digits, exact, zero) for v in r)] for i, r in enumerate(M, 1)]
    return _Table(["", *map(str, range(1, M.shape[1] + 1))], rows)


def terms(model: Any, x: Any, *, digits: int = 4) -> _Table:
    """Why x is classified so: the terms of f(x), one for each support vector, largest first."""
    model = as_model(model)
    point = _one_point(model, x)
    f = (model.predict if isinstance(model, RegressionModel) else model.decision_function)(point)
    name, beta = (
        ("βᵢ", model.beta)
        if isinstance(model, RegressionModel)
        else ("αᵢyᵢ", model.alpha * model.y)
    )
    rows = model.support
    if model.X.ndim == 2 and model.X.dtype == float:
        point = np.asarray(point, dtype=float)
    similarity = np.asarray(model.kernel(model.X[rows], point))[:, 0] if len(rows) else np.zeros(0)
    products = beta[rows] * similarity
    # Rounded, so that equal terms keep the order of their rows on every machine.
    order = np.argsort([-float(f"{size:.9g}") for size in np.abs(products)], kind="stable")
    rows, blank = rows[order], ["", ""]
    columns = {
        "i": [*(rows + 1), "b", "f(x)"],
        "xᵢ": [*_points(model.X, rows), *blank],
        name: [*beta[rows], *blank],
        "k(xᵢ, x)": [*similarity[order], *blank],
        _("term"): [*products[order], model.b, f[0]],
    }
    return table(columns, digits=digits)


def as_model(model: Any) -> Any:
    """The model itself, or the one inside a regressor or a two-class estimator."""
    if not isinstance(found := getattr(model, "model_", model), Solution):
        message = _("model must be a Model or a fitted two-class SVMClassifier; got {model!r}.")
        raise ValueError(message.format(model=model))
    return found


def _one_point(model: Any, x: Any) -> Any:
    """x as a list of one point, whether it came bare or already in a list."""
    if model.X.ndim == 1:  # strings or objects
        in_a_list = isinstance(x, list) and len(x) == 1 and not isinstance(model.X[0], list)
        return x if in_a_list else [x]
    point = x.to_frame().T if hasattr(x, "to_frame") else x if np.ndim(x) == 2 else [np.ravel(x)]
    if len(point) != 1:
        raise ValueError(_("x must be one point; got {count}.").format(count=len(point)))
    return point


def kkt(
    model: Any, rows: ArrayLike | None = None, *, digits: int = 4, X: Any = None, y: Any = None
) -> _Table:
    """The KKT conditions point by point, for all training points or those at the given indices.

    scikit-learn's SVC keeps only its support vectors, so it needs its training data as X and y.
    """
    last = model[-1] if hasattr(model, "steps") else model
    if hasattr(last, "support_") and type(last).__module__.startswith("sklearn."):
        return _kkt_of_libsvm(model, last, rows, digits, X, y)
    model = as_model(model)
    index = _chosen(rows, len(model.X))
    if isinstance(model, RegressionModel):
        columns, places = _tube_columns(model, index, digits)
    else:
        margins = (model.y * model.decision_function(model.X))[index]
        columns = _multipliers("α", model.alpha[index], model.bounds[index], model.weights, digits)
        columns["y·f(x)"], places = margins, _places(margins, TOLERANCE)
    places = np.where(model.weights[index] == 0, _("left out: its weight is 0"), places)
    start = {"i": index + 1, "x": _points(model.X, index), "y": model.y[index]}
    return table({**start, **columns, _("position"): places}, digits=digits)


def _kkt_of_libsvm(
    model: Any, svc: Any, rows: ArrayLike | None, digits: int, X: Any, y: Any
) -> _Table:
    """LIBSVM stops at a tolerance, so a last column says by how much each point misses."""
    from sklearn.svm import SVC

    if not isinstance(svc, SVC) or len(svc.classes_) != 2:
        raise ValueError(_("Of scikit-learn's models, show.kkt takes an SVC with two classes."))
    advice = _("Pass the data that the SVC was fitted on: show.kkt(svc, X=X, y=y).")
    if X is None or y is None or not len(X) == len(y) == svc.shape_fit_[0]:
        raise ValueError(advice)
    positive = np.ravel(y) == svc.classes_[1]
    signs, alpha = np.where(positive, 1, -1), np.zeros(len(y))
    alpha[svc.support_] = svc.dual_coef_[0] * signs[svc.support_]
    seen = np.asarray(model[:-1].transform(X) if svc is not model and len(model) > 1 else X)
    kept = svc.support_vectors_
    if alpha.min() < 0 or (kept.size and not np.allclose(seen[svc.support_], kept)):
        raise ValueError(advice)
    index, weights = _chosen(rows, len(y)), svc.class_weight_[positive.astype(int)]
    alpha, bounds = alpha[index], svc.C * weights[index]
    margins = (signs * model.decision_function(X))[index]
    if (alpha > bounds * (1 + 1e-9)).any():
        raise ValueError(_("This SVC had sample weights, and does not keep them."))
    columns = {
        "i": index + 1,
        "x": np.asarray(X)[index],
        "y": signs[index],
        **_multipliers("α", alpha, bounds, weights, digits),
        "y·f(x)": margins,
        _("position"): _places(margins, LIBSVM_TOLERANCE),
        _("KKT violation"): np.maximum(
            (alpha < bounds) * (1 - margins), (alpha > 0) * (margins - 1)
        ).clip(0),
    }
    return table(columns, digits=digits)


def _chosen(rows: ArrayLike | None, count: int) -> np.ndarray:
    return np.arange(count)[slice(None) if rows is None else np.atleast_1d(rows).tolist()]


def _points(X: np.ndarray, index: np.ndarray) -> Any:
    return X[index] if X.ndim == 2 else [_brief(item) for item in X[index]]


def _places(margins: np.ndarray, within: float) -> np.ndarray:
    return np.select(
        [np.abs(margins - 1) <= within, margins > 1, margins > TOLERANCE, margins >= -TOLERANCE],
        [_("on the margin"), _("beyond the margin"), _("inside the margin"), _("on the boundary")],
        _("on the wrong side"),
    )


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
    columns = _multipliers("β", model.beta[index], model.bounds[index], model.weights, digits)
    return {**columns, "y − f(x)": residuals}, places


def _multipliers(
    name: str, multipliers: np.ndarray, bounds: np.ndarray, weights: np.ndarray, digits: int
) -> dict[str, Any]:
    """The multipliers, with those at their bound marked. Weighted rows have bounds of their own."""
    weighted = (weights != 1).any()
    symbol = "Cᵢ" if weighted else "C"
    texts = [
        as_text(value, digits)
        + (f" = {'−' if value < 0 else ''}{symbol}" if 0 < abs(value) == bound else "")
        for value, bound in zip(multipliers, bounds, strict=True)
    ]
    return {symbol: bounds, name: texts} if weighted else {name: texts}


def _translated(columns: list[list[str]]) -> list[list[str]]:
    """Each heading with its cells, in the reader's language if the words are a lesson's.

    A user's "weight" may be no lesson's weight, so one word is trusted only among its own kind.
    """

    def all_known(texts: list[str]) -> bool:
        return not any(WORD.search(text) for text in texts if lesson_words(text) == text)

    ours = all_known([heading for heading, *_cells in columns])
    return [
        [
            lesson_words(heading) if ours or " " in heading else heading,
            *(map(lesson_words, cells) if ours and all_known(cells) else cells),
        ]
        for heading, *cells in columns
    ]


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
