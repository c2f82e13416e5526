"""Every claim of `concept`: the counterexamples refute, and the true ones survive the solver."""

import json
import math
import re
from collections import Counter
from itertools import product

import numpy as np
import pytest
from project import ROOT
from pytest import approx

from svmlib import (
    Gaussian,
    NotSeparableError,
    Polynomial,
    Spectrum,
    quadratic_map,
    solve_dual,
    solve_regression,
)
from svmlib.course.drills.machine import Machine
from svmlib.course.drills.topics import LESSONS, TOPICS
from svmlib.course.drills.topics.examples import Plane, Tube

NAMED = {topic.name: topic for topic in TOPICS}


def fit(panel):
    if isinstance(panel, Tube):
        x, y = np.transpose(panel.points)
        return solve_regression(x[:, None], y, C=1, epsilon=1)
    kernel = {"kernel": panel.kernel} if panel.kernel else {}
    return solve_dual(panel.points, panel.labels, C=panel.C, **kernel)


def f(panel, *point):
    return fit(panel).decision_function([point])[0]


def margins(panel):
    values = panel.f(*np.transpose(panel.points)) if panel.f else None
    return panel.labels * (values if panel.f else fit(panel).decision_function(panel.points))


def separable(X, y, *kernel):
    try:
        return bool(solve_dual(X, y, *kernel))
    except NotSeparableError:
        return False


def missed(X, y):
    """The points that leave-one-out gets wrong."""
    X, y, everyone = np.array(X), np.array(y), np.arange(len(y))
    rest = [solve_dual(X[everyone != i], y[everyone != i]) for i in everyone]
    return [i for i in everyone if y[i] * rest[i].decision_function(X[[i]])[0] <= 0]


def dual(panel, alpha):
    w = (np.array(alpha) * panel.labels) @ panel.points
    return sum(alpha) - w @ w / 2


def best_of_twenty():
    scores = np.random.default_rng(0).binomial(10, 0.5, (20_000, 20))
    return 10 * scores.max(axis=1).mean()


def pegasos(v):
    z, y = np.array([[1, 1], [-1, 1]]), np.array([1, -1])
    return 0.25 / 2 * np.dot(v, v) + np.maximum(0, 1 - y * (z @ v)).mean()


