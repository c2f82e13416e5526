"""Inputs on which to try a function. They are the same at every check, except under marking."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

_seed = ContextVar("seed", default=0)


def generator() -> np.random.Generator:
    """The source of a check's random inputs."""
    return np.random.default_rng(_seed.get())


@contextmanager
def unseen(seed: int) -> Iterator[None]:
    """Within this, the checks draw other inputs than the students have met."""
    token = _seed.set(seed)
    try:
        yield
    finally:
        _seed.reset(token)


def planted(
    alpha: np.ndarray, y: np.ndarray, heights: np.ndarray, b: float, random: np.random.Generator
) -> np.ndarray:
    """Points in the plane at which this α and b give y·f(x) = heights. No solver is needed.

    If the heights meet the KKT conditions, α is optimal. Σαy must be 0, and α·heights positive.
    """
    beta, length = alpha * y, np.sqrt(alpha @ heights)  # ‖w‖² = Σαᵢyᵢf(xᵢ)
    along = (y * heights - b) / length
    across = random.normal(size=len(y)) / length
    across -= beta * (beta @ across) / (beta @ beta)  # so that w has no part across
    turn = np.linalg.qr(random.normal(size=(2, 2)))[0]
    return np.column_stack([along, across]) @ turn
