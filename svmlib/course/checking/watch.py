"""Watch a student's function as it runs, and stop it if it borrows its answer or never ends.

A function may use the student's own code, Python's standard modules, numpy, what the check hands
it, and those modules of svmlib that the check allows. Anything else is borrowed. So an answer that
is correct in a notebook also runs on the site and in marking, which have nothing else.

Python's tracing hook does the watching. Unlike a signal or a thread, it works on Windows and in a
browser.
"""

import dis
import functools
import gc
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np

from ...common.language import _

SECONDS = 10.0  # of the processor's time, for one call, so that a busy machine fails nobody
WAITING = 12  # times as long by the clock, for a loop that only sleeps
KERNELS = ("svmlib.kernels", "svmlib.kernel_algebra", "svmlib.datasets")


class Stopped(BaseException):
    """The function was stopped. Its own `except Exception` does not catch this."""

    status, cause = "not right yet", ""
    inputs: tuple[Any, ...] = ()


class Endless(Stopped):
    """The function ran out of time."""

    cause = "time"


class Borrowed(Stopped):
    """The function handed its task to a library."""

    cause, name = "borrowed", ""


def endless(seconds: float) -> Endless:
    reason = _("It was stopped after {seconds} seconds. Does every loop end, and soon?")
    return Endless(reason.format(seconds=f"{seconds:g}"))


def borrowed(name: str, allowed: Sequence[str]) -> Borrowed:
    reason = _("Your function calls {name}. That is borrowed: use only Python and numpy.")
    if KERNELS[0] in allowed:
        reason = _(
            "Your function calls {name}. That is borrowed: use only Python, numpy and svmlib's "
            "kernels."
        )
    loan = Borrowed(reason.format(name="scikit-learn" if name == "sklearn" else name))
    loan.name = name
    return loan


def last_line(error: BaseException) -> str:
    """The last of the student's own lines that ran."""
    if hasattr(error, "line_elsewhere"):  # as in marking
        return str(error.line_elsewhere)
    own = [step for step in traceback.walk_tb(error.__traceback__) if _is_own(step[0])]
    return (own and traceback.StackSummary.extract(own)[-1].line) or ""


class _Signal(Stopped):
    """Raised inside the function. Python then drops the hook, so a bare `except` must renew it."""

    def __init__(self, watch: "Watch") -> None:
        self.watch = watch

    def __del__(self) -> None:
        if self.watch.top is not None:  # the call is still running
            self.watch.renew(sys._getframe(1))


class Watch:
    """One call. `allowed` holds modules of svmlib."""

    keeps_time = True

    def __init__(self, allowed: Sequence[str] = KERNELS) -> None:
        self.allowed = allowed
        self.top: FrameType | None = None
        self.stop: Stopped | None = None
        self.lines = 0  # how many of the student's lines have run
        self.read: set[tuple[int, int]] = set()  # the lines whose names have been looked at

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        function = getattr(function, "as_written", function)
        if elsewhere := getattr(function, "watched_elsewhere", None):
            return elsewhere(self, arguments)  # as in marking
        self.free = {"svmlib", *self.allowed, *map(_source, arguments)}
        self.top, earlier, collecting = sys._getframe(), sys.gettrace(), gc.isenabled()
        self.started, self.used_before = time.monotonic(), time.process_time()
        gc.disable()  # or a library's tidying up, in the middle of the call, would look borrowed
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            self.top = None
            sys.settrace(earlier)
            if collecting:
                gc.enable()
            if self.stop:
                raise self.stop from None

    def renew(self, frame: FrameType) -> None:
        if frame is not self.top:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line

    def look_at(self, value: Any) -> None:
        """At something that a line of the student's names. Compiled code is seen only so."""
        self._allow(_source(value), getattr(value, "__name__", type(value).__name__))

    def _allow(self, library: str, name: str) -> None:
        if library and library not in self.free and not self.stop:
            self.stop = borrowed(name if library.startswith("svmlib") else library, self.allowed)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        module, caller = str(frame.f_globals.get("__name__")), frame.f_back
        if module.startswith(("numpy", "importlib", "_frozen_importlib", __name__)):
            return None
        if not (library := _library(module)):
            return self._on_line
        if library not in self.free and caller and (caller is self.top or _is_own(caller)):
            owner = frame.f_locals.get("self")
            self._allow(library, frame.f_code.co_name if owner is None else type(owner).__name__)
            raise _Signal(self)
        return None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event != "line":
            return self._on_line
        self.lines += 1
        if (line := (id(frame.f_code), frame.f_lineno)) not in self.read:
            self.read.add(line)
            for name in _names(frame.f_code).get(frame.f_lineno, ()) if _is_own(frame) else ():
                is_local = name in frame.f_code.co_varnames
                self.look_at(
                    frame.f_locals.get(name, None if is_local else frame.f_globals.get(name))
                )
        if self.keeps_time and (waited := time.monotonic() - self.started) > SECONDS:
            used = time.process_time() - self.used_before
            if used > SECONDS or waited > WAITING * SECONDS:
                self.stop = self.stop or endless(SECONDS)
        if self.stop:
            raise _Signal(self)
        return self._on_line


@functools.cache
def _library(module: str) -> str:
    """The installed package, or the module of svmlib. It is "" for what every answer may use."""
    package = module.partition(".")[0]
    if package == "svmlib":
        return module
    found = sys.modules.get(module) or sys.modules.get(package)
    is_installed = "-packages" in str(getattr(found, "__file__", ""))
    return package if is_installed and package not in ("numpy", "__main__") else ""


def _source(value: Any) -> str:
    if isinstance(value, ModuleType):
        return _library(value.__name__)
    if isinstance(value, np.ufunc):  # which does not say where it is from
        special = sys.modules.get("scipy.special")
        return "scipy" if getattr(special, value.__name__, None) is value else ""
    return _library(str(getattr(value, "__module__", None) or type(value).__module__))


def _is_own(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    package = module.partition(".")[0]
    return not (_library(module) or package == "numpy" or package in sys.stdlib_module_names)


@functools.lru_cache
def _names(code: CodeType) -> dict[int | None, list[str]]:
    """The variables that each line reads."""
    names: dict[int | None, list[str]] = {}
    for step in dis.get_instructions(code):
        if step.opname.startswith(("LOAD_GLOBAL", "LOAD_DEREF", "LOAD_FAST")) and step.positions:
            read = step.argval if isinstance(step.argval, tuple) else [step.argval]
            names.setdefault(step.positions.lineno, []).extend(read)
    return names
