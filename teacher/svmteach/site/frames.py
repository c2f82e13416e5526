"""Run a notebook as far as its live figures, and keep all that a page needs to show them."""

import hashlib
import io
import itertools
import math
import pickle
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from PIL import Image

import svmlib
from svmlib.course.widgets.playground import Playground
from svmlib.course.widgets.playground.browser import EDITABLE
from svmlib.course.widgets.scene import Scene
from svmlib.course.widgets.sliders import LiveFigure, Slider

from ..language import speaking
from ..notebooks import code_cells, run_cells
from . import SourceError

MOST_FRAMES = 300  # for one figure
LANDMARKS = (0, 1, math.sqrt(0.5), math.sqrt(2))  # where the lessons' pictures change in kind


@dataclass(frozen=True)
class Control:
    label: str
    readings: list[str]
    start: int


@dataclass(frozen=True)
class Frames:
    """The picture for the controls' positions i, j, … is `folder`/i-j-….webp."""

    folder: str
    controls: list[Control]


@dataclass(frozen=True)
class Plots:
    wide: dict[str, Any]
    stacked: dict[str, Any]


@dataclass(frozen=True)
class Board:
    arguments: tuple[Any, ...]


Moving = Frames | Plots | Board


def is_live(output: nbformat.NotebookNode) -> bool:
    """Whether it may be live: a cell's value that is stored as a picture, but no plain figure."""
    return (
        output.output_type == "execute_result"
        and "image/png" in output.data
        and not output.data.get("text/plain", "").startswith("<Figure")
    )


def fingerprint(notebook: nbformat.NotebookNode) -> str:
    """Changes with any code or translation that could change a frame."""
    library = Path(svmlib.__file__).parent
    files = [*sorted([*library.rglob("*.py"), *library.rglob("*.mo")]), Path(__file__)]
    code = [cell.source.encode() for cell in code_cells(notebook)]
    return hashlib.sha256(b"\0".join([*code, *map(Path.read_bytes, files)])).hexdigest()[:12]


def coarsen(sliders: dict[str, Slider], most: int = MOST_FRAMES) -> dict[str, list[float]]:
    """Each slider's values, the longest thinned first, until there are few enough frames."""
    if most == 1:
        return {name: [slider.first] for name, slider in sliders.items()}

    def thinned(slider: Slider, stride: int) -> list[float]:
        values = list(slider.values)
        start = values.index(slider.first)
        return [
            value
            for i, value in enumerate(values)
            if (i - start) % stride == 0
            or i in (0, len(values) - 1)
            or any(math.isclose(abs(value), landmark, abs_tol=1e-6) for landmark in LANDMARKS)
        ]

    strides = dict.fromkeys(sliders, 1)
    while True:
        kept = {name: thinned(slider, strides[name]) for name, slider in sliders.items()}
        loose = [name for name in sliders if strides[name] < len(sliders[name].values)]
        if math.prod(map(len, kept.values())) <= most or not loose:
            return kept
        strides[max(loose, key=lambda name: len(kept[name]))] += 1


def record(
    notebook: nbformat.NotebookNode, path: Path, folder: Path, most: int = MOST_FRAMES
) -> dict[int, Moving]:
    """What moves, by its place in `code_cells`. A folder that is filled already is used again."""
    index = folder / "index.pickle"
    if not index.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        try:
            with speaking("en"):  # a notebook sets its own
                index.write_bytes(pickle.dumps(dict(_run(notebook, path.parent, folder, most))))
        except Exception as error:
            raise SourceError(f"{path} does not run: {error!r}") from error
    return pickle.loads(index.read_bytes())


def _run(
    notebook: nbformat.NotebookNode, beside: Path, folder: Path, most: int
) -> Iterator[tuple[int, Moving]]:
    cells = code_cells(notebook)
    places = [place for place, cell in enumerate(cells) if any(map(is_live, cell.outputs))]
    for cell, live in run_cells(notebook, beside) if places else ():
        place = cells.index(cell)
        if isinstance(live, Playground):
            if type(live.kernel) in EDITABLE:  # with any other kernel it stays a picture
                yield place, Board((live.X, live.y, live.kernel, live.C))
        elif isinstance(live, Scene):
            yield place, Plots(live.plotly(), live.plotly(stacked=True))
        elif isinstance(live, LiveFigure):
            yield place, _draw(live, folder / str(place), most)
        if place >= places[-1]:
            return


def _draw(live: LiveFigure, folder: Path, most: int) -> Frames:
    folder.mkdir()
    kept = coarsen(live.sliders, most)
    for setting in itertools.product(*map(enumerate, kept.values())):
        positions, values = zip(*setting, strict=True)
        picture = Image.open(io.BytesIO(live.png(**dict(zip(kept, values, strict=True)))))
        name = "-".join(map(str, positions)) + ".webp"
        picture.convert("RGB").save(folder / name, quality=72, method=2)
    controls = [
        Control(slider.label, list(map(slider.text, kept[name])), kept[name].index(slider.first))
        for name, slider in live.sliders.items()
    ]
    return Frames(f"{folder.parent.name}/{folder.name}", controls)
