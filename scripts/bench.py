"""Time svmlib, the dense cvxpy dual and LIBSVM side by side, then the live figures.

Usage: bench.py [FILE C GAMMA]. With arguments, time just that file, which is in LIBSVM format.
"""

import math
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from live_figures import LESSONS, live_figures
from sklearn import datasets
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC

from svmlib import Gaussian, problems, solve_dual

DENSE_LIMIT = 2000
# Linux's high-water mark, unlike getrusage's, does not carry over from the parent process.
MEMORY = """
from sklearn.datasets import make_moons
from svmlib import Gaussian, solve_dual
solve_dual(*make_moons(10_000, noise=0.25, random_state=0), Gaussian(0.5**0.5), 10)
print(next(int(s.split()[1]) for s in open("/proc/self/status") if "VmHWM" in s) // 1024)
"""


def seconds(work: Callable[[], object]) -> float:
    """The best of five runs, or of fewer if they are long."""
    times = [timeit.timeit(work, number=1)]
    while len(times) < 5 and sum(times) < 8:
        times.append(timeit.timeit(work, number=1))
    return min(times)


def compare(name: str, X: np.ndarray, labels: np.ndarray, C: float, gamma: float) -> None:
    kernel, n = Gaussian(1 / math.sqrt(2 * gamma)), len(X)
    y = np.where(labels == labels.max(), 1.0, -1.0)
    ours = seconds(lambda: solve_dual(X, y, kernel, C))
    libsvm = seconds(lambda: SVC(C=C, gamma=gamma, tol=1e-6).fit(X, y))
    dense = "not run"
    if n <= DENSE_LIMIT:
        whole = seconds(lambda: problems.dual(kernel(X, X), y, np.full(n, C), np.ones(n), 0))
        dense = f"{whole:.3f}"
    times = f"{ours:.3f} | {dense} | {libsvm:.4f} | {ours / libsvm:.1f}"
    print(f"| {name} | {n:,} | {C:g} | {gamma:g} | {times} |", flush=True)


def solvers() -> None:
    for n in (200, 2000, 10_000):
        compare("two moons", *datasets.make_moons(n, noise=0.25, random_state=0), 10, 1)
    X, y = datasets.load_breast_cancer(return_X_y=True)
    compare("breast cancer, scaled", minmax_scale(X, (-1, 1)), y, 2, 0.1)
    compare("breast cancer, unscaled", X, y, 1, 0.001)
    X, y = datasets.load_digits(return_X_y=True)
    compare("digits, odd or even", X, y % 2, 10, 0.001)
    if sys.platform == "linux":
        peak = subprocess.check_output([sys.executable, "-c", MEMORY], text=True).strip()
        print(f"\nPeak memory of a process that fits the 10,000 moons: {peak} MB")


def redraws() -> None:
    print("\n| Lesson | Live figure | Median redraw (s) | Slowest (s) |\n|---|---|---|---|")
    for lesson in range(1, len(LESSONS) + 1):
        for name, figure in live_figures(lesson):
            times = [
                min(timeit.repeat(partial(figure.png, **{control: value}), number=1, repeat=3))
                for control, slider in figure.sliders.items()
                for value in (slider.values[0], slider.first, slider.values[-1])
            ]
            print(f"| {lesson} | `{name}` | {statistics.median(times):.2f} | {max(times):.2f} |")


if __name__ == "__main__":
    print("| Data | Points | C | γ | svmlib (s) | Dense dual (s) | LIBSVM (s) | svmlib ÷ LIBSVM |")
    print("|---" * 8 + "|")
    if len(sys.argv) > 1:
        path, C, gamma = sys.argv[1:]
        X, y = datasets.load_svmlight_file(path)
        compare("as it is", X.toarray(), y, float(C), float(gamma))
        compare("scaled", minmax_scale(X.toarray(), (-1, 1)), y, float(C), float(gamma))
    else:
        solvers()
        redraws()
