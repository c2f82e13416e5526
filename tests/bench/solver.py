"""Time svmlib and LIBSVM side by side, and print the table of docs/speed.md.

Both get one thread and take turns, and each is credited with its least processor time, so other
work on the machine changes the ratios little.
"""

import argparse
import math
import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC, SVR
from threadpoolctl import threadpool_limits

from svmlib import Gaussian, PrecisionError, solve_dual, solve_regression

RUNS = 7
ENOUGH = 8  # seconds of processor time, after which a row gets no further run


class Work(NamedTuple):
    name: str
    X: np.ndarray
    y: np.ndarray
    C: float
    gamma: float
    weights: np.ndarray | None = None
    regression: bool = False
    raced: bool = True  # LIBSVM has no hard margin, and takes too long with a huge C

    def by_svmlib(self) -> str:
        """A remark for the table."""
        solve = solve_regression if self.regression else solve_dual
        kernel = Gaussian(1 / math.sqrt(2 * self.gamma))
        try:
            solve(self.X, self.y, kernel, self.C, weights=self.weights)
        except PrecisionError:
            return " (refused)"
        return ""

    def by_libsvm(self) -> None:
        svm = (SVR if self.regression else SVC)(C=self.C, gamma=self.gamma, tol=1e-6)
        svm.fit(self.X, self.y, self.weights)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(work: Work) -> None:
    """Print one row. It runs in a process of its own, so that the peak memory is its own."""
    remarks, theirs = [], []
    with threadpool_limits(1):
        ours = [seconds(lambda: remarks.append(work.by_svmlib()))]
        memory = peak_memory()  # before LIBSVM has used any
        while True:
            if work.raced:
                theirs.append(seconds(work.by_libsvm))
            if len(ours) == RUNS or sum(ours + theirs) > ENOUGH:
                break
            ours.append(seconds(work.by_svmlib))
    libsvm = f"{min(theirs):.4f} | {min(ours) / min(theirs):.1f}" if theirs else "|"
    C = f"{work.C:g}" if math.isfinite(work.C) else "∞"
    problem = f"{work.name}{remarks[0]} | {len(work.y):,} | {C} | {work.gamma:g}"
    print(f"| {problem} | {min(ours):.3f} | {libsvm} | {memory} |", flush=True)


def peak_memory() -> int | str:
    # Linux's high-water mark, unlike getrusage's, does not carry over from the parent process.
    if sys.platform != "linux":
        return ""
    return int(Path("/proc/self/status").read_text("utf-8").split("VmHWM:")[1].split()[0]) // 1024


def wave(n: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    X = rng.uniform(-2, 2, (n, 2))
    return X, np.sin(2 * X[:, 0]) * np.cos(X[:, 1]) + 0.2 * rng.normal(size=n)


def standard_work() -> Iterator[Work]:
    for n in (200, 2000, 10_000):
        yield Work("two moons", *datasets.make_moons(n, noise=0.25, random_state=0), 10, 1)
    for n in (2000, 10_000):
        rng = np.random.default_rng(0)
        moons = datasets.make_moons(n, noise=0.25, random_state=0)
        yield Work("two moons, weighted", *moons, 10, 1, rng.uniform(0.2, 3, n))
        yield Work("a noisy wave, regression", *wave(n, rng), 1, 1, regression=True)
    rng = np.random.default_rng(0)
    X, y, weights = *wave(1200, rng), rng.uniform(0.2, 3, 1200)
    yield Work("a noisy wave, weighted regression", X, y, 1e6, 8, weights, True, raced=False)
    X, y = datasets.load_breast_cancer(return_X_y=True)
    yield Work("breast cancer, scaled", minmax_scale(X, (-1, 1)), y, 2, 0.1)
    yield Work("breast cancer, unscaled", X, y, 1, 0.001)
    X, y = datasets.load_digits(return_X_y=True)
    yield Work("digits, odd or even", X, y % 2, 10, 0.001)
    yield Work("`make_classification`", *datasets.make_classification(12_000, random_state=0), 1, 1)
    for gamma in (50, 200, 1250):
        moons = datasets.make_moons(5000, noise=0.3, random_state=0)
        yield Work("overlapping moons, hard margin", *moons, math.inf, gamma, raced=False)


def work_from_file(path: str, C: str, gamma: str) -> Iterator[Work]:
    X, y = datasets.load_svmlight_file(path)
    name, numbers = Path(path).name, (float(C), float(gamma))
    yield Work(f"{name}, as it is", X.toarray(), y, *numbers)
    yield Work(f"{name}, scaled", minmax_scale(X.toarray(), (-1, 1)), y, *numbers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="*", metavar="FILE C GAMMA", help="data in LIBSVM format")
    parser.add_argument("--only", default="", help="the rows whose name contains this")
    parser.add_argument("--points", type=int, help="the rows with this many points")
    asked = parser.parse_args()
    if len(asked.file) not in (0, 3):
        parser.error("give all of FILE, C and GAMMA, or none")
    rows = work_from_file(*asked.file) if asked.file else standard_work()
    rows = [row for row in rows if asked.only in row.name and asked.points in (None, len(row.y))]
    if not rows:
        parser.error("no row matches")
    print("| Data | Points | C | γ | svmlib (s) | LIBSVM (s) | svmlib ÷ LIBSVM | Memory (MB) |")
    print("|---" * 8 + "|", flush=True)
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for row in rows:
            pool.apply(measure, [row])


if __name__ == "__main__":
    main()
