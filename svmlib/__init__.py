"""Support vector machines, small enough to read, solved with cvxpy.

Read in this order: solve.py, problems.py, model.py, kernels.py. The course material is in course/,
and is reached through exercises.py, figures.py, live.py and practice.py. The rest is the library.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .common.language import set_language

if TYPE_CHECKING:
    from . import datasets, show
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

_MODULES = ["kernels", "errors", "model", "solve", "problems", "datasets", "show"]


# Each name waits for its first use. The exercises run where there is no cvxpy, and a Jupyter
# server, which imports course/widgets/save_hook.py, needs not even numpy.
def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f".{name}", __name__)
    if name in __all__:
        return next(vars(m)[name] for m in map(__getattr__, _MODULES) if name in vars(m))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
