"""The two ways in which a well-formed problem can have no model."""

from typing import Any

import numpy as np

from .common.language import _


class NotSeparableError(ValueError):
    """No hard margin exists.

    `weights` is the proof: one non-negative weight per training point, summing to 1 in each
    class, such that the two weighted means are the same point of feature space. Of more than two
    classes, `classes` names the pair, and the points of the others have the weight 0.
    """

    def __init__(self, weights: np.ndarray, classes: tuple[Any, Any] | None = None) -> None:
        super().__init__(weights, classes)
        self.weights, self.classes = weights, classes

    def __str__(self) -> str:
        if self.classes is None:
            return _(
                "No hard margin exists: the convex hulls of the two classes meet in feature "
                "space. Use a finite C to allow violations, or another kernel."
            )
        return _(
            "No hard margin exists: the convex hulls of the classes {first!r} and {second!r} meet "
            "in feature space. Use a finite C to allow violations, or another kernel."
        ).format(first=self.classes[0], second=self.classes[1])


class PrecisionError(ArithmeticError):
    """float64 cannot certify an answer. The message names the likely cause and the remedy."""
