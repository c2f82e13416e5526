"""Small data sets in the plane. Each returns X, one point per row, and y with labels −1 and +1."""

from numbers import Integral

import numpy as np

from .common import inputs
from .common.language import _

Data = tuple[np.ndarray, np.ndarray]


def xor() -> Data:
    """The corners of a square, positive where the two coordinates differ in sign."""
    return np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]]), np.array([-1, 1, 1, -1])


def three_points() -> Data:
    """Example 7.1 of Li Hang's Statistical Learning Methods."""
    return np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])


def blobs(n: int = 40, *, noise: float = 0.5, seed: int = 0) -> Data:
    """Two round clouds, centred on (−1, −1) and (1, 1)."""
    y, _ = _classes(n)
    return _scatter(np.column_stack([y, y]), noise, seed), y


def rings(n: int = 60, *, noise: float = 0.1, seed: int = 0) -> Data:
    """A negative ring of radius 1 inside a positive ring of radius 2."""
    y, along = _classes(n)
    angle = 2 * np.pi * along
    radius = np.where(y > 0, 2, 1)
    return _scatter(
        np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), noise, seed
    ), y


def moons(n: int = 100, *, noise: float = 0.15, seed: int = 0) -> Data:
    """Two half circles of radius 1, each reaching into the other."""
    y, along = _classes(n)
    arcs = np.column_stack([np.cos(np.pi * along), np.sin(np.pi * along)])
    return _scatter(np.where(y[:, None] > 0, [1, 0.5] - arcs, arcs), noise, seed), y


def _classes(n: int) -> Data:
    """The labels, and each point's place in its class on a scale from 0 to 1."""
    if not isinstance(n, Integral) or n < 2:
        raise ValueError(_("n must be a whole number that is 2 or more; got {n!r}.").format(n=n))
    sizes = [n // 2, n - n // 2]
    return np.repeat([-1, 1], sizes), np.concatenate([(np.arange(m) + 0.5) / m for m in sizes])


def _scatter(X: np.ndarray, noise: float, seed: int) -> np.ndarray:
    # RandomState's numbers are frozen across numpy releases, and the lessons quote results.
    normal = np.random.RandomState(seed).standard_normal(X.shape)
    return X + inputs.number("noise", noise, zero=True) * normal
