"""A picture whose points can be dragged, with the SVM solved again at every move.

The scripts in static/ draw and edit a position, and ask a solver for its result. In a notebook the
solver is svmlib (widget.py); on a page with no kernel it is SMO in the browser (page.py).
"""

from .board import Playground, playground

__all__ = ["Playground", "playground"]
