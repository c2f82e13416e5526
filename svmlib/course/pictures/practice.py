"""The picture in a generated problem's working.

It is SVG, written with numpy alone, so that one picture serves Jupyter, the website, a printed
key and a question bank. Its colours and markers are those of `svmlib.plot`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ...common.language import _

BLUE, RED, GREEN, INK, GREY = "#0072B2", "#D55E00", "#009E73", "#1A1A1A", "#777777"
SOLID = f'class="solid" stroke="{INK}" stroke-width="2"'
DASHED = f'class="dashed" stroke="{GREY}" stroke-width="1.6" stroke-dasharray="6 4"'
SIDE = 320  # pixels, of the longer side of the frame
LEFT, TOP, RIGHT, BELOW = 56, 30, 16, 46  # the room around the frame
CELLS = 97  # a prime, so that the tracing grid does not pass through the lattice points
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Field = Callable[[Any, Any], Any]  # a function of the two coordinates, which takes arrays
Ticks = Mapping[Any, str]
Edge = tuple[tuple[int, int], tuple[int, int]]


class Frame:
    """Labelled axes and a grid, which reach from the first tick to the last."""

    def __init__(self, across: Ticks, up: Ticks, names: Sequence[str], aspect: float = 0) -> None:
        self.low = np.array([min(across), min(up)], dtype=float)
        self.high = np.array([max(across), max(up)], dtype=float)
        shape = np.array([1, aspect]) if aspect else self.high - self.low
        self.size = SIDE * shape / shape.max()
        self.parts: list[str] = []
        (left, bottom), (right, top) = self.place(self.low), self.place(self.high)
        for ticks, axis in ((across, 0), (up, 1)):
            for value, label in ticks.items():
                x, y = self.place((value, value))
                line = f"M{left} {y}H{right}" if axis else f"M{x} {top}V{bottom}"
                self.path(line, f'stroke="{"#DDDDDD" if value else "#999999"}"')
                if axis:
                    self.text(left - 6, y + 5, label, 'class="up" text-anchor="end"')
                else:
                    self.text(x, bottom + 18, label, 'class="across" text-anchor="middle"')
        self.path(f"M{left} {top}H{right}V{bottom}H{left}Z", f'stroke="{GREY}"')
        self.text((left + right) / 2, bottom + 39, names[0])
        middle = round((top + bottom) / 2)
        self.text(16, middle, names[1], f'text-anchor="middle" transform="rotate(-90 16 {middle})"')

    def place(self, point: Any) -> tuple[float, float]:
        x, y = (np.array(point, dtype=float) - self.low) / (self.high - self.low) * self.size
        return round(float(LEFT + x), 1), round(float(TOP + self.size[1] - y), 1)

    def path(self, steps: str, style: str) -> None:
        self.parts.append(f'<path d="{steps}" fill="none" {style}/>')

    def text(self, x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> None:
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" {style}>{words}</text>')

    def caption(self, solid: str, dashed: str, *before: str) -> None:
        lines = _("solid: {line}").format(line=solid), _("dashed: {line}").format(line=dashed)
        self.text(4, 16, "\u2003".join([*before, *lines]), 'font-size="13"')

    def line(self, points: Any, style: str) -> None:
        self.path("M" + " ".join("{} {}".format(*self.place(point)) for point in points), style)

    def curve(self, f: Field, level: Any, style: str) -> None:
        """Where f equals the level."""
        for points in _contours(f, float(level), self.low, self.high):
            self.line(points, style)

    def point(self, at: Any, label: str, colour: str, ringed: bool = False) -> None:
        """A red point is a triangle, and any other a disc."""
        x, y = self.place(at)
        shape = '<path d="M0 -7L6.5 4.5H-6.5Z"' if colour == RED else '<circle r="5.5"'
        ring = f'<circle class="ring" r="11" fill="none" stroke="{INK}"/>' if ringed else ""
        self.parts.append(f'<g transform="translate({x} {y})">{shape} fill="{colour}"/>{ring}</g>')
        self.text(x + 10, y - 9, label, 'stroke="white" stroke-width="4" paint-order="stroke"')

    def svg(self) -> str:
        width = LEFT + SIDE + RIGHT
        height = round(TOP + self.size[1] + BELOW)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="15" fill="{INK}">'
            f'<rect width="{width}" height="{height}" fill="white"/>{"".join(self.parts)}</svg>'
        )


def grid(points: Sequence[Any], names: Sequence[str] = ("x₁", "x₂")) -> Frame:
    """Squared paper on which the points fit."""
    low, high = np.min(points, axis=0) - 1, np.max(points, axis=0) + 1
    spare = (high - low).max() - (high - low)  # a square, however the points lie
    low, high = low - spare // 2, high + (spare + 1) // 2
    step = 1 if (high - low).max() <= 12 else 2
    across, up = (
        {k: "" if k % step else _written(k) for k in range(a, b + 1)}
        for a, b in zip(low, high, strict=True)
    )
    return Frame(across, up, names)


def band(
    points: Sequence[Any],
    labels: Sequence[int],
    f: Field,
    support: Collection[int],
    also: Sequence[Any] = (),
) -> str:
    """The boundary and the margin lines of a classifier. The frame `also` reaches these places."""
    frame = grid([*points, *also])
    classes = f'<tspan fill="{RED}">▲</tspan> y = +1', f'<tspan fill="{BLUE}">●</tspan> y = −1'
    frame.caption("f = 0", "f = ±1", *classes)
    for level in (-1, 0, 1):
        frame.curve(f, level, DASHED if level else SOLID)
    for i, (point, label) in enumerate(zip(points, labels, strict=True)):
        frame.point(point, _name(i), RED if label > 0 else BLUE, i in support)
    return frame.svg()


def tube(points: Sequence[Any], w: Any, b: Any, epsilon: Any, support: Collection[int]) -> str:
    """A straight tube. Each point is a pair (x, y)."""
    frame = grid(points, ("x", "y"))
    frame.caption("y = f(x)", "y = f(x) ± ε")
    for level in (-epsilon, 0, epsilon):
        frame.curve(lambda x, y: y - float(w) * x - float(b), level, DASHED if level else SOLID)
    for i, point in enumerate(points):
        frame.point(point, str(i + 1), GREEN, i in support)
    return frame.svg()


def gain(rate: Fraction, curvature: Fraction, room: Fraction) -> str:
    """The parabola (9.3) of an SMO step, the edge of the box, and the step that is taken."""

    def height(t: Any) -> Any:
        return rate * t - curvature * t * t / 2

    top = rate / curvature
    end = max(2 * top, room * Fraction(6, 5))
    across = {0: "0", top: _written(top), end: ""}
    if abs(room - top) > end / 8:  # or the two labels would collide
        across[room] = _written(room)
    peak = _written(height(top))
    if len(peak) > 5:  # too long for the room beside the axis
        peak = f"{float(height(top)):.3g}"
    up = {0: "0", height(top): peak, height(top) * Fraction(5, 4): ""}
    frame = Frame(across, up, (_("step t"), _("gain")), aspect=0.6)
    frame.caption(_("gain"), _("the edge of the box, t = {room}").format(room=_written(room)))
    frame.line([(t, height(t)) for t in np.linspace(0, 2 * float(top), 41)], SOLID)
    frame.line([(room, 0), (room, max(up))], DASHED)
    step = min(top, room)
    frame.point((step, height(step)), f"t = {_written(step)}", GREEN)
    return frame.svg()


def _name(i: int) -> str:
    return '<tspan font-weight="bold">x</tspan>' + str(i + 1).translate(SUBSCRIPTS)


def _written(number: Any) -> str:
    return str(number).replace("-", "−")


def _contours(f: Field, level: float, low: np.ndarray, high: np.ndarray) -> Iterator[np.ndarray]:
    """Marching squares: join the places where f crosses the level on the edges of a fine grid."""
    xs, ys = np.linspace(low, high, CELLS + 1).T
    value = f(xs[:, None], ys[None, :]) - level
    above = value > 1e-9
    corners = above[:-1, :-1].astype(int) + above[1:, :-1] + above[:-1, 1:] + above[1:, 1:]
    joined: dict[Edge, list[Edge]] = {}
    for i, j in np.argwhere(corners % 4 > 0).tolist():
        a, b, c, d = (i, j), (i + 1, j), (i, j + 1), (i + 1, j + 1)
        crossed = [(p, q) for p, q in ((a, b), (b, d), (c, d), (a, c)) if above[p] != above[q]]
        for one, other in zip(crossed[::2], crossed[1::2], strict=True):
            joined.setdefault(one, []).append(other)
            joined.setdefault(other, []).append(one)

    def crossings(edges: list[Edge]) -> np.ndarray:
        p, q = np.array(edges).transpose(1, 2, 0)
        share = value[*p] / (value[*p] - value[*q])
        return low + (p + share * (q - p)).T * (high - low) / CELLS

    # Open curves first, each from one of its ends. What is left are loops.
    for start in sorted(joined, key=lambda edge: len(joined[edge])):
        chain = [start]
        while joined[chain[-1]]:
            chain.append(joined[chain[-1]].pop())
            joined[chain[-1]].remove(chain[-2])
        if len(chain) > 1:
            yield _thinned(crossings(chain), (high - low).max() / 2e3)


def _thinned(points: np.ndarray, error: float) -> np.ndarray:
    """Douglas and Peucker's rule: keep only the points that bend the curve by more than `error`."""
    if len(points) < 3:
        return points
    chord, offsets = points[-1] - points[0], points - points[0]
    length = np.linalg.norm(chord)
    if length > error:
        distance = np.abs(offsets @ [chord[1], -chord[0]]) / length
    else:
        distance = np.linalg.norm(offsets, axis=1)
    far = int(distance.argmax())
    if distance[far] <= error:
        return points[[0, -1]]
    return np.vstack([_thinned(points[: far + 1], error)[:-1], _thinned(points[far:], error)])
