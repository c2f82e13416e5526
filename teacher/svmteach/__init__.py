"""The teacher's command. See docs/teaching.md."""


class Refusal(ValueError):
    """Why a command cannot go on, in words for the teacher."""
