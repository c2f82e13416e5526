"""cvxpy gets the problem of the lesson, and really solves it."""

import ast
from math import inf
from pathlib import Path

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmlib import (
    Gaussian,
    Linear,
    Polynomial,
    datasets,
    problems,
    solve_dual,
    solve_primal,
    solve_regression,
)

LESSON_PROBLEMS = {
    "three points": (*datasets.three_points(), Linear(), inf),
    "blobs": (*datasets.blobs(), Linear(), inf),
    "overlap": (*datasets.blobs(noise=1.2), Linear(), 1),
    "xor": (*datasets.xor(), Polynomial(2), inf),
    "xor, Gaussian": (*datasets.xor(), Gaussian(1), inf),
    "rings": (*datasets.rings(), Polynomial(2, 1), inf),
    "200 moons": (*datasets.moons(200, noise=0.3), Gaussian(0.5), 10),
}


@pytest.fixture
def calls(monkeypatch):
    """The arguments and the answer of each call of a problem."""
    seen = []
    for original in (problems.primal, problems.dual, problems.regression):

        def spy(*arguments, problem=original):
            seen.append((*arguments, problem(*arguments)))
            return seen[-1][-1]

        monkeypatch.setattr(problems, original.__name__, spy)
    return seen


def f_by_hand(K, y, alpha, C):
    free = np.argmax(np.minimum(alpha, C - alpha))
    without_b = K @ (alpha * y)
    return without_b + y[free] - without_b[free]


@pytest.mark.parametrize("X, y, kernel, C", LESSON_PROBLEMS.values(), ids=LESSON_PROBLEMS)
def test_the_dual_gets_the_users_rows_and_finds_f(calls, X, y, kernel, C):
    model = solve_dual(X, y, kernel, C)
    [(K, labels, bounds, alpha)] = calls
    assert_allclose(K, kernel(X, X), rtol=1e-14)
    assert_array_equal(labels, y)
    assert_array_equal(bounds, C)
    assert_allclose(f_by_hand(K, y, alpha, C), model.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("name", ["three points", "blobs", "overlap"])
def test_the_primal_gets_the_users_rows_and_finds_f(calls, name):
    X, y, kernel, C = LESSON_PROBLEMS[name]
    model = solve_primal(X, y, C)
    [(points, labels, bounds, alpha)] = calls
    assert_array_equal(points, X)
    assert_allclose(f_by_hand(X @ X.T, y, alpha, C), model.decision_function(X), atol=1e-3)


def test_the_regression_problem_finds_beta(calls):
    solve_regression([[0], [1], [2]], [0, 1, 2], C=100, epsilon=0.5)
    assert_allclose(calls[0][-1], [-1 / 4, 0, 1 / 4], atol=1e-6)


@pytest.mark.parametrize("solve", [solve_primal, solve_dual])
def test_lesson_2_takes_one_call_of_cvxpy(calls, monkeypatch, solve):
    solved, original = [], cp.Problem.solve
    monkeypatch.setattr(cp.Problem, "solve", lambda p, **o: solved.append(original(p, **o)))
    solve(*datasets.three_points())
    assert solved == [pytest.approx(1 / 4)]
    assert_allclose(calls[0][-1], [1 / 4, 0, 1 / 4], atol=1e-6)


def test_the_four_files_import_at_most_four_other_parts_of_svmlib():
    path, imported = {"solve", "problems", "model", "kernels"}, set()
    for name in path:
        source = (Path(problems.__file__).parent / f"{name}.py").read_text("utf-8")
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.level:
                imported |= {node.module or alias.name for alias in node.names}
    assert len({name.split(".")[0] for name in imported} - path) <= 4
