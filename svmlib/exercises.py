"""Checks and hints for the lessons' exercises: check("3.1", answer) and hint("3.1")."""

from .course import checks  # noqa: F401  (importing them registers the checks)
from .course.checking import Mistake, check, compare, exercise, hint

__all__ = ["Mistake", "check", "compare", "exercise", "hint"]
