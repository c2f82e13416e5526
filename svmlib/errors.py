"""The two ways in which a well-formed problem can have no model."""

import numpy as np


class NotSeparableError(ValueError):
    """No hard margin exists.

    `weights` is the proof: one non-negative weight per training point, summing to 1 in each
    class, such that the two weighted means are the same point of feature space.
    """

    def __init__(self, weights: np.ndarray) -> None:
        super().__init__(weights)
        self.weights = weights

    def __str__(self) -> str:
        return (
            "No hard margin exists: the convex hulls of the two classes meet in feature space. "
            "Use a finite C to allow violations, or another kernel."
        )


class PrecisionError(ArithmeticError):
    """float64 cannot certify an answer. The message names the likely cause and the remedy."""


class OutOfDigits(ArithmeticError):
    """Raised inside the solver, and turned into one of the two errors above for the user."""
