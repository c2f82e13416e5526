"""What the two question banks share."""

from typing import Any

from svmlib.course.checking import DIGITS

from ..language import N_

# In English, Moodle reads 0,5 as 5 and 1/2 as 1, and cannot read the sign −.
HOW_TO_TYPE = N_(
    "Type each number as a decimal with a point, such as -0.667, to at least three significant "
    "digits. Use the keyboard's - for minus, and no comma or fraction."
)


def interval(value: Any) -> tuple[float, float]:
    """The numbers that a bank takes for this one: those that agree to three significant digits."""
    room = DIGITS * abs(float(value)) or 0.001
    return float(value) - room, float(value) + room


def decimal(number: float) -> str:
    return f"{round(number, 15) + 0.0:.12g}"
