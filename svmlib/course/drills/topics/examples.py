"""The panels of a counterexample. Each is drawn to the same scale as the others beside it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

import numpy as np

from ....common.language import _
from ....kernels import Kernel
from ...pictures import ideas as pictures
from ...pictures.practice import DASHED, GREEN, SOLID, Field, Frame, gain
from ..exact import Matrix
from ..machine import Machine


class Example(Protocol):
    @property
    def title(self) -> str: ...

    def svg(self, beside: Sequence[Any]) -> str: ...


@dataclass(frozen=True)
class Plane:
    """Two classes and their SVM, or in its place a given `f`, or `segments`."""

    title: str
    positive: Matrix = ()
    negative: Matrix = ()
    kernel: Kernel | None = None
    C: float = math.inf
    f: Field | None = None
    margins: bool = True
    ringed: Matrix = ()  # beside a given f
    segments: Sequence[Matrix] = ()
    crosses: Matrix = ()
    reach: Matrix = ()  # further places that the paper must hold

    @property
    def points(self) -> Matrix:
        return [*self.positive, *self.negative]

    @property
    def labels(self) -> list[int]:
        return [1] * len(self.positive) + [-1] * len(self.negative)

    @property
    def trained(self) -> bool:
        return not self.f and not self.segments

    def svg(self, beside: Sequence["Plane"]) -> str:
        places = np.array([p for one in beside for p in (*one.points, *one.crosses, *one.reach)])
        low, high = np.floor(places.min(axis=0)) - 1, np.ceil(places.max(axis=0)) + 1
        frame = pictures.paper(low.astype(int).tolist(), high.astype(int).tolist())
        f, ringed = self.f, [self.points.index(point) for point in self.ringed]
        if self.trained:
            f = machine = Machine(self.points, self.labels, self.kernel, self.C)
            ringed = machine.support
        if self.points:
            pictures.legend(frame, bool(f), self.margins)
        if f:
            pictures.boundary(frame, f, self.margins)
        for segment in self.segments:
            frame.line(segment, pictures.DOTTED)
        pictures.scatter(frame, self.points, self.labels, ringed)
        for place in self.crosses:
            pictures.cross(frame, place)
        return frame.svg()


@dataclass(frozen=True)
class Tube:
    """Pairs (x, y) and their straight tube, for ε = 1 and C = 1."""

    title: str
    points: Matrix
    w: float
    b: float
    support: Sequence[int]

    def svg(self, beside: Sequence["Tube"]) -> str:
        places = np.array([point for one in beside for point in one.points])
        frame = pictures.paper(places.min(axis=0) - 2, places.max(axis=0) + 2, ("x", "y"))
        frame.caption("y = f(x)", "y = f(x) ± ε")
        pictures.boundary(frame, lambda x, y: y - self.w * x - self.b)
        for i, point in enumerate(self.points):
            frame.point(point, "", GREEN, i in self.support)
        return frame.svg()


@dataclass(frozen=True)
class Graph:
    """A function, with a cross at `at`, and perhaps a dashed one to compare it with."""

    title: str
    names: tuple[str, str]
    across: Sequence[float]  # the ticks
    up: Sequence[float]
    solid: Callable[[Any], Any]
    at: float
    dashed: Callable[[Any], Any] | None = None

    def svg(self, beside: Sequence["Graph"]) -> str:
        across, up = ({k: pictures.written(k) for k in ticks} for ticks in (self.across, self.up))
        frame = Frame(across, up, [_(name) for name in self.names], aspect=0.6)
        for function, style in ((self.solid, SOLID), (self.dashed, DASHED)):
            if function:
                frame.line(
                    [(t, function(t)) for t in np.linspace(min(across), max(across), 49)], style
                )
        pictures.cross(frame, (self.at, self.solid(self.at)))
        return frame.svg()


@dataclass(frozen=True)
class Step:
    """The parabola of an SMO step."""

    title: str
    rate: Fraction
    curvature: Fraction
    room: Fraction

    def svg(self, beside: Sequence["Step"]) -> str:
        return gain(self.rate, self.curvature, self.room)
