"""What the frames of a live figure share: the panels' places, and their ticks and labels.

Laying these out and drawing them is half the work of a frame, so it is done once.
"""

from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ...plot.legends import Ledger


class Backdrop:
    """The empty panels of one frame, as pixels. Making it uses the figure up."""

    def __init__(self, figure: Figure) -> None:
        self.outline = _outline(figure)
        canvas = FigureCanvasAgg(figure)
        if engine := figure.get_layout_engine():
            engine.execute(figure)
        figure.set_layout_engine("none")
        self.boxes = [ax.get_position(original=True) for ax in figure.axes]
        for artist in _foreground(figure):
            artist.set_visible(False)
        canvas.draw()
        self.pixels = canvas.copy_from_bbox(figure.bbox)

    def suits(self, figure: Figure) -> bool:
        return self.outline is not None and _outline(figure) == self.outline

    def draw(self, figure: Figure) -> FigureCanvasAgg:
        """Draw the rest of another frame on top."""
        figure.set_layout_engine("none")
        figure.patch.set_visible(False)
        for ax, box in zip(figure.axes, self.boxes, strict=True):
            ax.set_position(box)
            for artist in _background(ax):
                artist.set_visible(False)
            if ax.name == "3d":  # whose axes are drawn even when they are not visible
                ax.set_axis_off()
        canvas = FigureCanvasAgg(figure)
        canvas.restore_region(self.pixels)
        figure.draw(canvas.get_renderer())
        return canvas


def _axes(ax: Any) -> list[Any]:
    return [ax.xaxis, ax.yaxis, *([ax.zaxis] if ax.name == "3d" else [])]


def _background(ax: Any) -> list[Any]:
    return [ax.patch, *_axes(ax)]


def _foreground(figure: Figure) -> list[Any]:
    inside = [a for ax in figure.axes for a in ax.get_children() if a not in _background(ax)]
    return [*inside, *(a for a in figure.get_children() if a not in [figure.patch, *figure.axes])]


def _outline(figure: Figure) -> list[Any] | None:
    """All that a backdrop depends on. Only a plain row of panels has one."""
    ledger = Ledger.of(figure)
    if len(ledger.panels) != len(figure.axes) or figure.texts:
        return None
    outline: list[Any] = [figure.get_size_inches().tolist(), figure.get_facecolor()]
    outline += [len(figure.legends), ledger.rows]
    ax: Any
    for ax in figure.axes:
        outline += [ax.get_position(original=True).bounds, ax.get_aspect(), ax.get_facecolor()]
        outline += [len(ax.get_title().splitlines()), ax.axison]
        outline += [ax.azim, ax.elev, ax.roll] if ax.name == "3d" else []
        for axis in _axes(ax):
            ticks = list(axis.get_majorticklocs())
            outline += [list(axis.get_view_interval()), axis.get_label_text(), axis.get_scale()]
            outline += [ticks, axis.get_major_formatter().format_ticks(ticks)]
    return outline