PAIR = Plane("", [(2, 0)], [(0, 0)])
ROW = np.arange(3)
# From each counterexample's panels: what is computed, and the numbers that its text gives.
FACTS = {
    "scale": lambda a, b: ([a.f(3, 0), b.f(2.5, 0), a.f(2, 0), b.f(2, 0)], [1, 1, 0, 0]),
    "new point": lambda a, b: ([fit(a).margin, fit(b).margin, f(a, 3, 1)], [4, 3, 0.5]),
    "closest pair": lambda a: ([fit(a).margin, math.dist(*a.points[:2])], [3, 13**0.5]),
    "length of w": lambda a, b: ([*margins(a), *margins(b), fit(b).margin], [1] * 4 + [2.83]),
    "touching": lambda a: ([*margins(a), *fit(a).alpha_range()[1]], [1, 1, 1, 0, 0]),
    "idle point": lambda a, b: ([fit(a).alpha[1], *fit(a).w, *fit(b).w], [0, 0.5, 0, 1, 0]),
    "balance": lambda a: (fit(a).alpha, [0.5, 0.25, 0.25]),
    "weak duality": lambda a: (
        [fit(PAIR).objective, a.dashed(0), dual(PAIR, [a.at] * 2), a.solid(a.at)],
        [0.5, 0.5, 0.375, 0.375],
    ),
    "unique": lambda *both: (
        [fit(both[0]).objective, *fit(both[0]).w]
        + [dual(one, [0.5 * (p in one.ringed) for p in one.points]) for one in both],
        [0.5, 1, 0, 0.5, 0.5],
    ),
    "hulls": lambda a: (separable(a.points, a.labels), False),
    "flat where": lambda a: ([f(a, 1, 2), f(a, 0, 5**0.5), f(a, 5**0.5, 0)], [0, 0, 0]),
    "best line": lambda a: (margins(a), [1, 1, 1, -3]),
    "more dimensions": lambda a: (
        [*margins(a), separable(quadratic_map(a.points), a.labels)],
        [2, 2, False],
    ),
    "symmetry": lambda a: (
        [*quadratic_map(a.crosses)[:, 2], a.f(*a.crosses[0])],
        [2**0.5, -(2**0.5), 0],
    ),
    "cone": lambda a: (abs(quadratic_map(a.crosses)).ravel(), [1, 1, 2**0.5] * 4),
    "closed curve": lambda a: (  # of an ellipse, every point far away would be outside
        [a.f(9, -9), a.f(9, 9) > 0],
        [quadratic_map([(9, -9)])[0] @ (1, 1, 3) - 1, a.f(9, -9) < 0],
    ),
    "which distance": lambda a, b: ([f(a, 5, 0), f(a, 3, 4), b.f(4, 0)], [0, 0, 0]),
    "family": lambda a: (np.sign(margins(a)), [1, 1, -1, -1]),
    "even band": lambda a: ([f(a, 1, -1), f(a, 2, -0.5), f(a, 2, 0), f(a, 1, 0)], [1, 1, 0, 0]),
    "similarity": lambda a: ((-1) ** ROW @ (abs(ROW - ROW[:, None]) <= 1) @ (-1) ** ROW, -1),
    "exact": lambda a, b: (
        [f(a, 7, 3), b.f(7, 3)],
        [
            solve_dual(quadratic_map(b.points), b.labels).decision_function(
                quadratic_map([(7, 3)])
            )[0]
        ]
        * 2,
    ),
    "any labels": lambda a: (separable(a.points, a.labels, Polynomial(2, c=1)), False),
    "far away": lambda a: (f(a, 50, 50), -0.41),
    "larger C": lambda a, b: ([len(fit(a).support), *fit(b).support], [4, 0, 3]),
    "ceiling": lambda a: ([*fit(a).alpha[[0, 3]], *margins(a)[[0, 3]]], [0.1, 0.1, 0.2, 0.2]),
    "mistakes": lambda *both: ([(margins(one) < 0).sum() for one in both], [1, 2]),
    "where": lambda a: ([fit(a).alpha[2], f(a, -1, 1)], [1, -3]),
    "test set": lambda a: ([round(best_of_twenty()), round(a.solid(a.at))], [79, 79]),
    "units": lambda a, b: ([f(a, 3, 0), f(b, 3, 0)], [0.5, -0.7]),
    "gamma": lambda a: (
        [a.dashed(1), a.solid(1), *(Gaussian(s)([[0]], [[1]])[0, 0] for s in (1, 0.5))],
        [0.61, 0.14] * 2,
    ),
    "two rows": lambda: changes_of_g(),
    "pairs": lambda a: (a.solid(a.at), 2),
    "step": lambda a: (
        [*solve_dual(PAIR.points, PAIR.labels, C=0.25).alpha, *fit(PAIR).alpha],
        [a.room] * 2 + [a.rate / a.curvature] * 2,
    ),
    "accuracy": lambda a: ([(margins(a) > 0).mean(), margins(a)[0] < 0], [0.95, True]),
    "probability": lambda a, b: ([f(a, 2.75, 1), f(b, 2.75, 1)], [0.1, 0.5]),
    "threshold": lambda *both: (
        [np.mean([p in one.positive for p in one.points if one.f(*p) > 0]) for one in both],
        [3 / 4, 1 / 2],
    ),
    "tube": lambda a: ([fit(a).beta[1], fit(a).predict([[2]])[0]], [0, 2]),
    "outlier": lambda a, b: ([fit(a).beta[-1], *fit(a).w, *fit(b).w], [1, 2 / 3, 0]),
    "targets": lambda a, b: ([*fit(a).w, *fit(b).w], [0.5, 1.5]),
    "loss": lambda a: (  # with K = I and b = 0, both y·f and α are one number
        [min(np.arange(0, 5, 1e-3), key=lambda m: m**2 + 20 * np.log1p(np.exp(-m))), a.solid(a.at)],
        [1.63, 1.64],
    ),
    "algebra": lambda a: ([2 * 2 - Polynomial(2)([[2]], [[2]])[0, 0], a.solid(a.at)], [-12, -12]),
    "strings": lambda: (Spectrum(2)(["ABA", "BAB"], ["ABA", "BAB"]).ravel(), [2] * 4),
    "no pattern": lambda a: ((margins(a) > 0).sum(), 12),
    "left out": lambda a, b: (
        [*fit(a).support, f(a, 2, 0), f(b, 2.5, 0), f(b, 4, 0)],
        [0, 2, 0, 0, 0.6],
    ),
    "wide for what": lambda a, b, c, d: (
        [fit(a).margin, len(missed(a.points, a.labels)), fit(b).margin, f(d, 5, 0), f(d, 4, 0)],
        [2, 0, 3, 0, -0.25],
    ),
    "downhill": lambda a: (
        [pegasos([0, 0]), pegasos([4, 4]), a.solid(0), a.solid(4)],
        [1, 4.5] * 2,
    ),
    "batch": lambda a: ([a.solid(1), a.solid(10)], [0.1, 0.1]),
    "random features": lambda a: ([a.solid(3), a.dashed(3)], [-1.98, 0.01]),
}


def changes_of_g():
    X, y = np.random.default_rng(0).normal(size=(100, 2)), (-1) ** np.arange(100)
    K, step = X @ X.T, np.zeros(100)
    step[:2] = y[0], -y[1]
    return K @ (step * y), K[0] - K[1]


