"""The picture that stands for the playground where nothing runs."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .... import plot
from ....errors import NotSeparableError
from ....model import Model
from ....plot import style
from ....plot.lettering import F_
from ...pictures.drawing import STAR, mark_mistakes
from .position import SHAPE, Position

NUMBERED = 12  # with more points than this, their numbers would hide them


def still(position: Position) -> Figure:
    figure = Figure(dpi=90)
    ax, view = plot.panels(figure=figure), position.view
    width, height = view.high - view.low
    ax.set(xlim=(view.low[0], view.high[0]), ylim=(view.low[1], view.high[1]))
    ax.set_aspect(width / height / SHAPE[0])
    style.name_axes(ax, view.names)
    style.title(ax, _draw(ax, position))
    if len(position.X) <= NUMBERED:
        for number, x in enumerate(position.X, 1):
            style.note(ax, str(number), x, (11, 11))
    return figure


def _draw(ax: Axes, position: Position) -> str:
    """Draw the points and their answer, and return a title."""
    X, y, answer = position.X, position.y, position.answer
    if not len(X):
        return F_("No points yet")
    if isinstance(answer, Model):
        plot.model(answer, ax=ax)
        if (wrong := answer.predict(X) != y).any():
            mark_mistakes(ax, X[wrong])
        return F_("margin {margin}, {support} support vectors, {wrong} of {count} wrong").format(
            margin=f"{answer.margin:.4g}".replace("inf", "∞"),
            support=len(answer.support),
            wrong=np.count_nonzero(wrong),
            count=len(X),
        )
    if (shared := position.shared_point) is not None:
        plot.hulls(X, y, ax=ax)
        style.curve(ax, *shared, label=F_("in both hulls"), **STAR)
    else:
        plot.points(X, y, ax=ax)
    if isinstance(answer, NotSeparableError):
        return F_("No hard margin exists")
    return F_("One class only") if answer is None else F_("No model could be computed")
