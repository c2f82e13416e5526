"""Count the substrings of many strings at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

DENSE = 0.05  # a table with more of its entries in use multiplies faster as an ordinary array


def counts(texts: Sequence[str], k: int) -> Any:
    """A row for each text, and a column for each substring of length k. It may be sparse."""
    from scipy.sparse import csr_array

    letters = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    row = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
    starts = np.flatnonzero(row[k - 1 :] == row[: max(len(row) - k + 1, 0)])
    letters = _renumbered(letters)
    column, alphabet = np.zeros(len(starts), dtype=np.int64), int(letters.max(initial=0)) + 1
    for offset in range(k if len(starts) else 0):  # equal substrings so far have equal numbers
        column = _renumbered(column * alphabet + letters[starts + offset])
    shape = len(texts), int(column.max(initial=0)) + 1
    table = csr_array((np.ones(len(starts)), (row[starts], column)), shape)
    return table.toarray() if table.nnz > DENSE * shape[0] * shape[1] else table


def _renumbered(numbers: np.ndarray) -> np.ndarray:
    """The rank of each among the distinct numbers."""
    if numbers.max(initial=0) > 8 * len(numbers):
        return np.unique(numbers, return_inverse=True)[1]
    return np.cumsum(np.bincount(numbers) > 0)[numbers] - 1  # needs no sorting
