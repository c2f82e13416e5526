"""A linear classifier on three features: its plane, between the planes f = ±1."""

import itertools
from typing import Any

import numpy as np

from . import space, style
from .tracing import Function

TILT = 0.1  # the sine of the angle at which the planes are seen


def coefficients(f: Function, X: np.ndarray) -> tuple[np.ndarray, float] | None:
    """w and b, if f(x) = w·x + b around the points X. A pipeline's steps may keep it so."""
    low, size = X.min(axis=0), _sizes(X)
    shares = np.random.default_rng(0).uniform(size=(40, 3))
    terms, heights = np.column_stack([shares, np.ones(len(shares))]), f(low + shares * size)
    fit = np.linalg.lstsq(terms, heights)[0]
    noise = 1e-9 * np.abs(heights).max()
    if np.abs(terms @ fit - heights).max() > 1e-5 * np.ptp(heights) + noise:
        return None
    w = fit[:3] / size * (np.ptp(heights) > noise)
    return w, fit[3] - w @ low


def frame(ax: Any, names: Any, X: np.ndarray, pad: float, w: np.ndarray) -> Any:
    """3D axes around X. New ones are turned until the planes are seen almost edge on."""
    size, is_new = _sizes(X), ax is None
    # Equal aspect would flatten data in very different units to a sheet.
    comparable = 10 * size.min() >= size.max()
    size = np.maximum(size, 0.5 * size.max()) if comparable else size  # room for the numbers
    middle = (X.min(axis=0) + X.max(axis=0)) / 2
    half = size / 2 + pad * (size.max() if comparable else size)
    ax = ax or style.panels("space")
    if ax.name == "3d":
        style.name_axes(ax, names or ("x₁", "x₂", "x₃"))
    space.frame(ax, middle - half, middle + half, equal=comparable)
    if is_new and w.any():
        normal = w if comparable else w * size
        ax.view_init(*_viewpoint(normal / np.linalg.norm(normal)))
    return ax


def planes(ax: Any, w: np.ndarray, b: float) -> None:
    if w.any():
        space.plane(w, b, ax=ax, color=style.INK, alpha=0.2, label="f = 0")
        for level in (-1, 1):
            space.plane(w, b - level, ax=ax, alpha=0.05, linestyle="--", label="f = ±1")


def _sizes(X: np.ndarray) -> np.ndarray:
    spread = np.ptp(X, axis=0)
    return np.where(spread > 0, spread, spread.max() or 1)


def _viewpoint(normal: np.ndarray) -> tuple[int, int]:
    """Elevation and azimuth. Along an axis, its numbers would pile up."""

    def fault(view: tuple[int, int]) -> float:
        up, around = np.radians(view)
        eye = np.array([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
        return abs(abs(eye @ normal) - TILT) + abs(view[0] - 20) / 400

    azimuths = [angle for angle in range(-180, 180, 2) if 20 <= angle % 90 <= 70]
    return min(itertools.product(range(10, 50, 2), azimuths), key=fault)
