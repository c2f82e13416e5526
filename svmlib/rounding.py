"""Sums that lose nothing to cancellation."""

import math

import numpy as np

EPS = float(np.finfo(float).eps)


def exact_dot(weights: np.ndarray, table: np.ndarray) -> np.ndarray:
    """weights @ table without cancellation error, in two rows: the result and its remainder."""
    a, b = _halves(weights[:, None]), _halves(table)
    result = np.zeros((2, table.shape[1]))
    for k in range(table.shape[1]):
        terms = np.concatenate([p[:, 0] * q[:, k] for p in a for q in b]).tolist()
        result[0, k] = math.fsum(terms)
        result[1, k] = math.fsum([*terms, -result[0, k]])
    return result


def _halves(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two floats of 26 bits each that sum to x. Products of such halves are exact."""
    fraction, power = np.frexp(x)
    high = np.ldexp(np.round(np.ldexp(fraction, 26)), power - 26)
    return high, x - high
