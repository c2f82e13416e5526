"""Lesson 2: see the widest band in a picture, and what a point more or fewer does to it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import N_, _
from ..pictures import ideas as pictures
from .dice import Dice
from .exact import Matrix, Vector, dot, minus
from .idea import IdeaProblem
from .layouts import SEPARABLE, placed
from .page import Block, Heading, Picture, PointTable
from .parts import Part
from .tex import listed, tex

SIZE = 9  # the grid's last coordinate


@dataclass(frozen=True)
class Band:
    """The places x with low ≤ normal·x ≤ high. The positive class lies above."""

    normal: Vector
    low: int
    high: int

    def __call__(self, x1: Any, x2: Any) -> Any:
        """The value of f. At a point of the grid, 0 and ±1 come out exactly."""
        return (2 * dot(self.normal, (x1, x2)) - self.low - self.high) / (self.high - self.low)


def widest(points: Matrix, labels: Vector) -> Band:
    """The band lies square to the step between two points, or along it. So try all of those."""
    X, y = np.array(points, dtype=int), np.array(labels)
    steps = (X[:, None] - X)[~np.eye(len(X), dtype=bool)]
    normals = np.vstack([steps, steps[:, ::-1] * [1, -1]])
    low, high = (X[y < 0] @ normals.T).max(axis=0), (X[y > 0] @ normals.T).min(axis=0)
    # One division of whole numbers, which is rounded alike on every machine.
    best = np.argmax((high - low) * abs(high - low) / (normals**2).sum(axis=1))
    return Band(tuple(normals[best].tolist()), int(low[best]), int(high[best]))


def _numbered(points: Sequence[int]) -> str:
    return listed([str(i + 1) for i in points])


class Numbers(Part):
    """Some points' numbers, which may be given in any order."""

    def read(self, answer: Any) -> Any:
        return tuple(sorted(super().read(list(answer) if isinstance(answer, set) else answer)))

    def written(self, value: Any) -> str:
        return listed(list(map(str, value)))

    def fault(self, given: Any) -> str:
        return _("Draw the widest empty band, and see which points it touches.")


