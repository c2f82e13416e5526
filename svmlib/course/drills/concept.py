"""Any lesson: claims that are true or false. A wrong belief meets its counterexample."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase
from typing import Any

from ...common.language import N_, _
from ..checking import Mistake, Verdict
from .dice import Dice
from .idea import IdeaProblem
from .page import Block, Heading, Page
from .parts import Part
from .topics import TOPICS, Claim


class ConceptDrill(IdeaProblem):
    kind, name, minutes = "concept", N_("True or false?"), 5
    how = N_("Each answer is `True` or `False`.")
    lesson: int = 6  # each problem has its own; the core course ends here
    points = labels = ()

    def __init__(self, seed: int, level: int = 1, lesson: int = lesson) -> None:
        self.lesson = lesson
        super().__init__(seed, level)

    def _draw(self, dice: Dice) -> None:
        """One topic from each stretch of the lessons, so that every problem covers them alike."""
        topics = [topic for topic in TOPICS if topic.lesson <= self.lesson]
        count = min(3 + self.level, len(topics))
        ends = [len(topics) * k // count for k in range(count + 1)]
        chosen = [dice.choice(topics[ends[k] : ends[k + 1]]) for k in range(count)]
        # Tosses of a coin, so that one answer tells next to nothing of another.
        while len(set(truths := [dice.choice([True, False]) for _topic in chosen])) == 1:
            pass
        self.claims = dice.shuffled(map(Claim, chosen, truths))

    def _given(self) -> Iterator[Block]:
        yield _(
            "Is each claim true or false? A claim is false if there is even one case against it."
        )

    def _asked(self) -> Iterator[Part]:
        options = {True: _("true"), False: _("false")}
        for letter, claim in zip(ascii_lowercase, self.claims, strict=False):
            slips = {claim.why: not claim.holds}
            yield Part(letter, "", claim.words, claim.holds, 1, slips, options=options)

    def _working(self) -> Iterator[Block]:
        for letter, claim in zip(ascii_lowercase, self.claims, strict=False):
            verdict = _("({letter}) True") if claim.holds else _("({letter}) False")
            yield from (Heading(verdict.format(letter=letter)), claim.words, claim.why)
            yield from claim.picture()

    def counterexamples(self, **answers: Any) -> Page:
        """A picture for each false claim that these answers call true."""
        blocks: list[Block] = []
        for part, claim in zip(self.parts, self.claims, strict=True):
            with suppress(Mistake, KeyError):  # the verdict speaks of an answer that is neither
                if part.read(answers[part.name]) and (drawn := list(claim.picture())):
                    words = _("A case against ({letter})").format(letter=part.name)
                    blocks += [Heading(words), *drawn]
        return Page(*blocks)

    def check(self, *unnamed: Any, **parts: Any) -> Verdict:
        """Judge the answers, print the verdict, and in a notebook draw the counterexamples."""
        verdict = super().check(*unnamed, **parts)
        in_a_notebook = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        if in_a_notebook and (page := self.counterexamples(**parts)).blocks:
            from IPython.display import display

            display(page)
        return verdict


class LessonClaims(ConceptDrill):
    """A claim on each of one lesson's topics. The misconception is always among them."""

    kind, called = "claims", "quiz"

    def __init__(self, lesson: int) -> None:
        super().__init__(lesson, lesson=lesson)

    def _draw(self, dice: Dice) -> None:
        topics = [topic for topic in TOPICS if topic.lesson == self.lesson]
        truths = [False, *dice.shuffled([True, *(dice.choice([True, False]) for _t in topics[2:])])]
        self.claims = dice.shuffled(map(Claim, topics, truths))

    def _heading(self) -> str:
        return self.title
