"""The live figures of the lessons, in the order in which they appear."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from .. import datasets, figures, plot
from ..figures.duality import STAR
from ..figures.feature_space import lifted
from ..figures.lines import judge_line, mark_mistakes
from ..kernels import Gaussian, Kernel, quadratic_map, weighted_sum
from ..plot import style
from ..plot.flat import rings
from ..plot.space import frame
from ..solve import solve_dual
from ..text import as_text
from .widget import LiveFigure, Slider, reading

DOT: dict[str, Any] = {
    "linestyle": "",
    "marker": "o",
    "markersize": 11,
    "color": style.INK,
    "zorder": 9,
}
PENALTIES = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000]


def _steps(start: float, stop: float, step: float) -> list[float]:
    return (np.arange(start, stop + step / 2, step).round(6) + 0.0).tolist()


def turn_a_line(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """For each direction of w, the line midway between the classes, and its width."""
    angles = _steps(-30, 120, 2)
    normals = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    lowest, highest = (X[y > 0] @ normals.T).min(axis=0), (X[y < 0] @ normals.T).max(axis=0)
    widths = np.where(lowest > highest, lowest - highest, np.nan)

    def draw(figure: Figure, angle: float) -> None:
        left, right = plot.panels("plane", "graph", figure=figure)
        i = angles.index(angle)
        verdict = judge_line(left, X, y, normals[i], -(lowest[i] + highest[i]) / 2)
        style.title(left, verdict if widths[i] > 0 else "no line at this angle separates")
        plot.graph(angles, {"width": widths}, "direction of w (degrees)", "width", ax=right)
        right.axvline(angle, color=style.GREY, linestyle=":")
        right.plot(angle, widths[i], **DOT)
        right.set(xlim=(angles[0] - 3, angles[-1] + 3), ylim=(0, None))

    return LiveFigure(draw, angle=Slider("direction of w", angles, 20))


def move_a_point() -> LiveFigure:
    """The three-point problem, with point 2 movable."""

    def draw(figure: Figure, x1: float, x2: float) -> None:
        X, y = datasets.three_points()
        X[1] = x1, x2
        left, right = plot.panels("plane", "graph", figure=figure)
        left.set(xlim=(-0.7, 5.7), ylim=(-0.7, 5.7))
        plot.points(X, y, ax=left)
        for i, offset in enumerate([(0, 15), (15, 0), (0, -15)]):
            style.note(left, str(i + 1), X[i], offset)
        style.name_axes(right, ("point i", "αᵢ"))
        right.set(xticks=[1, 2, 3], xlim=(0.4, 3.6))
        model = solve_dual(X, y)
        plot.model(model, ax=left)
        bars = right.bar([1, 2, 3], model.alpha, color=[style.RED, style.RED, style.BLUE])
        right.bar_label(bars, [as_text(a, 3) for a in model.alpha], fontsize=style.SIZE)
        right.set_ylim(0, max(1, 1.15 * model.alpha.max()))

    places = _steps(0, 5, 0.25)
    return LiveFigure(
        draw, x1=Slider("point 2: x₁", places, 4), x2=Slider("point 2: x₂", places, 3)
    )


def square_of_optima() -> LiveFigure:
    """XOR's optimal α, and the w that each of them gives."""
    X, y = datasets.xor()

    def draw(figure: Figure, first: float, second: float) -> None:
        alpha = np.array([first, second, 1 / 4 - second, 1 / 4 - first])
        w = (alpha * y) @ quadratic_map(X)
        left, right = plot.panels("plane", "plane", figure=figure)
        left.add_patch(
            Rectangle((0, 0), 1 / 4, 1 / 4, facecolor=(style.GREEN, 0.15), edgecolor=style.GREEN)
        )
        for axis in (left.xaxis, left.yaxis):
            axis.set_ticks([0, 1 / 8, 1 / 4], ["0", "1/8", "1/4"])
        left.set(xlim=(-0.03, 0.28), ylim=(-0.03, 0.28))
        style.name_axes(left, ("α₁", "α₂"))
        style.curve(left, 1 / 8, 1 / 8, label="least norm", **STAR)
        style.curve(left, first, second, label="this α", **DOT)
        style.title(left, f"every point is optimal: D = {as_text(alpha.sum() - w @ w / 2)}")
        plot.points(X, y, ax=right, pad=0.5)
        plot.boundary(lifted(w, 0), ax=right)
        plot.notes(
            X, [f"α{i} = {as_text(a)}" for i, a in zip("₁₂₃₄", alpha, strict=True)], ax=right
        )
        style.title(right, f"w = {as_text(w, zero=1e-12)}")

    shares = _steps(0, 1 / 4, 1 / 32)
    return LiveFigure(draw, first=Slider("α₁", shares, 1 / 16), second=Slider("α₂", shares, 3 / 16))


