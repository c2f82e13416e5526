"""The scene in a notebook. plotly's own FigureWidget takes no frames, and would ask the kernel."""

import anywidget
import traitlets

from ..assets import source


class SceneWidget(anywidget.AnyWidget):
    _esm = source("keys.js", "scene.js", "scene_output.js") + "export default { render };\n"
    library = traitlets.Unicode().tag(sync=True)
    plot = traitlets.Dict().tag(sync=True)
    # For a browser without WebGL: the address of a picture, and a sentence.
    still = traitlets.Unicode().tag(sync=True)
    apology = traitlets.Unicode().tag(sync=True)
