"""Watch a student's function as it runs, and stop it if it borrows its answer or never ends.

Python's tracing hook does both. Unlike a signal or a thread, it works on Windows and in a browser.
"""

import sys
import time
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from ...common.language import _

SECONDS = 10  # of the processor's time, for one call, so that a busy machine fails nobody
WAITING = 12  # times as long by the clock, for a loop that only sleeps
LENDERS = (
    *(f"svmlib.{name}" for name in ("solve", "problems", "model", "numerics", "estimator")),
    *(f"svmlib.course.{name}" for name in ("checks", "drills", "pictures")),
    *("svmlib.tables", "cvxpy", "sklearn", "cvxopt", "qpsolvers", "libsvm"),
)


class Stopped(BaseException):
    """The function was stopped. Its own `except Exception` does not catch this."""

    status, cause = "not right yet", ""
    inputs: tuple[Any, ...] = ()


class Endless(Stopped):
    """The function ran out of time."""

    cause = "time"


class Borrowed(Stopped):
    """The function handed its task to a library."""

    cause = "borrowed"


class _Signal(Stopped):
    """Raised inside the function. Python then drops the hook, so a bare `except` must renew it."""

    def __init__(self, watch: "Watch") -> None:
        self.watch = watch

    def __del__(self) -> None:
        if self.watch.top is not None:  # the call is still running
            self.watch.renew(sys._getframe(1))


class Watch:
    """One call. `refused` and `allowed` hold modules, or functions as module.name."""

    def __init__(self, refused: Sequence[str] = (), allowed: Sequence[str] = ()) -> None:
        self.refused = tuple(f"{name}." for name in (*LENDERS, *refused))
        self.allowed = tuple(f"{name}." for name in allowed)
        self.top: FrameType | None = None
        self.stop: Stopped | None = None
        self.lines = 0  # how many of the student's lines have run

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self.top, earlier = sys._getframe(), sys.gettrace()
        self.started, self.used_before = time.monotonic(), time.process_time()
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            self.top = None
            sys.settrace(earlier)
            if self.stop:
                raise self.stop from None

    def renew(self, frame: FrameType) -> None:
        if frame is not self.top:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_line

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        name = _name(frame)
        if name.startswith(self.refused) and self._is_a_loan(frame):
            reason = _("Your function calls {name}. That is borrowed: the task is to write it.")
            self.stop = Borrowed(reason.format(name=_called(frame)))
            raise _Signal(self)
        return None if name.startswith(("numpy.", "importlib.", f"{__name__}.")) else self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.lines += 1
        waited = time.monotonic() - self.started
        if waited > SECONDS and not self.stop:
            used = time.process_time() - self.used_before
            if used > SECONDS or waited > WAITING * SECONDS:
                reason = _("It was stopped after {seconds} seconds. Does every loop end, and soon?")
                self.stop = Endless(reason.format(seconds=SECONDS))
        if self.stop and event == "line":
            raise _Signal(self)
        return self._on_line

    def _is_a_loan(self, frame: FrameType) -> bool:
        """What an import runs, or what an allowed function calls in its turn, is no loan."""
        caller: FrameType | None = frame
        while caller is not None and caller is not self.top:
            if _name(caller).startswith(("importlib.", *self.allowed)):
                return False
            caller = caller.f_back
        return frame.f_code.co_name != "__del__"


def _name(frame: FrameType) -> str:
    return f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}."


def _called(frame: FrameType) -> str:
    """As the student knows it: svmlib's own functions by name, and others by their library."""
    library = _name(frame).partition(".")[0]
    if library == "svmlib":
        owner = frame.f_locals.get("self")
        return frame.f_code.co_name if owner is None else type(owner).__name__
    return "scikit-learn" if library == "sklearn" else library
