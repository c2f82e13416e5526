"""The kernels that scikit-learn asks for by name."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..common import inputs
from ..common.language import _
from ..errors import PrecisionError
from ..kernels import Gaussian, Kernel, Linear, Pairwise, Polynomial

LARGEST = 1e150  # beyond it, x·z overflows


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
        vars(self).update(K=K.copy())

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
        gamma, unit = _gamma_and_unit(svm.gamma, X, weights)
        return Gaussian(unit / math.sqrt(2 * gamma))
    if svm.kernel == "poly":
        c = inputs.number("coef0", svm.coef0, zero=True)
        return Polynomial(svm.degree, c, gamma=_gamma(svm.gamma, X, weights))
    if svm.kernel == "sigmoid":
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


def _gamma(asked: str | float, X: np.ndarray, weights: np.ndarray) -> float:
    gamma, unit = _gamma_and_unit(asked, X, weights)
    if (largest := np.abs(X).max()) > LARGEST or unit < 1 / LARGEST:
        message = _("The features reach {largest:.3g}, too far from 1 for x·z. Standardise them.")
        raise PrecisionError(message.format(largest=largest))
    return gamma / unit**2


def _gamma_and_unit(asked: str | float, X: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """gamma for X / unit, where the unit is a power of two that keeps X's variance in range."""
    if asked != "scale":
        return 1 / X.shape[1] if asked == "auto" else inputs.number("gamma", asked), 1
    unit = math.ldexp(0.5, math.frexp(np.abs(X).max())[1])
    X = X / unit
    variance = X.var()
    if (weights != 1).any() and not (weights % 1).any():
        # Whole weights are counts, and check_estimator wants the model of the repeated rows.
        mean = np.average(X.mean(axis=1), weights=weights)
        variance = np.average(((X - mean) ** 2).mean(axis=1), weights=weights)
    return (1 / float(X.shape[1] * variance), unit) if variance else (1, 1)
