"""What a `concept` problem may claim. A seed picks topics by their place, so add and move none."""

from . import curves, further, in_use, lines
from .topic import Claim, Topic

TOPICS = (*lines.TOPICS, *curves.TOPICS, *in_use.TOPICS, *further.TOPICS)
LESSONS = range(1, TOPICS[-1].lesson + 1)

__all__ = ["LESSONS", "TOPICS", "Claim", "Topic"]