def raise_the_plane() -> LiveFigure:
    """The input plane bending, part of the way or all of it, into its image under φ."""
    X, y = datasets.xor()
    angles, radii = np.meshgrid(np.linspace(0, 2 * np.pi, 49), np.linspace(0, 1.6, 6))
    disc = np.stack([radii * np.cos(angles), radii * np.sin(angles)], axis=-1)

    def draw(figure: Figure, height: float, fold: float, azimuth: float) -> None:
        def bend(P: np.ndarray) -> np.ndarray:
            Z = quadratic_map(P)
            return np.column_stack([(1 - fold) * P + fold * Z[:, :2], height * Z[:, 2]])

        ax = plot.panels("space", figure=figure)
        figure.set_size_inches(8, 6.5)
        style.name_axes(
            ax, {0.0: ("x₁", "x₂"), 1.0: ("z₁", "z₂")}.get(fold, ("x₁ → z₁", "x₂ → z₂"))
        )
        frame(ax, [-1.7, -1.7, -2], [2.6, 2.6, 2])
        ax.view_init(style.VIEW[0], azimuth)
        plot.plane([0, 0, 1], ax=ax, color=style.INK, alpha=0.1, label="the plane z₃ = 0")
        sheet = bend(disc.reshape(-1, 2)).reshape(*radii.shape, 3)
        ax.plot_wireframe(
            *sheet.transpose(2, 0, 1), cstride=2, rstride=1, color=style.SKY, linewidth=0.9
        )
        style.curve(ax, [], [], [], label="the input plane, bent", color=style.SKY, linewidth=1.5)
        for z in bend(X):
            ax.plot(*np.transpose([z, z * [1, 1, 0]]), ":", color=style.INK)
        plot.lift(X, y, bend, ax=ax)

    return LiveFigure(
        draw,
        height=Slider("raise z₃", _steps(0, 1, 0.1), 1),
        fold=Slider("fold z₁ and z₂", _steps(0, 1, 0.1), 0),
        azimuth=Slider("turn the view", _steps(-80, 80, 10), -20),
    )


def tilt_the_plane() -> LiveFigure:
    """The plane tilt·(z₁ + z₂) + z₃ = 1 and its curve."""

    def draw(figure: Figure, tilt: float) -> None:
        figures.cut([-tilt, -tilt, -1], 1, figure=figure)
        kind = (
            "two lines"
            if math.isclose(2 * tilt**2, 1)
            else "an ellipse"
            if 2 * tilt**2 > 1
            else "a hyperbola"
        )
        style.title(figure.axes[0], f"t = {reading(tilt)}: {kind}")

    return LiveFigure(
        draw, tilt=Slider("tilt t", sorted([*_steps(0, 2, 0.1), math.sqrt(0.5)]), 0.4)
    )


