"""What the lab's functions are tried on: small cases made by hand, and then random ones."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ... import datasets
from ...common.language import _
from ..checking import generator, planted
from .inside_a_solver import solved_problems

Probes = Iterator[dict[str, Any]]
FLOOR = 1e-12  # under a curvature, and under a room that counts
ALL_BUT_ON_A_BOUND = {
    "alpha": np.array([0.5, 1e-17, 0.5]),
    "K": np.outer([2, 4, 0], [2, 4, 0]),
    "y": np.array([1, 1, -1]),
    "C": np.ones(3),
}


def gaussian(A: np.ndarray, B: np.ndarray, sigma: float) -> np.ndarray:
    return np.exp(-((A[:, None] - B) ** 2).sum(axis=2) / (2 * sigma**2))


def rooms(alpha: np.ndarray, y: np.ndarray, C: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far each αᵢyᵢ can rise, and how far it can fall."""
    return np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)


def promises(slope: np.ndarray, K: np.ndarray, i: int) -> np.ndarray:
    return (slope[i] - slope) ** 2 / (2 * np.maximum(K[i, i] + K.diagonal() - 2 * K[i], FLOOR))


def tables() -> Probes:
    by_hand: list[Any] = [([[0]], [[2]], 3), ([[0, 0]], [[3, 4]], 5), ([[1]], [[0], [1]], 0.5)]
    by_hand += [([[0], [1]], [[1], [3]], 2), ([[0.1, 0.7]], [[0.1, 0.7], [90, 0]], 0.3)]
    for A, B, sigma in by_hand:
        yield {"A": np.array(A), "B": np.array(B), "sigma": float(sigma)}
    random = generator()
    for rows, columns, size in [(3, 3, 2), (2, 4, 3), (5, 1, 2), (6, 7, 64)]:
        A, B = random.normal(size=(2, max(rows, columns), size)).round(1)
        yield {"A": A[:rows], "B": B[:columns], "sigma": 0.8 * size**0.5}


def states() -> Probes:
    """Feasible α, in quarters, so that whether one is on its bound is beyond doubt."""
    for side, share in itertools.product((1, -1), (0, 0.25, 0.5)):
        K, y = np.array([[1, 0], [0, 1]]), side * np.array([1, -1])
        for C in ([0.5, 0.5], [0.5, 2], [2, 0.5]):
            yield {"alpha": np.full(2, share), "K": K, "y": y, "C": np.array(C)}
    random = generator()
    for n in [3] * 14 + [4] * 14 + [5, 6, 8, 12] * 3:
        X = random.integers(-2, 3, (n, 2))
        X[0] = X[random.integers(n)]  # often a repeated point
        y = random.permutation(np.resize([1, -1], n)) * random.choice([-1, 1])
        alpha = random.integers(0, 4, n) / 4
        alpha[np.argmax(y * (alpha @ y) < 0)] += abs(alpha @ y)
        C = np.maximum(alpha + random.choice([0, 0.25, 2], n), 0.25)
        yield {"alpha": alpha, "K": X @ X.T / 2, "y": y, "C": C}


def _ways_up(state: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
    """The pairs (i, j) that may take a step, and the difference of their slopes."""
    alpha, K, y, C = state.values()
    slope, (to_rise, to_fall) = y - K @ (alpha * y), rooms(alpha, y, C)
    lead = slope[:, None] - slope
    allowed = np.outer(to_rise > 0, to_fall > 0) & (lead >= 0) & ~np.eye(len(y), dtype=bool)
    return np.argwhere(allowed), lead[allowed]


def pairs() -> Probes:
    same = [np.ones((2, 2)), np.ones((2, 2)) + 2e-16 * np.eye(2)[::-1]]  # rounding can make η < 0
    extra = [
        {"alpha": np.zeros(2), "K": K, "y": np.array([1, -1]), "C": np.array([1, 2])} for K in same
    ]
    twins = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]])
    alpha, y = np.array([0.25, 0.25, 0.5]), np.array([1, 1, -1])
    extra.append({"alpha": alpha, "K": twins, "y": y, "C": np.ones(3)})
    for state in [*states(), *extra]:
        for i, j in _ways_up(state)[0][:6].tolist():
            yield {**state, "i": i, "j": j}


def choices() -> Probes:
    for state in states():
        ways, lead = _ways_up(state)
        repeats = (state["K"][:, None] == state["K"]).all(axis=2).sum(axis=1)
        # Among several twins of i, the winner would depend on the floor under the curvature.
        for i in np.unique(ways[lead > 0, 0]).tolist():
            if repeats[i] <= 2:
                yield {**state, "i": i}


