"""Files in LIBSVM's format, whose lines are like `+1 1:0.7 3:1`."""

import codecs
import io
import os

import numpy as np
import pandas as pd
from sklearn.datasets import load_svmlight_files

from ..common.language import _
from .files import FilePath, bytes_of
from .words import class_sizes

MOST_CELLS = 100_000_000  # 800 MB, once the zeros are written out


def read_libsvm(path: FilePath, test_path: FilePath | None = None) -> tuple[np.ndarray, ...]:
    """X and y, or X, y, X_test and y_test with the same columns. Every row is kept."""
    paths = [file for file in (path, test_path) if file is not None]
    names = [os.path.basename(file) for file in paths]
    texts = [b"\n".join(bytes_of(p).removeprefix(codecs.BOM_UTF8).splitlines()) for p in paths]
    streams = [io.BytesIO(text) for text in texts]
    try:  # in one call, since a file alone does not show its width or whether it counts from 0
        loaded = load_svmlight_files(streams)
    except ValueError:
        last = -1 if streams[-1].tell() else 0  # the file in which the reading stopped
        message = _(
            "Line {line} of {file} is not in LIBSVM's format, such as '+1 1:0.7 3:1' with rising "
            "indices. For a table, use tables.read."
        )
        line = len(texts[last][: streams[last].tell()].splitlines())
        raise ValueError(message.format(line=line, file=names[last])) from None
    arrays: list[np.ndarray] = []
    for name, X, y in zip(names, loaded[::2], loaded[1::2], strict=True):
        sizes = {"file": name, "rows": X.shape[0], "features": X.shape[1]}
        if not (X.nnz and np.isfinite(X.data).all() and np.isfinite(y).all()):
            raise ValueError(_("{file} has no rows of data, or holds nan or inf.").format(**sizes))
        if X.shape[0] * X.shape[1] > MOST_CELLS:
            message = _(
                "{file} has {rows} rows of {features} features, too many to hold with the "
                "zeros written out. Use scikit-learn's load_svmlight_file and LinearSVC."
            )
            raise ValueError(message.format(**sizes))
        arrays += [X.toarray(), y if (y % 1).any() else y.astype(int)]
        print(_("Read {file}. Rows kept: {rows}. Features: {features}.").format(**sizes))
        print(class_sizes(pd.Series(arrays[-1])))
    training = {row.tobytes() for row in arrays[0]}
    if arrays[2:] and (seen := sum(row.tobytes() in training for row in arrays[2])):
        caution = _("Test rows that are also training rows, and so test only memory: {count}.")
        print(caution.format(count=seen))
    return tuple(arrays)
