"""Lesson 8: using it properly."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from ...common.language import N_, _
from ..checking import Mistake, compare, compare_function, exercise, generator, numbers
from ..checking.watch import KERNELS, borrowed

LEEWAY = 0.03 + 1e-9  # of a predicted accuracy, as exercise 8.3 states


@exercise(
    "8.1", N_("The scaler learns a mean and a standard deviation. From which rows may it learn?")
)
def scale_the_test_set(answer: Any) -> None:
    train, test = np.array([2, 4, 4, 4, 5, 5, 7, 9]), np.array([1, 11])

    def scaled_by(rows: np.ndarray, ddof: int = 0) -> np.ndarray:
        return (test - rows.mean()) / rows.std(ddof=ddof)

    right, pooled, centred = scaled_by(train), np.r_[train, test], test - train.mean()
    slips = {
        _("That is what the test rows' own mean and spread give."): scaled_by(test),
        _("You pooled the training and test rows. That is a leak."): scaled_by(pooled),
        _("StandardScaler divides the sum of squares by n, not by n − 1."): scaled_by(train, 1),
        _("Divide by the standard deviation, not by the variance."): centred / train.var(),
        _("You subtracted the mean. Now divide by the standard deviation."): centred,
        _("Subtract the mean from the value, and not the value from the mean."): -right,
        _("Give the two numbers in the order of the test values."): right[::-1],
    }
    otherwise = _("The SVM receives other numbers. Apply equation (8.1) to each test value.")
    compare(numbers(answer, (2,)), right, slips, otherwise)


class StandIn(SimpleNamespace):
    """For a fitted SVC, since the site and marking have no scikit-learn."""

    def __repr__(self) -> str:
        return f"SVC(C={self.C}, gamma={self.gamma})"


def _made_up(X: np.ndarray, C: float, gamma: float, random: np.random.Generator) -> StandIn:
    def refuse(X: Any) -> None:
        raise borrowed("sklearn", KERNELS)

    alpha, support = C * random.choice([0.1, 0.3, 0.6, 1], 8), random.permutation(len(X))[:16]
    settings = {"C": C, "gamma": gamma, "kernel": "rbf"}
    svc = StandIn(**settings, _gamma=gamma, get_params=lambda: dict(settings))
    svc.support_, svc.support_vectors_, svc.n_support_ = support, X[support], np.array([8, 8])
    svc.dual_coef_ = np.r_[-alpha, random.permutation(alpha)][None]
    svc.intercept_ = random.choice([-0.8, -0.3, 0.4, 0.7], 1)
    svc.classes_, svc.n_features_in_ = np.array([random.choice([-1, 0]), 1]), X.shape[1]
    svc.decision_function = svc.predict = refuse
    return svc


@exercise(
    "8.2", N_("You need svc.support_vectors_, svc.dual_coef_[0], svc.intercept_[0] and svc.gamma.")
)
def rebuild_f(function: Any) -> None:
    def f(svc: Any, X: np.ndarray, gamma: Any = None, power: int = 2, beta: Any = None) -> Any:
        distances = np.linalg.norm(X[:, None] - svc.support_vectors_, axis=2)
        K = np.exp(-(gamma or svc.gamma) * distances**power)
        return K @ (svc.dual_coef_[0] if beta is None else beta) + svc.intercept_[0]

    random, probes = generator(), []
    for width, C, gamma in [(2, 3, 2.5), (1, 1, 0.7), (2, 100, 0.2), (4, 10, 0.1), (5, 0.5, 1)]:
        X = random.normal(size=(60, width)).round(1)
        svc = _made_up(X[:40], C, gamma, random)
        probes += [{"svc": svc, "X": rows} for rows in (X[40:42], X[42:43], X[:3], X, 5 * X[:4])]

    slips = {
        _("You used γ as if it were σ. They are related by γ = 1/(2σ²)."): lambda svc, X: f(
            svc, X, gamma=1 / (2 * svc.gamma**2)
        ),
        _("The distance in the kernel must be squared."): lambda svc, X: f(svc, X, power=1),
        _("The bias is missing."): lambda svc, X: f(svc, X) - svc.intercept_,
        _("The sign of the bias is flipped."): lambda svc, X: f(svc, X) - 2 * svc.intercept_,
        _("dual_coef_ already holds the signs y."): lambda svc, X: f(
            svc, X, beta=np.abs(svc.dual_coef_[0])
        ),
        _("Return f itself, and not its sign."): lambda svc, X: np.sign(f(svc, X)),
    }
    compare_function(function, probes, f, slips, zero=1e-6)


@exercise(
    "8.3",
    N_("What is the kernel between a test bird and any training bird? What is then left of f?"),
)
def huge_gamma(answer: Any) -> None:
    training, test = numbers(answer, (2,), _("The answer should be two accuracies."))
    largest_share = 38 / 86  # the Adelies among the test birds
    if not 0 <= min(training, test) <= max(training, test) <= 1:
        raise Mistake(_("Give each accuracy as a share between 0 and 1."))
    if 1 - training > LEEWAY:
        raise Mistake(_("Think again about the training birds. Each has a bump all to itself."))
    if abs(test - 1 / 3) < 0.01:
        raise Mistake(
            _("The model does not guess at random, and the species are not equally common.")
        )
    if abs(test - largest_share) > LEEWAY:
        raise Mistake(
            _("Think again about the test birds. They are too far from the bumps to feel them.")
        )
