"""Read what a figure draws from its artists, and compare that with f."""

import numpy as np
from matplotlib.path import Path
from numpy.testing import assert_allclose


def vertices(ax, gid):
    lines = [line for line in ax.lines if line.get_gid() == gid]
    P = np.vstack([np.c_[a.get_data_3d()] if ax.name == "3d" else a.get_xydata() for a in lines])
    return P[np.isfinite(P).all(axis=1)]


def assert_zero_of(f, ax):
    assert len(boundary := vertices(ax, "boundary")) > 20
    assert_allclose(f(boundary), 0, atol=1e-6)


def assert_draws(f, ax):
    """The boundary is f = 0, and the positive class's tint is where f is positive."""
    assert_zero_of(f, ax)
    P = np.random.default_rng(0).uniform(*ax.viewLim.get_points(), (200, 2))
    P = P[np.abs(f(P)) > 0.05]
    (tints,) = ax.collections
    pieces = tints.get_paths()[1].to_polygons()  # a hole is one more piece
    inside = sum(Path(piece).contains_points(P) for piece in pieces) % 2
    np.testing.assert_equal(inside, f(P) > 0)
