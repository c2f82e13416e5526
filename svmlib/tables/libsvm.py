"""Files in LIBSVM's format, whose lines are like `+1 1:0.7 3:1`."""

import codecs
import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.io.common import get_handle
from sklearn.datasets import load_svmlight_file, load_svmlight_files

from ..common.language import _
from .words import class_sizes

MOST_CELLS = 100_000_000  # 800 MB, once the zeros are written out


def read_libsvm(
    path: str | os.PathLike[str], test_path: str | os.PathLike[str] | None = None
) -> tuple[np.ndarray, ...]:
    """X and y, or X, y, X_test and y_test with the same columns. Every row is kept."""
    files = [Path(name).expanduser() for name in (path, test_path) if name is not None]
    contents = [_lines(file) for file in files]
    try:
        # In one call, since a file alone does not show its width or whether it counts from 0.
        loaded = load_svmlight_files([io.BytesIO(b"\n".join(lines)) for lines in contents])
    except ValueError:
        for file, lines in zip(files, contents, strict=True):
            _refuse_first_bad_line(file, lines)
        raise
    arrays: list[np.ndarray] = []
    report = []
    for file, X, y in zip(files, loaded[::2], loaded[1::2], strict=True):
        sizes = {"file": file.name, "rows": X.shape[0], "features": X.shape[1]}
        if X.nnz == 0:
            raise ValueError(_("{file} has no rows of data.").format(**sizes))
        if not (np.isfinite(X.data).all() and np.isfinite(y).all()):
            raise ValueError(_("{file} holds nan or inf. Delete those lines.").format(**sizes))
        if X.shape[0] * X.shape[1] > MOST_CELLS:
            raise ValueError(
                _(
                    "{file} has {rows} rows of {features} features, too many to hold with the "
                    "zeros written out. Use scikit-learn's load_svmlight_file and LinearSVC."
                ).format(**sizes)
            )
        arrays += [X.toarray(), y if (y % 1).any() else y.astype(int)]
        report += [_("Read {file}. Rows kept: {rows}. Features: {features}.").format(**sizes)]
        report += [class_sizes(pd.Series(arrays[-1]))]
    if test_path is not None:
        training = {row.tobytes() for row in arrays[0]}
        if seen := sum(row.tobytes() in training for row in arrays[2]):
            caution = _("Test rows that are also training rows, and so test only memory: {count}.")
            report.append(caution.format(count=seen))
    print("\n".join(report))
    return tuple(arrays)


def _lines(file: Path) -> list[bytes]:
    with get_handle(file, "rb", compression="infer", is_text=False) as opened:
        return opened.handle.read().removeprefix(codecs.BOM_UTF8).splitlines()


def _refuse_first_bad_line(file: Path, lines: list[bytes]) -> None:
    for number, line in enumerate(lines, 1):
        try:
            load_svmlight_file(io.BytesIO(line))
        except ValueError:
            raise ValueError(
                _(
                    "Line {line} of {file} is not in LIBSVM's format: {text!r}. A line holds a "
                    "number for the label and then index:value pairs with rising indices, as in "
                    "'+1 1:0.7 3:1', saved as plain UTF-8. For a table, use tables.read."
                ).format(line=number, file=file.name, text=line[:60].decode(errors="replace"))
            ) from None
