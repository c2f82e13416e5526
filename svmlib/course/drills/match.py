"""Lesson 7: four boundaries on one data set, and the kernel, C and σ that made each."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from ...common.formatting import sentences
from ...common.language import N_, _
from ...kernels import Gaussian, Kernel, Linear, Polynomial
from ..pictures import ideas as pictures
from .dice import Dice
from .idea import IdeaProblem
from .layouts import WITH_A_STRAY, placed
from .machine import Machine
from .page import Block, Heading, Picture, plain
from .parts import Part

REACH = 4  # the largest coordinate


@dataclass(frozen=True)
class Choice:
    kernel: Kernel
    C: float
    sign: str  # by which its picture is known

    @property
    def words(self) -> str:
        if isinstance(self.kernel, Gaussian):
            words = _(r"Gaussian kernel, $\sigma = {sigma}$, $C = {C}$")
            return words.format(sigma=self.kernel.sigma, C=self.C)
        if isinstance(self.kernel, Polynomial):
            words = _(r"Polynomial kernel $(1 + \mathbf x^\top \mathbf z)^2$, $C = {C}$")
            return words.format(C=self.C)
        return _("Linear kernel, $C = {C}$").format(C=self.C)


STRAIGHT = N_("The boundary and the margin lines are straight.")
LOOSE = Choice(Linear(), 0.01, STRAIGHT)
TIGHT = Choice(Linear(), 100, STRAIGHT)
CONIC = Choice(
    Polynomial(2, c=1),
    100,
    N_(
        "The boundary is curved, and by (6.5) it is a conic. It has no island for the stray point, "
        "which it gets wrong although slack is dear. A Gaussian with this $C$ would get it right."
    ),
)
NARROW = Choice(
    Gaussian(0.5),
    100,
    N_(
        "Each point reaches only its own surroundings, so the boundary wraps the smaller class "
        "in tight islands, and nearly every point is a support vector. The curves $f = ±1$ are "
        "so small that the points hide them."
    ),
)
WIDE = Choice(
    Gaussian(2),
    100,
    N_(
        "The boundary bends in long curves, and since slack is dear it gets every point right, "
        "with an island for the stray one. Several points have no ring."
    ),
)
SOFT = Choice(
    Gaussian(2),
    0.5,
    N_(
        "The boundary bends in long curves, and since slack is cheap it gives up the stray point. "
        "Most points have a ring."
    ),
)
# At level 1 a menu has all three kernels. At level 2 it has two, so C or σ must decide more.
MENUS = {
    1: [(TIGHT, CONIC, NARROW, WIDE), (LOOSE, TIGHT, CONIC, NARROW), (LOOSE, TIGHT, CONIC, WIDE)],
    2: [(LOOSE, TIGHT, NARROW, WIDE), (LOOSE, TIGHT, SOFT, WIDE), (TIGHT, NARROW, SOFT, WIDE)],
}


class MatchDrill(IdeaProblem):
    kind, name, lesson, minutes = "match", N_("Which is which?"), 7, 5
    how = N_("Each answer is the number of a picture.")

    def _draw(self, dice: Dice) -> None:
        self.menu = dice.choice(MENUS[self.level])
        self.choices, self.shown = dice.shuffled(self.menu), dice.shuffled(self.menu)
        self.points, self.labels = placed(dice.choice(WITH_A_STRAY), dice, -REACH, REACH)

    @cached_property
    def machines(self) -> dict[Choice, Machine]:
        return {one: Machine(self.points, self.labels, one.kernel, one.C) for one in self.menu}

    @property
    def effort(self) -> Hashable:
        return MENUS[self.level].index(self.menu)

    def _given(self) -> Iterator[Block]:
        yield _(
            "Four SVMs were trained on the same points, and a ring marks each support vector. "
            "Which picture belongs to each choice below? Each picture is used once."
        )
        titled = [
            (_("Picture {number}").format(number=number), self._panel(choice))
            for number, choice in enumerate(self.shown, 1)
        ]
        yield Picture(pictures.panels(titled), sentences(*map(self._described, self.shown)))

    def _panel(self, choice: Choice) -> str:
        frame = pictures.paper((-REACH - 1,) * 2, (REACH + 1,) * 2)
        pictures.legend(frame, lines=True)
        pictures.boundary(frame, self.machines[choice])
        pictures.scatter(frame, self.points, self.labels, self.machines[choice].support)
        return frame.svg()

    def _described(self, choice: Choice) -> str:
        """What a reader who cannot see the picture needs for the answer."""
        machine = self.machines[choice]
        if choice.kernel == Linear():
            words = _("Picture {number} has a straight boundary, {rings} rings and {wrong} wrong.")
        else:
            words = _("Picture {number} has a curved boundary, {rings} rings and {wrong} wrong.")
        return words.format(
            number=self.shown.index(choice) + 1,
            rings=len(machine.support),
            wrong=(machine.y * machine(*machine.X.T) < 0).sum(),
        )

    def _asked(self) -> Iterator[Part]:
        options = {number: str(number) for number in range(1, 5)}
        for letter, choice in zip(ascii_lowercase, self.choices, strict=False):
            yield Part(letter, "", choice.words, self.shown.index(choice) + 1, 1, options=options)

    def _working(self) -> Iterator[Block]:
        for part, choice in zip(self.parts, self.choices, strict=True):
            words = _("({letter}) {choice}: picture {number}")
            yield Heading(words.format(letter=part.name, choice=part.ask, number=part.value))
            yield sentences(_(choice.sign), self._which_line(choice))
        titled = [(plain(choice.words), self._panel(choice)) for choice in self.shown]
        yield Picture(pictures.panels(titled), _("The four pictures, each under its choice"))

    def _which_line(self, choice: Choice) -> str:
        if choice == LOOSE:
            return _("Slack is cheap, so this is the wider of the two bands, with more rings.")
        if choice == TIGHT and LOOSE in self.menu:
            return _("Slack is dear, so this is the narrower of the two bands, with fewer rings.")
        return ""
