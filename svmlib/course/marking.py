"""For a teacher's check of work that is to be marked. See docs/changing.md."""

from .checking import *  # noqa: F403
