"""The playground in a notebook: the browser sends positions, and svmlib answers with scenes."""

from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from . import browser
from .scene import scene

if TYPE_CHECKING:
    from .board import Playground


class PlaygroundWidget(anywidget.AnyWidget):
    _esm = browser.source(*browser.DRAWING, "notebook.js") + "export default { render };\n"
    _css = browser.source("playground.css")
    setup = traitlets.Dict().tag(sync=True)
    # State and not a message, so that a view opened later starts from the last answer.
    reply = traitlets.Dict().tag(sync=True)

    def __init__(self, board: "Playground") -> None:
        self.board = board
        first = self._reply(None, browser.encode(board.position))
        super().__init__(setup=browser.setup(board.start) | {"hard": True}, reply=first)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Take a position. Without a ticket it is not solved until someone reads its model."""
        self.board.position = browser.decode(message["position"], self.board.start)
        if "ticket" in message:
            reply = self._reply(message["ticket"], message["position"])
            for widget in self.board.widgets:
                widget.reply = reply

    def _reply(self, ticket: Any, position: dict[str, Any]) -> dict[str, Any]:
        try:
            drawn = scene(self.board.position)
        except Exception as error:  # from the user's kernel: Jupyter would hide it
            drawn = {"status": "failed", "reason": f"{type(error).__name__}: {error}"}
        return {"ticket": ticket, "position": position, "scene": drawn}
