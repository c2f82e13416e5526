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
HALVINGS = 10  # of a cell's edge, after which a straight line is exact enough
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
    if np.ptp(heights) <= 1e-9 * abs(level):  # f is constant, and any curve would be noise
        return np.zeros((0, 2))
    for zoom in (1, 1 / 4, 1 / 16, 0):
        lines = _branches(f, level, xs, ys, heights)
        corners = [corner for line in lines for corner in _corners(line, cell)]
        if not (zoom and 0 < len(corners) <= 8):
            break
        # A grid rounds off a crossing, such as XOR's at the origin. So refine it around corners.
        near = np.array(corners)[:, None] + zoom * cell * np.linspace(-1.5, 1.5, 13)[:, None]
        xs, ys = _merged(xs, near[..., 0]), _merged(ys, near[..., 1])
        heights = sample(f, xs, ys)
    return np.vstack([np.zeros((0, 2)), *(np.vstack([line, [np.nan] * 2]) for line in lines)])


def sides(heights: np.ndarray) -> np.ndarray:
    """The heights with their signs, scaled to sizes between 10⁻⁹ and 1. A 0 counts as below.

    A narrow Gaussian's f spans hundreds of powers of ten, and even its faintest sign counts.
    """
    sizes = np.abs(heights)
    sizes = (sizes / (sizes[np.isfinite(sizes)].max(initial=0) or 1)).clip(1e-9, 1)
    return np.where(heights > 0, sizes, -sizes)


def crossings(
    f: Function, level: float, start: np.ndarray, end: np.ndarray, halvings: int
) -> np.ndarray:
    """How far along each segment f passes the level, given that its ends lie on different sides."""

    def miss(shares: np.ndarray) -> np.ndarray:
        return np.ravel(f(start + shares[:, None] * (end - start))) - level

    low, width = np.zeros(len(start)), 1.0
    at_low, at_high = miss(low), miss(low + 1)
    for _halving in range(halvings):
        width /= 2
        middle = miss(low + width)
        beyond = (middle > 0) == (at_low > 0)
        low = low + width * beyond
        at_low, at_high = np.where(beyond, middle, at_low), np.where(beyond, at_high, middle)
    with np.errstate(all="ignore"):
        return low + width * np.nan_to_num(at_low / (at_low - at_high)).clip(0, 1)


def _branches(
    f: Function, level: float, xs: np.ndarray, ys: np.ndarray, heights: np.ndarray
) -> list[np.ndarray]:
    """The grid tells which of its edges the curve crosses, and f itself tells where."""
    lines: Any = contour_generator(z=sides(heights - level), line_type="Separate").lines(0)
    if not lines:
        return []
    places = np.vstack(lines).round(11)
    start, end = (
        np.column_stack([xs[nodes[:, 0]], ys[nodes[:, 1]]])
        for nodes in (np.floor(places).astype(int), np.ceil(places).astype(int))
    )
    vertices = start + crossings(f, level, start, end, HALVINGS)[:, None] * (end - start)
    return np.split(vertices, np.cumsum([len(line) for line in lines[:-1]], dtype=int))


def _corners(line: np.ndarray, cell: np.ndarray) -> np.ndarray:
    line = line[np.r_[True, np.abs(np.diff(line, axis=0) / cell).max(axis=1) > 1e-6]]
    heading = np.unwrap(np.arctan2(*(np.diff(line, axis=0) / cell).T))
    return line[1:-1][np.abs(np.diff(heading)) > 0.5]


def _merged(lines: np.ndarray, more: np.ndarray) -> np.ndarray:
    return np.union1d(lines, more.clip(lines[0], lines[-1]))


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
