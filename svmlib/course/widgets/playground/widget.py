"""The playground in a notebook: the browser sends positions, and gets a `reply` to each."""

import anywidget
import traitlets

from . import browser


class PlaygroundWidget(anywidget.AnyWidget):
    _esm = browser.script("notebook.js") + "export default { render };\n"
    _css = browser.source("playground.css")
    setup = traitlets.Dict().tag(sync=True)
    # State and not a message, so that a view opened later starts from the last answer.
    reply = traitlets.Dict().tag(sync=True)
