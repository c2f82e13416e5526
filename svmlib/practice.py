"""Problems without end, to be worked with a pencil: problem("dual", seed=1)."""

from .course.drills import KINDS, claims, problem

__all__ = ["KINDS", "claims", "problem"]
