"""The static site and its slides, made from the notebooks. See docs/changing.md."""

from .. import Refusal


class SourceError(Refusal):
    """A fault in a notebook or a document, which its author must mend."""
