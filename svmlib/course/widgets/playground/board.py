"""What `live.playground` returns."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....common.language import _
from ....kernels import Kernel, Linear
from ....model import Model
from ..live_output import Live, to_png
from . import browser
from .position import Position, starting_position
from .presets import PRESETS
from .result import result
from .snapshot import still

LINEAR = Linear()


class Playground(Live):
    """Shows itself in a notebook, and gives its present state to the next cell."""

    def __init__(self, start: Position) -> None:
        self.start = self.position = start
        self.widgets: list[Any] = []  # one for each output that shows this board

    @property
    def X(self) -> np.ndarray:
        """The points. The one numbered 1 in the picture is X[0]."""
        return self.position.X.copy()

    @property
    def y(self) -> np.ndarray:
        return self.position.y

    @property
    def kernel(self) -> Kernel:
        return self.position.kernel

    @property
    def C(self) -> float:
        return self.position.C

    @property
    def model(self) -> Model | None:
        """`solve_dual(X, y, kernel, C)`, or None if there is no such model."""
        answer = self.position.answer
        return answer if isinstance(answer, Model) else None

    def png(self) -> bytes:
        return to_png(still(self.position))

    def widget(self) -> Any:
        from .widget import PlaygroundWidget

        first = self._reply(None, browser.encode(self.position))
        widget = PlaygroundWidget(setup=browser.setup(self.start) | {"hard": True}, reply=first)
        widget.on_msg(self._receive)
        self.widgets = [shown for shown in self.widgets if shown.comm] + [widget]
        return widget

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Take a position. Without a ticket it is not solved until someone reads its model."""
        if message.get("at_rest"):
            self.renew_stills()
            return
        self.position = browser.decode(message["position"], self.start)
        if "ticket" in message:
            reply = self._reply(message["ticket"], message["position"])
            for widget in self.widgets:
                widget.reply = reply

    def _reply(self, ticket: Any, sent: dict[str, Any]) -> dict[str, Any]:
        try:
            found = result(self.position)
        except Exception as error:  # from the user's kernel: Jupyter would hide it
            found = {"status": "failed", "reason": f"{type(error).__name__}: {error}"}
        return {"ticket": ticket, "position": sent, "result": found}

    def __repr__(self) -> str:
        return f"<Playground: {len(self.position.X)} points>"


def playground(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    kernel: Kernel = LINEAR,
    C: float = math.inf,
) -> Playground:
    """Up to 300 points in the plane to drag, add and delete, with their SVM following.

    With no X and y it starts from two clouds.
    """
    if (X is None) != (y is None):
        raise ValueError(_("Give the playground both X and y, or neither."))
    if X is None:
        X, y = PRESETS["Two clouds"]
    return Playground(starting_position(X, y, kernel, C))
