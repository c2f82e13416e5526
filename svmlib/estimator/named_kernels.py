"""The kernels that scikit-learn asks for by name."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..common import inputs
from ..common.language import _
from ..kernels import Gaussian, Kernel, Linear, Pairwise, Polynomial


@dataclass(frozen=True)
class Sigmoid:
    """tanh(gamma·x·z + coef0). On most data it is no inner product, and the solver says so."""

    gamma: float
    coef0: float

    def __call__(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        return np.tanh(self.gamma * (A @ B.T) + self.coef0)


class Precomputed(Pairwise):
    """A kernel whose points are the row numbers of a given Gram matrix."""

    K: np.ndarray

    def __init__(self, K: np.ndarray) -> None:
        exact = K.astype(np.float64)
        if K.dtype == np.float32:  # its rounding leaves eigenvalues about this far below 0
            rounding = 2 * math.sqrt(len(K)) * np.finfo(K.dtype).eps * np.abs(exact).max()
            if np.abs(exact - exact.T).max() <= rounding:
                exact = (exact + exact.T) / 2 + rounding * np.eye(len(K))
        vars(self).update(K=exact)

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        return self.K[np.ix_(np.asarray(A, dtype=int), np.asarray(B, dtype=int))]

    def __repr__(self) -> str:
        return "precomputed"

    __eq__, __hash__ = object.__eq__, object.__hash__


def kernel_for(svm: Any, X: np.ndarray, weights: np.ndarray) -> Kernel:
    """The kernel that an estimator's parameters describe, for this training set."""
    if not isinstance(svm.kernel, str):
        return svm.kernel
    if svm.kernel == "linear":
        return Linear()
    if svm.kernel == "rbf":
        return Gaussian(1 / math.sqrt(2 * _gamma(svm.gamma, X, weights)))
    if svm.kernel == "poly":
        c = inputs.number("coef0", svm.coef0, zero=True)
        return Polynomial(svm.degree, c, gamma=_gamma(svm.gamma, X, weights))
    if svm.kernel == "sigmoid":
        if not isinstance(svm.coef0, Real) or not math.isfinite(svm.coef0):
            raise ValueError(_("coef0 must be a finite number; got {c!r}.").format(c=svm.coef0))
        return Sigmoid(_gamma(svm.gamma, X, weights), float(svm.coef0))
    if svm.kernel != "precomputed":
        message = _(
            'kernel must be "linear", "poly", "rbf", "sigmoid", "precomputed" or a callable; '
            "got {kernel!r}."
        )
        raise ValueError(message.format(kernel=svm.kernel))
    if X.shape[0] != X.shape[1]:
        message = _('With kernel="precomputed", X must be a square matrix; its shape is {shape}.')
        raise ValueError(message.format(shape=X.shape))
    return Precomputed(X)


def _gamma(gamma: str | float, X: np.ndarray, weights: np.ndarray) -> float:
    if not isinstance(gamma, str):
        return inputs.number("gamma", gamma)
    if gamma == "auto":
        return 1 / X.shape[1]
    if gamma != "scale":
        message = _('gamma must be "scale", "auto" or a number; got {gamma!r}.')
        raise ValueError(message.format(gamma=gamma))
    variance = X.var()
    if (weights != 1).any() and not (weights % 1).any():
        # Whole weights are counts, and check_estimator wants the model of the repeated rows.
        mean = np.average(X.mean(axis=1), weights=weights)
        variance = np.average(((X - mean) ** 2).mean(axis=1), weights=weights)
    return 1 / float(X.shape[1] * variance) if variance else 1.0
