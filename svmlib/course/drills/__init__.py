"""Generated problems, one module for each kind, in exact arithmetic.

A kind draws small whole numbers until its own working comes out in the usual number of steps and
in small fractions. Exams record only kinds, seeds and levels, so a change to what is drawn, or to
what is kept, changes every problem that a teacher has set.
"""

from numbers import Integral

from ...common.language import _
from .base import Problem
from .dual import DualDrill
from .kernel import KernelDrill
from .kkt import KKTDrill
from .lift import LiftDrill
from .line import LineDrill
from .smo import SMODrill
from .soft import SoftDrill
from .tube import TubeDrill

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
CLASSES = {drill.kind: drill for drill in CALCULATIONS}
KINDS = tuple(CLASSES)
LEVELS = (1, 2)


def problem(kind: str, seed: int, level: int = 1) -> Problem:
    """A problem of this kind. The same seed and level give the same problem on every machine.

    Level 2 draws more varied problems, which no shortcut passes.
    """
    if not isinstance(kind, str) or kind not in KINDS:
        message = _("There is no kind of problem {kind!r}. Choose from {known}.")
        raise ValueError(message.format(kind=kind, known=", ".join(KINDS)))
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed) < 0:
        message = _("seed must be a whole number, 0 or more; got {seed!r}.")
        raise ValueError(message.format(seed=seed))
    if isinstance(level, bool) or not isinstance(level, Integral) or level not in LEVELS:
        raise ValueError(_("level must be 1 or 2; got {level!r}.").format(level=level))
    return CLASSES[kind](int(seed), int(level))
