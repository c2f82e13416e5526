import pickle
import subprocess
import sys
from math import inf, nan

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_matrix, issparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer, load_iris, make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.metrics.pairwise import cosine_similarity, linear_kernel, rbf_kernel
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmlib import (
    Gaussian,
    NotSeparableError,
    Pairwise,
    Polynomial,
    PrecisionError,
    Spectrum,
    datasets,
)
from svmlib.estimator import SVMClassifier, SVMRegressor

X, y = datasets.moons(80, noise=0.3)
X, y = X[::-1], np.where(y > 0, "upper", "lower")[::-1]


@parametrize_with_checks([SVMClassifier(), SVMClassifier(kernel="linear")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"gamma": "auto", "C": 10},
        {"gamma": 3},
        {"kernel": "linear", "C": 3},
        {"kernel": "poly"},
        {"kernel": "poly", "degree": 2, "coef0": 1.5, "gamma": 0.7},
        {"kernel": Polynomial(2, 1)},
        {"class_weight": {"upper": 4}},
        {"random_state": 0, "shrinking": False, "cache_size": 10, "max_iter": -1},
    ],
    ids=str,
)
def test_two_classes_follow_svc(options):
    ours, theirs = SVMClassifier(**options).fit(X, y), SVC(tol=1e-9, **options).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    assert_array_equal(ours.support_, theirs.support_)
    assert_array_equal(ours.n_support_, theirs.n_support_)
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=1e-3)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-3)
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    assert_allclose(getattr(ours, "coef_", 0), getattr(theirs, "coef_", 0), atol=1e-3)


def test_three_classes_follow_svc():
    X, y = load_iris(return_X_y=True)
    ours, theirs = SVMClassifier().fit(X, y), SVC(tol=1e-9).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert len(ours.models_) == 3
    with pytest.raises(AttributeError, match="models_"):
        _ = ours.model_


def test_each_pair_model_keeps_the_users_labels_and_headers():
    flowers = load_iris(as_frame=True)
    fitted = SVMClassifier().fit(flowers.data, flowers.target_names[flowers.target])
    assert list(fitted.models_[2].classes) == ["versicolor", "virginica"]
    assert fitted.models_[2].predict(flowers.data.tail(1)) == ["virginica"]


def test_hard_margin():
    fitted = SVMClassifier(C=inf, kernel="poly", degree=2, gamma=1).fit(*datasets.xor())
    assert_allclose(fitted.model_.alpha, 1 / 8)


@pytest.mark.slow
def test_parallel_search_in_a_pipeline():
    def search(svm):
        pipeline = make_pipeline(StandardScaler(), svm)
        grid = {f"{pipeline.steps[1][0]}__C": [0.1, 10]}
        return GridSearchCV(pipeline, grid, cv=3, n_jobs=2).fit(X, y)

    ours, theirs = pickle.loads(pickle.dumps(search(SVMClassifier()))), search(SVC())
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"kernel": "gaussian"}, "kernel must be"),
        ({"kernel": "sigmoid"}, "not an inner product.*lesson 6"),
        ({"kernel": "precomputed"}, "square"),
        ({"probability": True}, "CalibratedClassifierCV"),
        ({"decision_function_shape": "all"}, "decision_function_shape must be"),
        ({"class_weight": {"upper": -1}}, "class_weight must not be negative"),
        ({"class_weight": {"upper": 0}}, "Only the class .lower."),
        ({"gamma": "big"}, "gamma must be"),
        ({"gamma": -1}, "gamma must be"),
        ({"C": 0}, "C must be"),
        ({"max_iter": "x"}, "max_iter must be"),
        ({"tol": -1}, "tol must be"),
        ({"cache_size": None}, "cache_size must be"),
        ({"shrinking": "no"}, "shrinking must be"),
        ({"break_ties": "no"}, "break_ties must be"),
        ({"probability": "no"}, "probability must be"),
        ({"verbose": "no"}, "verbose must be"),
        ({"random_state": "x"}, "random_state must be"),
        ({"degree": "x"}, "degree must be"),
        ({"coef0": nan}, "coef0 must be"),
        ({"kernel": "linear", "gamma": "big"}, "gamma must be"),
        ({"kernel": "poly", "coef0": -1}, "coef0 must be"),
    ],
)
def test_bad_parameters(options, message):
    with pytest.raises(ValueError, match=message):
        SVMClassifier(**options).fit(X, y)


def test_bad_cells_are_named():
    with pytest.raises(ValueError, match="row 1, column 'mass'"):
        SVMClassifier().fit(pd.DataFrame({"mass": [1, nan]}), [0, 1])
    with pytest.raises(ValueError, match="column 'day'"):
        SVMClassifier().fit(pd.DataFrame({"mass": [1, 2], "day": pd.Timestamp("2020")}), [0, 1])
    with pytest.raises(ValueError, match="missing label in row 2"):
        SVMClassifier().fit([[0], [1], [2]], ["a", "b", nan])


def test_without_scikit_learn_the_import_says_what_to_install():
    code = "import sys; sys.modules['sklearn'] = None; import svmlib.estimator"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install "scikit-learn' in result.stderr


