"""What the problems about ideas share: they are answered by eye or by thought, with no sums."""

from typing import ClassVar

from ...common.formatting import sentences
from ...common.language import _
from .base import Problem
from .page import Heading, Page


class IdeaProblem(Problem):
    asks_for_sketch = False
    called: ClassVar[str] = "problem"  # in the lessons' cells
    how: ClassVar[str]  # to write the answers in Python

    def _heading(self) -> str:
        words = _("{title} ({kind}, seed {seed}, level {level})")
        return words.format(title=self.title, kind=self.kind, seed=self.seed, level=self.level)

    def _call(self) -> str:
        return super()._call().replace("problem", self.called, 1)

    def _in_a_notebook(self) -> Page:
        check = _("Check your answers with `{call}`.").format(call=self._call())
        reasons = _("`{name}.solution()` gives the reasons.").format(name=self.called)
        return Page(
            Heading(self._heading()),
            *self.question().blocks,
            sentences(check, _(self.how), reasons),
        )
