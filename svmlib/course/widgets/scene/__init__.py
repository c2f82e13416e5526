"""XOR's cone and a plane through it, in a scene that turns and zooms under the mouse."""

import base64
from typing import Any

from ....common.language import _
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
        """For `showScene` in scene.js. `stacked` suits a phone."""
        return plots.plot(Slice(self.sliders["level"].first), stacked)

    def widget(self) -> Any:
        return self.widget_and_still()[0]

    def widget_and_still(self) -> tuple[Any, bytes]:
        from plotly.offline import get_plotlyjs

        from .widget import SceneWidget

        still = self.png()
        return SceneWidget(
            library=get_plotlyjs(),
            plot=self.plotly(),
            still=f"data:image/png;base64,{base64.b64encode(still).decode()}",
            apology=_("This browser has no WebGL, so the scene cannot be turned here."),
        ), still

    def __repr__(self) -> str:
        return "<3D scene: C>"
