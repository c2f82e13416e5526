"""A true claim and a false one in nearly the same words, so that only the idea tells them apart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....common.language import _
from ...pictures import ideas as pictures
from ..page import Block, Picture
from .examples import Example


@dataclass(frozen=True)
class Topic:
    """A lesson's first topic holds its misconception in the teaching guide."""

    lesson: int
    name: str
    true: str
    reason: str
    false: str
    counterexample: str
    drawn: Sequence[Example] = ()


@dataclass(frozen=True)
class Claim:
    topic: Topic
    holds: bool

    @property
    def words(self) -> str:
        return _(self.topic.true if self.holds else self.topic.false)

    @property
    def why(self) -> str:
        return _(self.topic.reason if self.holds else self.topic.counterexample)

    def picture(self) -> Iterator[Block]:
        """The counterexample, if there is one to draw."""
        if not self.holds and (drawn := self.topic.drawn):
            svg = pictures.panels([(_(one.title), one.svg(drawn)) for one in drawn])
            yield Picture(svg, _("The counterexample that the text describes"))
