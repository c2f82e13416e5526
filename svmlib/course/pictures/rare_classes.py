"""Lesson 10: when errors cost differently."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ... import plot
from ...common import inputs
from ...common.language import _
from ...model import Model
from ...plot import style
from ...plot.lettering import F_, given
from ...plot.machines import on_arrays
from ...plot.regions import regions
from ..widgets.sliders import LiveFigure, Slider, reading
from .drawing import DOT, headline, mistakes

FULL_BIN = 30  # points; the share of positives among fewer is mostly chance


def alarms(models: Mapping[str, Model]) -> Figure:
    """Each named model's boundary, and how many of its training points it calls positive."""
    axes = np.atleast_1d(plot.panels(*["plane"] * len(models)))
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        positive, alarm = model.y > 0, model.decision_function(model.X) > 0
        plot.points(model.X, model.classes[positive.astype(int)], ax=ax, pad=0.05)
        plot.boundary(model, ax=ax)
        facts = F_("found {found} of {count}, false alarms {false}").format(
            found=np.sum(alarm & positive), count=positive.sum(), false=np.sum(alarm & ~positive)
        )
        headline(ax, name, facts)
    return axes[0].figure


def territories(classifiers: Mapping[str, Any], X: Any, y: ArrayLike) -> Figure:
    """What each named classifier predicts over the two columns of the DataFrame X."""
    axes = np.atleast_1d(plot.panels(*["plane"] * len(classifiers)))
    for ax, (name, classifier) in zip(axes, classifiers.items(), strict=True):
        plot.points(X, y, ax=ax, pad=0.08)
        ax.set_aspect("auto")  # the regions matter here, and not the distances
        predict = on_arrays(classifier.predict, inputs.column_names(X))
        regions(ax, predict, classifier.classes_, inputs.points(X))
        headline(ax, name, mistakes(np.sum(classifier.predict(X) != y), len(X)))
    return axes[0].figure


def reliability(probabilities: Mapping[str, ArrayLike], y: ArrayLike) -> Figure:
    """For each named set of probabilities, the share of positives in bins of width 0.1."""
    ax = plot.panels()
    style.name_axes(ax, (F_("claimed probability p"), F_("share that are positive")))
    style.curve(ax, [0, 1], [0, 1], label=F_("honest"), color=style.GREY, linestyle=":")
    for i, (name, claims) in enumerate(probabilities.items()):
        p, positive = _scores_and_positives(claims, y)
        if p.min() < 0 or p.max() > 1:
            raise ValueError(_("A probability lies between 0 and 1. Convert f to one first."))
        bins = np.minimum((10 * p).astype(int), 9)
        counts = np.bincount(bins)
        full = counts >= FULL_BIN
        claimed, share = (np.bincount(bins, v)[full] / counts[full] for v in (p, positive))
        colour, dash = style.SERIES[i % len(style.SERIES)]
        style.curve(
            ax, claimed, share, label=given(name), color=colour, linestyle=dash,
            marker="osD^v"[i % 5], markersize=8, gid="reliability",
        )  # fmt: skip
        reach = 2 * np.sqrt(share * (1 - share) / counts[full])
        ax.vlines(claimed, share - reach, share + reach, color=colour)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    return ax.figure


def slide_the_threshold(f: ArrayLike, y: ArrayLike) -> LiveFigure:
    """The values of f in each class, and the ROC curve drawn down to a threshold."""
    from sklearn.metrics import roc_curve

    scores, positive = _scores_and_positives(f, y)
    false_rates, recalls, cuts = roc_curve(positive, scores, drop_intermediate=False)
    edges = np.histogram_bin_edges(scores, 20)
    below_all = edges[0] - np.ptp(edges) / 100
    ticks = MaxNLocator(30, steps=[1, 2.5, 5, 10]).tick_values(below_all, edges[-1])
    thresholds = (np.round(ticks, 9) + 0.0).tolist()

    def draw(figure: Figure, t: float) -> None:
        left, right = plot.panels("graph", "plane", figure=figure)
        alarm = scores > t
        for name, members, colour, dash in [
            ("y = −1", ~positive, style.BLUE, "-"),
            ("y = +1", positive, style.RED, "--"),
        ]:
            shares = np.histogram(scores[members], edges)[0] / members.sum()
            outline = left.stairs(shares, edges, color=colour, linestyle=dash, linewidth=2.5)
            style.key(left, outline, name)
        left.axvline(t, color=style.INK, linewidth=2.5)
        style.key(left, left.axvspan(t, thresholds[-1], color=style.RED, alpha=0.1), F_("alarm"))
        left.set_xlim(thresholds[0], thresholds[-1])
        style.name_axes(left, ("f(x)", F_("share of its own class")))
        facts = F_("0 alarms, no precision")
        if alarm.any():
            facts = F_("{count} alarms, precision {precision:.2f}").format(
                count=alarm.sum(), precision=positive[alarm].mean()
            )
        headline(left, f"t = {reading(t)}", facts)

        passed = cuts > t
        here = false_rates[passed][-1], recalls[passed][-1]
        right.plot(false_rates, recalls, color=style.GREY, linewidth=1)
        style.curve(right, false_rates[passed], recalls[passed], color=style.GREEN, linewidth=4)
        style.curve(right, [0, 1], [0, 1], label=F_("guessing"), color=style.GREY, linestyle=":")
        style.curve(right, *here, gid="threshold", **DOT)
        style.name_axes(right, (F_("false-alarm rate"), F_("recall")))
        rates = F_("false-alarm rate {false:.2f}, recall {recall:.2f}")
        style.title(right, rates.format(false=here[0], recall=here[1]))

    return LiveFigure(draw, t=Slider(_("threshold t"), thresholds, 0))


def _scores_and_positives(scores: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    values = np.asarray(scores, dtype=float)
    if values.ndim != 1 or not np.isfinite(values).all():
        raise ValueError(_("Give one finite number for each point."))
    classes, index = inputs.labels(y, len(values))
    if len(classes) != 2:
        raise ValueError(_("y must hold exactly two classes."))
    return values, index == 1
