"""Lesson 0: the whole story."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from ... import datasets, plot
from ...plot import style
from ...plot.lettering import F_
from ..widgets.sliders import LiveFigure, Slider, reading, steps
from .cone import lifted
from .drawing import headline, mark_mistakes, mistakes
from .hyperbola_family import family


def hyperbolas(levels: Sequence[float]) -> Figure:
    """For each level, a panel with the boundary that the plane z₃ = level gives XOR."""
    axes = np.ravel(plot.panels(*["plane"] * len(levels)))
    for ax, level in zip(axes, levels, strict=True):
        plot.points(*datasets.xor(), ax=ax, pad=0.5)
        plot.boundary(lifted([0, 0, -1], level), ax=ax, label="√2·x₁x₂ = C")
        style.title(ax, f"C = {reading(float(level))}")
    axes[0].figure.set_figheight(1.4 + 10 / max(len(levels), 3))
    return axes[0].figure


def lower_the_plane() -> LiveFigure:
    """The plane z₃ = C and its curve, with the mistakes that it makes and the room that it has."""
    X, y = datasets.xor()

    def draw(figure: Figure, level: float) -> None:
        flat, space = family([level], figure=figure).axes
        distances = y * lifted([0, 0, -1], level)(X)  # as w has length 1
        if (wrong := distances <= 0).any():
            mark_mistakes(flat, X[wrong])
            room = F_("both images on one side")
        else:
            room = F_("nearest image {distance:.2f} away").format(distance=distances.min())
        headline(flat, F_("input plane"), mistakes(wrong.sum(), len(y)))
        headline(space, F_("feature space"), room)

    levels = sorted([*steps(-1.6, 1.6, 0.2), -0.1, -0.03, 0.03, 0.1])  # finer where it counts
    return LiveFigure(draw, level=Slider("C", levels, 1))
