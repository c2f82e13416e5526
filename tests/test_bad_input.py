import re
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix

from svmlib import (
    Gaussian,
    Linear,
    Polynomial,
    Spectrum,
    datasets,
    quadratic_map,
    solve_dual,
    solve_primal,
    solve_regression,
)

X, y = datasets.three_points()


def frame(mass, **options):
    return pd.DataFrame({"bill": [1, 2, 3], "mass": mass}, **options)


@pytest.mark.parametrize("solve", [solve_primal, solve_dual])
@pytest.mark.parametrize(
    "X, y, message",
    [
        (frame([1, nan, 3]), y, "missing value .* row 1, column 'mass'"),
        (frame([1, nan, 3], index=[7, 8, 9]), y, r"row 1 \(index 8\)"),
        (frame(pd.array([1, None, 3], dtype="Int64")), y, "missing value .* row 1, column 'mass'"),
        (frame([1, 2, -inf]), y, "infinite value in row 2, column 'mass'"),
        (frame([1, "3,5", 3]), y, "text '3,5' in row 1, column 'mass'"),
        (frame(pd.date_range("2020", periods=3)), y, "row 0, column 'mass'"),
        ([[1, 2], [3, None], [5, 6]], y, "missing value .* row 1, column 1"),
        (np.ma.masked_equal(X, 4), y, "missing value .* row 1, column 0"),
        (X * 1j, y, "not a real number"),
        ([[1, 2], [3], [5, 6]], y, "same length"),
        ([1, 2, 3], y, "2-D.*reshape"),
        (np.zeros((0, 2)), [], "empty"),
        (csr_matrix(X), y, "toarray"),
        (np.broadcast_to(0.0, (10**9, 10)), y, "20,000.*LIBSVM"),
        (X, [1, -1], "3 rows but y has 2"),
        (X, [1, 1, 1], "only one class, 1"),
        (X, ["a", "b", "b "], "3 classes: 'a', 'b', 'b '"),
        (X, [1, nan, -1], "missing label in row 1"),
        (X, ["a", nan, "a"], "missing label in row 1"),
        (X, ["a", "b", None], "missing label in row 2"),
        (X, ["a", "", "a"], "missing label in row 1"),
        (X, pd.array(["a", None, "b"], dtype="string"), "missing label in row 1"),
        (X, [1, "1", 1], "mixes labels"),
        (X, np.eye(3), "1-D"),
    ],
)
def test_bad_data(solve, X, y, message):
    with pytest.raises(ValueError, match=message):
        solve(X, y)


@pytest.mark.parametrize(
    "solve, kernel, rows, advised",
    [
        (solve_dual, Linear(), 200_000, ["LinearSVC"]),
        (solve_regression, Linear(), 30_000, ["LinearSVR"]),
        (solve_dual, Gaussian(1), 30_000, ["SVC"]),
        (solve_dual, Gaussian(1), 200_000, ["Nystroem", "LinearSVC"]),
        (solve_regression, Gaussian(1), 200_000, ["Nystroem", "LinearSVR"]),
        (solve_dual, Spectrum(2), 200_000, []),
    ],
)
def test_too_many_rows_are_sent_to_what_will_finish(solve, kernel, rows, advised):
    with pytest.raises(ValueError, match="limit is 20,000") as caught:
        solve(np.zeros((rows, 1)), np.arange(rows) % 2, kernel)
    assert re.findall(r"sklearn\.\w+\.(\w+)", str(caught.value)) == advised


@pytest.mark.parametrize("value", [-1, nan, -inf, "1", None, True])
@pytest.mark.parametrize(
    "name, use",
    [
        ("C", lambda C: solve_dual(X, y, C=C)),
        ("sigma", Gaussian),
        ("degree", Polynomial),
        ("c", lambda c: Polynomial(2, c)),
    ],
)
def test_parameter_out_of_range(name, use, value):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        use(value)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: solve_primal(X, y, C=0), "C must"),
        (lambda: Gaussian(0), "sigma must"),
        (lambda: Gaussian(inf), "sigma must"),
        (lambda: Polynomial(2.5), "whole number"),
        (lambda: quadratic_map([[1, 2, 3]]), "2 columns"),
        (lambda: datasets.moons(1), "n must"),
        (lambda: solve_dual(X, y).predict([[1, 2, 3]]), "3 columns.*trained on 2"),
        (lambda: solve_dual(X, y).predict([1, 2]), "for one point"),
        (lambda: solve_dual(X, y).predict([[1, nan]]), "row 0, column 1"),
        (
            lambda: solve_dual(frame([1, 2, 4]), y).predict(frame([1, 2, 4])[["mass", "bill"]]),
            "in that order",
        ),
    ],
)
def test_bad_call(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    "kernel, message",
    [
        ("rbf", "kernel must be"),
        (Gaussian, "kernel must be"),
        (lambda A, B: 1.0, "must return shape"),
        (lambda A, B: B @ A.T, "must return shape"),
        (lambda A, B: A @ B, "two sets of rows"),
        (lambda A, B: A @ B.T + A, "not symmetric"),
        (lambda A, B: np.tanh(A @ B.T), "eigenvalue -0.0909"),
        (lambda A, B: A @ B.T - 1e-8, "may be rounding"),
        (lambda A, B: A @ B.T * nan, "NaN"),
    ],
)
def test_bad_kernel(kernel, message):
    with pytest.raises(ValueError, match=message):
        solve_dual([[1], [2]], [-1, 1], kernel, C=1)
