"""The live figures exactly as the lessons build them."""

import ast
import functools

from project import ROOT

from svmlib.course.widgets.live_output import Live
from svmlib.course.widgets.playground import Playground
from svmlib.live import LiveFigure
from svmteach import notebooks, statements

LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]*.ipynb"))


def run_cells(lesson):
    """Run a lesson, given by number or path. Yields each cell and its value, its figures open."""
    if isinstance(lesson, int):
        (lesson,) = (path for path in LESSONS if path.name.startswith(f"{lesson:02}_"))
    return notebooks.run_cells(notebooks.read(lesson), lesson.parent)


def live_things(lesson):
    """Everything live in a lesson, named by the expression that shows it."""
    for cell, thing in run_cells(lesson):
        if isinstance(thing, Live):
            yield ast.unparse(statements.parse(cell.source).body[-1]).split("(")[0], thing


def live_figures(lesson):
    """Those that have sliders."""
    return ((name, thing) for name, thing in live_things(lesson) if isinstance(thing, LiveFigure))


@functools.cache
def starting_points():
    """The points of each lesson's playground, each set once."""
    found = {}
    for path in (path for path in LESSONS if "live.playground(" in path.read_text("utf-8")):
        board = next(thing for _name, thing in live_things(path) if isinstance(thing, Playground))
        found[board.X.tobytes()] = board.X, board.y
    return list(found.values())
