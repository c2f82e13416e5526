"""A small SVM in numpy alone, for problems that draw a boundary where there is no cvxpy."""

import math
from typing import Any

import numpy as np

from ...kernels import Gaussian, Kernel, Linear
from .exact import Matrix, Vector

HARD = 1e3  # stands in for C = ∞: the multipliers of points on a grid stay far below it
STEPS = 60
RIDGE = 1e-9  # keeps a step defined where α is not unique
ZERO = 1e-4  # of the largest multiplier


class Machine:
    """The solution of the dual (7.5). Call it with two coordinates for the value of f."""

    def __init__(
        self, points: Matrix, labels: Vector, kernel: Kernel | None = None, C: float = math.inf
    ) -> None:
        self.X, self.y = np.array(points, dtype=float), np.array(labels)
        self.kernel = kernel or Linear()
        Q = np.outer(self.y, self.y) * self._gram(self.X)
        self.alpha, self.b = _interior_point(Q, self.y, min(C, HARD))

    def __call__(self, x1: Any, x2: Any) -> Any:
        places = np.stack(np.broadcast_arrays(x1, x2), axis=-1)
        values = self._gram(places.reshape(-1, 2)) @ (self.alpha * self.y) + self.b
        return values.reshape(places.shape[:-1])

    @property
    def support(self) -> list[int]:
        return np.flatnonzero(self.alpha > ZERO * self.alpha.max()).tolist()

    def _gram(self, places: np.ndarray) -> np.ndarray:
        if not isinstance(self.kernel, Gaussian):  # which would import scipy
            return self.kernel(places, self.X)
        squares = sum((places[:, [k]] - self.X[:, k]) ** 2 for k in (0, 1))
        return np.exp(-squares / (2 * self.kernel.sigma**2))


def _interior_point(Q: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Newton's method on the KKT conditions, with each product in (7.6) led gently down to 0."""
    n = len(y)
    inside = np.repeat([[C / 2], [C / 2], [1.0], [1.0]], n, axis=1)
    alpha, room, surplus, slack = inside  # room is C − α, and surplus is yf − 1 + slack
    b, system = 0.0, np.block([[Q, y[:, None]], [y, 0]])
    for _step in range(STEPS):
        goal = (alpha @ surplus + room @ slack) / (20 * n)
        if goal < 1e-13:
            break
        system[range(n), range(n)] = Q.diagonal() + surplus / alpha + slack / room + RIDGE
        right = 1 - Q @ alpha - b * y + goal / alpha - goal / room
        step = np.linalg.solve(system, np.append(right, -y @ alpha))
        d = step[:n]
        change = np.array(
            [d, -d, (goal - surplus * d) / alpha - surplus, (goal + slack * d) / room - slack]
        )
        share = 1 / max(1, (-change / inside).max() / 0.99)
        inside += share * change
        b += share * step[n]
    return alpha, float(b)
