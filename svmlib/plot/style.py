"""Colours, type, axes and legends. Everything is set on the figure; nothing is global."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import count, cycle, islice
from typing import Any

import numpy as np
from matplotlib import cbook, font_manager, get_backend
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..common.formatting import text_width
from ..common.language import _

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
SIZE = 14
VIEW = (18, -24)  # elevation and azimuth that show the cone's opening and both sides of z₃ = 0
CHINESE_FONTS = [
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC",
    "Source Han Sans CN", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Heiti TC",
    "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback",
    "Arial Unicode MS", "Noto Serif CJK SC", "Noto Serif CJK JP", "SimSun", "AR PL UMing CN",
]  # fmt: skip
FIRST_CJK = "\u2e80"  # DejaVu Sans has the alphabets and the mathematics, which come before it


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

        figure = plt.figure()
    figure.set_size_inches({1: (7.2, 5.6), 2: (11, 5.4)}.get(len(kinds), (12, 4.7)))
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.1)
    vars(figure)["svmlib_panels"] = kinds
    if figure.canvas.manager:
        vars(figure)["_repr_mimebundle_"] = partial(_show_once, figure)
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


def _show_once(figure: Figure, **options: Any) -> None:
    """Jupyter is showing the figure as a value, so pyplot must not show it again after the cell."""
    import matplotlib.pyplot as plt

    if "inline" in get_backend():
        plt.close(figure)


def widen(ax: Any, shape: float) -> None:
    """Give a lone panel a wide figure if its height is a small share of its width."""
    if getattr(ax.figure, "svmlib_panels", ()) == ("plane",) and shape < 0.75:
        ax.figure.set_size_inches(9, min(6, 1.8 + 8 * shape))


@cache
def _chinese_fonts() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [name for name in CHINESE_FONTS if name in installed]


def plain(size: int = SIZE, text: str = FIRST_CJK) -> dict[str, Any]:
    """Options for text that may be the user's: "$" starts no formula, and Chinese has a font.

    Given the text, it asks for no font that the text does not need, which is quicker.
    """
    fallbacks = _chinese_fonts() if max(str(text), default="") >= FIRST_CJK else []
    return {"fontsize": size, "parse_math": False, "fontfamily": ["DejaVu Sans", *fallbacks]}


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


def key(ax: Any, handle: Any, label: str | None) -> None:
    """Add a legend entry. A figure from `panels` has one legend, below the data."""
    if label is None:
        return
    shared = hasattr(ax.figure, "svmlib_panels")
    waiting = getattr(ax.figure, "svmlib_waiting", None) if shared else None
    old = (ax.figure.legends or [None])[-1] if shared else ax.get_legend()
    handles, labels = ax.get_legend_handles_labels()  # what the user has labelled
    entries = getattr(old, "svmlib_entries", {}) if waiting is None else waiting
    entries.update(zip(labels, handles, strict=True))
    if label not in entries:
        entries[label] = handle
        if waiting is None:
            if old:
                old.remove()
            _legend(ax.figure if shared else ax, entries)


@contextmanager
def legend_at_the_end(figure: Figure) -> Iterator[None]:
    """Build the figure's legend once, and not anew for each entry."""
    vars(figure)["svmlib_waiting"] = {}
    try:
        yield
    finally:
        if entries := vars(figure).pop("svmlib_waiting"):
            _legend(figure, entries)


def _legend(owner: Any, entries: dict[str, Any]) -> None:
    place: dict[str, Any] = {}
    columns = 1
    if hasattr(owner, "svmlib_panels"):
        columns = _columns(list(entries), owner.get_figwidth())
        place = {"loc": "outside lower center", "ncols": columns, "frameon": False}
    # The labels go in afterwards, as a legend drops any that start with an underscore.
    legend = owner.legend(
        list(entries.values()), [""] * len(entries), fontsize=SIZE - 1, columnspacing=1.4, **place
    )
    for text, words in zip(legend.get_texts(), entries, strict=True):
        text.set(text=words, **plain(SIZE - 1, words))
    legend.svmlib_entries, legend.svmlib_rows = entries, math.ceil(len(entries) / columns)


def _columns(labels: list[str], room: float) -> int:
    """How many columns give a legend the fewest rows that fit into `room` inches."""
    inches = [0.75 + 0.1 * text_width(label) for label in labels]
    for rows in range(1, len(labels)):
        columns = np.array_split(inches, math.ceil(len(labels) / rows))
        if sum(map(max, columns)) <= room:
            return len(columns)
    return 1


def known_classes(ax: Any) -> dict[Any, int]:
    owner = ax.figure if hasattr(ax.figure, "svmlib_panels") else ax
    return vars(owner).setdefault("svmlib_classes", {})


def class_styles(ax: Any, labels: list[Any]) -> list[tuple[str, str]]:
    """A colour and a marker for each label. A label keeps them wherever a legend is shared."""
    known = known_classes(ax)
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
