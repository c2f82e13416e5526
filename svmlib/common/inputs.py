"""Turn one argument into a clean number or array, or say in the user's terms what is wrong."""

import math
from collections.abc import Mapping, Set
from numbers import Real
from typing import Any

import numpy as np

from .language import _


def number(name: str, value: Any, *, zero: bool = False, infinity: bool = False) -> float:
    """A positive number; `zero` and `infinity` say whether those are allowed too."""
    if isinstance(value, Real) and not isinstance(value, bool):
        x = float(value)
        if 0 < x < math.inf or (zero and x == 0) or (infinity and x == math.inf):
            return x
    if zero:
        message = _("{name} must be a finite number that is 0 or more; got {value!r}.")
    elif infinity:
        message = _(
            "{name} must be a finite number greater than 0, or math.inf for the hard margin; "
            "got {value!r}."
        )
    else:
        message = _("{name} must be a finite number greater than 0; got {value!r}.")
    raise ValueError(message.format(name=name, value=value))


def whole_number(name: str, value: Any) -> None:
    if number(name, value) % 1:
        message = _("{name} must be a whole number; got {value!r}.")
        raise ValueError(message.format(name=name, value=value))


def column_names(X: Any) -> tuple[str, ...] | None:
    """The headers of a DataFrame, if it has real ones."""
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def kind_of(X: Any) -> str:
    """Whether X is meant as a table of "numbers", or a list of "strings" or of other "objects"."""
    if not (isinstance(X, list | tuple) or getattr(X, "ndim", 0) == 1):
        return "numbers"
    if isinstance(first := next(iter(X), 0), str | Real):
        return "strings" if isinstance(first, str) else "numbers"
    try:
        np.asarray(X, dtype=float)
    except (TypeError, ValueError):
        return "objects"
    return "numbers"


def points(X: Any, name: str = "X") -> np.ndarray:
    """A float64 copy of a table with one point in each row."""
    if hasattr(X, "toarray"):
        message = _("{name} is a sparse matrix. Pass {name}.toarray() instead.")
        raise ValueError(message.format(name=name))
    try:
        table = _unmasked(X)
    except ValueError:
        message = _(
            "The rows of {name} must all have the same length. "
            "Other objects need the kernel Pairwise(function)."
        )
        raise ValueError(message.format(name=name)) from None
    if table.size == 0:
        message = _("{name} is empty: its shape is {shape}.")
        raise ValueError(message.format(name=name, shape=table.shape))
    if table.ndim == 1 and isinstance(table[0], str) and math.isnan(_float_or_nan(table[0])):
        message = _(
            "{name} holds strings, which need the kernel Spectrum(k) or Pairwise(function)."
        )
        raise ValueError(message.format(name=name))
    if table.ndim == 1 and isinstance(table[0], Set | Mapping):
        message = _("{name} holds objects, which need the kernel Pairwise(function).")
        raise ValueError(message.format(name=name))
    if table.ndim != 2:
        raise ValueError(
            _(
                "{name} must be 2-D, with one point in each row, but its shape is {shape}. "
                "Use np.reshape({name}, (-1, 1)) for one feature, or [{name}] for one point."
            ).format(name=name, shape=table.shape)
        )
    values = _floats(table)
    if not np.isfinite(values).all():
        row, j = np.argwhere(~np.isfinite(values))[0]
        header = repr(list(X.columns)[j]) if hasattr(X, "columns") else j
        place = _("{row}, column {column}").format(row=_row(X, row), column=header)
        raise ValueError(_fault(name, table[row, j], place))
    return values


def two_tables(A: Any, B: Any) -> tuple[np.ndarray, np.ndarray]:
    A, B = points(A, "A"), points(B, "B")
    if A.shape[1] != B.shape[1]:
        message = _("A has {A} columns but B has {B}.")
        raise ValueError(message.format(A=A.shape[1], B=B.shape[1]))
    return A, B


def in_safe_units(A: Any, B: Any, length: float) -> tuple[np.ndarray, np.ndarray, float]:
    """Two tables and a length, divided by a power of two near that length, which is exact."""
    A, B = two_tables(A, B)
    if 1e-30 < length < 1e30:  # safe as they are
        return A, B, float(length)
    length, power = math.frexp(length)
    return np.ldexp(A, -power), np.ldexp(B, -power), length


