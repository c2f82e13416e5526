"""What the classifier and the regressor share: reading X, and fitting all or nothing."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix, issparse
from sklearn.base import BaseEstimator
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted, validate_data

from ..common import inputs
from ..common.language import _
from ..kernels import Kernel
from ..numerics import training_set
from .named_kernels import Precomputed, kernel_for
from .parameters import check_parameters

DENSE_ENTRIES = 100_000_000  # a sparse X is written out in full, which then takes 800 MB
BATCH_ENTRIES = 5_000_000  # entries of a sparse X that are written out at a time to predict


class SVM(BaseEstimator):
    kernel: str | Kernel
    _fit: Callable[..., None]
    _f: Callable[..., np.ndarray]  # f(x) of one model
    _sparse = False
    fit_status_ = property(lambda self: check_is_fitted(self) or 0)  # a fit succeeds or raises

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Solve the SVM. If that fails or is interrupted, the earlier fit stays as it was."""
        check_parameters(self.get_params(deep=False))
        fitted = copy.copy(self)
        fitted._fit(X, y, sample_weight)
        self.__dict__ = fitted.__dict__
        return self

    def _training_set(
        self, X: Any, y: Any, sample_weight: Any
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, Kernel]:
        """The points, their y, their weights and the kernel."""
        y = validate_data(self, y=y)
        X = self._read(X, like=X, reset=True)
        self._sparse, self.shape_fit_ = issparse(X), X.shape
        if self._sparse:
            X = _written_out(X)
        y = inputs.column(y, len(X), "y")
        if np.isscalar(sample_weight):
            sample_weight = [sample_weight] * len(X)
        weights = training_set.point_weights(sample_weight, len(X), "sample_weight")
        kernel = kernel_for(self, X, weights)
        return np.arange(len(X)) if self.kernel == "precomputed" else X, y, weights, kernel

    def _read(self, X: Any, like: Any, reset: bool) -> Any:
        """X, as the same kind of points as `like`."""
        kernel = self.kernel
        kind = "numbers" if isinstance(kernel, str) else training_set.kind_of_points(kernel, like)
        if kind != "numbers":
            if reset:
                self.__dict__.pop("n_features_in_", None)
            return training_set.READERS[kind](X)
        try:
            return validate_data(self, X, dtype=np.float64, accept_sparse="csr", reset=reset)
        except (TypeError, ValueError):
            if hasattr(X, "columns") or inputs.kind_of(X) != "numbers":
                inputs.points(X)  # names the cell or the kernel to use, which scikit-learn does not
            raise

    def _named(self, model: Any) -> Any:
        """The model, with the headers of the table that it was fitted to."""
        names = getattr(self, "feature_names_in_", None)
        return model if names is None else replace(model, columns=tuple(names))

    def _values(self, models: Sequence[Any], X: Any) -> np.ndarray:
        """f(x), with a row for each point of X and a column for each model."""
        X, f = self._read(X, like=models[0].X, reset=False), self._f
        if not issparse(X):
            return np.column_stack([f(model, X) for model in models])
        batches = gen_batches(X.shape[0], BATCH_ENTRIES // X.shape[1] + 1)
        dense = (X[batch].toarray() for batch in batches)
        return np.vstack([np.column_stack([f(model, X) for model in models]) for X in dense])

    def _as_fitted(self, matrix: np.ndarray) -> Any:
        """After a sparse fit, SVC and SVR give their matrices as sparse ones."""
        if not self._sparse:
            return read_only(matrix)
        sparse = csr_matrix(matrix)
        read_only(sparse.data)
        return sparse

    def _points(self, model: Any, points: np.ndarray) -> Any:
        precomputed = isinstance(model.kernel, Precomputed)
        return np.empty((0, 0)) if precomputed else self._as_fitted(points)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = True
        return tags


def read_only(values: np.ndarray) -> np.ndarray:
    """For what is computed from the models on each use, so that a write into it would be lost."""
    values.flags.writeable = False
    return values


def _written_out(X: Any) -> np.ndarray:
    if (entries := X.shape[0] * X.shape[1]) > DENSE_ENTRIES:
        raise ValueError(
            _(
                "svmlib writes a sparse X out in full. This one has {entries:,} entries, and the "
                "limit is {limit:,}. Keep fewer rows or columns, or use LinearSVC or LinearSVR "
                "from sklearn.svm, which keep X sparse."
            ).format(entries=entries, limit=DENSE_ENTRIES)
        )
    return X.toarray()
