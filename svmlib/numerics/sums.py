"""Sums that lose nothing to cancellation. They carry about 32 digits, in two floats."""

import math

import numpy as np

EPS = float(np.finfo(float).eps)
BLOCK_ENTRIES = 2**17  # at a time, since the sums need ten copies of them


def exact_dot(weights: np.ndarray, table: np.ndarray) -> np.ndarray:
    """weights @ table, rounded only at the end. It is read-only, like every array of a model."""
    result = dot_in_two_parts(weights, table)[0]
    result.flags.writeable = False
    return result


def dot_in_two_parts(weights: np.ndarray, table: np.ndarray) -> np.ndarray:
    """weights @ table, in two rows: the result, and the remainder that one float cannot hold."""
    weights, table = weights[weights != 0, None], table[weights != 0]
    if not len(table):
        return np.zeros((2, table.shape[1]))
    width = max(1, BLOCK_ENTRIES // len(table))
    blocks = (table[:, start : start + width] for start in range(0, table.shape[1], width))
    return np.hstack([_exact_sum_of_rows(weights, block) for block in blocks])


def _exact_sum_of_rows(weights: np.ndarray, table: np.ndarray) -> np.ndarray:
    terms = weights * table
    (a, a_rest), (b, b_rest) = _halves(weights), _halves(table)
    lost = (a * b - terms + a * b_rest + a_rest * b + a_rest * b_rest).sum(axis=0)
    while len(terms) > 1:
        half = len(terms) // 2
        sums, errors = _add(terms[:half], terms[half : 2 * half])
        terms, lost = np.concatenate([sums, terms[2 * half :]]), lost + errors.sum(axis=0)
    return np.array(_add(terms[0], lost))


def median(values: np.ndarray) -> float:
    """The middle value, or the upper of two. Five times as quick as np.median on a working set."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def exact_linear_f(w: np.ndarray, x: np.ndarray, b: float) -> float:
    """w·x + b, for a w in the two rows that `dot_in_two_parts` gives."""
    return math.fsum([b, *dot_in_two_parts(w.ravel(), np.tile(x, 2)[:, None]).ravel()])


def _add(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """a + b, and exactly what rounding it lost."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def _halves(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two floats of 26 bits each that sum to x. Products of such halves are exact."""
    fraction, power = np.frexp(x)
    high = np.ldexp(np.round(np.ldexp(fraction, 26)), power - 26)
    return high, x - high
