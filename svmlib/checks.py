"""Turn what the user passed into clean arrays, or say in their terms what is wrong with it."""

import math
from numbers import Real
from typing import Any

import numpy as np
from scipy.sparse import issparse

MAX_ROWS = 20_000


def number(name: str, value: Any, *, zero: bool = False, infinity: bool = False) -> float:
    """A positive number; `zero` and `infinity` say whether those are allowed too."""
    if isinstance(value, Real) and not isinstance(value, bool):
        x = float(value)
        if 0 < x < math.inf or (zero and x == 0) or (infinity and x == math.inf):
            return x
    wanted = "a finite number that is 0 or more" if zero else "a finite number greater than 0"
    hard = ", or math.inf for the hard margin" if infinity else ""
    raise ValueError(f"{name} must be {wanted}{hard}; got {value!r}.")


def column_names(X: Any) -> tuple[str, ...] | None:
    """The headers of a DataFrame, if it has real ones."""
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def points(X: Any, name: str = "X") -> np.ndarray:
    """A float64 copy of a table with one point in each row."""
    if issparse(X):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray() instead.")
    try:
        table = _unmasked(X)
    except ValueError:
        raise ValueError(f"The rows of {name} must all have the same length.") from None
    if table.size == 0:
        raise ValueError(f"{name} is empty: its shape is {table.shape}.")
    if table.ndim != 2:
        raise ValueError(
            f"{name} must be 2-D, with one point in each row, but its shape is {table.shape}. "
            f"Use np.reshape({name}, (-1, 1)) for one feature, or [{name}] for one point."
        )
    if table.dtype.kind in "biuf":
        values = np.array(table, dtype=np.float64, order="C")
    else:
        values = np.array([[_float_or_nan(cell) for cell in row] for row in table])
    if not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        header = repr(list(X.columns)[column]) if hasattr(X, "columns") else column
        raise ValueError(f"{name} {_fault(table[row, column], f'{_row(X, row)}, column {header}')}")
    return values


def training_set(X: Any, y: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The points, their labels as -1 and +1, and the two labels as the user wrote them."""
    shape = getattr(X, "shape", None) or (len(X) if hasattr(X, "__len__") else 0,)
    if shape[0] > MAX_ROWS:
        raise ValueError(
            f"X has {shape[0]:,} rows and svmlib's limit is {MAX_ROWS:,}. "
            "Fit a sample, or use LIBSVM, for instance through sklearn.svm.SVC."
        )
    X = points(X)
    classes, index = labels(y, len(X))
    listed = ", ".join(map(repr, classes[:10].tolist())) + (", …" if len(classes) > 10 else "")
    if len(classes) == 1:
        raise ValueError(f"y has only one class, {listed}. An SVM needs two classes.")
    if len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} classes: {listed}. An SVM separates two. "
            "Keep two of them, or use svmlib.estimator.SVMClassifier."
        )
    return X, 2.0 * index - 1, classes


def labels(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels in sort order, and the position among them of each row's label."""
    # As objects, because numpy would turn the NaN in ["a", NaN] into the text "nan".
    cells = _unmasked(y, dtype=object)
    if cells.ndim == 0 or cells.shape[1:] not in [(), (1,)]:
        raise ValueError(f"y must be 1-D, with one label per row of X; its shape is {cells.shape}.")
    if len(cells) != rows:
        raise ValueError(f"X has {rows} rows but y has {len(cells)} labels.")
    for row, cell in enumerate(cells.ravel()):
        if np.iterable(cell) and not isinstance(cell, str | bytes):
            raise ValueError(f"y has {cell!r} in {_row(y, row)}, which is not a single label.")
        if _is_missing(cell):
            raise ValueError(f"y has a missing label in {_row(y, row)}. Drop or label that row.")
    try:
        np.unique(cells)
    except TypeError:
        kinds = " and ".join(sorted({type(cell).__name__ for cell in cells.ravel()}))
        raise ValueError(f"y mixes labels of type {kinds}. Convert them to one type.") from None
    return np.unique(np.asarray(y).ravel(), return_inverse=True)


def _unmasked(data: Any, dtype: type | None = None) -> np.ndarray:
    if np.ma.is_masked(data):
        return np.asarray(data.astype(object).filled(math.nan))
    return np.asarray(data, dtype=dtype)


def _float_or_nan(cell: Any) -> float:
    if isinstance(cell, np.complexfloating | np.datetime64 | np.timedelta64):
        return math.nan  # float() would accept these and drop part of their meaning
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    # NaN differs from itself, and pandas' NA answers every comparison with NA.
    same = cell == cell
    return cell is None or not isinstance(same, bool | np.bool_) or not same


def _row(data: Any, row: int) -> str:
    label = data.index[row] if hasattr(data, "iloc") else row
    return f"row {row}" if str(label) == str(row) else f"row {row} (index {label})"


def _fault(cell: Any, place: str) -> str:
    if _is_missing(cell):
        return f"has a missing value (NaN) in {place}. Drop that row or fill the value in."
    if isinstance(cell, str):
        return f"has the text {str(cell)!r} in {place}. Drop that column or make it numeric."
    if isinstance(cell, float | np.floating):
        return f"has an infinite value in {place}. Drop that row or correct the value."
    return f"has {cell} in {place}, which is not a real number that fits in float64."
