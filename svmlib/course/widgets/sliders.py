"""The one helper behind every figure with sliders."""

import textwrap
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...common.formatting import as_text, text_width
from ...common.language import _, lesson_words
from ...errors import NotSeparableError, PrecisionError
from ...plot import style
from ...plot.legends import legend_at_the_end
from ...plot.lettering import F_, drawable_language
from .backdrop import Backdrop
from .live_output import HEIGHT, WAITING, Live, encode, to_png

SLIDER_HEIGHT = 32  # pixels, in ipywidgets


def reading(value: float) -> str:
    """A slider's value, as both the slider and its picture write it: 0.7, 0.03125 or √2/2."""
    if isinstance(value, float) and round(value, 6) == value:
        return f"{value + 0.0:.12g}".replace("-", "−").replace("inf", "∞")
    return as_text(value)


@dataclass(frozen=True)
class Slider:
    """A control that steps through `values`, starting at the one nearest to `start`.

    `text` writes a value beside the control.
    """

    label: str
    values: Sequence[float]
    start: float
    text: Callable[[float], str] = reading

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", lesson_words(self.label))

    @property
    def first(self) -> float:
        return min(
            self.values, key=lambda value: 0 if value == self.start else abs(value - self.start)
        )


class LiveFigure(Live):
    """Calls draw(figure, **values) on an empty Figure whenever a slider moves."""

    def __init__(self, draw: Callable[..., object], **sliders: Slider) -> None:
        self.draw, self.sliders = draw, sliders

    def figure(self, **values: float) -> Figure:
        """One frame. Sliders that are not named stand at their start."""
        # Not through pyplot, since a widget's callback may run on another thread.
        figure = Figure(dpi=90)
        try:
            with legend_at_the_end(figure):
                self.draw(figure, **{name: s.first for name, s in self.sliders.items()} | values)
        except NotSeparableError:
            _announce(figure, F_("No model: no hard margin separates these points."))
        except PrecisionError:
            _announce(figure, F_("No model: the rounding errors are too large here."))
        return figure

    def png(self, **values: float) -> bytes:
        if self._backdrop.suits(figure := self.figure(**values)):
            return encode(self._backdrop.draw(figure))
        return to_png(figure)

    @cached_property
    def _backdrop(self) -> Backdrop:
        return Backdrop(self.figure())

    def widget(self) -> Any:
        """The sliders above the picture, as an ipywidgets box."""
        return self._box(lambda readings: None)

    def _box(self, report: Callable[[list[str]], object]) -> Any:
        """`report` hears the sliders' readings whenever a picture of them has gone out."""
        import ipywidgets

        room = {
            "max_width": "100%",
            "max_height": f"{HEIGHT - SLIDER_HEIGHT * len(self.sliders)}px",
        }
        picture = ipywidgets.Image(value=self.png(), layout=room)
        longest = max((text_width(slider.label) for slider in self.sliders.values()), default=0)
        label_width = max(9, 0.6 * longest)  # in em
        controls = {
            name: ipywidgets.SelectionSlider(
                options=[(slider.text(value), value) for value in slider.values],
                value=slider.first,
                description=slider.label,
                layout={"width": f"{label_width + 23}em", "max_width": "100%"},
                style={"description_width": f"{label_width}em"},
            )
            for name, slider in self.sliders.items()
        }
        turn = threading.Lock()

        def redraw(_change: object) -> None:
            # The values are read inside the lock, so the last picture drawn is the newest.
            with turn:
                values = {name: control.value for name, control in controls.items()}
                try:
                    with drawable_language():  # since an error is drawn
                        picture.value = self.png(**values)
                except Exception as error:  # Jupyter would hide it and leave the old picture up
                    picture.value = to_png(_announce(Figure(), f"{type(error).__name__}: {error}"))
                report([self.sliders[name].text(value) for name, value in values.items()])

        for control in controls.values():
            control.observe(redraw, "value")
        return ipywidgets.VBox([*controls.values(), picture], layout={"align_items": "flex-start"})

    def widget_and_still(self) -> tuple[Any, bytes]:
        import ipywidgets

        from .slider_watch import SliderWatch

        start = [slider.text(slider.first) for slider in self.sliders.values()]
        watch = SliderWatch(shown=start, message=_(WAITING))
        box = self._box(partial(setattr, watch, "shown"))
        whole = ipywidgets.VBox([box, watch])
        whole.add_class("svm-live")
        return whole, box.children[-1].value  # the first frame is drawn already

    def __repr__(self) -> str:
        return f"<Live figure: {', '.join(slider.label for slider in self.sliders.values())}>"


def _announce(figure: Figure, message: str) -> Figure:
    lines = textwrap.fill(message, 60 * len(message) // text_width(message))
    figure.suptitle(lines, **style.plain(text=message), color=style.RED, weight="bold")
    return figure


def steps(start: float, stop: float, step: float) -> list[float]:
    return (np.arange(start, stop + step / 2, step).round(6) + 0.0).tolist()
