"""The appendix: its pictures, and the steps of its proofs on other data than it shows."""

import numpy as np
import pytest

from svmlib import Gaussian, datasets, figures, solve_dual, solve_regression


def line(figure, gid):
    (found,) = [line for line in figure.axes[0].lines if line.get_gid() == gid]
    return found.get_xydata()


@pytest.mark.parametrize("C", [0.01, 0.1, 10])
def test_the_optima_are_drawn_inside_the_limits(C):
    figure = figures.no_escape(solve_dual([[0], [2]], [-1, 1], C=C))
    corner = line(figure, "limits").max(axis=0)
    assert corner == pytest.approx([2 * C**0.5, 1 + 4 * C**0.5])
    assert (np.abs(line(figure, "optima")) < corner).all()


@pytest.mark.parametrize("seed", range(5))
def test_the_gap_is_a_sum_over_the_points(seed):
    """(A.3.2), for an α that is allowed but not optimal."""
    (X, y), C, b = datasets.blobs(10, noise=1, seed=seed), 2, 0.3
    half = np.random.default_rng(seed).uniform(0, C, 5)
    alpha = np.concatenate([half, half[::-1]])
    w = (alpha * y) @ X
    short = 1 - y * (X @ w + b)
    P, D = w @ w / 2 + C * short.clip(0).sum(), alpha.sum() - w @ w / 2
    assert np.sum(C * short.clip(0) - alpha * short) == pytest.approx(P - D)


def test_regression_is_two_labelled_points_for_each_target():
    X, targets, epsilon = np.arange(6.0)[:, None], np.array([0, 2, 1, 4, 3, 7]), 0.5
    model = solve_regression(X, targets, Gaussian(2), 3, epsilon)
    alpha = np.concatenate([model.beta.clip(0), (-model.beta).clip(0)])
    c = np.concatenate([targets - epsilon, -targets - epsilon])
    D = c @ alpha - model.beta @ Gaussian(2)(X, X) @ model.beta / 2
    assert model.objective == pytest.approx(D)
