"""The teacher's words, in the language that svmlib speaks."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from svmlib.common import language as library
from svmlib.common.language import LANGUAGES, N_, present_language

__all__ = ["LANGUAGES", "N_", "_", "present_language", "speaking"]

LOCALE = Path(__file__).parent / "locale"
_CATALOGUES = {
    language: gettext.translation("svmteach", LOCALE, [language], fallback=True)
    for language in LANGUAGES
}


def _(message: str) -> str:
    """One of svmteach's messages, or one of svmlib's, such as a hint."""
    return library._(_CATALOGUES[present_language()].gettext(message))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = present_language()
    library.set_language(language)
    try:
        yield
    finally:
        library.set_language(before)
