"""Readable numbers for notebooks: 1/8 for 0.125, and no −0.0 or stray last digits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .model import Model, as_model
from .text import as_text, html_table

__all__ = ["kkt", "matrix", "table", "values"]


@dataclass(frozen=True)
class _Table:
    header: list[str] | None
    rows: list[list[str]]

    def __repr__(self) -> str:
        lines = [self.header, *self.rows] if self.header else self.rows
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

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
        raise ValueError(f"The columns must have the same length; got {lengths}.")
    return _Table([str(name) for name in columns], [list(r) for r in zip(*cells, strict=True)])


def matrix(M: ArrayLike, *, digits: int = 4, exact: bool = True) -> _Table:
    """A matrix, with its rows and columns numbered from 1 as in the formulas."""
    M = np.atleast_2d(M)
    zero = _noise(M)
    rows = [[str(i), *(as_text(v, digits, exact, zero) for v in r)] for i, r in enumerate(M, 1)]
    return _Table(["", *map(str, range(1, M.shape[1] + 1))], rows)


def kkt(model: Model, rows: ArrayLike | None = None, *, digits: int = 4) -> _Table:
    """The KKT conditions point by point, for all training points or those at the given indices."""
    model = as_model(model)
    index = np.arange(len(model.X))[slice(None) if rows is None else np.atleast_1d(rows).tolist()]
    alpha, y = model.alpha[index], model.y[index]
    margins = y * model.decision_function(model.X)[index]
    on_margin = np.abs(margins - 1) <= 1e-6
    place = np.select(
        [on_margin, margins > 1, margins > 1e-6, margins >= -1e-6],
        ["on the margin", "beyond the margin", "inside the margin", "on the boundary"],
        "on the wrong side",
    )
    multipliers = [as_text(a, digits) + (" = C" if a == model.C else "") for a in alpha]
    columns = {"i": index + 1, "x": model.X[index], "y": y, "α": multipliers}
    return table({**columns, "y·f(x)": margins, "position": place}, digits=digits)


def _noise(value: Any) -> float:
    """Entries this small, next to the largest and outright, are taken for rounding errors."""
    if np.iterable(value) and not isinstance(value, str):
        return max(map(_noise, value), default=0)
    return min(1e-13 * abs(value), 1e-12) if isinstance(value, float) and np.isfinite(value) else 0
