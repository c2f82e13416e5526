"""Generated problems, one module for each kind, in exact arithmetic.

A kind draws small whole numbers until its own working comes out in the usual number of steps and
in small fractions. Exams record only kinds, seeds and levels, so a change to what is drawn, or to
what is kept, changes every problem that a teacher has set.
"""

from numbers import Integral

from ...common.language import _
from .base import Problem
from .concept import ConceptDrill, LessonClaims
from .dual import DualDrill
from .kernel import KernelDrill
from .kkt import KKTDrill
from .lift import LiftDrill
from .line import LineDrill
from .match import MatchDrill
from .smo import SMODrill
from .soft import SoftDrill
from .topics import LESSONS
from .tube import TubeDrill
from .whatif import WhatIfDrill

CALCULATIONS = (
    LineDrill,
    DualDrill,
    KKTDrill,
    LiftDrill,
    KernelDrill,
    SoftDrill,
    SMODrill,
    TubeDrill,
)
CLASSES = {drill.kind: drill for drill in (*CALCULATIONS, ConceptDrill, WhatIfDrill, MatchDrill)}
KINDS = tuple(CLASSES)
LEVELS = (1, 2)


def problem(kind: str, seed: int, level: int = 1, *, lesson: int | None = None) -> Problem:
    """A problem of this kind. The same seed and level give the same problem on every machine.

    Level 2 draws more varied problems, which no shortcut passes. A "concept" problem takes its
    claims from the lessons up to `lesson`, which is 6 unless you say.
    """
    if not isinstance(kind, str) or kind not in KINDS:
        message = _("There is no kind of problem {kind!r}. Choose from {known}.")
        raise ValueError(message.format(kind=kind, known=", ".join(KINDS)))
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed) < 0:
        message = _("seed must be a whole number, 0 or more; got {seed!r}.")
        raise ValueError(message.format(seed=seed))
    if isinstance(level, bool) or not isinstance(level, Integral) or level not in LEVELS:
        raise ValueError(_("level must be 1 or 2; got {level!r}.").format(level=level))
    if lesson is None:
        return CLASSES[kind](int(seed), int(level))
    if kind != ConceptDrill.kind:
        raise ValueError(_('Only the kind "concept" takes a lesson.'))
    return ConceptDrill(int(seed), int(level), _checked(lesson))


def claims(lesson: int) -> Problem:
    """The claims with which this lesson ends, as a problem."""
    return LessonClaims(_checked(lesson))


def _checked(lesson: int) -> int:
    if isinstance(lesson, bool) or not isinstance(lesson, Integral) or lesson not in LESSONS:
        message = _("lesson must be a whole number from 1 to {last}; got {lesson!r}.")
        raise ValueError(message.format(last=LESSONS[-1], lesson=lesson))
    return int(lesson)
