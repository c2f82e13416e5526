"""Stand-ins for the libraries that the box lacks. One can be imported, but not used."""

import importlib
import sys
from collections.abc import Collection
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import svmlib
from svmlib.course.checking.watch import Stopped

used: list["Lacking"] = []  # kept here too, since a bare `except` would hide it


class Lacking(Stopped):
    """`is_library` tells a library itself from something that was to be computed with one."""

    def __init__(self, name: str, is_library: bool) -> None:
        self.name, self.is_library = name, is_library
        used.append(self)


class Absent(ModuleType):
    def __init__(self, name: str, is_library: bool = True) -> None:
        super().__init__(name)
        self._is_library = is_library

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("__"):
            raise AttributeError(name)
        return Absent(f"{self.__name__}.{name}") if self._is_library else self

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        raise lacking(self)

    __bool__ = __float__ = __iter__ = __getitem__ = __array__ = __deepcopy__ = __call__


def lacking(absent: Absent) -> Lacking:
    return Lacking(absent.__name__, absent._is_library)


class Finder:
    """The last to be asked for a module. It offers those that a student has at home."""

    def __init__(self, packages: Collection[str]) -> None:
        self.packages = {"svmlib", *packages}

    def find_spec(self, name: str, *where: Any) -> ModuleSpec | None:
        loader: Any = self
        is_known = name.partition(".")[0] in self.packages
        return ModuleSpec(name, loader, is_package=True) if is_known else None

    def create_module(self, spec: ModuleSpec) -> Absent:
        return Absent(spec.name)

    def exec_module(self, module: Absent) -> None:
        pass


def install(packages: Collection[str]) -> None:
    def from_svmlib(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        for module in ("kernels", "errors") if name in svmlib.__all__ else ():
            if name in (names := vars(importlib.import_module(f"svmlib.{module}"))):
                return names[name]
        return importlib.import_module(f"svmlib.{name}")

    sys.meta_path.append(Finder(packages))
    vars(svmlib).update(__getattr__=from_svmlib, set_language=lambda language: None)
