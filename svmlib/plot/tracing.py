"""Find the curve f(x) = level inside a rectangle."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from contourpy import contour_generator

from ..common.language import _

Function = Callable[[np.ndarray], Any]
Result = TypeVar("Result")
CELLS = 120
SAMPLES = 600  # along a line


def where_defined(attempt: Callable[[Any], Result], view: Any, X: np.ndarray) -> Result:
    """attempt(window) on the whole view if that works, else for x > 0, else just around X.

    A window is a (low, high) for each axis. Kernels such as χ² refuse negative numbers.
    """
    view = np.sort(view, axis=1)
    hair = 1e-9 * np.diff(view, axis=1)
    windows = [view]
    if len(X) and X.min() >= -hair.max():
        windows.append(np.maximum(view, hair))
    if len(X):
        windows.append(view.clip(X.min(axis=0)[:, None] + hair, X.max(axis=0)[:, None] - hair))
    for window in windows[:-1]:
        with contextlib.suppress(ValueError, ArithmeticError):
            return attempt(window)
    return attempt(windows[-1])


def along_a_line(f: Function, xlim: Any, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Places across the axes, and f there, for one feature. x holds the data's own positions."""

    def along(window: Any) -> tuple[np.ndarray, np.ndarray]:
        low, high = window[0]
        # Through the data's positions too, so that a narrow kernel's peaks are not missed.
        xs = np.union1d(np.linspace(low, high, SAMPLES), x.clip(low, high))
        return xs, f(xs[:, None])

    return where_defined(along, [xlim], x[:, None])


def sample(f: Function, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    values = np.asarray(f(grid), dtype=float)
    if values.size != len(grid):
        raise ValueError(
            _(
                "f must return one number for each row of its argument: for shape {given} "
                "it returned shape {returned}."
            ).format(given=grid.shape, returned=values.shape)
        )
    return values.reshape(len(ys), len(xs))


def grid_lines(xlim: Any, ylim: Any) -> tuple[np.ndarray, np.ndarray]:
    return np.linspace(min(xlim), max(xlim), CELLS), np.linspace(min(ylim), max(ylim), CELLS)


def trace(
    f: Function, level: float, xlim: Any, ylim: Any, heights: np.ndarray | None = None
) -> np.ndarray:
    """The vertices of the curve, as rows, with a row of NaN after each branch.

    `heights` is f on the grid of `grid_lines`, if that is known already.
    """
    xs, ys = grid_lines(xlim, ylim)
    cell = np.array([xs[1] - xs[0], ys[1] - ys[0]])
    heights = sample(f, xs, ys) if heights is None else heights
    for zoom in (1, 1 / 4, 1 / 16, 0):
        if np.ptp(heights) <= 1e-9 * abs(level):  # f is constant, and any curve would be noise
            return np.zeros((0, 2))
        lines: Any = contour_generator(xs, ys, heights, line_type="Separate").lines(level)
        corners = [corner for line in lines for corner in _corners(line, cell)]
        if not (zoom and 0 < len(corners) <= 8):
            break
        # A grid rounds off a crossing, such as XOR's at the origin. So refine it around corners.
        near = np.array(corners)[:, None] + zoom * cell * np.linspace(-1.5, 1.5, 13)[:, None]
        xs, ys = _merged(xs, near[..., 0]), _merged(ys, near[..., 1])
        heights = sample(f, xs, ys)
    if not lines:
        return np.zeros((0, 2))
    vertices = _project(
        f, level, np.vstack(lines), cell, np.array([[xs[0], ys[0]], [xs[-1], ys[-1]]])
    )
    return np.insert(vertices, np.cumsum([len(line) for line in lines]), np.nan, axis=0)


def _corners(line: np.ndarray, cell: np.ndarray) -> np.ndarray:
    line = line[np.r_[True, np.abs(np.diff(line, axis=0) / cell).max(axis=1) > 1e-6]]
    heading = np.unwrap(np.arctan2(*(np.diff(line, axis=0) / cell).T))
    return line[1:-1][np.abs(np.diff(heading)) > 0.5]


def _merged(lines: np.ndarray, more: np.ndarray) -> np.ndarray:
    return np.union1d(lines, more.clip(lines[0], lines[-1]))


def _project(
    f: Function, level: float, P: np.ndarray, cell: np.ndarray, box: np.ndarray
) -> np.ndarray:
    """Newton steps that put interpolated vertices on the curve. f is asked only inside the box."""

    def miss(Q: np.ndarray) -> np.ndarray:
        return np.ravel(f(Q)) - level

    for _step in range(3):
        error = miss(P)
        nudge = np.where(box.mean(axis=0) > P, 1e-5, -1e-5)  # in cells, away from the edge
        slope = np.column_stack([miss(P + nudge * h) - error for h in np.diag(cell)]) / nudge
        slope[(box[0] == P) | (box[1] == P)] = 0  # a vertex on an edge slides along it
        with np.errstate(all="ignore"):
            step = slope * (error / (slope**2).sum(axis=1))[:, None]
        moved = (P - np.where(np.abs(step) < 1, step, 0) * cell).clip(*box)
        P = np.where((np.abs(miss(moved)) < np.abs(error))[:, None], moved, P)
    return P


@dataclass(frozen=True)
class Surface:
    """A function sampled once over a window, from which any number of levels are traced."""

    f: Function
    window: np.ndarray
    heights: np.ndarray

    @classmethod
    def over(cls, f: Function, view: Any, X: np.ndarray) -> "Surface":
        """As much of the view as f is defined on. X holds points where it is."""
        return where_defined(lambda part: cls(f, part, sample(f, *grid_lines(*part))), view, X)

    def level(self, level: float) -> np.ndarray:
        return trace(self.f, level, self.window[0], self.window[1], self.heights)