def objects(X: Any, name: str = "X") -> np.ndarray:
    """The user's own objects in a 1-D array. A table stays a table, whose objects are its rows."""
    if isinstance(X, str | bytes | Set | Mapping) or hasattr(X, "toarray") or not np.iterable(X):
        message = _("{name} must be a list, with one entry for each point; got one {kind}.")
        raise ValueError(message.format(name=name, kind=type(X).__name__))
    if getattr(X, "ndim", 1) > 1:
        found = np.array(X, order="C")
    else:
        found = np.fromiter(X.tolist() if hasattr(X, "tolist") else X, dtype=object)
    if not len(found):
        message = _("{name} is empty: its shape is {shape}.")
        raise ValueError(message.format(name=name, shape=found.shape))
    return found


def strings(X: Any, name: str = "X") -> np.ndarray:
    found = objects(X, name)
    found = found[:, 0].astype(object) if found.shape[1:] == (1,) else found
    for row, text in enumerate(found):
        if not isinstance(text, str):
            message = _("{name} has {cell!r} in {row}, but this kernel takes one string per point.")
            raise ValueError(message.format(name=name, cell=text, row=_row(X, row)))
    return found


def one_number_each(results: list[list[Any]]) -> np.ndarray:
    """What the function of a Pairwise kernel returned for each pair, as a matrix."""
    for line in results:
        for result in line:
            if not isinstance(result, Real | np.bool_) or not math.isfinite(result):
                message = _("Pairwise's function must return one finite number; got {result!r}.")
                raise ValueError(message.format(result=result))
    return np.array(results, dtype=float)


def numbers(values: Any, rows: int, name: str) -> np.ndarray:
    """A float64 copy of one finite number for each row of X."""
    cells = column(values, rows, name)
    found = _floats(cells)
    if not np.isfinite(found).all():
        row = int(np.isfinite(found).argmin())
        raise ValueError(_fault(name, cells[row], _row(values, row)))
    return found


def labels(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct labels in sort order, and the position among them of each row's label."""
    cells = column(y, rows, "y")
    if not (isinstance(y, np.ndarray) and y.dtype.kind in "biuf" and (cells == cells).all()):
        _refuse_odd_labels(y, cells)
    return np.unique(np.asarray(y).ravel(), return_inverse=True)


def _refuse_odd_labels(y: Any, cells: np.ndarray) -> None:
    for row, cell in enumerate(cells):
        if np.iterable(cell) and not isinstance(cell, str | bytes):
            message = _("y has {cell!r} in {row}, which is not a single label.")
            raise ValueError(message.format(cell=cell, row=_row(y, row)))
        if _is_missing(cell):
            message = _("y has a missing label in {row}. Drop or label that row.")
            raise ValueError(message.format(row=_row(y, row)))
    try:
        np.unique(cells)
    except TypeError:
        kinds = ", ".join(sorted({type(cell).__name__ for cell in cells}))
        message = _("y mixes labels of the types {kinds}. Convert them to one type.")
        raise ValueError(message.format(kinds=kinds)) from None


def column(values: Any, rows: int, name: str) -> np.ndarray:
    """One entry for each row of X."""
    # A list as objects, because numpy would turn the NaN in ["a", NaN] into the text "nan".
    is_array = hasattr(values, "__array__") and not hasattr(values, "iloc")
    cells = _unmasked(values, dtype=None if is_array else object)
    if cells.ndim == 0 or cells.shape[1:] not in [(), (1,)]:
        message = _("{name} must be 1-D, with one entry per row of X; its shape is {shape}.")
        raise ValueError(message.format(name=name, shape=cells.shape))
    if len(cells) != rows:
        message = _("X has {rows} rows but {name} has {count} entries.")
        raise ValueError(message.format(rows=rows, name=name, count=len(cells)))
    return cells.ravel()


def _unmasked(data: Any, dtype: type | None = None) -> np.ndarray:
    if np.ma.is_masked(data):
        return np.asarray(data.astype(object).filled(math.nan))
    return np.asarray(data, dtype=dtype)


def _floats(cells: np.ndarray) -> np.ndarray:
    if cells.dtype.kind in "biuf":
        return np.array(cells, dtype=np.float64, order="C")
    return np.array([_float_or_nan(cell) for cell in cells.flat]).reshape(cells.shape)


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
    message = _("row {row}") if str(label) == str(row) else _("row {row} (index {label})")
    return message.format(row=row, label=label)


def _fault(name: str, cell: Any, place: str) -> str:
    if _is_missing(cell):
        message = _("{name} has a missing value (NaN) in {place}. Drop that row or fill it in.")
    elif isinstance(cell, str):
        message = _("{name} has the text {cell!r} in {place}. Drop that column or make it numeric.")
        cell = str(cell)
    elif isinstance(cell, float | np.floating):
        message = _("{name} has an infinite value in {place}. Drop that row or correct the value.")
    else:
        message = _("{name} has {cell} in {place}, which is not a real number that fits float64.")
    return message.format(name=name, cell=cell, place=place)
