"""scikit-learn's SVR."""

from typing import Any

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted

from ..kernels import Kernel
from ..model import RegressionModel
from ..solve import solve_regression
from .base import SVM, read_only
from .named_kernels import Precomputed


class SVMRegressor(RegressorMixin, SVM):
    """A regressor with the parameters of scikit-learn's SVR, solved by `solve_regression`.

    `kernel` may also be an svmlib kernel. `verbose` shows a progress bar. `shrinking`, `tol`,
    `cache_size` and `max_iter` change nothing, since every fit runs to the certified optimum.
    After `fit`, `model_` holds the RegressionModel.
    """

    def __init__(
        self,
        *,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        C: float = 1.0,
        epsilon: float = 0.1,
        verbose: bool = False,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
    ) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.C = C
        self.epsilon = epsilon
        self.verbose = verbose
        self.shrinking = shrinking
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter

    def _fit(self, X: Any, y: Any, sample_weight: Any) -> None:
        X, y, weights, kernel = self._training_set(X, y, sample_weight)
        model = solve_regression(
            X, y, kernel, self.C, self.epsilon, weights=weights, progress=self.verbose
        )
        self.model_: RegressionModel = self._named(model)
        self.n_iter_ = 1  # one solve: svmlib has no steps that compare with LIBSVM's

    def _f(self, model: RegressionModel, X: np.ndarray) -> np.ndarray:
        if isinstance(model.kernel, Precomputed):  # X holds the kernel values already
            return X @ model.beta + model.b
        return model.predict(X)

    def predict(self, X: Any) -> np.ndarray:
        """f(x) for each row of X."""
        return self._values([self._model()], X)[:, 0]

    @property
    def support_(self) -> np.ndarray:
        return self._model().support

    @property
    def support_vectors_(self) -> Any:
        return self._points(self._model(), self.model_.X[self.support_])

    @property
    def n_support_(self) -> np.ndarray:
        return np.array([len(self.support_)])

    @property
    def dual_coef_(self) -> Any:
        return self._as_fitted(self._model().beta[None, self.support_])

    @property
    def intercept_(self) -> np.ndarray:
        return read_only(np.array([self._model().b]))

    @property
    def coef_(self) -> Any:
        return self._as_fitted(self._model().w[None, :])

    def _model(self) -> RegressionModel:
        check_is_fitted(self)
        return self.model_
