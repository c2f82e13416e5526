"""Lesson 11. test_exercises.py tries the answers in RIGHT and WRONG."""

from fractions import Fraction

import numpy as np
import pytest

from svmlib import figures, live, solve_regression


def from_row(choose, edge=np.sign):
    def bias(beta, X, y, C, epsilon):
        j = choose(beta, C)
        return np.mean(y[j] - X[j] @ (X.T @ beta) - epsilon * edge(beta[j]))

    return bias


def free(beta, C):
    return np.flatnonzero((abs(beta) > 1e-8) & (abs(beta) < C - 1e-8))


def first_free(beta, C):
    return free(beta, C)[0]


def by_loop(beta, X, y, C, epsilon):
    w = sum(multiplier * x for multiplier, x in zip(beta, X, strict=True))
    for multiplier, x, target in zip(beta, X, y, strict=True):
        if 0 < multiplier < C:
            return target - epsilon - w @ x
        if -C < multiplier < 0:
            return target + epsilon - w @ x


RIGHT = [
    ("11.1", (-0.5, 4, [0.125, 0, -0.125])),
    ("11.1", [Fraction(-1, 2), 4, (Fraction(1, 8), 0, Fraction(-1, 8))]),
    ("11.1", (np.array([-0.5]), 4.0000001, np.array([0.125, 1e-8, -0.125]))),
    ("11.2", from_row(free)),
    ("11.2", from_row(first_free)),
    ("11.2", by_loop),
    ("11.2", from_row(lambda beta, C: np.argmin(abs(abs(beta) - C / 2)))),
    ("11.3", (4.5, 7.5)),
    ("11.3", (4.5, np.array([7.5]))),  # as predict returns it
    ("11.3", [Fraction(9, 2), Fraction(15, 2)]),
    ("11.3", np.array([4.5, 7.5000001])),
]
WRONG = [
    (
        "11.2",
        lambda beta, X, y, C, epsilon: solve_regression(X, y, C=C, epsilon=epsilon).b,
        "borrowed",
    ),
    ("11.1", (-1, 5, [0.25, 0, -0.25]), "runs through the points"),
    ("11.1", (0.5, 4, [0.125, 0, -0.125]), "w is negative"),
    ("11.1", (-0.51, 4, [0.125, 0, -0.125]), "not the slope"),
    ("11.1", (-0.5, 5, [0.125, 0, -0.125]), "but b is not"),
    ("11.1", (-0.5, 4, [-0.125, 0, 0.125]), "reversed"),
    ("11.1", (-0.5, 4, [0.125, 0, 0.125]), "sum to 0"),
    ("11.1", (-0.5, 4, [0.25, 0, -0.25]), "is not your w"),
    ("11.1", (-0.5, 4, [0.12, 0, -0.12]), "more digits"),
    ("11.1", (-0.5, 4, [0, 0, 0]), "but β is not"),
    ("11.1", (-0.5, 4, [0, 1 / 6, -1 / 6]), "but β is not"),
    ("11.1", (-0.5, 4), "(w, b, beta)"),
    ("11.2", from_row(free, np.zeros_like), "at a distance ε"),
    ("11.2", from_row(first_free, np.zeros_like), "at a distance ε"),
    ("11.2", from_row(first_free, lambda beta: -np.sign(beta)), "swapped"),
    ("11.2", from_row(first_free, np.ones_like), "lower edge"),
    ("11.2", from_row(lambda beta, C: np.flatnonzero(beta)), "cannot give b"),
    ("11.2", from_row(lambda beta, C: np.flatnonzero(beta)[0]), "cannot give b"),
    ("11.2", from_row(lambda beta, C: np.argmax(abs(beta))), "It should give"),
    ("11.2", from_row(lambda beta, C: np.flatnonzero(abs(beta) < C)), "β = 0"),
    (
        "11.2",
        from_row(lambda beta, C: np.flatnonzero((beta > 0) & (beta < C))[0]),
        "all have β < 0",
    ),
    ("11.2", from_row(lambda beta, C: np.flatnonzero((beta > 0) & (beta < C))), "all have β < 0"),
    ("11.2", from_row(first_free, lambda beta: beta), "It should give"),
    ("11.2", from_row(lambda beta, C: np.flatnonzero((beta != 0) & (beta < C))), "β = −C"),
    ("11.3", (9, 7.5), "whole height"),
    ("11.3", (5.8, 6.2), "a smaller one"),
    ("11.3", (4.41, 7.5), "no level tube"),
    ("11.3", (4.5, 6.2), "mean"),
    ("11.3", (4.5, 5), "median"),
    ("11.3", (4.5, 12), "prediction is not"),
    ("11.3", (7.5, 4.5), "ε first"),
]
X, Y = np.arange(7)[:, None], np.array([0, 1, 6, 3, 0, 5, 6])


def test_the_slack_lines_add_up_to_the_loss_in_the_objective():
    model = solve_regression(X, Y, C=2, epsilon=0.5)
    [ax] = figures.tube_slack(model).axes
    lines = [s for c in ax.collections if c.get_gid() == "slack" for s in c.get_segments()]
    total = sum(np.ptp(line[:, 1]) for line in lines)
    assert model.w @ model.w / 2 + 2 * total == pytest.approx(model.objective)


def test_the_staircase_needs_one_finite_ceiling():
    for options in ({"C": np.inf, "epsilon": 5}, {"weights": np.arange(1, 8)}):
        with pytest.raises(ValueError, match="one finite C"):
            figures.staircase(solve_regression(X, Y, **options))


def test_tubes_share_their_scale_and_draw_least_squares():
    models = {"near": solve_regression(X, 2 * X[:, 0]), "far": solve_regression(X, 10 * Y)}
    near, far = figures.tubes(models, least_squares=True).axes
    assert near.get_ylim() == far.get_ylim()
    [line] = [line for line in near.lines if line.get_gid() == "least squares"]
    assert line.get_ydata() == pytest.approx(2 * np.array(line.get_xdata()))


def test_a_tube_wider_than_the_data_has_no_support_vectors():
    figure = live.change_the_tube(X, Y / 6).figure(epsilon=1.5)
    assert figure.axes[0].get_title() == "ε = 1.5, C = 1, σ = 1: 0 support vectors of 7"
