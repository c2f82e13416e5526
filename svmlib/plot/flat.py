"""Points, boundaries and level sets in the input plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull

from ..common import inputs
from ..common.formatting import as_text
from ..common.language import _
from . import fitted, style
from .legends import Ledger
from .lettering import F_, given
from .machines import Ours, on_arrays
from .tracing import Function, Surface, grid_lines, sides

BOUNDARY: dict[str, Any] = {"color": style.INK, "gid": "boundary"}


def points(X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None, pad: float = 0.15) -> Axes:
    """Labelled points. `pad` is the empty border, as a share of the data's width."""
    names, X = inputs.column_names(X), _planar(X)
    ax = frame(ax, names, X, pad)
    scatter(ax, X, y)
    return ax


def boundary(
    f: Any, *, ax: Axes | None = None, shade: bool = True, label: str | None = "f = 0", **line: Any
) -> Axes:
    """The curve f = 0 of a model or a function, with each side tinted in its class's colour."""
    ax, surface, classes = _prepare(f, ax)
    if shade:
        _shade(ax, surface, classes)
    style.curve(ax, *surface.level(0).T, label=given(label), **style.line_options(BOUNDARY, line))
    return ax


def margins(f: Any, *, ax: Axes | None = None) -> Axes:
    """The curves f = −1 and f = +1."""
    ax, surface, _classes = _prepare(f, ax)
    _margins(ax, surface)
    return ax


def level_sets(f: Any, levels: Sequence[float], *, ax: Axes | None = None, name: str = "f") -> Axes:
    """The curve f = level for each level, told apart by colour and dash."""
    ax, surface, _classes = _prepare(f, ax)
    for i, level in enumerate(levels):
        colour, dash = style.SERIES[i % len(style.SERIES)]
        label = f"{given(name)} = {as_text(level)}"
        style.curve(
            ax, *surface.level(level).T, label=label, color=colour, linestyle=dash, gid="level"
        )
    return ax


def hulls(X: ArrayLike, y: ArrayLike, *, ax: Axes | None = None, pad: float = 0.15) -> Axes:
    """Labelled points, with the convex hull of each class."""
    ax = points(X, y, ax=ax, pad=pad)
    X = _planar(X)
    classes, index = inputs.labels(y, len(X))
    for k, (colour, _marker) in enumerate(style.class_styles(ax, classes.tolist())):
        corners = X[index == k]
        if len(corners) > 2:
            corners = corners[ConvexHull(corners, qhull_options="QJ").vertices]  # QJ: may be flat
        ax.add_patch(Polygon(corners, facecolor=(colour, 0.15), edgecolor=colour, linewidth=2))
    return ax


def notes(X: ArrayLike, texts: Sequence[str], *, ax: Axes | None = None) -> Axes:
    """A few words above or below each point, whichever leads away from the others."""
    X = _planar(X)
    ax = frame(ax, None, X, 0.3)
    for x, text in zip(X, texts, strict=True):
        style.note(ax, given(str(text)), x, (0, 16 if x[1] >= X[:, 1].mean() else -16))
    return ax


def scatter(ax: Any, X: np.ndarray, y: ArrayLike, hollow: np.ndarray | None = None) -> None:
    """One colour and one marker for each class, in two or three dimensions."""
    classes, index = inputs.labels(y, len(X))
    signs = set(classes.tolist()) <= {-1, 1} and classes.dtype != bool
    # A lone 1 may belong to labels 0 and 1, whose legend has its entry already.
    signs &= 0 not in Ledger.used_by(ax).classes
    looks = style.class_styles(ax, classes.tolist())
    hollow = np.zeros(len(X), dtype=bool) if hollow is None else hollow
    for k, (label, look) in enumerate(zip(classes.tolist(), looks, strict=True)):
        name = ("y = +1" if label > 0 else "y = −1") if signs else str(label)
        dots(ax, X[index == k], hollow[index == k], marker_size(ax, X), name, look)


def rings(ax: Axes, X: np.ndarray, label: str | None, size: float) -> None:
    style.curve(
        ax, *X.T, label=label, linestyle="", marker="o", markersize=size, markerfacecolor="none",
        markeredgecolor=style.INK, zorder=6, gid="rings",
    )  # fmt: skip


def dots(
    ax: Axes, X: np.ndarray, hollow: np.ndarray, size: float, label: str, look: tuple[str, str]
) -> None:
    colour, marker = look
    shape: dict[str, Any] = {"linestyle": "", "marker": marker, "markersize": size, "zorder": 5}
    style.curve(
        ax, *X[~hollow].T, label=label, color=colour, mec="white", mew=0.6, gid="points", **shape
    )
    if hollow.any():
        label = F_("{label}, weight 0").format(label=label)
        style.curve(
            ax, *X[hollow].T, label=label, color=colour, mfc="white", gid="weightless", **shape
        )


