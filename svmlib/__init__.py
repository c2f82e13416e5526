"""Support vector machines, small enough to read, solved with cvxpy."""

from . import datasets, show
from .common.language import set_language
from .errors import NotSeparableError, PrecisionError
from .kernels import Gaussian, Linear, Pairwise, Polynomial, Spectrum, quadratic_map
from .model import Model, RegressionModel
from .solve import solve_dual, solve_primal, solve_regression

__all__ = [
    "Gaussian",
    "Linear",
    "Model",
    "NotSeparableError",
    "Pairwise",
    "Polynomial",
    "PrecisionError",
    "RegressionModel",
    "Spectrum",
    "datasets",
    "quadratic_map",
    "set_language",
    "show",
    "solve_dual",
    "solve_primal",
    "solve_regression",
]
