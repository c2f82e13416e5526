"""What a check is made of. A check takes an answer, and raises Mistake unless it is right."""

from .answers import (
    DIGITS,
    close,
    compare,
    numbers,
    optimal_alpha,
    rounded,
    several,
    weights_and_bias,
)
from .functions import call, compare_function, judge_function, lines_run, written
from .probes import generator, planted, unseen
from .verdicts import EXERCISES, Mistake, Unreadable, Verdict, check, exercise, hint

__all__ = [
    "DIGITS",
    "EXERCISES",
    "Mistake",
    "Unreadable",
    "Verdict",
    "call",
    "check",
    "close",
    "compare",
    "compare_function",
    "exercise",
    "generator",
    "hint",
    "judge_function",
    "lines_run",
    "numbers",
    "optimal_alpha",
    "planted",
    "rounded",
    "several",
    "unseen",
    "weights_and_bias",
    "written",
]
