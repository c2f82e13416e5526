"""A cell's output that holds both a widget and a still picture. save_hook.py saves the picture."""

import base64
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ...common.language import N_
from .save_hook import LIVE, NEWER, WIDGET

HEIGHT = 590  # pixels; JupyterLab shows 599 of a notebook on a 1280×720 projector
WAITING = N_(
    "No answer yet: Python is busy or has stopped. After a restart, run the cells from the top."
)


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

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from anywidget import AnyWidget

        widget, still = self.widget_and_still()
        shell = _shell()
        if request := getattr(shell, "parent_header", None):  # only a kernel has one
            _outputs.append(_Output(self, widget, request))
            shell.events.register("pre_run_cell", _close_outputs_of_cell)
        data = {
            WIDGET: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id},
            "image/png": base64.b64encode(still).decode(),
            "text/plain": repr(self),
        }
        # Colab shows an anywidget only if the output has the metadata that anywidget gives it.
        script: Any = next(part for part in _parts(widget) if isinstance(part, AnyWidget))
        return data, {**script._repr_mimebundle_()[1], LIVE: widget.model_id}

    def renew_stills(self) -> None:
        """Have the present picture saved for each output, in place of its first one."""
        if outputs := [output for output in _outputs if output.live is self]:
            still = base64.b64encode(self.png()).decode()
            for output in outputs:
                output.renew(still)


@dataclass
class _Output:
    live: Live
    widget: Any
    request: dict[str, Any]  # the front end's message that ran the cell
    is_renewed: bool = False

    @property
    def cell(self) -> str:
        """Where the front end gives its cells no ids, a cell is known by its code."""
        return self.request["metadata"].get("cellId") or self.request["content"].get("code")

    def renew(self, still: str) -> None:
        """It goes into an empty output, since changing this one would redraw its widget."""
        shell, name = _shell(), self.widget.model_id
        present = shell.parent_header
        shell.display_pub.set_parent(self.request)
        shell.display_pub.publish(
            {"text/html": ""},
            {NEWER: {name: still}},
            transient={"display_id": name},
            update=self.is_renewed,
        )
        shell.display_pub.set_parent(present)
        self.is_renewed = True


_outputs: list[_Output] = []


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


def _shell() -> Any:
    from IPython.core.getipython import get_ipython

    return get_ipython()


def _close_outputs_of_cell(run: Any) -> None:
    names = (getattr(run, "cell_id", None), run.raw_cell)  # Colab's IPython 7 has no ids
    for output in [output for output in _outputs if output.cell in names]:
        _outputs.remove(output)
        for part in list(_parts(output.widget)):
            part.close()


def _parts(widget: Any) -> Iterator[Any]:
    """A widget, and all those that it is made of."""
    yield widget
    looks = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in filter(None, [*getattr(widget, "children", ()), *looks]):
        yield from _parts(part)
