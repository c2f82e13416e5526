"""The live figures exactly as the lessons build them, for the tests and the benchmark."""

import contextlib
import io
from collections.abc import Iterator

import matplotlib.pyplot as plt
import nbformat
from refresh import ROOT

from svmlib.live import LiveFigure

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def live_figures(lesson: int) -> Iterator[tuple[str, LiveFigure]]:
    """Run a lesson's code as far as its last live figure, and yield each with its name."""
    notebook = nbformat.read(LESSONS[lesson - 1], as_version=4)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    last = max(i for i, source in enumerate(cells) if source.startswith("live."))
    names: dict = {}
    plt.switch_backend("agg")
    for source in cells[: last + 1]:
        if source.startswith("live."):
            yield source.split("(")[0], eval(source, names)
        else:
            with contextlib.redirect_stdout(io.StringIO()):
                exec(source.replace("plt.show()", "plt.close()"), names)
