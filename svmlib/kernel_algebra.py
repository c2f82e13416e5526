"""Kernels from kernels: k1 + k2, k1 * k2 and 3 * k (lesson 12)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .common import inputs
from .common.formatting import name_of
from .common.language import _

Operand = Callable[[Any, Any], Any]  # a kernel of svmlib's, or a user's own function


class Combinable:
    """Lets kernels be added, multiplied and scaled, which gives kernels again."""

    __array_ufunc__ = None  # so that numpy's numbers leave `number * kernel` to __rmul__

    def __add__(self: Any, other: Operand) -> "Sum":
        return Sum(self, other) if callable(other) else NotImplemented

    def __radd__(self: Any, other: Any) -> Any:
        if callable(other):
            return Sum(other, self)
        return self if other == 0 else NotImplemented  # sum(kernels) starts from 0

    def __mul__(self: Any, other: Operand | float) -> "Product | Scaled":
        return Product(self, other) if callable(other) else Scaled(other, self)

    def __rmul__(self: Any, other: Operand | float) -> "Product | Scaled":
        return Product(other, self) if callable(other) else Scaled(other, self)


@dataclass(frozen=True)
class Sum(Combinable):
    first: Operand
    second: Operand

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        return np.add(self.first(A, B), self.second(A, B))

    def __repr__(self) -> str:
        return f"{name_of(self.first)} + {name_of(self.second)}"


@dataclass(frozen=True)
class Product(Combinable):
    first: Operand
    second: Operand

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        return np.multiply(self.first(A, B), self.second(A, B))

    def __repr__(self) -> str:
        return f"{_factor(self.first)} * {_factor(self.second)}"


@dataclass(frozen=True)
class Scaled(Combinable):
    factor: float
    kernel: Operand

    def __post_init__(self) -> None:
        inputs.number(_("A kernel's factor"), self.factor)

    def __call__(self, A: Any, B: Any) -> np.ndarray:
        return np.multiply(float(self.factor), self.kernel(A, B))

    def __repr__(self) -> str:
        return f"{self.factor} * {_factor(self.kernel)}"


def _factor(kernel: Operand) -> str:
    return f"({kernel})" if isinstance(kernel, Sum) else name_of(kernel)
