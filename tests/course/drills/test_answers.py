"""The generated answers, beside the solver's."""

import subprocess
import sys
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from svmlib import NotSeparableError, practice, solve_dual, solve_regression
from svmlib.course.drills import CALCULATIONS, LEVELS
from svmlib.course.drills.exact import entries

SEEDS = [
    pytest.param(range(3), id="few"),
    pytest.param(range(60), marks=pytest.mark.slow, id="all"),
]
KINDS = [drill.kind for drill in CALCULATIONS]
problem = cache(practice.problem)


def same(exact, found):
    assert np.allclose(np.array(exact, dtype=float), found, rtol=1e-7, atol=1e-7)


def solved(p):
    model = solve_dual(p.X, p.y, p.kernel, p.C)
    least, greatest = model.alpha_range().T
    same(least, greatest)
    assert ((model.alpha > 0) & (model.alpha < p.C)).any()
    return model


def hold_line(p, w, b, margin):
    model = solved(p)
    same([*w, b, margin], [*model.w, model.b, model.margin])
    assert margin >= 1


def hold_dual(p, alpha, w, b):
    model = solved(p)
    same([*alpha, *w, b], [*model.alpha, *model.w, model.b])


def hold_soft(p, alpha, w, b, slack, kinds):
    model = solved(p)
    same([*alpha, *w, b], [*model.alpha, *model.w, model.b])
    same(slack, np.maximum(0, 1 - p.y * model.decision_function(p.X)))
    assert list(kinds) == [
        "zero" if a == 0 else "bounded" if a == p.C else "free" for a in model.alpha
    ]


def hold_kernel(p, K, alpha, b, f):
    model = solved(p)
    same(K, p.kernel(p.X, p.X))
    same([*alpha, b, f], [*model.alpha, model.b, *model.decision_function([p.new])])


def hold_kkt(p, w, b, yf, optimal, fails):
    alpha, margins = np.array(p.alpha, dtype=float), np.array(yf, dtype=float)
    model = solve_dual(p.X, p.y, C=p.C)
    assert optimal == np.allclose(alpha, model.alpha)
    slack = np.maximum(0, 1 - margins) if p.soft else 0
    same(w, alpha * p.y @ p.X)
    same(yf, p.y * (p.X @ np.array(w, dtype=float) + float(b)))
    failing = {
        "primal": (margins + slack).min() < 1 - 1e-9,
        "dual": alpha.min() < 0 or alpha.max() > p.C,
        "stationarity": not np.isclose(alpha @ p.y, 0),
        "slackness": not np.allclose([alpha * (margins - 1 + slack), (alpha < p.C) * slack], 0),
        "none": optimal,
    }
    assert [name for name in failing if failing[name]] == [fails]


def hold_lift(p, w, b, curve, shape):
    with pytest.raises(NotSeparableError):
        solve_dual(p.X, p.y)
    model = solve_dual(p.phi(p.X), p.y)
    same([*w, b, *curve], [*model.w, model.b, *(-model.w / model.b)])
    # Far out, f keeps one sign around an ellipse, and takes both around a hyperbola.
    angles = np.linspace(0, np.pi, 3601)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    far = (p.phi(ring) + p.phi(-ring)) @ model.w
    product = far.min() * far.max()
    assert shape == (
        "parabola" if abs(product) < 1e-9 else "ellipse" if product > 0 else "hyperbola"
    )


def hold_smo(p, g, pair, t, alpha):
    K, start, (i, j) = p.kernel(p.X, p.X), np.array(p.alpha, dtype=float), np.array(pair) - 1
    same(g, slope := p.y - K @ (start * p.y))
    rises = np.where(p.y > 0, start < p.C, start > 0)
    falls = np.where(p.y > 0, start > 0, start < p.C)
    assert (
        rises[i] and falls[j] and (slope[i], slope[j]) == (slope[rises].max(), slope[falls].min())
    )

    def moved(step):
        return start + step * p.y * (np.eye(4)[i] - np.eye(4)[j])

    def objective(alpha):
        return alpha.sum() - (alpha * p.y) @ K @ (alpha * p.y) / 2

    room = max(s for s in np.arange(5) * p.C / 4 if 0 <= moved(s).min() <= moved(s).max() <= p.C)
    best = minimize_scalar(lambda s: -objective(moved(s)), bounds=(0, room))
    assert float(t) == pytest.approx(best.x, abs=1e-4)
    same(alpha, moved(float(t)))
    assert (
        objective(start)
        < objective(moved(float(t)))
        <= solve_dual(p.X, p.y, C=p.C).objective + 1e-9
    )


def hold_tube(p, w, b, beta):
    model = solve_regression(p.X, p.y, p.kernel, p.C, p.epsilon)
    same([w, b, *beta], [*model.w, model.b, *model.beta])
    assert np.sum(np.abs(p.y - model.predict(p.X)) > p.epsilon + 1e-9) == 1


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", LEVELS)
def test_answers_are_the_solvers_in_small_fractions(kind, seeds, level):
    for seed in seeds:
        p = problem(kind, seed, level)
        globals()[f"hold_{kind}"](p, **p.answers)
        for name, value in p.answers.items():
            for entry in entries(value):
                assert isinstance(entry, Fraction | int | str) or name == "margin"
                assert getattr(entry, "denominator", 1) <= 36


def test_numpy_is_all_that_it_needs():
    program = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "cvxpy", "matplotlib", "pandas"]))
from svmlib import practice
for kind in practice.KINDS:
    p = practice.problem(kind, 1, 2)
    assert p.check(**p.answers) and p.question().html() and p.solution().html()
"""
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


@pytest.mark.parametrize("kind", ["Dual", "svm", None, ["dual"]])
def test_an_unknown_kind_is_told_the_kinds(kind):
    with pytest.raises(ValueError, match="Choose from line, dual, kkt"):
        practice.problem(kind, 1)


@pytest.mark.parametrize("seed", [-1, 1.5, "1", None, True, ...])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(ValueError, match="seed must be a whole number"):
        practice.problem("dual", seed)


@pytest.mark.parametrize("level", [0, 3, 1.0, "2", True, None])
def test_there_are_two_levels(level):
    with pytest.raises(ValueError, match="level must be 1 or 2"):
        practice.problem("dual", 1, level)


def test_numpys_integers_are_seeds():
    assert practice.problem("dual", np.int64(3)).answers == problem("dual", 3).answers
