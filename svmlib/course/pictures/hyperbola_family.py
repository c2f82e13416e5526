"""Lesson 5: are two axes really a boundary?"""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from ... import datasets, plot
from ...plot import style
from ...plot.lettering import F_
from ...plot.tracing import trace
from ..widgets.scene import FixedScene
from ..widgets.sliders import LiveFigure, reading
from .cone import RADIUS, both_sets_of_points, draw_cut, lifted, pair
from .drawing import headline

HEIGHT = lifted([0, 0, 1], 0)


def family(levels: Sequence[float], *, figure: Figure | None = None) -> Figure:
    """Each plane beside its hyperbola, in one colour. The level 0 is black."""
    flat, space = pair(figure)
    both_sets_of_points(flat, space, *datasets.xor())
    plot.cone(RADIUS, ax=space)
    space.plot([1, 1], [1, 1], [-np.sqrt(2), np.sqrt(2)], ":", color=style.INK, zorder=3)
    for i, level in enumerate(levels):
        colour, dash = style.SERIES[i % len(style.SERIES)] if level else (style.INK, "-")
        name = f"C = {reading(float(level))}"
        plot.boundary(
            lifted([0, 0, -1], level),
            ax=flat,
            shade=len(levels) == 1,
            label=name,
            color=colour,
            linestyle=dash,
        )
        plot.plane([0, 0, 1], -level, ax=space, color=colour, alpha=0.13)
        space.plot([1], [1], [level], "+", color=colour, markersize=10, markeredgewidth=2, zorder=4)
        draw_cut(flat, space, color=colour, linestyle=dash)
    return flat.figure


def closing(levels: Sequence[float]) -> Figure:
    """Hyperbolas closing on the axes: the given positive levels, and their negatives."""
    axes = plot.panels("plane", "plane")
    for ax, sign, name in zip(axes, (1, -1), ("C > 0", "C < 0"), strict=True):
        plot.points(*datasets.xor(), ax=ax, pad=0.5)
        for i, level in enumerate(levels):
            colour, dash = style.SERIES[i % len(style.SERIES)]
            plot.boundary(
                lifted([0, 0, 1], -sign * level),
                ax=ax,
                shade=False,
                label=f"|C| = {level:g}",
                color=colour,
                linestyle=dash,
            )
        plot.boundary(HEIGHT, ax=ax, shade=False, label="C = 0", linewidth=1.2)
        style.title(ax, name)
    return axes[0].figure


def nearest(levels: Sequence[float]) -> Figure:
    """For each level of 0 or more, the largest circle around (1, 1) that the curve leaves empty."""
    axes, corner = np.ravel(plot.panels(*["plane"] * len(levels))), np.array([1, 1])
    for ax, level in zip(axes, levels, strict=True):
        ax.set(xlim=(-0.3, 2.2), ylim=(-0.3, 2.2))
        plot.points([corner], [-1], ax=ax)
        plot.boundary(lifted([0, 0, -1], level), ax=ax, label="√2·x₁x₂ = C")
        curve = trace(HEIGHT, level, ax.get_xlim(), ax.get_ylim())
        distances = np.linalg.norm(curve - corner, axis=1)
        foot, radius = curve[np.nanargmin(distances)], np.nanmin(distances)
        ax.add_patch(
            Circle((1, 1), radius, fill=False, color=style.GREEN, linestyle=":", linewidth=1.5)
        )
        style.curve(
            ax,
            *np.transpose([foot, corner, foot[::-1]]),
            label=F_("shortest way to the curve"),
            color=style.GREEN,
        )
        headline(ax, f"C = {level:g}", F_("distance {distance:.2f}").format(distance=radius))
    return axes[0].figure


def slide_the_plane() -> LiveFigure:
    """The plane z₃ = C and its hyperbola, moving together, from one fixed point of view."""
    return FixedScene(0.6)
