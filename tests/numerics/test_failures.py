"""A fit that cannot succeed ends soon, names the true cause and leaves nothing behind."""

import re
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from kkt import assert_optimal, assert_proof
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.preprocessing import scale

from svmlib import (
    Gaussian,
    Linear,
    NotSeparableError,
    Polynomial,
    PrecisionError,
    datasets,
    solve_dual,
)
from svmlib.numerics import solvers, ties


def test_a_very_thin_polynomial_margin_ends_in_a_model_or_a_refusal():
    X, y = load_breast_cancer(return_X_y=True)
    try:
        model = solve_dual(scale(X[:, :5]), y, Polynomial(3, 1))
    except PrecisionError as error:
        assert "thin margin" in str(error)
    else:
        assert_optimal(model)


def test_no_solver_is_given_a_time_limit():
    sources = [path.read_text("utf-8") for path in Path(ties.__file__).parent.glob("*.py")]
    assert not re.search(r"time_limit|timeout|import time|from time", "".join(sources))


def test_a_solver_that_is_cut_short_neither_warns_nor_changes_the_answer(monkeypatch):
    problems = [(*datasets.moons(n, noise=0.3), Gaussian(1), 3) for n in (60, 260)]
    wanted = [solve_dual(*problem).alpha for problem in problems]
    monkeypatch.setattr(solvers, "ITERATIONS", 2)
    with warnings.catch_warnings(action="error"):
        for problem, alpha in zip(problems, wanted, strict=True):
            np.testing.assert_allclose(solve_dual(*problem).alpha, alpha, atol=1e-7)


@pytest.mark.slow
def test_overlap_in_hundreds_of_dimensions_is_proved():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1000, 300)), rng.choice([-1, 1], 1000)
    with pytest.raises(NotSeparableError) as caught:
        solve_dual(X, y)
    weights = caught.value.weights
    assert weights.min() >= 0
    np.testing.assert_allclose(np.bincount(y > 0, weights), 1)
    np.testing.assert_allclose((weights * y) @ X, 0, atol=1e-12)


@pytest.mark.parametrize("n", [40, 240])
def test_an_enormous_c_is_a_hard_margin_and_prints_nothing(n, capfd):
    X, y = datasets.blobs(n, noise=0.3)
    np.testing.assert_allclose(solve_dual(X, y, C=1e100).alpha, solve_dual(X, y).alpha)
    assert capfd.readouterr() == ("", "")


def test_threads_leave_the_warning_filters_alone():
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        fits = pool.map(lambda seed: solve_dual(*datasets.blobs(seed=seed), C=1), range(16))
        for model in fits:
            assert_optimal(model)
    assert warnings.filters == before


def test_overlap_among_very_many_rows_is_proved():
    X, y = make_classification(20_000, random_state=0)
    with pytest.raises(NotSeparableError) as caught:
        solve_dual(X, y)
    assert_proof(caught.value, X, 2 * y - 1, Linear())


@pytest.mark.parametrize(
    "kernel, options, blamed, innocent",
    [
        (Polynomial(5, 1, gamma=100), {"C": 1}, "gamma = 100", "C ="),
        (Polynomial(3, 1e5), {"C": 1}, r"c = 1e\+05", "C ="),
        (Polynomial(3, 1), {"C": 1e13}, r"C = 1e\+13", "gamma"),
        (1e14 * Gaussian(1), {"C": 1}, "rescale the kernel", "C ="),
        (Gaussian(1), {"C": 1, "weights": np.full(100, 1e14)}, "smaller weights", "C ="),
    ],
)
def test_the_cause_is_the_true_one(kernel, options, blamed, innocent):
    with pytest.raises(PrecisionError, match=blamed) as caught:
        solve_dual(*datasets.moons(100, noise=0.5), kernel, **options)
    assert innocent not in str(caught.value)


def test_another_optimum_is_never_passed_off_as_the_least_norm_one(monkeypatch):
    monkeypatch.setattr(ties, "NEWTON_STEPS", 0)
    with pytest.raises(PrecisionError, match="least norm"):
        solve_dual(*datasets.xor(), Polynomial(2))
