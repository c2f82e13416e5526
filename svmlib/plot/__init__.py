"""Pictures of SVMs in one visual language. Each function takes an optional `ax` and returns it."""

from .flat import boundary, hulls, level_sets, margins, notes, points
from .graphs import graph
from .models import model, support_vectors
from .space import cone, lift, plane
from .style import panels

__all__ = [
    "boundary",
    "cone",
    "graph",
    "hulls",
    "level_sets",
    "lift",
    "margins",
    "model",
    "notes",
    "panels",
    "plane",
    "points",
    "support_vectors",
]
