"""Generated problems, one module for each kind, in exact arithmetic.

A kind draws small whole numbers until its own working comes out in the usual number of steps and
in small fractions. Exams record only kinds and seeds, so a change to what is drawn, or to what is
kept, changes every problem that a teacher has set.
"""

from numbers import Integral

from ...common.language import _
from .base import Problem
from .dual import Dual
from .kernel import Kernel
from .kkt import KKT
from .lift import Lift
from .line import Line
from .smo import SMO
from .soft import Soft
from .tube import Tube

CLASSES = {kind.kind: kind for kind in (Line, Dual, KKT, Lift, Kernel, Soft, SMO, Tube)}
KINDS = tuple(CLASSES)


def problem(kind: str, seed: int) -> Problem:
    """A problem of this kind. The same seed gives the same problem on every machine."""
    if not isinstance(kind, str) or kind not in KINDS:
        message = _("There is no kind of problem {kind!r}. Choose from {known}.")
        raise ValueError(message.format(kind=kind, known=", ".join(KINDS)))
    if isinstance(seed, bool) or not isinstance(seed, Integral) or int(seed) < 0:
        message = _("seed must be a whole number, 0 or more; got {seed!r}.")
        raise ValueError(message.format(seed=seed))
    return CLASSES[kind](int(seed))
