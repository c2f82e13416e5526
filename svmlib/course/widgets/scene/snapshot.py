"""The scene as a picture, for the stored notebook."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from ....plot import style
from ....plot.lettering import F_, drawable_language
from ...pictures.cone import both_sets_of_points, pair
from ...pictures.drawing import mark_mistakes
from ..sliders import reading
from .plots import CONE, CUT, MARGINS, tint
from .slicing import CONE_LINES, IMAGES, Slice, X, joined, margin_slices, y


def draw_still(figure: Figure, level: float) -> None:
    at, (flat, space) = Slice(level), pair(figure)
    both_sets_of_points(flat, space, X, y)
    with drawable_language():
        for ax, title in zip((flat, space), at.titles, strict=True):
            style.title(ax, title)

    dashed: dict[str, Any] = {"color": style.GREY, "linestyle": "--", "linewidth": 1.4}
    flat.set_facecolor(tint(style.RED))
    flat.fill(*at.above.T, color=tint(style.BLUE), linewidth=0)
    margins = margin_slices()
    curves = joined([margin.curve for margin in margins])
    style.curve(flat, *curves.T, label=F_(MARGINS), gid="margin", **dashed)
    style.curve(flat, *at.curve.T, label=F_(CUT), color=style.INK, gid="boundary")
    if len(at.wrong):
        mark_mistakes(flat, at.wrong)

    for faces, colour in zip(at.cone_parts, (style.BLUE, style.RED), strict=True):
        look: dict[str, Any] = {"facecolor": (colour, 0.18), "linewidth": 0, "antialiased": False}
        space.add_collection3d(Poly3DCollection(faces, zorder=1, **look))
    cone = space.plot(*CONE_LINES.T, color=style.GREY, linewidth=0.6, zorder=1, gid="cone")
    style.key(space, cone[0], F_(CONE))
    look = {"facecolor": (style.INK, 0.13), "edgecolor": style.INK}
    space.add_collection3d(Poly3DCollection([at.plane], zorder=2, **look))
    style.key(space, Patch(**look), F_("plane z₃ = {level}").format(level=reading(level)))
    space.plot(*joined([m.plane for m in margins]).T, zorder=2, gid="margin", **dashed)
    space.plot(*np.transpose(IMAGES[:2]), ":", color=style.INK, zorder=3)
    space.plot(*at.foot.T, "o", color=style.INK, markersize=4, zorder=3)
    space.plot(*at.cut.T, color=style.INK, linewidth=3, zorder=4, gid="cut")
