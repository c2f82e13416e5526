import pickle
import subprocess
import sys
from math import inf, nan
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmlib import Polynomial, datasets
from svmlib.estimator import SVMClassifier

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


def test_parallel_search_in_a_pipeline():
    def search(svm):
        pipeline = make_pipeline(StandardScaler(), svm)
        grid = {f"{pipeline.steps[1][0]}__C": [0.1, 10]}
        return GridSearchCV(pipeline, grid, cv=3, n_jobs=2).fit(X, y)

    ours, theirs = pickle.loads(pickle.dumps(search(SVMClassifier()))), search(SVC())
    assert_allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")
def test_pickles_of_format_1_open_whole():
    stored = (Path(__file__).parent / "stored" / "estimators_1.pickle").read_bytes()
    two, three = pickle.loads(stored)
    assert_allclose(two.coef_, [[0.5, 0.5]])
    assert list(three.predict([[0], [2], [4]])) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "options, message",
    [
        ({"kernel": "sigmoid"}, "kernel must be"),
        ({"gamma": "big"}, "gamma must be"),
        ({"gamma": -1}, "gamma must be"),
        ({"C": 0}, "C must be"),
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
