"""Lesson 13: why a wide margin works."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import datasets, plot
from ...common.language import _
from ...model import Model
from ...plot import style
from ...plot.lettering import F_
from ...solve import solve_dual
from ..widgets.sliders import LiveFigure, Slider, reading
from .drawing import STAR, headline

STREAM_LENGTH = 1000


def without(X: np.ndarray, y: np.ndarray, i: Any) -> Model:
    return solve_dual(np.delete(X, i, axis=0), np.delete(y, i))


def left_out(X: np.ndarray, y: np.ndarray) -> Figure:
    """Two linear hard margins: without the safest point, and without the one that matters most."""
    whole, axes = solve_dual(X, y), plot.panels("plane", "plane")
    behind = STAR | {"markersize": 28, "color": "white", "zorder": 4}
    missing = {
        F_("left out: not a support vector"): np.argmax(y * whole.decision_function(X)),
        F_("left out: a support vector"): max(whole.support, key=lambda i: without(X, y, i).margin),
    }
    for ax, (title, i) in zip(axes, missing.items(), strict=True):
        plot.points(X, y, ax=ax)
        plot.model(without(X, y, i), ax=ax)
        plot.boundary(
            whole, ax=ax, shade=False, label=F_("f = 0 before"), color=style.GREEN,
            linestyle=":", linewidth=4, gid="whole",
        )  # fmt: skip
        style.curve(ax, *X[i], label=F_("left out"), gid="left out", **behind)
        style.title(ax, title)
    return axes[0].figure


def squeeze(history: np.ndarray, R: float, rho: float) -> Figure:
    """The length of a perceptron's v after each mistake, between the two limits of the proof."""
    bound = (R / rho) ** 2
    M = np.geomspace(1, 3 * bound, 50)
    most, least = R * np.sqrt(M), M * rho
    limits = {F_("at most R√M"): most, F_("at least Mρ"): least}
    ax: Any = plot.graph(M, limits, F_("mistakes M"), F_("length of v"), log="xy")
    ax.fill_between(M, least, most, where=bound >= M, interpolate=True, color="0.9")
    style.curve(
        ax, np.arange(1, len(history) + 1), np.linalg.norm(history, axis=1), color=style.INK,
        label=F_("the perceptron"), marker="o", gid="lengths",
    )  # fmt: skip
    style.curve(ax, bound, bound * rho, gid="bound", **STAR)
    style.note(ax, f"M = (R/ρ)² ≈ {bound:.0f}", (bound, bound * rho), (-14, 10))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter("{x:g}")
    return ax.figure


def mind_the_gap() -> LiveFigure:
    """A perceptron on a stream of new points, as the gap and the features change."""

    def draw(figure: Figure, rho: float, features: int) -> None:
        X, y = stream(rho, features)
        wrong, bound = np.cumsum(online_mistakes(X, y)), 2 / rho**2
        plane, graph = plot.panels("plane", "graph", figure=figure)
        plane.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        plane.axvspan(-rho, rho, color=style.GREY, alpha=0.25, linewidth=0)
        plot.points(X[:150, :2], y[:150], ax=plane)
        part = F_("150 of the points, 2 of {count} features").format(count=features)
        style.title(plane, part)
        curves = {F_("mistakes so far"): wrong, F_("the ceiling 2/ρ²"): bound}
        plot.graph(
            np.arange(1, len(y) + 1), curves, F_("points seen"), F_("mistakes made"), ax=graph
        )
        graph.set_ylim(0, 1.1 * bound)
        facts = F_("{count} mistakes, at most {bound}").format(
            count=wrong[-1], bound=int(bound + 1e-9)
        )
        headline(graph, f"ρ = {reading(rho)}", facts)

    return LiveFigure(
        draw,
        rho=Slider("ρ", [0.05, 0.1, 0.15, 0.2, 0.3, 0.4], 0.15),
        features=Slider(_("features"), [2, 3, 10, 30, 100, 300], 10),
    )


def stream(rho: float, features: int) -> datasets.Data:
    """Points of length at most 1, whose first feature times the label lies between ρ and 2ρ."""
    random = np.random.RandomState(0)
    y = random.choice([-1, 1], STREAM_LENGTH)
    first = y * random.uniform(rho, 2 * rho, STREAM_LENGTH)
    room = np.sqrt(1 - first**2) * random.uniform(size=STREAM_LENGTH) ** (1 / (features - 1))
    noise = random.uniform(-1, 1, (STREAM_LENGTH, features - 1))
    return np.column_stack([first, noise * (room / np.linalg.norm(noise, axis=1))[:, None]]), y


def online_mistakes(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Whether the perceptron is wrong at each point, in one pass."""
    v, wrong = np.zeros(X.shape[1] + 1), np.zeros(len(y), bool)
    for i, step in enumerate(y[:, None] * np.column_stack([X, np.ones(len(y))])):
        if v @ step <= 0:
            v, wrong[i] = v + step, True
    return wrong
