"""Everything that makes an answer exact, certified and fast. docs/solver.md is the guide."""

# ruff: noqa: F401  (these are the names that solve.py, problems.py and model.py use)
from .dual import Dual
from .gram import GramMatrix
from .refinement import certify, ranges, refine
from .solvers import solve_in_cvxpy
from .sums import exact_dot
from .training_set import TrainingSet, bounds, kernel_matrix, targets, two_classes
from .traits import require_linear
