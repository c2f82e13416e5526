"""Colours, type and axes. Everything is set on the figure; nothing is global."""

from collections.abc import Mapping, Sequence
from itertools import count, cycle, islice
from typing import Any

from matplotlib import cbook, get_backend
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..common.language import _
from .legends import Ledger, key
from .lettering import F_ as F_
from .lettering import SIZE, plain
from .lettering import given as given

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE, RED, GREEN, PURPLE, AMBER, SKY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
)
INK, GREY = "#1A1A1A", "#777777"
# Past six classes come darker colours. Twelve colours and eleven markers make 132 different pairs.
DARK = ["#332288", "#999933", "#882255", "#000000", "#8C510A", "#004D40"]
CLASSES = list(
    islice(zip(cycle([BLUE, RED, GREEN, PURPLE, AMBER, SKY, *DARK]), cycle("o^sDvPX<>p*")), 132)
)
MARGIN: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1.6}
SERIES = [(GREEN, "-"), (PURPLE, "--"), (AMBER, "-."), (INK, ":"), (SKY, "-")]
VIEW = (18, -24)  # elevation and azimuth that show the cone's opening and both sides of z₃ = 0


class ShownOnce(Figure):
    """Once Jupyter has shown it as a cell's value, pyplot does not show it again after the cell."""

    def _repr_mimebundle_(self, **options: Any) -> None:
        import matplotlib.pyplot as plt

        if "inline" in get_backend():
            plt.close(self)

    def __repr__(self) -> str:
        return super().__repr__().replace("ShownOnce", "Figure")


def panels(*kinds: str, figure: Figure | None = None) -> Any:
    """A row of axes, each of kind "plane" (equal aspect), "space" (3D) or "graph".

    Returns the axes: a list of them, or just the one.
    """
    kinds = kinds or ("plane",)
    if unknown := set(kinds) - {"plane", "space", "graph"}:
        raise ValueError(
            _('A panel is "plane", "space" or "graph"; got {kind!r}.').format(kind=unknown.pop())
        )
    if figure is None:
        import matplotlib.pyplot as plt

        figure = plt.figure(FigureClass=ShownOnce)
    figure.set_size_inches({1: (7.2, 5.6), 2: (11, 5.4)}.get(len(kinds), (12, 4.7)))
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.1)
    Ledger.of(figure).panels = kinds
    axes = []
    for i, kind in enumerate(kinds, 1):
        ax: Any = figure.add_subplot(1, len(kinds), i, projection="3d" if kind == "space" else None)
        ax.tick_params(labelsize=SIZE - 2)
        ax.title.set_fontsize(SIZE + 1)
        if kind == "space":
            ax.view_init(*VIEW)
            ax.set_proj_type("ortho")
        else:
            ax.spines[["top", "right"]].set_visible(False)
        if kind == "plane":
            ax.set_aspect("equal")
            ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.append(ax)
    return axes if len(axes) > 1 else axes[0]


def widen(ax: Any, shape: float) -> None:
    """Give a lone panel a wide figure if its height is a small share of its width."""
    if Ledger.used_by(ax).panels == ("plane",) and shape < 0.75:
        ax.figure.set_size_inches(9, min(6, 1.8 + 8 * shape))


def name_axes(ax: Any, names: Sequence[str]) -> None:
    """Label the axes that have no label yet."""
    for letter, name in zip("xyz", names, strict=False):
        axis = getattr(ax, f"{letter}axis")
        if not axis.get_label_text():
            axis.set_label_text(name, **plain(SIZE, name))


def title(ax: Any, text: str) -> None:
    ax.set_title(text, **plain(SIZE + 1, text))


def note(ax: Any, text: str, xy: Any, offset: tuple[float, float]) -> None:
    """Text beside a point, on the side that the offset (in points) leads to."""
    ax.annotate(
        text,
        xy,
        offset,
        textcoords="offset points",
        ha="center" if not offset[0] else "left" if offset[0] > 0 else "right",
        va="center" if not offset[1] else "bottom" if offset[1] > 0 else "top",
        bbox={"boxstyle": "round,pad=0.12", "facecolor": "white", "linewidth": 0, "alpha": 0.9},
        zorder=9,
        **plain(SIZE - 1, text),
    )


def class_styles(ax: Any, labels: list[Any]) -> list[tuple[str, str]]:
    """A colour and a marker for each label. A label keeps them wherever a legend is shared."""
    known = Ledger.used_by(ax).classes
    for label in labels:
        first = 1 if labels == [1] else 0  # a lone +1 or True is still the positive class
        known.setdefault(label, next(k for k in count(first) if k not in known.values()))
    return [CLASSES[known[label] % len(CLASSES)] for label in labels]


def curve(ax: Any, *data: Any, label: str | None = None, **style: Any) -> None:
    """A line or some markers, with a legend entry."""
    key(ax, ax.plot(*data, **line_options({"linewidth": 2.5}, style))[0], label)


def line_options(defaults: Mapping[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """The defaults, overridden by options that may use matplotlib's short names, such as lw."""
    return {**defaults, **cbook.normalize_kwargs(given, Line2D)}
