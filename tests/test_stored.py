"""What users stored with a release opens whole: pickles, and copies of the notebooks."""

import json
import pickle
import re
from math import inf
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from project import ROOT
from sklearn.base import clone

from svmlib import Gaussian, Linear, Polynomial, datasets, solve_dual
from svmteach.notebooks import code_cells, read

STORED = Path(__file__).parent / "stored"


def still_holds(name, cells):
    """Whether today's notebook has all this code, in which case nbval runs it."""
    today = code_cells(read(ROOT / "notebooks" / name))
    return set(cells) <= {cell.source for cell in today}


NOTEBOOKS = {
    f"{name} of release {path.stem[-1]}": cells
    for path in sorted(STORED.glob("notebook_code_*.json"))
    for name, cells in json.loads(path.read_text(encoding="utf-8")).items()
    if not still_holds(name, cells)
}
pytestmark = pytest.mark.filterwarnings("ignore:Trying to unpickle estimator")


@pytest.fixture(params=["as stored", "saved again"])
def load(request):
    def load(name):
        found = pickle.loads((STORED / f"{name}.pickle").read_bytes())
        return found if request.param == "as stored" else pickle.loads(pickle.dumps(found))

    return load


def test_models_of_format_1(load):
    linear, polynomial, gaussian = load("models_1")
    assert_allclose([*linear.w, linear.b, linear.objective], [0.5, 0.5, -2, 0.25])
    assert list(linear.predict([[0, 0], [5, 5]])) == ["no", "yes"]
    assert_allclose(polynomial.alpha_range(), [[0, 0.25]] * 4)
    assert_allclose(polynomial.decision_function([[2, 3]]), -6)
    assert gaussian.kernel == Gaussian(1) and "4 with α = C" in repr(gaussian)
    assert_array_equal(gaussian.weights, 1)


def test_estimators_of_format_1(load):
    two, three = load("estimators_1")
    assert three.break_ties
    assert_allclose(two.coef_, [[0.5, 0.5]])
    assert_array_equal(two.support_, [2, 0])
    assert list(three.predict([[0], [2], [4]])) == ["a", "b", "c"]
    assert three.n_support_.sum() == len(three.support_vectors_) == three.dual_coef_.shape[1]
    with pytest.raises(AttributeError, match="Fit again"):
        _ = three.support_
    assert clone(three).fit([[0], [1]], [0, 1]).predict([[1]]) == 1


def test_models_of_format_2(load):
    models = load("models_2")
    assert_allclose(models["weighted"].alpha, [0.1, 0, 0.1])
    assert_allclose(models["weighted"].bounds, [0.1, 0, 0.2])
    assert models["weighted"].columns == ("u", "v")
    fresh = solve_dual(*datasets.xor(), 2 * Polynomial(2) + Linear() * Gaussian(1), inf)
    assert_allclose(models["built"].decision_function([[2, 3]]), fresh.decision_function([[2, 3]]))
    assert_allclose(models["strings"].decision_function(["abbb"]), 1)
    assert_allclose(models["objects"].decision_function([5]), 3)
    assert_allclose(models["regression"].predict([[4]]), 2.5)


def test_estimators_of_format_2(load):
    estimators = load("estimators_2")
    assert estimators["three classes"].break_ties
    assert list(estimators["three classes"].predict([[0], [2], [4]])) == ["a", "b", "c"]
    assert_array_equal(estimators["three classes"].support_, [1, 2, 0])
    assert_allclose(estimators["precomputed"].decision_function([[21, 25, 7]]), 1.5)
    assert_allclose(estimators["sigmoid"].decision_function(np.eye(2)), [-1, 1])
    assert_allclose(estimators["regressor"].predict([[4]]), 2.5)


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_earlier_releases_notebooks_still_run(name, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    names = {"__name__": "__main__", "display": print}
    for cell in NOTEBOOKS[name]:
        exec(cell, names)
    verdict = "correct" if name.startswith("solutions/") else "not yet attempted"
    verdicts = set(re.findall(r"Exercise (\S+): ([a-z ]+)", capsys.readouterr().out))
    asked = set(re.findall(r'exercises.check\("([^"]+)"', "\n".join(NOTEBOOKS[name])))
    assert verdicts == {(number, verdict) for number in asked}
