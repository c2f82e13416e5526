"""What every kind of problem has: a question, answers, a check and a working."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import Any, ClassVar

import numpy as np

from ...common.formatting import sentences
from ...common.language import _
from ...kernels import Linear
from ..checking import Verdict
from ..checking.verdicts import announce
from ..pictures import practice as pictures
from .dice import Dice
from .exact import Matrix, Vector
from .page import Block, Heading, Page, Picture, PointTable
from .parts import Part, judge, lettered
from .tex import listed, tex

CAUSES = {"correct": "", "not right yet": "wrong", "not yet attempted": "blank"}


class Problem(ABC):
    """It displays its question at the end of a cell."""

    kind: ClassVar[str]
    name: ClassVar[str]
    lesson: int  # the lesson that it comes after
    minutes: int  # about how long it takes with a pencil
    asks_for_sketch: ClassVar[bool] = True

    points: Matrix
    labels: Vector
    C: float = math.inf
    kernel: Any = Linear()

    def __init__(self, seed: int, level: int = 1) -> None:
        self.seed, self.level = seed, level
        self._draw(Dice(f"{self.kind} {seed}" + (f" level {level}" if level > 1 else "")))

    @abstractmethod
    def _draw(self, dice: Dice) -> None:
        """Choose the numbers, and solve the problem."""

    @abstractmethod
    def _given(self) -> Iterator[Block]: ...

    @abstractmethod
    def _asked(self) -> Iterator[Part]: ...

    @abstractmethod
    def _working(self) -> Iterator[Block]: ...

    @property
    def X(self) -> np.ndarray:
        return np.array(self.points, dtype=float)

    @property
    def y(self) -> np.ndarray:
        return np.array(self.labels)

    @property
    def title(self) -> str:
        return _(self.name)

    @property
    def effort(self) -> Hashable:
        """Equal for problems of one kind and level that take as much work. It tells no answer."""
        return ()

    @property
    def parts(self) -> list[Part]:
        return list(self._asked())

    @property
    def answers(self) -> dict[str, Any]:
        """Each part's exact answer."""
        return {part.name: part.value for part in self.parts}

    def statement(self) -> Page:
        """What is given."""
        return Page(*self._given())

    def question(self) -> Page:
        """What is given and what is asked. It does not show the seed."""
        letters = lettered(parts := self.parts)
        return Page(*self._given(), *(f"{letters[part.name]} {part.ask}" for part in parts))

    def solution(self) -> Page:
        """The working, with a picture."""
        return Page(*self._working())

    def check(self, *unnamed: Any, **parts: Any) -> Verdict:
        """Judge the parts that are given, and print the verdict. Numbers may be given as text."""
        if unnamed:
            raise TypeError(_("Name each part, as in {call}.").format(call=self._call()))
        if unknown := [name for name in parts if name not in self.answers]:
            message = _("This problem has no part {part!r}. Its parts are {known}.")
            raise ValueError(message.format(part=unknown[0], known=", ".join(self.answers)))
        name = f"{self.kind} {self.seed}"
        if 0 < len(parts) < len(self.parts):  # "correct" must not seem to speak of the whole
            letters = [letter for part, letter in lettered(self.parts).items() if part in parts]
            name = _("{problem}, only {parts}").format(problem=name, parts=listed(letters))
        status, reason = judge(self.parts, parts)
        verdict = Verdict(name, status, reason, cause=CAUSES.get(status, status))
        announce(verdict)
        return verdict

    def paper(self) -> Picture:
        """An empty grid for the sketch."""
        return Picture(pictures.grid(self.points).svg(), _("An empty grid"))

    def _table(self) -> PointTable:
        rows = {r"\mathbf x_i": [tex(point) for point in self.points]}
        return PointTable(rows | {"y_i": [f"{label:+}" for label in self.labels]})

    def _band(self, f: pictures.Field, alpha: Vector, also: Matrix = ()) -> Picture:
        support = [i for i, multiplier in enumerate(alpha) if multiplier]
        return Picture(
            pictures.band(self.points, self.labels, f, support, also),
            _("The points, the boundary and its margins, with a ring on each support vector"),
        )

    def _straight_band(self, w: Vector, b: Any, alpha: Vector) -> Picture:
        return self._band(lambda x1, x2: float(w[0]) * x1 + float(w[1]) * x2 + float(b), alpha)

    def _call(self) -> str:
        return "problem.check(" + ", ".join(f"{name}=..." for name in self.answers) + ")"

    def _in_a_notebook(self) -> Page:
        heading = _("{title} ({kind}, seed {seed})")
        if self.level > 1:
            heading = _("{title} ({kind}, seed {seed}, level {level})")
        time = _("Allow about {minutes} minutes.").format(minutes=self.minutes)
        how = _(
            "Check your answers with `{call}`, as fractions or to three significant digits. "
            "`problem.solution()` shows the working."
        )
        choices = [
            _("For `{part}`, choose from {known}.").format(part=part.name, known=_spelled(part))
            for part in self.parts
            if part.options
        ]
        return Page(
            Heading(
                heading.format(title=self.title, kind=self.kind, seed=self.seed, level=self.level)
            ),
            *self.question().blocks,
            sentences(time, how.format(call=self._call()), *choices),
        )

    def _repr_markdown_(self) -> str:
        return self._in_a_notebook()._repr_markdown_()

    def __repr__(self) -> str:
        return repr(self._in_a_notebook())


def _spelled(part: Part) -> str:
    """A choice's values as code, each with its label unless that says the same."""
    return _(", ").join(
        f"`{value!r}`" + ("" if value == label else f" ({label})")
        for value, label in part.options.items()
    )
