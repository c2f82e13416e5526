"""Lesson 10. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score, roc_curve

from svmlib import figures, live, solve_dual


def by_loop(f, y, tie=0.5):
    wins = [tie if p == n else p > n for p in f[y == 1] for n in f[y == -1]]
    return sum(wins) / len(wins)


def by_ranks(f, y):
    positives, negatives = np.sum(y == 1), np.sum(y == -1)
    return (rankdata(f)[y == 1].sum() - positives * (positives + 1) / 2) / (positives * negatives)


def by_trapezoids(f, y):
    false_rates, recalls, _ = roc_curve(y, f)
    return np.diff(false_rates) @ (recalls[1:] + recalls[:-1]) / 2


RIGHT = [
    ("10.1", (0.5, -0.5)),
    ("10.1", ("1/2", "-1/2")),
    ("10.1", ([0.5], Fraction(-1, 2))),
    ("10.1", [np.array([0.5000001]), -0.4999999]),
    ("10.2", by_loop),
    ("10.2", lambda f, y: (np.sign(f[y == 1][:, None] - f[y == -1]).mean() + 1) / 2),
    ("10.2", lambda f, y: np.mean([(np.sign(v - f[y < 0]) + 1) / 2 for v in f[y > 0]])),
    ("10.3", (0.8, 0.0625)),
    ("10.3", [Fraction(4, 5), Fraction(1, 16)]),
    ("10.3", np.array([80 / 100, 80 / 1280])),
]
WRONG = [
    ("10.2", by_trapezoids, "borrowed"),
    ("10.2", by_ranks, "calls scipy"),
    ("10.2", lambda f, y: roc_auc_score(y, f), "calls scikit-learn"),
    ("10.1", (0.2, -1.1), "without the weight"),
    ("10.1", (0.6, -1.3), "all three"),
    ("10.1", (0.5, -1), "Your w is right"),
    ("10.1", (0.5, -0.51), "Your w is right"),
    ("10.1", (1, -2), "Your w is not"),
    ("10.1", (0.51, -0.5), "Your w is not"),
    ("10.2", lambda f, y: by_loop(f, y, tie=0), "not as none"),
    ("10.2", lambda f, y: by_loop(f, y, tie=1), "not as a whole"),
    ("10.2", lambda f, y: by_loop(f, -y), "negative point has the greater"),
    ("10.2", lambda f, y: by_loop(np.sign(f), y), "their signs"),
    ("10.2", lambda f, y: by_loop(f, y) * sum(y == 1) * sum(y == -1), "Divide"),
    ("10.2", lambda f, y: max(by_loop(f, y), by_loop(f, -y)), "It should give"),
    ("10.2", lambda f, y: np.mean(np.sign(f) == y), "It should give"),
    ("10.2", lambda f, y: np.mean(f[y == 1] > f[y == -1]), "It should give"),
    ("10.2", lambda f, y: np.mean(f[y == 1][:, None] > f[y == 0]), "NaN"),
    ("10.3", (0.8, 0.4), "does change"),
    ("10.3", (0.8, 0.04), "divided by ten"),
    ("10.3", (0.8, 80 / 1200), "TP/FP"),
    ("10.3", (0.0625, 0.8), "comes first"),
    ("10.3", (80, 6.25), "between 0 and 1"),
    ("10.3", (0.08, 0.0625), "recall is not right"),
    ("10.3", (0.8, 0.06), "more digits"),
    ("10.3", (0.8, 0.0638), "precision is not"),
]


def drawn(figure, gid):
    return [line.get_xydata() for ax in figure.axes for line in ax.lines if line.get_gid() == gid]


def test_the_dot_on_the_roc_curve_counts_the_values_above_the_threshold():
    f, y = np.array([2, 0, 1, 0, -2]), np.array([1, 1, -1, -1, -1])
    moving = live.slide_the_threshold(f, y)
    thresholds = moving.sliders["t"].values
    for t in [thresholds[0], 0, 1, thresholds[-1]]:
        [dot] = drawn(moving.figure(t=t), "threshold")
        assert dot[0] == pytest.approx([np.mean(f[y < 0] > t), np.mean(f[y > 0] > t)])


def test_the_slider_runs_from_every_alarm_to_none():
    f = np.array([-2, -1, 1, 2])
    thresholds = live.slide_the_threshold(f, [0, 1, 0, 1]).sliders["t"].values
    assert thresholds[0] < f.min() and thresholds[-1] >= f.max()


def test_reliability_draws_the_share_of_positives_in_each_full_bin():
    p = np.repeat([0.15, 0.55, 1], [40, 5, 40])
    y = np.repeat([1, -1, 1, 1, -1], [10, 30, 5, 30, 10])
    [points] = drawn(figures.reliability({"p": p}, y), "reliability")
    assert points == pytest.approx(np.array([[0.15, 0.25], [1, 0.75]]))


def test_reliability_refuses_values_of_f():
    with pytest.raises(ValueError, match="between 0 and 1"):
        figures.reliability({"f": [-2, 3]}, [-1, 1])


def test_alarms_counts_both_kinds():
    X, y = [[0, 0], [1, 1], [4, 0], [5, 1], [6, 0]], [-1, -1, 1, 1, -1]
    figure = figures.alarms({"m": solve_dual(X, y, C=1, weights=[9, 9, 9, 9, 1])})
    assert figure.axes[0].get_title() == "m: found 2 of 2, false alarms 1"