class WhatIfDrill(IdeaProblem):
    kind, name, lesson, minutes = "whatif", N_("What if?"), 2, 8
    how = N_("Give `support` as a list of numbers, and `removed` and `added` as `True` or `False`.")

    def _draw(self, dice: Dice) -> None:
        self.points, self.labels = placed(dice.choice(SEPARABLE[self.level]), dice, 0, SIZE)
        self.band = widest(self.points, self.labels)
        # In these layouts, every point that touches the band also pushes on it.
        self.support = [i for i, point in enumerate(self.points) if abs(self.band(*point)) == 1]

        removal_moves, self.arrival_moves = dice.choice([True, False]), dice.choice([True, False])
        idle = [i for i in range(len(self.points)) if i not in self.support]
        nearest = sorted(idle, key=self._gap)[:2]
        self.removed = dice.choice(self.support if removal_moves else nearest)

        empty = (p for p in product(range(SIZE + 1), repeat=2) if p not in self.points)
        near = [(p, y) for p in empty for y in (1, -1) if 0 <= y * self.band(*p) <= 2]
        inside = [(p, y) for p, y in near if y * self.band(*p) < 1]
        beyond = [(p, y) for p, y in near if y * self.band(*p) > 1]
        # Where there is room, a point in the band is still on its own side, which tempts a "no".
        inside = [(p, y) for p, y in inside if self.band(*p)] or inside
        self.new, self.new_label = dice.choice(inside if self.arrival_moves else beyond)

    def _without(self, i: int) -> tuple[Matrix, Vector]:
        kept = [j for j in range(len(self.points)) if j != i]
        return [self.points[j] for j in kept], [self.labels[j] for j in kept]

    def _missed(self, i: int) -> bool:
        return self.labels[i] * widest(*self._without(i))(*self.points[i]) < 0

    def _gap(self, i: int) -> int:
        """The squared distance to the other class."""
        others = (p for p, y in zip(self.points, self.labels, strict=True) if y != self.labels[i])
        return min(dot(step := minus(p, self.points[i]), step) for p in others)

    @property
    def effort(self) -> Hashable:
        """A slanting band is harder to see."""
        return len(self.support), all(self.band.normal)

    def _given(self) -> Iterator[Block]:
        yield _(
            "A linear SVM with a hard margin is trained on these ten points. Find its band by eye, "
            "or with a ruler. Each question starts again from these ten."
        )
        across, up = (list(map(tex, column)) for column in zip(*self.points, strict=True))
        yield PointTable({"x_1": across, "x_2": up, "y_i": [f"{y:+}" for y in self.labels]})
        yield Picture(self._panel(self.points, self.labels), _("The ten points, on a grid"))

    def _asked(self) -> Iterator[Part]:
        ask = _("Which {count} points are the support vectors? Give their numbers in order.")
        numbers = tuple(i + 1 for i in self.support)
        method = [(1, _("a band that touches both classes")), (2, _("the widest such band"))]
        yield Numbers("support", "i", ask.format(count=len(numbers)), numbers, 3, method=method)
        options = {True: _("yes"), False: _("no")}
        yield Part(
            "removed",
            "",
            _("Point {number} is removed. Does the boundary move?").format(number=self.removed + 1),
            self.removed in self.support,
            1,
            follows=lambda known: [self.removed + 1 in known["support"]],
            options=options,
        )
        ask = _("A point with $y = {label}$ is added at ${place}$. Does the boundary move?")
        ask = ask.format(label=f"{self.new_label:+}", place=tex(self.new))
        yield Part("added", "", ask, self.arrival_moves, 2, options=options)
        ask = _(
            "Each point in turn is left out, and is labelled by an SVM trained on the other nine. "
            "How many of the ten get the wrong label?"
        )
        counts = {count: str(count) for count in range(4)}
        yield Part("errors", "", ask, sum(map(self._missed, self.support)), 2, options=counts)

    def _working(self) -> Iterator[Block]:
        yield Heading(_("(a) The support vectors"))
        yield self._on_support()
        yield self._picture(
            (_("All ten points"), self._panel(self.points, self.labels, self.band, self.support))
        )

        yield Heading(_("(b) and (c) A point fewer, and a point more"))
        dotted = _("In the pictures, the boundary of all ten points is dotted.")
        yield sentences(self._on_removal(), self._on_arrival(), dotted)
        more = [*self.points, self.new], [*self.labels, self.new_label]
        yield self._picture(
            self._left_out(self.removed),
            (_("With the new point"), self._panel(*more, widest(*more))),
        )

        yield Heading(_("(d) Leaving one out"))
        yield sentences(
            _("Only a support vector can move the boundary, so try only those."),
            *map(self._on_leaving_out, self.support),
            _("So the count is {count}.").format(count=sum(map(self._missed, self.support))),
        )
        yield self._picture(*map(self._left_out, self.support))

    def _on_support(self) -> str:
        if len(self.support) == 2:
            words = _(
                "Points {numbers}. The band at a right angle to the step between them is empty, "
                "and no band between those two can be wider."
            )
            return words.format(numbers=_numbered(self.support))
        sides = ([i for i in self.support if self.labels[i] == y] for y in (1, -1))
        lone, pair = map(_numbered, sorted(sides, key=len))
        words = _(
            "Points {pair} lie on one edge of an empty band. Point {lone} lies on the other, and "
            "faces the stretch between them. So turning the band either way would narrow it."
        )
        return words.format(pair=pair, lone=lone)

    def _on_leaving_out(self, i: int) -> str:
        if self._missed(i):
            words = _("Point {i} is labelled wrongly: without it, the band touches {others}.")
        else:
            words = _("Point {i} is labelled correctly: without it, the band touches {others}.")
        band = widest(*self._without(i))
        others = [j for j, point in enumerate(self.points) if j != i and abs(band(*point)) == 1]
        return words.format(i=i + 1, others=_numbered(others))

    def _on_removal(self) -> str:
        if self.removed in self.support:
            words = _("Point {number} holds the band, so without it the boundary moves.")
        else:
            words = _(r"Point {number} has $\alpha = 0$, so without it the boundary stays.")
        return words.format(number=self.removed + 1)

    def _on_arrival(self) -> str:
        if self.arrival_moves:
            return _("The new point is inside the band and breaks (1.5), so the boundary moves.")
        return _("The new point is beyond its margin line and meets (1.5), so the boundary stays.")

    def _left_out(self, i: int) -> tuple[str, str]:
        title = _("Without point {number}, at the cross").format(number=i + 1)
        return title, self._panel(*self._without(i), widest(*self._without(i)), gone=i)

    def _panel(
        self,
        points: Matrix,
        labels: Vector,
        band: Band | None = None,
        ringed: Sequence[int] = (),
        gone: int | None = None,
    ) -> str:
        frame = pictures.paper((-1, -1), (SIZE + 1, SIZE + 1))
        pictures.legend(frame, bool(band))
        if band and not ringed:
            frame.curve(self.band, 0, pictures.DOTTED)
        if band:
            pictures.boundary(frame, band)
        names = [str(self.points.index(p) + 1) if p in self.points else _("new") for p in points]
        pictures.scatter(frame, points, labels, ringed, names)
        if gone is not None:
            pictures.cross(frame, self.points[gone])
        return frame.svg()

    def _picture(self, *titled: tuple[str, str]) -> Picture:
        return Picture(pictures.panels(titled), _("; ").join(title for title, _svg in titled))
