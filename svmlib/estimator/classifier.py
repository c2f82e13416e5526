"""scikit-learn's SVC, with one svmlib Model for each pair of classes."""

from itertools import combinations
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from ..common import inputs
from ..common.language import _
from ..errors import NotSeparableError
from ..kernels import Kernel
from ..model import Model
from ..numerics import training_set
from ..solve import solve_dual
from .base import SVM, read_only
from .named_kernels import Precomputed


class SVMClassifier(ClassifierMixin, SVM):
    """A classifier with the parameters of scikit-learn's SVC, solved by `solve_dual`.

    `kernel` may also be an svmlib kernel, and C may be math.inf. `verbose` shows a progress bar.
    `shrinking`, `tol`, `cache_size`, `max_iter` and `random_state` change nothing, since every fit
    runs to the certified optimum. After `fit`, `models_` holds a Model for each pair of classes.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        *,
        class_weight: dict[Any, float] | str | None = None,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        probability: bool | str = False,
        verbose: bool = False,
        shrinking: bool = True,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
        random_state: Any = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.class_weight = class_weight
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.probability = probability
        self.verbose = verbose
        self.shrinking = shrinking
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter
        self.random_state = random_state

    def _fit(self, X: Any, y: Any, sample_weight: Any) -> None:
        if hasattr(y, "iloc") or isinstance(y, list):
            inputs.labels(y, len(y))  # scikit-learn would read a NaN among words as a class
        X, y, weights, kernel = self._training_set(X, y, sample_weight)
        check_classification_targets(y)
        classes, index = np.unique(y, return_inverse=True)
        factors = compute_class_weight(self.class_weight, classes=classes, y=y)
        weights = weights * training_set.point_weights(factors, len(classes), "class_weight")[index]
        # A class whose rows all have the weight 0 is as good as deleted.
        kept = np.flatnonzero(np.bincount(index, weights))
        if len(kept) < 2:
            message = _("Only the class {label!r} has any weight. An SVM needs two classes.")
            if len(classes) == 1:
                message = _("y has only one class, {label!r}. An SVM needs two classes.")
            raise ValueError(message.format(label=classes.tolist()[index[weights.argmax()]]))
        self.classes_, self.class_weight_ = classes[kept], factors[kept]
        self._members: list[np.ndarray] | None = [np.flatnonzero(index == c) for c in kept]
        self.models_: list[Model] = []
        for i, j in combinations(kept, 2):
            rows = np.flatnonzero((index == i) | (index == j))
            try:
                model = solve_dual(
                    X[rows], y[rows], kernel, self.C, weights=weights[rows], progress=self.verbose
                )
            except NotSeparableError as error:
                proof = np.bincount(rows, error.weights, len(y))
                raise NotSeparableError(proof, tuple(classes[[i, j]].tolist())) from None
            self.models_.append(self._named(model))

    def _f(self, model: Model, X: np.ndarray) -> np.ndarray:
        if isinstance(model.kernel, Precomputed):  # X holds the kernel values already
            return X[:, model.X.astype(int)] @ (model.alpha * model.y) + model.b
        return model.decision_function(X)

    def decision_function(self, X: Any) -> np.ndarray:
        """f(x) for two classes. For more, a score for each class ("ovr") or each pair ("ovo")."""
        check_is_fitted(self)
        f = self._values(self.models_, X)
        if len(self.classes_) == 2:
            return f[:, 0]
        return -f if self.decision_function_shape == "ovo" else self._scores(f, break_ties=True)

    def predict(self, X: Any) -> np.ndarray:
        """The class with the most votes."""
        check_is_fitted(self)
        scores = self._scores(self._values(self.models_, X), self.break_ties)
        return self.classes_[scores.argmax(axis=1)]

    def _scores(self, f: np.ndarray, break_ties: bool) -> np.ndarray:
        """Each class's votes, and for ties its summed f, squeezed to under a third of a vote."""
        votes, total = np.zeros((2, len(f), len(self.classes_)))
        for (i, j), values in zip(self._pairs_of_classes(), f.T, strict=True):
            votes[:, i] += values <= 0
            votes[:, j] += values > 0
            total[:, i] -= values
            total[:, j] += values
        return votes + total / (3 * (np.abs(total) + 1)) if break_ties else votes

    @property
    def model_(self) -> Model:
        """The svmlib Model of a two-class fit."""
        check_is_fitted(self)
        if len(self.models_) > 1:
            message = _("With more than two classes there is one model per pair: see models_.")
            raise AttributeError(message)
        return self.models_[0]

    # The rest gives the models in SVC's layout, where support vectors are grouped by class.

    @property
    def support_(self) -> np.ndarray:
        used = self._is_support()
        if self._members is None:
            raise AttributeError(_("This pickle holds no row numbers. Fit again to get support_."))
        return np.concatenate(self._members)[np.concatenate(used)]

    @property
    def support_vectors_(self) -> Any:
        used = np.concatenate(self._is_support())
        models = self.models_[: len(self.classes_) - 1]  # the first class against each other one
        points = [models[0].X[models[0].y < 0], *(model.X[model.y > 0] for model in models)]
        return self._points(models[0], np.concatenate(points)[used])

    @property
    def n_support_(self) -> np.ndarray:
        return np.array([used.sum() for used in self._is_support()])

    @property
    def dual_coef_(self) -> Any:
        """αᵢyᵢ, with a column for each support vector and a row for each class that it faces."""
        beta = np.hstack(self._beta_by_class())
        return self._as_fitted(self._sign() * beta[:, beta.any(axis=0)] + 0.0)

    @property
    def intercept_(self) -> np.ndarray:
        return read_only(self._sign() * np.array([model.b for model in self.models_]))

    @property
    def coef_(self) -> Any:
        return self._as_fitted(self._sign() * np.array([model.w for model in self.models_]))

    @property
    def n_iter_(self) -> np.ndarray:
        """One solve for each pair: svmlib has no steps that compare with LIBSVM's."""
        return np.ones(len(self._pairs_of_classes()), dtype=int)

    def _pairs_of_classes(self) -> list[tuple[int, int]]:
        check_is_fitted(self)
        return list(combinations(range(len(self.classes_)), 2))

    def _sign(self) -> int:
        """With more than two classes, SVC's f is positive for the first class of a pair."""
        return 1 if len(self._pairs_of_classes()) == 1 else -1

    def _beta_by_class(self) -> list[np.ndarray]:
        pairs = self._pairs_of_classes()
        rows: list[list[np.ndarray]] = [[] for label in self.classes_]
        for (i, j), model in zip(pairs, self.models_, strict=True):
            rows[i].append(-model.alpha[model.y < 0])
            rows[j].append(model.alpha[model.y > 0])
        return [np.array(of_class) for of_class in rows]

    def _is_support(self) -> list[np.ndarray]:
        return [np.count_nonzero(beta, axis=0) > 0 for beta in self._beta_by_class()]

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "class_weight" not in state:  # format 1, where tied votes always went by f
            state = vars(SVMClassifier(break_ties=True)) | state
            state.pop("_pairs", None)
            if "models_" in state:
                first, *others = state["models_"]
                members = [np.flatnonzero(first.y == sign) for sign in (-1, 1)]
                state["_members"] = None if others else members
                state["class_weight_"] = np.ones(len(state["classes_"]))
        super().__setstate__(state)