def problems() -> Probes:
    """Unequal bounds, repeated points, singular K, and often no free support vector."""
    by_hand: list[Any] = [
        ([1, 3], [-1, 1], [1, 1]),
        ([3, 5], [-1, 1], [0.3, 0.3]),
        ([1, 3], [1, -1], [0.1, 2]),
        ([1, 3], [1, -1], [2, 0.1]),
        ([1, 1], [1, -1], [1, 2]),
        ([0, 0], [-1, 1], [1, 1]),
        ([0, 2, 2], [-1, 1, 1], [0.3, 0.2, 0.2]),
        ([0, 1, 3], [-1, -1, 1], [0.1, 0.1, 0.3]),
        ([0, 2, 3, 5], [-1, -1, 1, 1], [0.1] * 4),
    ]
    for x, y, C in by_hand:
        yield {"K": np.outer(x, x), "y": np.array(y), "C": np.array(C)}
    X, y = datasets.xor()
    yield {"K": (X @ X.T) ** 2, "y": y, "C": np.ones(4)}
    # Lesson 9's problems in which b has a narrow range. A large K would be slow for a gradient.
    narrow = [
        p for p in solved_problems() if p["C"] <= 0.3 and np.isin(p["alpha"], [0, p["C"]]).all()
    ]
    for problem in narrow[2:6] + narrow[10:20]:
        yield {"K": problem["K"], "y": problem["y"], "C": np.full(len(problem["y"]), problem["C"])}
    random = generator()
    for n, linear in [(5, False), (8, True), (12, False), (20, True), (30, False)]:
        y = random.permutation(np.resize([1, -1, 1], n))
        X = (random.normal(size=(n, 2)) + 0.7 * y[:, None]).round(1)
        X[:2] = X[-2:]
        K = X @ X.T if linear else gaussian(X, X, 1)
        yield {"K": K, "y": y, "C": random.choice([0.2, 1, 3], n)}
    # Easy for any method, but every point is free, so pairs need some hundreds of steps.
    X = np.indices((10, 10)).reshape(2, -1).T + random.uniform(-0.1, 0.1, (100, 2))
    y = random.permutation(np.resize([1, -1], 100))
    yield {"K": gaussian(X, X, 0.66), "y": y, "C": np.full(100, 10)}


def models(sizes: list[int]) -> Probes:
    """The kernels note in `sizes` how many values they are asked for."""

    def counted(kernel: Callable[..., np.ndarray]) -> Callable[..., np.ndarray]:
        def k(A: Any, B: Any) -> np.ndarray:
            if np.ndim(A) != 2 or np.ndim(B) != 2:
                raise ValueError(_("The kernel takes two tables, with one point in each row."))
            sizes.append(len(A) * len(B))
            return kernel(np.asarray(A), np.asarray(B))

        return k

    kernels = [lambda A, B: (1 + A @ B.T) ** 2, lambda A, B: gaussian(A, B, 2)]
    random = generator()
    for case, (n, count) in enumerate([(3, 1), (3, 2), (4, 3), (4, 4), (12, 5), (30, 1)]):
        rows = random.permutation(n)
        alpha = np.where(rows < max(2, n // 2), (0.5, 2, 0.0005)[case % 3], 0)
        X, new = random.integers(-3, 4, (n, 2)), random.integers(-3, 4, (count, 2))
        y, b = np.where(rows % 2, 1, -1), random.choice([-1.5, 0.5, 2])
        kernel = counted(kernels[case % 2])
        yield {"alpha": alpha, "b": b, "X": X, "y": y, "kernel": kernel, "new": new}


def least_squares(X: Any, y: Any) -> Callable[[np.ndarray], np.ndarray]:
    """A stand-in for an SVM, so that the votes can be checked alone."""
    if set(np.unique(y)) != {-1, 1} or len(X) != len(y):
        raise ValueError(_("train needs the rows of two classes, with the labels −1 and +1."))
    v = np.linalg.lstsq(np.c_[X, np.ones(len(X))], y)[0]
    return lambda new: np.c_[new, np.ones(len(new))] @ v


def elections() -> Probes:
    for few in ([0, 1], [0, 1, 2], [8, 3, 5]):
        line = 2.0 * np.arange(len(few))[:, None]
        yield {"train": least_squares, "X": line, "labels": np.array(few), "new": line + 0.5}
    random = generator()
    for classes in (3, 4, 6, 10):
        labels = random.permutation(np.repeat(np.arange(classes), 5))
        X = random.normal(size=(classes, 2))[labels] + random.normal(size=(len(labels), 2))
        yield {"train": least_squares, "X": X, "labels": labels, "new": random.normal(size=(40, 2))}


def descents() -> Iterator[tuple[dict[str, Any], float]]:
    """Problems with no bias, built backwards from their optimum, and the least F of each."""
    y = np.array([1, -1])
    yield {"K": np.eye(2), "y": y, "lam": 1.0, "steps": 10_000}, 3 / 4
    yield {"K": np.eye(2), "y": y, "lam": 0.1, "steps": 10_000}, 0.1
    random = generator()
    for n, C in [(4, 1), (8, 0.5), (16, 0.2)]:
        y, lam = random.permutation(np.resize([1, -1], n)), 1 / (n * C)
        heights = np.resize([1, 0.4, 1.8, 0.7], n)
        alpha = C * np.resize([0.5, 1, 0, 1], n)
        X = planted(alpha, y, heights, 0, random)
        least = lam * (alpha @ heights) / 2 + np.maximum(0, 1 - heights).mean()
        yield {"K": X @ X.T, "y": y, "lam": lam, "steps": 10_000}, least