def slide_the_plane() -> LiveFigure:
    """The plane z₃ = C and its hyperbola, moving together."""
    X, y = datasets.xor()

    def draw(figure: Figure, level: float) -> None:
        flat, space = figures.family([level], figure=figure).axes
        room = y * (level - quadratic_map(X)[:, 2])
        if room.min() > 0:
            style.title(flat, "separates")
            style.title(space, f"nearest point at distance {room.min():.2f}")
        else:
            mark_mistakes(flat, X[room <= 0])
            style.title(flat, "does not separate")

    levels = sorted([*_steps(-1.9, 1.9, 0.1), -math.sqrt(2), math.sqrt(2)])
    return LiveFigure(draw, level=Slider("C", levels, 0.6))


def _fit(figure: Figure, X: np.ndarray, y: np.ndarray, sigma: float, C: float) -> None:
    ax = plot.panels(figure=figure)
    plot.points(X, y, ax=ax)
    model = solve_dual(X, y, Gaussian(sigma), C)
    plot.model(model, ax=ax)
    wrong = np.count_nonzero(model.predict(X) != y)
    setting = f"σ = {sigma:g}" if math.isinf(C) else f"C = {C:g}, σ = {sigma:g}"
    style.title(ax, f"{setting}: {len(model.support)} support vectors, {wrong} of {len(y)} wrong")


def change_sigma(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """The Gaussian kernel's width, with a hard margin."""
    sigmas = [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30]
    return LiveFigure(
        lambda figure, sigma: _fit(figure, X, y, sigma, math.inf), sigma=Slider("σ", sigmas, 0.3)
    )


def change_penalty(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """The penalty and the Gaussian kernel's width together."""
    return LiveFigure(
        lambda figure, sigma, C: _fit(figure, X, y, sigma, C),
        C=Slider("penalty C", PENALTIES, 3),
        sigma=Slider("σ", [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3], 0.7),
    )


def change_c_and_gamma(X: Any, y: Any) -> LiveFigure:
    """A scaled Gaussian SVM on a DataFrame of two columns, with any number of classes."""
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    from ..estimator import SVMClassifier

    def draw(figure: Figure, C: float, gamma: float) -> None:
        fitted = make_pipeline(StandardScaler(), SVMClassifier(C=C, gamma=gamma)).fit(X, y)
        figures.regions(fitted, X, y, figure=figure)
        style.title(
            figure.axes[0], f"C = {C:g}, γ = {gamma:g}: training accuracy {fitted.score(X, y):.3f}"
        )

    return LiveFigure(
        draw, C=Slider("penalty C", PENALTIES[2:], 10), gamma=Slider("γ", PENALTIES[:8], 3)
    )


def step_through_smo(
    X: np.ndarray, y: np.ndarray, kernel: Kernel, C: float, history: Sequence[np.ndarray]
) -> LiveFigure:
    """The boundary after each step, given α before the first step and after every one."""
    betas, K = np.array(history) * y, kernel(X, X)
    objectives = np.abs(betas).sum(axis=1) - ((betas @ K) * betas).sum(axis=1) / 2

    def draw(figure: Figure, step: int) -> None:
        left, right = plot.panels("plane", "graph", figure=figure)
        left.get_gridspec().set_width_ratios([1.5, 1])
        figure.set_figheight(4.8)
        plot.points(X, y, ax=left)
        beta, used = betas[step], betas[step] != 0
        slope = y - K @ beta
        b = (slope[beta < C * (y > 0)].max() + slope[beta > -C * (y < 0)].min()) / 2
        if step:
            plot.boundary(lambda P: weighted_sum(kernel, P, X[used], beta[used]) + b, ax=left)
            rings(left, X[beta != betas[step - 1]], "the pair just moved", 20)
        style.title(left, f"after step {step}" if step else "α = 0: no boundary yet")
        plot.graph(np.arange(len(betas)), {"D": objectives}, "step", "dual objective", ax=right)
        right.plot(step, objectives[step], **DOT)

    return LiveFigure(draw, step=Slider("step", range(len(betas)), 3))
