"""A kernel for one student, driven by nbgrader, and ended if it takes too much time or memory."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute

import svmlib

VERDICT = "application/x-svmlib-verdict+json"
WAITING = 6  # times as long by the clock as by the processor, for code that only sleeps
GLANCE = 0.02  # seconds, in which a process can fill about 100 MB
ENVIRONMENT = {
    "PYTHONPATH": str(Path(svmlib.__file__).resolve().parents[1]),
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
    "PIP_NO_INDEX": "1",
    "PIP_DRY_RUN": "1",
    # Each kernel has one core.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"),
}
FILES_EACH = 32  # that are open here for one kernel
cancelled = threading.Event()


class Ended(Exception):
    """The kernel is gone. The argument is "time", "memory" or "crash"."""


class Quiet(Execute):
    """Keeps no output but a verdict, so neither a warning nor a flood of them costs anything."""

    def output(self, outs: list[Any], msg: dict[str, Any], *rest: Any) -> Any:
        if VERDICT in msg["content"].get("data", {}):
            return super().output(outs, msg, *rest)
        return None


class Kernel:
    def __init__(self, client: Quiet, memory: float) -> None:
        self.client, self.memory, self.cause = client, memory, "crash"
        self.family = [psutil.Process(client.km.provisioner.pid)]
        self.deadline = self.budget = float("inf")
        self.finished = threading.Event()

    def run(self, code: str, seconds: float) -> NotebookNode:
        """The cell, with its verdict and its error if it has them."""
        self.budget = self._usage()[0] + seconds
        self.deadline = time.monotonic() + WAITING * seconds
        try:
            return self.client.execute_cell(new_code_cell(code), 0, store_history=False)
        except (DeadKernelError, CellTimeoutError):
            raise Ended(self.cause) from None

    def watch(self) -> None:
        """From outside, since only Linux lets a process limit its own memory."""
        glances = 0
        while not self.finished.wait(GLANCE):
            if glances % 25 == 0:  # on Windows, even the kernel is a child of what we started
                self._find_children()
            glances += 1
            seconds, size = self._usage()
            overdue = seconds > self.budget or time.monotonic() > self.deadline
            if size > self.memory or overdue or cancelled.is_set():
                self.cause = "time" if overdue else "memory"
                break
        self._find_children()
        for process in self.family:
            with suppress(psutil.Error):
                process.kill()

    def _find_children(self) -> None:
        with suppress(psutil.Error):
            self.family = list(dict.fromkeys(self.family + self.family[0].children(recursive=True)))

    def _usage(self) -> tuple[float, int]:
        seconds, size = 0.0, 0
        for process in self.family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                size += process.memory_info().rss
        return seconds, size


def make_room(kernels: int) -> None:
    """macOS lets a process open 256 files, unless it asks for more."""
    if os.name == "posix":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, FILES_EACH * (kernels + 2)), most))


@contextmanager
def kernel(memory: float) -> Iterator[Kernel]:
    """It runs this Python, whatever kernels the teacher has installed, in an empty folder."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.mkdir(work := os.path.join(folder, "work"))
        client = Quiet(timeout=None, iopub_timeout=30, shutdown_kernel="immediate")
        client.nb, client.startup_timeout = new_notebook(cells=[new_code_cell()]), 180
        client.km = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=os.path.join(folder, "kernel.json"),
        )
        if os.name == "posix":  # no ports, for which kernels that start together would race
            client.km.transport, client.km.ip = "ipc", os.path.join(folder, "k")
        environment = os.environ | ENVIRONMENT | {"IPYTHONDIR": folder}
        silent = {"stdout": DEVNULL, "stderr": DEVNULL}
        with client.setup_kernel(cwd=work, env=environment, cleanup_kc=True, **silent):
            running = Kernel(client, memory)
            (watcher := threading.Thread(target=running.watch)).start()
            try:
                yield running
            finally:
                running.finished.set()
                watcher.join()
