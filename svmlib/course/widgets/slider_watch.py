"""The widget that runs slider_watch.js beside a live figure."""

import anywidget
import traitlets

from .assets import source


class SliderWatch(anywidget.AnyWidget):
    _esm = source("keys.js", "slider_watch.js") + "export default { render };\n"
    _css = source("slider_watch.css")
    shown = traitlets.List(traitlets.Unicode()).tag(
        sync=True
    )  # the readings that the picture is of
    message = traitlets.Unicode().tag(sync=True)
