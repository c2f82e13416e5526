"""Find the curve f(x) = level inside a rectangle."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import contour_generator

Function = Callable[[np.ndarray], Any]
CELLS = 120


def sample(f: Function, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    values = np.asarray(f(grid), dtype=float)
    if values.size != len(grid):
        raise ValueError(
            f"f must return one number for each row of its argument: for shape {grid.shape} "
            f"it returned shape {values.shape}."
        )
    return values.reshape(len(ys), len(xs))


def grid_lines(xlim: Any, ylim: Any) -> tuple[np.ndarray, np.ndarray]:
    return np.linspace(min(xlim), max(xlim), CELLS), np.linspace(min(ylim), max(ylim), CELLS)


def trace(f: Function, level: float, xlim: Any, ylim: Any) -> np.ndarray:
    """The vertices of the curve, as rows, with a row of NaN after each branch."""
    xs, ys = grid_lines(xlim, ylim)
    cell = np.array([xs[1] - xs[0], ys[1] - ys[0]])
    for zoom in (1, 1 / 4, 1 / 16, 0):
        heights = sample(f, xs, ys)
        if np.ptp(heights) <= 1e-9 * abs(level):  # f is constant, and any curve would be noise
            return np.zeros((0, 2))
        lines: Any = contour_generator(xs, ys, heights, line_type="Separate").lines(level)
        corners = [corner for line in lines for corner in _corners(line, cell)]
        if not (zoom and 0 < len(corners) <= 8):
            break
        # A grid rounds off a crossing, such as XOR's at the origin. So refine it around corners.
        near = np.array(corners)[:, None] + zoom * cell * np.linspace(-1.5, 1.5, 13)[:, None]
        xs, ys = _merged(xs, near[..., 0]), _merged(ys, near[..., 1])
    if not lines:
        return np.zeros((0, 2))
    vertices = _project(f, level, np.vstack(lines), cell)
    return np.insert(vertices, np.cumsum([len(line) for line in lines]), np.nan, axis=0)


def _corners(line: np.ndarray, cell: np.ndarray) -> np.ndarray:
    line = line[np.r_[True, np.abs(np.diff(line, axis=0) / cell).max(axis=1) > 1e-6]]
    heading = np.unwrap(np.arctan2(*(np.diff(line, axis=0) / cell).T))
    return line[1:-1][np.abs(np.diff(heading)) > 0.5]


def _merged(lines: np.ndarray, more: np.ndarray) -> np.ndarray:
    return np.union1d(lines, more.clip(lines[0], lines[-1]))


def _project(f: Function, level: float, P: np.ndarray, cell: np.ndarray) -> np.ndarray:
    """Newton steps that put interpolated vertices on the curve itself."""

    def miss(Q: np.ndarray) -> np.ndarray:
        return np.ravel(f(Q)) - level

    for _ in range(3):
        error = miss(P)
        slope = np.column_stack([miss(P + h) - error for h in np.diag(cell * 1e-5)]) * 1e5
        with np.errstate(all="ignore"):
            step = slope * (error / (slope**2).sum(axis=1))[:, None]
        moved = P - np.where(np.abs(step) < 1, step, 0) * cell
        P = np.where((np.abs(miss(moved)) < np.abs(error))[:, None], moved, P)
    return P
