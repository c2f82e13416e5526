"""Support vector machines, small enough to read, solved with cvxpy."""

import importlib
from typing import TYPE_CHECKING, Any

from . import datasets
from .common.language import set_language
from .errors import NotSeparableError, PrecisionError
from .kernels import Gaussian, Linear, Pairwise, Polynomial, Spectrum, quadratic_map

if TYPE_CHECKING:
    from . import show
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


# These load cvxpy, so they wait for their first use: the exercises run where only numpy is.
def __getattr__(name: str) -> Any:
    if name == "show":
        return importlib.import_module(".show", __name__)
    if name in __all__:
        module = ".solve" if name.startswith("solve_") else ".model"
        return getattr(importlib.import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