def decisions(ax: Axes, f: Function, classes: np.ndarray, X: np.ndarray) -> None:
    """The tints, the boundary and the margins of two classes. X holds the data."""
    surface = _surface(ax, f, X)
    _shade(ax, surface, classes)
    style.curve(ax, *surface.level(0).T, label="f = 0", **BOUNDARY)
    _margins(ax, surface)


def _shade(ax: Axes, surface: Surface, classes: Any) -> None:
    looks = style.CLASSES[:2] if classes is None else style.class_styles(ax, classes.tolist())
    colours = [colour for colour, _marker in looks]
    xs, ys = grid_lines(*surface.window)
    ax.contourf(xs, ys, sides(surface.heights), [-2, 0, 2], colors=colours, alpha=0.1)


def _margins(ax: Axes, surface: Surface) -> None:
    for level in (-1, 1):
        style.curve(ax, *surface.level(level).T, label="f = ±1", gid="margin", **style.MARGIN)


def marker_size(ax: Axes, X: np.ndarray) -> float:
    if len(X) <= 12:
        return 13
    return (8.5 if len(X) <= 120 else 6.5) * (0.75 if len(ax.figure.axes) > 2 else 1)


def _planar(X: ArrayLike) -> np.ndarray:
    X = inputs.points(X)
    _require_plane(X.shape[1])
    return X


def _require_plane(width: int) -> None:
    if width != 2:
        raise ValueError(
            _("Only data with 2 columns can be drawn in a plane; got {count}.").format(count=width)
        )


def frame(ax: Axes | None, names: Any, X: np.ndarray, pad: float) -> Axes:
    """Labelled axes. Limits that are already fixed stay; otherwise they are fixed around X."""
    ax = ax or style.panels()
    if names and names[0] != names[1] and names == (ax.get_ylabel(), ax.get_xlabel()):
        raise ValueError(
            _("ax has the columns {names} the other way round.").format(names=list(names))
        )
    style.name_axes(ax, names or ("x₁", "x₂"))
    X = np.vstack([X, _extent(ax)])
    spread = np.ptp(X, axis=0)
    # Equal aspect would flatten data in very different units to a line.
    comparable = not 0 < 10 * spread.min() < spread.max()
    border = pad * (np.full(2, spread.max() or 1) if comparable else spread)
    low, high = X.min(axis=0) - border, X.max(axis=0) + border
    if ax.get_autoscalex_on():
        ax.set_xlim(low[0], high[0])
        ax.set_aspect("equal" if comparable else "auto")
        if comparable:
            style.widen(ax, (high - low)[1] / (high - low)[0])
    if ax.get_autoscaley_on():
        ax.set_ylim(low[1], high[1])
    return ax


def _prepare(f: Any, ax: Axes | None) -> tuple[Axes, Surface, Any]:
    """Axes for the level curves of f, f sampled over them, and its two classes if it has any."""
    found, X = fitted.find(f), _extent(ax)
    classes, names = getattr(f, "classes_", None), getattr(f, "feature_names_in_", None)
    if found:
        if found.is_regression:
            raise ValueError(_("A regression has no boundary. plot.model draws its tube."))
        _require_plane(found.width)
        classes, names = found.svm.classes, found.names
        # A pipeline may be unable to give its points back.
        if isinstance(found.svm, Ours) and not (found.steps and len(X)):
            X = found.training_set().X
    if classes is not None and len(classes) > 2:
        raise ValueError(
            _("With {count} classes there is no single f. plot.model draws their regions.").format(
                count=len(classes)
            )
        )
    names = None if names is None else tuple(names)
    if found:
        function = found.function("decision_function")
    elif callable(f := getattr(f, "decision_function", f)):
        function = on_arrays(f, names)
    else:
        raise ValueError(
            _("f must be a model or a function of an (n, 2) array; got {f!r}.").format(f=f)
        )
    ax = frame(ax, names, X if len(X) else np.array([[-2, -2], [2, 2]]), 0.15)
    return ax, _surface(ax, function, X), classes


def _surface(ax: Axes, f: Function, X: np.ndarray) -> Surface:
    return Surface.over(f, [ax.get_xlim(), ax.get_ylim()], X)


def _extent(ax: Axes | None) -> np.ndarray:
    """Two opposite corners of what is already drawn, or no rows if nothing is."""
    if ax and np.isfinite(corners := ax.dataLim.get_points()).all():
        return corners
    return np.zeros((0, 2))