FOUR_X, FOUR_Y = make_blobs([30, 20, 12, 25], cluster_std=3, random_state=2)
GRID = np.random.default_rng(0).uniform(FOUR_X.min(), FOUR_X.max(), (3000, 2))


def dense(matrix):
    return matrix.toarray() if issparse(matrix) else matrix


@pytest.mark.parametrize("store", [np.array, csr_matrix])
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_four_weighted_classes_have_svcs_layout(kernel, store):
    weights = np.random.default_rng(0).uniform(0.2, 3, len(FOUR_Y))
    options = {"kernel": kernel, "class_weight": "balanced", "decision_function_shape": "ovo"}
    ours, theirs = (
        kind(tol=1e-9, **options).fit(store(FOUR_X), FOUR_Y, sample_weight=weights)
        for kind in (SVMClassifier, SVC)
    )
    names = ["support_", "support_vectors_", "n_support_", "dual_coef_", "intercept_"]
    for name in [*names, "class_weight_", "shape_fit_", *["coef_"] * (kernel == "linear")]:
        assert issparse(getattr(ours, name)) == issparse(getattr(theirs, name))
        assert_allclose(dense(getattr(ours, name)), dense(getattr(theirs, name)), atol=5e-3)
    f = [svm.decision_function(store(FOUR_X)) for svm in (ours, theirs)]
    assert_allclose(*f, atol=5e-3)


def test_tied_votes_go_as_in_svc():
    def predicted(svm):
        return svm.set_params(kernel="linear", tol=1e-9).fit(FOUR_X, FOUR_Y).predict(GRID)

    by_f, by_order = predicted(SVC(break_ties=True)), predicted(SVC())
    assert (by_f != by_order).any()
    assert_array_equal(predicted(SVMClassifier(break_ties=True)), by_f)
    assert_array_equal(predicted(SVMClassifier()), by_order)


def test_a_precomputed_kernel_in_cross_validation():
    K = Gaussian(3)(FOUR_X, FOUR_X)
    by_matrix, by_points = (
        cross_val_predict(SVMClassifier(kernel=kernel), X, FOUR_Y, cv=3, method="decision_function")
        for kernel, X in [("precomputed", K), (Gaussian(3), FOUR_X)]
    )
    assert_allclose(by_matrix, by_points, atol=1e-6)


def test_the_sigmoid_works_where_it_is_an_inner_product():
    X, y = np.eye(6) + 0.1, [0, 0, 0, 1, 1, 1]
    ours, theirs = (kind(kernel="sigmoid", gamma=0.5).fit(X, y) for kind in (SVMClassifier, SVC))
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)


@pytest.mark.parametrize(
    "kernel",
    [Spectrum(2), lambda A, B: Spectrum(2)(A, B), Spectrum(2) + (lambda A, B: Spectrum(1)(A, B))],
)
def test_strings(kernel):
    words = ["aab", "aaa", "bba", "bbb", "ccc", "cca"]
    fitted = SVMClassifier(kernel=kernel).fit(words, list("AABBCC"))
    assert list(fitted.predict(["aaaa", "bbbb", "cccc"])) == ["A", "B", "C"]


def test_probabilities_by_calibration():
    ours, theirs = (
        CalibratedClassifierCV(svm, ensemble=False).fit(X, y).predict_proba(X)
        for svm in (SVMClassifier(), SVC(tol=1e-9))
    )
    assert_allclose(ours, theirs, atol=1e-3)


def test_a_class_of_weight_zero_is_deleted():
    kept = FOUR_Y != 1
    weighted = SVMClassifier().fit(FOUR_X, FOUR_Y, sample_weight=kept)
    deleted = SVMClassifier().fit(FOUR_X[kept], FOUR_Y[kept])
    assert_allclose(weighted.decision_function(GRID), deleted.decision_function(GRID), atol=1e-6)
    assert_array_equal(FOUR_X[weighted.support_], deleted.support_vectors_)


def test_a_sparse_matrix_too_large_to_write_out_is_refused():
    with pytest.raises(ValueError, match="2,000,000,000 entries"):
        SVMClassifier().fit(csr_matrix((2000, 10**6)), [0, 1] * 1000)


def test_the_proof_names_its_pair_and_covers_every_row():
    flowers = load_iris()
    names = flowers.target_names[flowers.target]
    with pytest.raises(NotSeparableError, match="'versicolor' and 'virginica'") as caught:
        SVMClassifier(C=inf, kernel="linear").fit(flowers.data, names)
    weights = caught.value.weights
    assert_allclose(np.bincount(flowers.target, weights), [0, 1, 1])
    assert_allclose((weights * (flowers.target - 1.5)) @ flowers.data, 0, atol=1e-9)


def interrupting(A, B):
    raise KeyboardInterrupt


