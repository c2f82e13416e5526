"""The lab. test_exercises.py tries the answers in RIGHT and WRONG."""

import itertools
from functools import partial

import numpy as np
import piqp
import pytest
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from svmlib import Gaussian, datasets, figures, solve_dual
from svmlib.course.checking import watch
from svmlib.course.checks import lab_inputs
from svmlib.exercises import check


def squares(A, B):
    return (A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T


def gram(A, B, sigma):
    return np.exp(-squares(A, B) / (2 * sigma**2))


def state(alpha, K, y, C):
    return y - K @ (alpha * y), np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)


def ends(alpha, K, y, C, zero=1e-12):
    g, up, down = state(alpha, K, y, C)
    return g[up > zero].max(), g[down > zero].min()


def objective(alpha, K, y):
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


def measure(alpha, K, y, C, **options):
    return objective(alpha, K, y), np.subtract(*ends(alpha, K, y, C, **options))


def ignoring_labels(alpha, K, y, C):
    g = state(alpha, K, y, C)[0]
    return objective(alpha, K, y), g[alpha < C].max(initial=0) - g[alpha > 0].min(initial=0)


def step(alpha, K, y, C, i, j, floor=1e-12, share=1, limits=lambda up, down: [up, down]):
    g, up, down = state(alpha, K, y, C)
    eta = K[i, i] + K[j, j] - 2 * K[i, j]
    t = min(share * (g[i] - g[j]) / (max(eta, floor) if floor else eta), *limits(up[i], down[j]))
    alpha[[i, j]] += t * y[[i, j]] * [1, -1]
    return alpha


def by_clipping(alpha, K, y, C, i, j, flat=True):
    """As in Li Hang's book."""
    g, eta, sign = state(alpha, K, y, C)[0], K[i, i] + K[j, j] - 2 * K[i, j], y[i] * y[j]
    if eta <= 0 and not flat:
        return alpha
    total = alpha[j] + sign * alpha[i]
    low, high = sorted([sign * total, sign * (total - C[j])])
    wish = alpha[i] + y[i] * ((g[i] - g[j]) / eta if eta > 0 else 1e9)
    alpha[i] = np.clip(wish, max(0, low), min(C[i], high))
    alpha[j] = total - sign * alpha[i]
    return alpha


def partner(alpha, K, y, C, i, power=2, falls=True, lower=True, floor=1e-12):
    g, _, down = state(alpha, K, y, C)
    eta = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], floor)
    allowed = ((down > 1e-12) | (not falls)) & ((g < g[i]) | (not lower))
    return np.where(allowed, np.abs(g[i] - g) ** power / eta, -1).argmax()


