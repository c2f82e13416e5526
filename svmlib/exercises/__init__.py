"""Checks and hints for the lessons' exercises: check("3.1", answer) and hint("3.1")."""

from . import feature_maps, linear, practice  # noqa: F401  (importing them registers the checks)
from .marking import check, hint

__all__ = ["check", "hint"]
