"""The box from outside: starting it, asking it, and ending it if it takes too much."""

import base64
import contextlib
import functools
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from deno import find_deno_bin

import svmlib

from ... import runtime
from .wire import Function, Garbled, Wire

HERE = Path(__file__).parent
WAITING = 12  # times as long by the clock as by the processor, for code that only sleeps
GLANCE = 0.05  # seconds
DENO_ITSELF = 2**29  # bytes, beside Python's memory
LONGEST_MESSAGE = 2**25  # bytes
MOST_ROWS, MOST_NUMBERS = 1000, 50_000  # that the box may pass to a function of the marker's
STARTING_SECONDS = 120
# What the box gets of the two packages. None of it holds a check.
SVMLIB = ["__init__", "common/*", "kernels", "kernel_algebra", "datasets", "errors"]
SVMLIB += ["course/checking/watch"]
SVMTEACH = ["statements", "grading/box/wire", "grading/box/inside/*"]


class Ended(BaseException):
    """The box is gone. The argument is "time", "memory" or "crash"."""


class Box(Wire):
    """`commands` are the functions that inside/`main`.py offers. `memory` is in bytes."""

    def __init__(self, memory: float, main: str = "marking") -> None:
        super().__init__(self._send, self._receive)
        if main == "compiling":
            libraries = [runtime.folder() / name for name in ("python_stdlib.zip", "numpy.zip")]
        else:
            libraries = [compiled() / name for name in ("python.zip", "numpy.zip")]
        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.process = _start(self.home.name, libraries, memory)
        self.usage, self.memory = psutil.Process(self.process.pid), memory + DENO_ITSELF
        self.cause, self.budget, self.deadline = "crash", np.inf, np.inf
        self.closed = threading.Event()
        threading.Thread(target=self._guard, daemon=True).start()
        try:
            with self.limit(STARTING_SECONDS):
                self.send(json.dumps([sources(), f"{__package__}.inside.{main}"]) + "\n")
                self.commands: dict[str, Function] = self.listen()
        except Ended:
            raise OSError(f"Deno: {self.last_words}") from None

    @contextlib.contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Of the processor's time, on both sides, so that a busy machine fails nobody."""
        before = self.budget, self.deadline
        self.budget = min(self.budget, self.seconds() + seconds)
        self.deadline = min(self.deadline, time.monotonic() + WAITING * seconds)
        try:
            yield
        except Garbled:
            self.close()
            raise Ended(self.cause) from None
        finally:
            self.budget, self.deadline = before

    def seconds(self) -> float:
        with contextlib.suppress(psutil.Error):
            return sum(self.usage.cpu_times()[:2]) + time.process_time()
        return 0

    def serve(self, function: Function, arguments: Any, named: Any) -> Any:
        for argument in [*arguments, *named.values()]:
            if max(np.shape(argument), default=0) > MOST_ROWS or np.size(argument) > MOST_NUMBERS:
                self.is_whole = False
                raise MemoryError
        return super().serve(function, arguments, named)

    def proxy(self, handle: int) -> Function:
        vars(function := super().proxy(handle))["handle"] = handle
        return function

    def close(self) -> None:
        if not self.closed.is_set():
            self.closed.set()
            self.process.kill()
            self.last_words = self.process.communicate()[1].decode(errors="replace")[-1000:]
            self.home.cleanup()

    def _guard(self) -> None:
        with contextlib.suppress(psutil.Error):
            while not self.closed.wait(GLANCE):
                is_late = self.seconds() > self.budget or time.monotonic() > self.deadline
                if is_late or self.usage.memory_info().rss > self.memory:
                    self.cause = "time" if is_late else "memory"
                    return self.process.kill()

    def _send(self, line: str) -> None:
        assert self.process.stdin
        try:
            self.process.stdin.write(line.encode())
            self.process.stdin.flush()
        except (OSError, ValueError):
            raise Garbled from None

    def _receive(self) -> str:
        assert self.process.stdout
        line = self.process.stdout.readline(LONGEST_MESSAGE)
        if len(line) == LONGEST_MESSAGE:
            self.cause = "memory"
        return line.decode()


def _start(home: str, libraries: list[Path], memory: float) -> subprocess.Popen[bytes]:
    pyodide = runtime.folder()
    readable = ",".join(str(f).replace(",", ",,") for f in {pyodide, libraries[0].parent})
    command = [find_deno_bin(), "run", "--no-prompt", "--no-config", "--no-lock", "--no-code-cache"]
    command += ["--no-remote", "--no-npm", "--deny-import", f"--allow-read={readable}"]
    command += [f"--v8-flags=--wasm-max-mem-pages={min(int(memory) >> 16, 2**16)}"]
    command += [str(HERE / "box.mjs"), (pyodide / "pyodide.mjs").as_uri(), *map(str, libraries)]
    # What Deno stores for itself goes into an empty folder, which no other student gets.
    settings = dict.fromkeys(["DENO_DIR", "HOME", "TMPDIR", "TEMP", "TMP"], home)
    settings |= {"DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}
    settings |= {"SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, cwd=home, env=settings, stdin=pipe, stdout=pipe, stderr=pipe
    )
    if sys.platform == "linux":  # so that an endless loop ends even if the marker is killed
        psutil.Process(process.pid).rlimit(psutil.RLIMIT_CPU, (3600, 3600))
    return process


@functools.cache
def sources() -> dict[str, str]:
    """The Python files that the box is given, by their paths."""
    files = {}
    for top, patterns in [(Path(svmlib.__file__).parent, SVMLIB), (HERE.parents[1], SVMTEACH)]:
        for file in sorted(file for pattern in patterns for file in top.glob(f"{pattern}.py")):
            files[file.relative_to(top.parent).as_posix()] = file.read_text("utf-8")
    return files


@functools.cache
def compiled() -> Path:
    """The standard library and numpy as bytecode, with which a box starts three times as fast."""

    def fill(folder: Path) -> None:
        with contextlib.closing(Box(2**30, "compiling")) as box, box.limit(STARTING_SECONDS):
            for name, make in box.commands.items():
                (folder / name).write_bytes(base64.b64decode(make()))

    compiler = (HERE / "inside/compiling.py").read_text("utf-8")
    return runtime.cached("compiled", runtime.folder().name + compiler, fill)
