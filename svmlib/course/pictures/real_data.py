"""Lesson 8: using it properly."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ... import plot
from ...common import inputs
from ...common.language import _
from ...plot import style
from ...plot.lettering import F_, given
from ...plot.machines import on_arrays
from ...plot.regions import regions as tint_regions
from ..widgets.sliders import LiveFigure, Slider, reading
from .drawing import PENALTIES, headline


def regions(classifier: Any, X: Any, y: ArrayLike, *, figure: Figure | None = None) -> Figure:
    """What a scikit-learn classifier predicts over the two columns of X, a table or an array."""
    ax = plot.panels(figure=figure)
    names = getattr(classifier, "feature_names_in_", None)
    if names is not None:
        names = inputs.column_names(X) or tuple(names)  # so that it objects to other columns
        style.name_axes(ax, names)
    style.class_styles(ax, classifier.classes_.tolist())  # also those that y lacks
    plot.points(X, y, ax=ax, pad=0.08)
    tint_regions(ax, on_arrays(classifier.predict, names), classifier.classes_, inputs.points(X))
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
        colour = "white" if dark else style.INK
        ax.text(j, i, text, ha="center", va="center", color=colour, **style.plain(text=text))
    ax.set_xticks(range(len(columns)), map(str, columns), **style.plain(style.SIZE - 1))
    ax.set_yticks(range(len(rows)), map(str, rows), **style.plain(style.SIZE - 1))
    style.name_axes(ax, (given(column_name), given(row_name)))
    style.title(ax, given(title))
    return ax.figure


def change_c_and_gamma(X: Any, y: Any) -> LiveFigure:
    """A scaled Gaussian SVM on two columns, with any number of classes."""
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    from ...estimator import SVMClassifier

    points = inputs.points(X)  # scikit-learn is quicker without a DataFrame

    @cache  # half of a redraw, and a slider often goes back and forth
    def fit(C: float, gamma: float) -> Any:
        return make_pipeline(StandardScaler(), SVMClassifier(C=C, gamma=gamma)).fit(points, y)

    def draw(figure: Figure, C: float, gamma: float) -> None:
        fitted = fit(C, gamma)
        ax = regions(fitted, X, y, figure=figure).axes[0]
        setting = f"C = {reading(C)}, γ = {reading(gamma)}"
        facts = F_("training accuracy {accuracy:.3f}").format(accuracy=fitted.score(points, y))
        headline(ax, setting, facts)

    return LiveFigure(
        draw, C=Slider(_("penalty C"), PENALTIES[2:], 10), gamma=Slider("γ", PENALTIES[:8], 3)
    )