def partner_by_loop(alpha, K, y, C, i):
    g, _, down = state(alpha, K, y, C)
    others = [j for j in range(len(y)) if down[j] > 0 and g[j] < g[i]]
    return max(
        others[::-1],
        key=lambda j: (g[i] - g[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-9) ** 0.5,
    )


def least_slope(alpha, K, y, C, i):
    g, _, down = state(alpha, K, y, C)
    return np.where(down > 1e-12, g, np.inf).argmin()


def middle(alpha, K, y, C):
    return np.mean(ends(alpha, K, y, C, 1e-6))


def free_or(fallback):
    def bias(alpha, K, y, C):
        g, up, down = state(alpha, K, y, C)
        free = np.minimum(up, down) > 1e-9
        return g[free].mean() if free.any() else fallback(g, alpha)

    return bias


def fit(K, y, C, choose=partner, bias=middle, tolerance=1e-3, move=step, most=np.inf):
    alpha = np.zeros(len(y))
    while measure(alpha, K, y, C)[1] > tolerance and (most := most - 1):
        g, up, _ = state(alpha, K, y, C)
        i = np.where(up > 1e-12, g, -np.inf).argmax()
        alpha = move(alpha, K, y, C, i, choose(alpha, K, y, C, i))
    return alpha, bias(alpha, K, y, C)


def by_random_partners(K, y, C):
    alpha, random = np.zeros(len(y)), np.random.default_rng(0)
    while measure(alpha, K, y, C)[1] > 1e-3:
        for pair in random.permutation(len(y))[: len(y) // 2 * 2].reshape(-1, 2):
            slopes = y[pair] - K[pair] @ (alpha * y)
            alpha = by_clipping(alpha, K, y, C, *pair[np.argsort(-slopes)])
    return list(alpha), middle(alpha, K, y, C)


def by_slsqp(K, y, C):
    alpha = minimize(
        lambda a: -objective(a, K, y), 0 * C, jac=lambda a: y * (K @ (a * y)) - 1,
        bounds=np.c_[0 * C, C], constraints={"type": "eq", "fun": y.dot, "jac": lambda a: y},
        method="SLSQP", options={"ftol": 1e-14, "maxiter": 500},
    ).x  # fmt: skip
    return alpha, middle(alpha, K, y, C)


def by_libsvm(K, y, C):
    SVC(kernel="precomputed").fit(K, y, sample_weight=C)


def decide(alpha, b, X, y, kernel, new, least=0):
    used = alpha > least
    return kernel(new, X[used]) @ (alpha * y)[used] + b


def decide_by_loop(alpha, b, X, y, kernel, new):
    return b + sum(alpha[i] * y[i] * kernel(X[[i]], new)[0] for i in np.flatnonzero(alpha))


def vote(train, X, labels, new, tally=lambda f: f > 0, sign=1, pairs=itertools.combinations):
    classes = np.unique(labels)
    votes = np.zeros((len(new), len(classes)))
    for first, second in pairs(range(len(classes)), 2):
        rows = np.isin(labels, classes[[first, second]])
        f = sign * train(X[rows], np.where(labels[rows] == classes[second], 1, -1))(new)
        votes[:, second] += tally(f)
        votes[:, first] += tally(-f)
    return classes[votes.argmax(axis=1)]


def one_against_the_rest(train, X, labels, new):
    classes = np.unique(labels)
    return classes[np.argmax([train(X, np.where(labels == c, 1, -1))(new) for c in classes], 0)]


def pegasos(K, y, lam, steps, below=1, last=None, seed=None):
    counts = np.zeros(len(y))
    rows = (
        np.arange(steps) % len(y)
        if seed is None
        else np.random.default_rng(seed).integers(len(y), size=steps)
    )
    for t, i in enumerate(rows, 1):
        counts[i] += y[i] * (K[i] @ (counts * y)) / (lam * t) < below
    return counts / (last or lam * steps)


def whole_batches(K, y, lam, steps):
    alpha = np.zeros(len(y))
    for t in range(1, steps // 10):
        alpha = (1 - 1 / t) * alpha + (y * (K @ (alpha * y)) < 1) / (lam * t * len(y))
    return alpha


RIGHT = [
    ("lab.gram", gram),
    ("lab.gram", lambda A, B, s: np.exp(-(np.linalg.norm(A[:, None] - B, axis=2) ** 2) / 2 / s**2)),
    ("lab.gram", lambda A, B, s: [np.exp(-((a - B) ** 2).sum(1) / (2 * s * s)) for a in A]),
    ("lab.measure", measure),
    ("lab.measure", partial(measure, zero=1e-9)),
    ("lab.measure", lambda *state: [measure(*state)[0], max(0, measure(*state, zero=1e-6)[1])]),
    ("lab.step", step),
    ("lab.step", partial(step, floor=1e-8)),
    ("lab.step", by_clipping),
    ("lab.partner", partner),
    ("lab.partner", partial(partner, floor=1e-6)),
    ("lab.partner", partner_by_loop),
    ("lab.fit", fit),
    ("lab.fit", partial(fit, choose=least_slope, bias=lambda *state: ends(*state)[0])),
    ("lab.fit", by_random_partners),
    ("lab.decide", decide),
    ("lab.decide", partial(decide, least=1e-8)),
    ("lab.decide", decide_by_loop),
    ("lab.vote", vote),
    ("lab.vote", partial(vote, pairs=itertools.permutations)),
    ("lab.vote", partial(vote, tally=lambda f: (f > 0) + 1e-6 * f)),
    ("lab.pegasos", pegasos),
    ("lab.pegasos", partial(pegasos, seed=3)),
    ("lab.pegasos", whole_batches),
]
WRONG = [
    ("lab.gram", lambda A, B, s: np.exp(-squares(A, B) / s**2), "2 in 2σ²"),
    ("lab.gram", lambda A, B, s: np.exp(-squares(A, B) / 2 * s**2), "brackets"),
    (
        "lab.gram",
        lambda A, B, s: np.exp(-np.sqrt(squares(A, B).clip(0)) / (2 * s**2)),
        "must be squared",
    ),
    (
        "lab.gram",
        lambda A, B, s: np.exp(-((A * A).sum(1) + (B * B).sum(1) - 2 * A @ B.T) / 2 / s**2),
        "a column",
    ),
    ("lab.gram", lambda A, B, s: gram(B, A, s), "It should give"),
    ("lab.gram", lambda A, B, s: gram(A[:, :2], B[:, :2], s), "It should give"),
    (
        "lab.gram",
        lambda A, B, s: [[gram(a[None], b[None], s)[0, 0] for b in B] for a in A],
        "every pair",
    ),
    ("lab.gram", lambda A, B, s: Gaussian(s)(A, B), "calls Gaussian"),
    ("lab.measure", partial(measure, zero=0), "1e-17"),
    ("lab.measure", ignoring_labels, "can rise"),
    ("lab.measure", lambda a, K, y, C: measure(a, K, y, 0 * C + C.max()), "Your violation"),
    ("lab.measure", lambda a, K, y, C: (objective(a, K, y), np.ptp(y - K @ (a * y))), "violation"),
    ("lab.measure", lambda *state: np.abs(measure(*state)), "should be"),
    ("lab.measure", lambda a, K, y, C: (a.sum() - a @ K @ a / 2, measure(a, K, y, C)[1]), "Your D"),
    ("lab.measure", lambda *state: measure(*state)[0], "two numbers"),
    ("lab.step", partial(step, floor=0), "slightly negative"),
    ("lab.step", partial(by_clipping, flat=False), "stops short"),
    ("lab.step", partial(step, share=0.5), "stops short"),
    ("lab.step", partial(step, share=2), "past the top"),
    ("lab.step", partial(step, limits=lambda up, down: [up]), "outside the box"),
    (
        "lab.step",
        lambda a, K, y, C, i, j: step(a, K, y, C, i, j, limits=lambda *_: [9]).clip(0, C),
        "Σαᵢyᵢ",
    ),
    ("lab.partner", least_slope, "promises"),
    ("lab.partner", partial(partner, power=1), "promises"),
    ("lab.partner", partial(partner, falls=False), "cannot fall"),
    ("lab.partner", partial(partner, lower=False), "not below"),
    ("lab.partner", partial(partner, floor=0, lower=False), "You chose"),
    ("lab.partner", lambda *state: partner(*state) + 1, "fails for"),
    ("lab.fit", partial(fit, bias=lambda *state: 0), "your b = 0 is not"),
    ("lab.fit", partial(fit, bias=lambda *state: -middle(*state)), "good enough"),
    ("lab.fit", partial(fit, bias=free_or(lambda g, alpha: np.nan)), "no point is free"),
    ("lab.fit", partial(fit, bias=free_or(lambda g, alpha: np.median(g))), "good enough"),
    ("lab.fit", partial(fit, bias=free_or(lambda g, alpha: g[alpha > 0].mean())), "good enough"),
    ("lab.fit", partial(fit, bias=free_or(lambda g, alpha: g.mean())), "good enough"),
    ("lab.fit", partial(fit, tolerance=0.03), "fails for"),
    ("lab.fit", lambda K, y, C: fit(K, y, 0 * C + C.max()), "outside the box"),
    ("lab.fit", lambda K, y, C: fit(K, y, 0 * C + C.min()), "below its bound"),
    ("lab.fit", lambda K, y, C: fit(K, y, C)[0], "Return a pair"),
    ("lab.fit", lambda K, y, C: (fit(K, y, C)[0] * y, 0), "outside the box"),
    ("lab.fit", lambda K, y, C: solve_dual(K, y, C=1), "calls solve_dual"),
    ("lab.fit", partial(fit, choose=lambda *state: ...), "still returns"),
    ("lab.fit", by_slsqp, "calls scipy"),
    ("lab.fit", lambda K, y, C: piqp.DenseSolver(), "calls piqp"),
    ("lab.gram", lambda A, B, s: np.exp(-(cdist(A, B) ** 2) / 2 / s**2), "calls scipy"),
    ("lab.fit", partial(fit, most=200), "…] is not optimal yet"),
    ("lab.fit", lambda K, y, C: forgotten(K), "Run All Above"),  # noqa: F821
    ("lab.fit", by_libsvm, "calls scikit-learn"),
    ("lab.decide", partial(decide, least=-1), "kernel values"),
    ("lab.decide", partial(decide, least=1e-3), "should be"),
    ("lab.decide", lambda a, b, *rest: decide(a, 0, *rest), "should be"),
    ("lab.decide", lambda a, b, X, y, *rest: decide(a, b, X, y * y, *rest), "should be"),
    ("lab.decide", lambda *model: np.sign(decide(*model)), "should be"),
    (
        "lab.decide",
        lambda a, b, X, y, k, new: decide(a, b, X, y, lambda A, B: A @ B.T, new),
        "should be",
    ),
    ("lab.vote", partial(vote, sign=-1), "get the votes"),
    ("lab.vote", partial(vote, tally=lambda f: f), "get the votes"),
    ("lab.vote", one_against_the_rest, "get the votes"),
    (
        "lab.vote",
        lambda t, X, labels, new: vote(t, X, np.unique(labels, return_inverse=True)[1], new),
        "[3, 5, 8]",
    ),
    ("lab.vote", lambda train, X, labels, new: train(X, labels)(new), "−1 and +1"),
    ("lab.pegasos", partial(pegasos, below=1e-9), "least F"),
    ("lab.pegasos", partial(pegasos, below=np.inf), "least F"),
    ("lab.pegasos", partial(pegasos, last=1), "least F"),
    ("lab.pegasos", partial(pegasos, last=10_000), "least F"),
    ("lab.pegasos", lambda K, y, lam, steps: y * pegasos(K, y, lam, steps), "least F"),
    ("lab.pegasos", lambda K, y, lam, steps: pegasos(K + 3, y, 2 * lam, steps), "least F"),
]


def test_a_fit_that_never_ends_gets_its_input_back(monkeypatch):
    monkeypatch.setattr(watch, "SECONDS", 0.3)
    verdict = check("lab.fit", partial(fit, move=partial(by_clipping, flat=False)))
    K, y, C = verdict.inputs
    assert "every loop end" in verdict.reason and K.tolist() == [[1, 1], [1, 1]]


def test_the_fits_include_the_hard_kinds():
    kinds = set()
    for K, y, C in (probe.values() for probe in lab_inputs.problems()):
        alpha = fit(K, y.astype(float), C, tolerance=1e-9)[0]
        found = {
            "unequal": np.ptp(C) > 0,
            "repeated": len(np.unique(K, axis=0)) < len(y),
            "singular": np.linalg.matrix_rank(K) < len(y),
            "none free": np.minimum(alpha, C - alpha).max() < 1e-9,
        }
        kinds |= {kind for kind in found if found[kind]}
    assert len(kinds) == 4


def test_the_least_objectives_are_the_least():
    for probe, least in lab_inputs.descents():
        K, y, lam, _steps = probe.values()
        box = [(0, 1 / lam / len(y))] * len(y)
        dual = minimize(lambda a, K, y: -objective(a, K, y), 0.0 * y, (K, y), bounds=box)
        assert -lam * dual.fun == pytest.approx(least, rel=1e-4)


def test_the_race_counts_the_steps_that_each_choice_takes():
    X, y = datasets.moons(40, noise=0.25)
    K, C, taken = Gaussian(0.7)(X, X), np.full(40, 3.0), []
    for choose in (least_slope, partner):
        moves = []
        fit(K, y, C, choose, move=lambda *state: moves.append(1) or step(*state))  # noqa: B023
        taken.append(len(moves))
    lines = figures.race(partner, K, y, C).axes[0].lines
    assert [len(line.get_ydata()) - 1 for line in lines] == taken


def test_the_grey_gap_is_the_violation():
    X, y = datasets.three_points()
    alpha, K = np.array([0, 0.1, 0.1]), X @ X.T
    [gap] = figures.slopes(alpha, K, y, np.ones(3)).axes[0].patches
    assert abs(gap.get_width()) == pytest.approx(measure(alpha, K, y, 1)[1])
