"""The live figures exactly as the lessons build them, for the tests, the site and the benchmark.

Run it to time their redraws. Usage: live_figures.py [lesson number ...]
"""

import ast
import contextlib
import io
import statistics
import sys
import time
import timeit
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import matplotlib.pyplot as plt
import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from refresh import ROOT

from svmlib.course.widgets.live_output import Live
from svmlib.live import LiveFigure

LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]*.ipynb"))


def run_cells(lesson: int | Path) -> Iterator[tuple[nbformat.NotebookNode, object]]:
    """Run a lesson, given by number or path. Yields each cell and its value, its figures open."""
    lesson = _path(lesson)
    # Magics, shell commands and display() are accepted, and do nothing.
    names: dict = {"__name__": "__main__", "get_ipython": Mock(), "display": Mock()}
    plt.switch_backend("agg")
    for cell in nbformat.read(lesson, as_version=4).cells:
        if cell.cell_type == "code":
            with contextlib.redirect_stdout(io.StringIO()), contextlib.chdir(lesson.parent):
                value = _value(cell.source.replace("plt.show()", "None"), names)
            yield cell, value
            plt.close("all")


def live_cells(lesson: int | Path) -> Iterator[tuple[nbformat.NotebookNode, Live]]:
    return ((cell, value) for cell, value in run_cells(lesson) if isinstance(value, Live))


def live_things(lesson: int | Path) -> Iterator[tuple[str, Live]]:
    """Everything live in a lesson, named by the expression that shows it."""
    for cell, thing in live_cells(lesson):
        yield ast.unparse(_parse(cell.source).body[-1]).split("(")[0], thing


def live_figures(lesson: int | Path) -> Iterator[tuple[str, LiveFigure]]:
    """Those that have sliders."""
    return ((name, thing) for name, thing in live_things(lesson) if isinstance(thing, LiveFigure))


def redraw_times(figure: LiveFigure) -> list[float]:
    """CPU seconds to a PNG with each slider at its start and its two ends: the best of three."""
    clock = time.process_time
    return [
        min(timeit.repeat(partial(figure.png, **{name: value}), timer=clock, number=1, repeat=3))
        for name, slider in figure.sliders.items()
        for value in (slider.values[0], slider.first, slider.values[-1])
    ]


def print_redraw_times(lessons: Iterable[int | Path] = LESSONS) -> None:
    print("\n| Lesson | Live figure | Median redraw (s) | Slowest (s) |\n|---|---|---|---|")
    for path in map(_path, lessons):
        for name, figure in live_figures(path):
            times = redraw_times(figure)
            median, number = statistics.median(times), int(path.name[:2])
            print(f"| {number} | `{name}` | {median:.2f} | {max(times):.2f} |", flush=True)


def _path(lesson: int | Path) -> Path:
    if isinstance(lesson, int):
        (lesson,) = (path for path in LESSONS if path.name.startswith(f"{lesson:02}_"))
    return lesson


def _parse(source: str) -> ast.Module:
    return ast.parse(TransformerManager().transform_cell(source))


def _value(source: str, names: dict) -> object:
    """Run a cell, and return what Jupyter would show."""
    code = _parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


if __name__ == "__main__":
    print_redraw_times([int(number) for number in sys.argv[1:]] or LESSONS)
