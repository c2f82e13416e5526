import pickle
import subprocess
import sys
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from kkt import exact
from numpy.testing import assert_allclose, assert_array_equal

from svmlib import (
    Gaussian,
    Linear,
    NotSeparableError,
    Polynomial,
    datasets,
    solve_dual,
    solve_primal,
)


@pytest.mark.parametrize(
    "y", [["yes", "yes", "no"], [True, True, False], [7, 7, 2], pd.Categorical(["b", "b", "a"])]
)
def test_the_later_label_is_positive_and_predict_returns_labels(y):
    X, _ = datasets.three_points()
    model = solve_primal(pd.DataFrame(X), y)
    assert list(model.predict(X)) == list(y)
    assert_allclose(model.w, [0.5, 0.5])


def test_the_model_and_the_callers_arrays_are_independent():
    def vandal(A, B):
        K = A @ B.T
        A[:] = 0
        return K

    X, y = datasets.three_points()
    model = solve_dual(X, y, vandal)
    assert_array_equal(X, datasets.three_points()[0])
    X[:], y[:] = 0, 0
    assert_allclose(model.decision_function([[4, 3]]), 1.5)
    assert list(model.classes) == [-1, 1]


@pytest.mark.parametrize("copy", [lambda m: m, lambda m: pickle.loads(pickle.dumps(m))])
def test_immutable(copy):
    model = copy(solve_primal(*datasets.three_points()))
    with pytest.raises(AttributeError):
        model.b = 0
    for array in (model.alpha, model.w, model.X, model.y, model.classes):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 9


def test_the_error_keeps_its_proof_across_processes():
    with pytest.raises(NotSeparableError) as caught:
        solve_dual(*datasets.xor())
    assert_allclose(pickle.loads(pickle.dumps(caught.value)).weights, 0.5)


def test_only_linear_models_have_w():
    with pytest.raises(AttributeError, match="feature space"):
        _ = solve_dual(*datasets.xor(), Polynomial(2)).w


def test_labels_stay_text_in_the_summary():
    page = solve_dual([[0], [1]], ["<b>a</b>", "$1 to $2"])._repr_html_()
    assert "&lt;b&gt;a" in page and "<b>" not in page and "$1" not in page


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(1)])
def test_the_summary_counts_the_training_errors(kernel):
    X, y = datasets.moons(60, noise=0.4)
    used = np.arange(60) % 6 > 0
    model = solve_dual(X, y, kernel, C=1, weights=used)
    wrong = np.count_nonzero((model.predict(X) != y)[used])
    assert wrong > 0 and f"training errors: {wrong} of 50\n" in repr(model)
    assert "training errors: 0 of 3\n" in repr(solve_dual(*datasets.three_points()))


@pytest.mark.parametrize("y, label", [("aabaa", "a"), ("bbabb", "b"), ([1, 1, -1, 1, 1], "+1")])
def test_the_summary_says_when_one_class_is_always_predicted(y, label):
    model = solve_dual(np.arange(5)[:, None], list(y), C=1)
    assert f"1 of 5: it predicts the class {label} for every point" in repr(model)


def test_f_keeps_its_digits_far_from_the_origin():
    X, y = datasets.blobs()
    model = solve_dual(X + 1.7e9, y)
    f = exact(model.X) @ (exact(model.alpha * y) @ exact(model.X)) + Fraction(model.b)
    assert_allclose(model.decision_function(model.X), f.astype(float), atol=1e-14)


def test_a_large_grid_needs_little_memory():
    model = solve_dual(*datasets.moons(400, noise=0.4), Gaussian(1), C=1)
    grid = np.zeros((200_000, 2))
    tracemalloc.start()
    model.decision_function(grid)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(model.support) > 100 and peak < 5 * grid.nbytes


def test_progress_shows_a_bar_only_when_asked(capsys):
    solve_dual(*datasets.moons(), Gaussian(1), C=1)
    assert capsys.readouterr().err == ""
    solve_dual(*datasets.moons(), Gaussian(1), C=1, progress=True)
    assert "working sets" in capsys.readouterr().err


@pytest.mark.slow
def test_import_is_light():
    code = "import sys; from svmlib import solve_dual; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "cvxpy" in loaded and not loaded & {
        "sklearn",
        "pandas",
        "anywidget",
        "ipywidgets",
        "matplotlib.pyplot",
    }


@pytest.mark.parametrize("make", [datasets.blobs, datasets.rings, datasets.moons])
def test_datasets_are_seeded(make):
    X, y = make(11, seed=3)
    assert X.shape == (11, 2) and set(y) == {-1, 1}
    assert_array_equal(X, make(11, seed=3)[0])
    assert not np.allclose(X, make(11, seed=4)[0])