@pytest.mark.parametrize("name", NAMED)
def test_a_counterexample_has_the_numbers_that_its_text_gives(name):
    computed, stated = (np.array(side, dtype=float) for side in FACTS[name](*NAMED[name].drawn))
    assert computed == approx(stated, abs=0.005)


@pytest.mark.parametrize("name", NAMED)
def test_a_counterexample_draws_what_the_solver_finds(name):
    for panel in NAMED[name].drawn:
        svg = panel.svg(NAMED[name].drawn)
        assert 'class="solid"' in svg or panel.segments
        if isinstance(panel, Tube):
            model = fit(panel)
            assert (*model.w, model.b) == approx((panel.w, panel.b), abs=1e-9)
            assert tuple(model.support) == panel.support
        elif isinstance(panel, Plane) and panel.trained:
            model, drawn = fit(panel), Machine(panel.points, panel.labels, panel.kernel, panel.C)
            places = np.array(list(product(range(-8, 9), repeat=2)))
            assert drawn(*places.T) == approx(model.decision_function(places), abs=1e-3)
            assert drawn.support == model.support.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_the_true_claims_about_the_hard_margin_hold(seed):
    rng, y = np.random.default_rng(seed), np.repeat([1, -1], 4)
    X = rng.uniform(-2, 2, (8, 2)) + np.outer(y, [2.1, 0])
    model = solve_dual(X, y)
    idle = np.flatnonzero(model.alpha == 0)[0]
    fewer = solve_dual(np.delete(X, idle, axis=0), np.delete(y, idle))
    assert fewer.w == approx(model.w)
    assert solve_dual(X[1:], y[1:]).margin >= model.margin - 1e-9
    assert model.margin <= min(map(math.dist, *zip(*product(X[:4], X[4:]), strict=True))) + 1e-9
    assert (y * model.decision_function(X))[model.support] == approx(1)
    assert model.alpha[:4].sum() == approx(model.alpha[4:].sum())
    assert set(missed(X, y)) <= set(model.support) and missed(3 * X, y) == missed(X, y)
    tossed = solve_dual(X, rng.permutation(y), Gaussian(1))
    assert tossed.decision_function([[99, 99]]) == approx(tossed.b)


@pytest.mark.parametrize("seed", range(4))
def test_the_true_claims_about_slack_hold(seed):
    rng, y = np.random.default_rng(seed), np.repeat([1, -1], 8)
    X = rng.normal(size=(16, 2)) + np.outer(y, [0.4, 0])
    cheap, dear = (solve_dual(X, y, C=C) for C in (0.2, 5))
    low, high = (y * model.decision_function(X) for model in (cheap, dear))
    assert dear.margin <= cheap.margin
    assert np.maximum(0, 1 - high).sum() <= np.maximum(0, 1 - low).sum()
    assert dear.alpha[high < 0] == approx(5) and not dear.alpha[high > 1 + 1e-9].any()
    assert high[(dear.alpha > 0) & (dear.alpha < 5)] == approx(1)
    assert y * solve_dual(X + [3, 0], y, C=5).decision_function(X + [3, 0]) == approx(high)

    x, target = X[:, :1], X.sum(axis=1)
    tube = solve_regression(x, target, epsilon=0.3)
    above = target - tube.predict(x)
    assert not tube.beta[abs(above) < 0.3 - 1e-9].any()
    for changed in (target + 2, target + 5 * (above > 0.3 + 1e-9)):
        assert solve_regression(x, changed, epsilon=0.3).w == approx(tube.w)


def test_every_lesson_has_three_topics_and_neither_words_nor_length_give_a_claim_away():
    assert len(NAMED) == len(TOPICS) and list(LESSONS) == list(range(1, 15))
    assert min(Counter(topic.lesson for topic in TOPICS).values()) >= 3
    longer = np.sign([len(topic.true) - len(topic.false) for topic in TOPICS])
    assert abs(longer.mean()) < 0.2
    true, false = (
        Counter(word for text in texts for word in set(re.findall("[a-z]+", text.lower())))
        for texts in ([t.true for t in TOPICS], [t.false for t in TOPICS])
    )
    assert max(abs(true[word] - false[word]) for word in true | false) <= 6


def test_a_reason_cites_only_equations_that_the_reader_has_met():
    lessons = (json.loads(path.read_bytes()) for path in (ROOT / "notebooks").glob("[01]*.ipynb"))
    text = "".join(
        line for lesson in lessons for cell in lesson["cells"] for line in cell["source"]
    )
    for topic in TOPICS:
        for lesson, number in re.findall(r"\((\d+)\.(\d+)\)", topic.reason + topic.counterexample):
            assert int(lesson) <= topic.lesson and rf"\tag{{{lesson}.{number}}}" in text
