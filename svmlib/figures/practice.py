"""Kernels, slack and scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter

from .. import plot
from ..kernels import Kernel
from ..model import Model
from ..plot import style
from ..plot.tracing import sample
from .duality import STAR


def side_by_side(models: Mapping[str, Any], pad: float = 0.15) -> Figure:
    """Titled models on common axes. A pair (X, y) in place of a model shows just the points."""
    axes = np.ravel(plot.panels(*["plane"] * len(models)))
    everything = np.vstack([m.X if isinstance(m, Model) else m[0] for m in models.values()])
    border = pad * np.ptp(everything, axis=0).max()
    low, high = everything.min(axis=0) - border, everything.max(axis=0) + border
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        if isinstance(model, Model):
            plot.model(model, ax=ax)
        else:
            plot.points(*model, ax=ax)
        style.title(ax, name)
    figure = axes[0].figure
    tall = np.ptp(axes[0].get_ylim()) / np.ptp(axes[0].get_xlim())
    if len(axes) == 2 and tall < 0.5:  # wide data reads better one above the other
        for ax, place in zip(axes, figure.add_gridspec(2, 1), strict=True):
            ax.set_subplotspec(place)
        figure.set_size_inches(9, 2.6 + 16 * tall)
    else:
        figure.set_figheight(min(5.6, 1.7 + tall * (figure.get_figwidth() / len(axes) - 0.9)))
    return figure


def similarity(kernels: Mapping[str, Kernel], z: ArrayLike) -> Figure:
    """k(x, z) over the plane for one fixed z, in a panel for each kernel."""
    axes, steps = np.ravel(plot.panels(*["plane"] * len(kernels))), np.linspace(-2, 2, 101)
    for ax, (name, kernel) in zip(axes, kernels.items(), strict=True):
        values = kernel(np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2), np.atleast_2d(z))
        levels = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(values.min(), values.max())
        bands = ax.contourf(steps, steps, values.reshape(101, 101), levels, cmap="viridis")
        bar = ax.figure.colorbar(bands, location="right", shrink=0.75)
        bar.ax.tick_params(labelsize=style.SIZE - 2)
        style.curve(ax, *np.asarray(z), label="z", **STAR)
        style.name_axes(ax, ("x₁", "x₂"))
        style.title(ax, name)
    axes[0].figure.set_size_inches(13, 4.2)
    return axes[0].figure


def slack(model: Model) -> Figure:
    """A linear model, with a line from each point that has slack to its own margin."""
    ax = plot.panels()
    plot.model(model, ax=ax)
    shortfall = 1 - model.y * model.decision_function(model.X)
    for x, y, xi in zip(model.X, model.y, shortfall, strict=True):
        if xi > 1e-6:
            target = x + y * xi * model.w / (model.w @ model.w)
            style.curve(
                ax,
                *np.transpose([x, target]),
                label="slack",
                color=style.GREEN,
                gid="slack",
            )
            head = {"arrowstyle": "-|>", "color": style.GREEN, "mutation_scale": 24, "shrinkB": 0}
            ax.annotate("", target, x, arrowprops=head)
    return ax.figure


def three_kinds(model: Model) -> Figure:
    """Each point's α against its y·f(x): the KKT conditions of the soft margin as a picture."""
    ax, margins = plot.panels("graph"), model.y * model.decision_function(model.X)
    left, right = min(margins.min(), 0) - 0.15 * np.ptp(margins), margins.max() + 0.4
    ax.set(xlim=(left, right), ylim=(-0.15 * model.C, 1.2 * model.C))
    ax.set_xticks(sorted({1, *(t for t in ax.get_xticks() if left < t < right)}))
    style.name_axes(ax, ("y·f(x)", "α"))
    style.curve(
        ax, [left, 1, 1, right], [model.C, model.C, 0, 0], label="allowed by KKT", color=style.GREY
    )
    plot.points(np.column_stack([margins, model.alpha]), model.classes[(model.y > 0) * 1], ax=ax)
    style.note(ax, "bounded: α = C", ((left + 1) / 2, model.C), (0, 12))
    style.note(ax, "free: 0 < α < C", (1, model.C / 2), (14, 0))
    style.note(ax, "not a support vector: α = 0", ((right + 1) / 2, 0), (0, 12))
    return ax.figure


def regions(classifier: Any, X: Any, y: ArrayLike, *, figure: Figure | None = None) -> Figure:
    """What a scikit-learn classifier predicts over the two columns of the DataFrame X."""
    ax = plot.panels(figure=figure)
    plot.points(X, y, ax=ax, pad=0.08)
    classes = classifier.classes_
    if len(classes) <= 3:  # the legend is one row, and a fixed layout makes a slider quicker
        ax.figure.set_layout_engine("none")
        ax.set_position([0.14, 0.2, 0.83, 0.72])

    def winner(grid: np.ndarray) -> np.ndarray:
        return np.searchsorted(classes, classifier.predict(type(X)(grid, columns=X.columns)))

    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    xs, ys = np.linspace(left, right, 130), np.linspace(bottom, top, 90)
    winners = sample(winner, xs, ys)
    for k in np.unique(winners):  # borders, so that the regions do not rely on colour alone
        inside = gaussian_filter((winners == k) * 1.0, 1)
        ax.contour(xs, ys, inside, [0.5], colors=style.INK, linewidths=1.2)
    colours = [colour for colour, _ in style.class_styles(ax, classes.tolist())]
    ax.imshow(
        winners, extent=(xs[0], xs[-1], ys[0], ys[-1]), origin="lower", alpha=0.2,
        cmap=ListedColormap(colours), vmin=-0.5, vmax=len(classes) - 0.5, aspect=ax.get_aspect(),
    )  # fmt: skip
    return ax.figure


def heat_map(
    values: ArrayLike,
    rows: Sequence[Any],
    columns: Sequence[Any],
    row_name: str,
    column_name: str,
    title: str,
) -> Figure:
    """A table of counts or scores, darker where they are larger."""
    ax, values = plot.panels("graph"), np.asarray(values)
    ax.imshow(values, cmap="Blues", aspect="auto")
    for (i, j), value in np.ndenumerate(values):
        dark = value - values.min() > 0.55 * np.ptp(values)
        text = f"{value:.3f}" if values.dtype.kind == "f" else str(value)
        ax.text(
            j,
            i,
            text,
            ha="center",
            va="center",
            color="white" if dark else style.INK,
            **style.plain(),
        )
    ax.set_xticks(range(len(columns)), map(str, columns), **style.plain(style.SIZE - 1))
    ax.set_yticks(range(len(rows)), map(str, rows), **style.plain(style.SIZE - 1))
    style.name_axes(ax, (column_name, row_name))
    style.title(ax, title)
    return ax.figure
