"""Lesson 0: what its pictures draw, against f(x) = C − √2·x₁x₂."""

from math import sqrt

import numpy as np
import pytest
from drawn import assert_draws, vertices
from numpy.testing import assert_allclose

from svmlib import datasets, figures, live

SLIDER = live.lower_the_plane()
LEVELS = SLIDER.sliders["level"].values


def f(level):
    return lambda P: level - sqrt(2) * P.prod(axis=1)


@pytest.mark.parametrize("level", [LEVELS[0], -1.4, 0, 0.03, 1, LEVELS[-1]])
def test_the_slider_draws_the_plane_its_curve_and_its_verdict(level):
    flat, space = SLIDER.figure(level=level).axes
    assert_draws(f(level), flat)
    assert_allclose(vertices(space, "cut")[:, 2], level, atol=1e-6)
    X, y = datasets.xor()
    wrong = X[y * f(level)(X) <= 0]
    assert flat.get_title() == f"input plane: {len(wrong)} of 4 wrong"
    if abs(level) < sqrt(2):
        assert space.get_title().endswith(f" {sqrt(2) - abs(level):.2f} away")
    else:
        assert space.get_title().endswith("both images on one side")
        np.testing.assert_equal(vertices(flat, "wrong"), wrong)


def test_the_slider_stops_at_the_cross_and_goes_past_both_images():
    assert 0 in LEVELS and LEVELS[0] < -sqrt(2) and LEVELS[-1] > sqrt(2)


def test_each_still_is_the_curve_that_its_title_names():
    for ax in figures.hyperbolas([1, 0.3, 0.03, 0]).axes:
        assert_draws(f(float(ax.get_title().removeprefix("C = "))), ax)
