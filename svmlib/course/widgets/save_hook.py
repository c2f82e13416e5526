"""Show a widget together with a still picture, and save only the picture.

A widget dies with its kernel, yet JupyterLab prefers even a dead one to the picture beside it.
So this module is also a Jupyter server extension, turned on by jupyter-config/svmlib.json, that
leaves such widgets out of the saved file.
"""

import base64
import io
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

WIDGET = "application/vnd.jupyter.widget-view+json"
HEIGHT = 590  # pixels; JupyterLab shows 599 of a notebook on a 1280×720 projector

_widgets_by_cell: defaultdict[str, list[Any]] = defaultdict(list)


class Live(ABC):
    """Something that moves while its kernel runs, and is a picture everywhere else."""

    @abstractmethod
    def widget(self) -> Any:
        """A new widget. It is closed when the cell that shows it is run again."""

    @abstractmethod
    def png(self) -> bytes:
        """The still picture."""

    def widget_and_still(self) -> tuple[Any, bytes]:
        return self.widget(), self.png()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        widget, still = self.widget_and_still()
        _close_on_next_run(widget)
        return {
            WIDGET: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id},
            "image/png": base64.b64encode(still).decode(),
            "text/plain": repr(self),
        }


def to_png(figure: Figure) -> bytes:
    """Quicker than savefig, which draws everything twice."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return encode(canvas)


def encode(canvas: FigureCanvasAgg) -> bytes:
    buffer = io.BytesIO()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture.save(buffer, "png", compress_level=3)
    return buffer.getvalue()


def keep_only_stills(notebook: Mapping[str, Any]) -> None:
    """Take the widget out of each output that has a picture too."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET, None)


def _close_on_next_run(widget: Any) -> None:
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    if request := getattr(shell, "parent_header", None):  # only a kernel has one
        # Where the front end gives its cells no ids, a cell is known by its code.
        cell = request["metadata"].get("cellId") or request["content"].get("code")
        _widgets_by_cell[cell].append(widget)
        shell.events.register("pre_run_cell", _close_widgets_of_cell)


def _close_widgets_of_cell(run: Any) -> None:
    _close(_widgets_by_cell.pop(run.cell_id or run.raw_cell, []))


def _close(widgets: Any) -> None:
    for widget in filter(None, widgets):
        widget.close()
        _close(getattr(widget, "children", ()))
        _close(getattr(widget, part) for part in ("layout", "style") if widget.has_trait(part))


def _load_jupyter_server_extension(server: Any) -> None:
    def before_saving(model: dict[str, Any], **_details: Any) -> None:
        if model.get("type") == "notebook":
            keep_only_stills(model.get("content") or {})

    server.contents_manager.register_pre_save_hook(before_saving)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
