"""Lesson 6: never computing φ."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ... import plot
from ...kernels import Kernel
from ...plot import style
from ...plot.lettering import given
from ..widgets.sliders import LiveFigure, Slider
from .drawing import STAR, draw_gaussian_fit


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
        style.title(ax, given(name))
    axes[0].figure.set_size_inches(13, 4.2)
    return axes[0].figure


def change_sigma(X: np.ndarray, y: np.ndarray) -> LiveFigure:
    """The Gaussian kernel's width, with a hard margin."""
    sigmas = [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30]
    return LiveFigure(
        lambda figure, sigma: draw_gaussian_fit(figure, X, y, sigma, math.inf),
        sigma=Slider("σ", sigmas, 0.3),
    )