@pytest.mark.parametrize("options", [{"C": inf}, {"kernel": interrupting}, {"C": -1}])
def test_a_failed_fit_changes_nothing(options):
    flowers = load_iris(as_frame=True)
    svm = SVMClassifier(kernel="linear").fit(flowers.data, flowers.target)
    before = svm.predict(flowers.data)
    fresh = SVMClassifier(kernel="linear")
    for estimator in (svm, fresh):
        with pytest.raises((ValueError, KeyboardInterrupt)):
            estimator.set_params(**options).fit(X, y)
    assert_array_equal(svm.predict(flowers.data), before)
    with pytest.raises(NotFittedError):
        fresh.predict(X)


@pytest.mark.parametrize("kernel", [rbf_kernel, linear_kernel, cosine_similarity])
def test_a_precomputed_kernel_in_float32(kernel):
    X, y = load_iris(return_X_y=True)
    K = kernel(StandardScaler().fit_transform(X).astype(np.float32))
    ours, theirs = (kind(kernel="precomputed", tol=1e-7).fit(K, y) for kind in (SVMClassifier, SVC))
    assert_allclose(ours.decision_function(K), theirs.decision_function(K), atol=1e-3)


def violation_on(K, model):
    margins = model.y * (K.astype(float) @ (model.alpha * model.y) + model.b)
    return max((1 - margins)[model.alpha < model.C].max(), (margins - 1)[model.alpha > 0].max())


ROUNDINGS = {
    "float32": lambda K: K.astype(np.float32),
    "float32 and back": lambda K: K.astype(np.float32).astype(float),
    "six decimals": lambda K: K.round(6),
    "four decimals": lambda K: K.round(4),
}


@pytest.mark.parametrize("rounded", ROUNDINGS.values(), ids=ROUNDINGS)
@pytest.mark.parametrize("kernel", [rbf_kernel, linear_kernel])
def test_the_certificate_is_about_the_rounded_matrix_that_was_given(kernel, rounded):
    X, y = datasets.moons(250, noise=0.3)
    K = rounded(kernel(X))
    model = SVMClassifier(kernel="precomputed").fit(K, y).model_
    assert violation_on(K, model) == pytest.approx(model.kkt_violation, abs=1e-10)
    exact = SVMClassifier(kernel="precomputed").fit(kernel(X), y).model_
    assert model.objective == pytest.approx(exact.objective, rel=1e-3)


def test_rounding_that_swamps_the_margin_is_refused_by_name():
    X, y = load_breast_cancer(return_X_y=True)
    X = X.astype(np.float32)
    with pytest.raises(PrecisionError, match="rounded.*float32.*float64"):
        SVMClassifier(kernel="precomputed").fit(X @ X.T, y)


def test_a_rounded_matrix_that_was_never_valid_is_not_blamed_on_rounding():
    with pytest.raises(ValueError, match="not an inner product"):
        SVMClassifier(kernel="precomputed").fit(np.tanh(X @ X.T).round(6), y)


@pytest.mark.parametrize("ours, theirs", [(SVMClassifier, SVC), (SVMRegressor, SVR)])
def test_scikit_learns_own_defaults_are_taken_and_shared(ours, theirs):
    asked, labels = theirs().get_params(), 1.0 * (y == "upper")
    assert_array_equal(*(svm.fit(X, labels).predict(X) for svm in (ours(**asked), ours())))


@pytest.mark.parametrize("store", [np.array, csr_matrix])
@pytest.mark.parametrize("kind", [SVMClassifier, SVMRegressor])
@pytest.mark.parametrize("name", ["coef_", "dual_coef_", "intercept_", "support_vectors_"])
def test_a_write_that_would_be_lost_is_refused(kind, name, store):
    values = getattr(kind(kernel="linear").fit(store(X[::8]), y[::8] == "upper"), name)
    with pytest.raises(ValueError, match="read-only"):
        values[(0,) * values.ndim] = 7


@pytest.mark.parametrize("scale", [1e-200, 1e-160, 1e160, 1e300])
def test_gamma_scale_makes_up_for_any_unit(scale):
    plain, scaled = SVMClassifier().fit(X, y), SVMClassifier().fit(X * scale, y)
    assert_allclose(scaled.decision_function(X * scale), plain.decision_function(X), atol=1e-9)
    for kernel in ("poly", "sigmoid"):
        with pytest.raises(PrecisionError, match="Standardise"):
            SVMClassifier(kernel=kernel).fit(X * scale, y)


def shared_items(A, B):
    return [[len(set(a) & set(b)) for b in B] for a in A]


@pytest.mark.parametrize("kernel", [shared_items, 2 * (Pairwise(lambda a, b: 1) + shared_items)])
@pytest.mark.parametrize("hold", [list, set, dict.fromkeys, lambda s: [ord(c) for c in s]])
def test_a_callable_kernel_takes_any_objects(hold, kernel):
    items = [hold(word) for word in ["ab", "a", "cd", "cde", "fg", "f"]]
    fitted = SVMClassifier(kernel=kernel, C=10).fit(items, list("AABBCC"))
    assert list(fitted.predict([hold("ab"), hold("cd"), hold("fg")])) == ["A", "B", "C"]


def test_a_named_kernel_on_objects_says_which_kernel_to_use():
    with pytest.raises(ValueError, match="Pairwise"):
        SVMClassifier().fit([{"a": 1}, {"b": 1}], [0, 1])
