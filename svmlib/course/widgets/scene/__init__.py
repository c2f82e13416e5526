"""XOR's cone and a plane through it, in a scene that turns and zooms under the mouse."""

from importlib.resources import files
from typing import Any

from ..sliders import LiveFigure, Slider
from . import plots
from .slicing import LEVELS, Slice
from .snapshot import draw_still


class FixedScene(LiveFigure):
    """The scene as matplotlib draws it, from one point of view."""

    def __init__(self, level: float) -> None:
        super().__init__(draw_still, level=Slider("C", LEVELS, level))


class Scene(FixedScene):
    """plotly draws the scene that turns. It holds every level, so it never asks the kernel."""

    def plotly(self, stacked: bool = False) -> plots.Json:
        """For `Plotly.newPlot`. `stacked` suits a phone."""
        return plots.plot(Slice(self.sliders["level"].first), stacked)

    def widget(self) -> Any:
        import anywidget
        import traitlets
        from plotly.offline import get_plotlyjs

        # plotly's own FigureWidget takes no frames, so each step would wait for the kernel.
        class SceneWidget(anywidget.AnyWidget):
            _esm = files(__package__).joinpath("scene.mjs").read_text(encoding="utf-8")
            library = traitlets.Unicode().tag(sync=True)
            plot = traitlets.Dict().tag(sync=True)

        return SceneWidget(library=get_plotlyjs(), plot=self.plotly())

    def widget_and_still(self) -> tuple[Any, bytes]:
        return self.widget(), self.png()

    def __repr__(self) -> str:
        return "<3D scene: C>"
