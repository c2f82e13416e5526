"""The language of what svmlib says. Figures add a condition: see plot/lettering.py."""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

LANGUAGES = ("en", "zh")
NUMBER = re.compile(r"[-−]?[0-9]+(?:[.,][0-9]+)*")
_language = "en"
_catalogue = gettext.NullTranslations()
_english = ContextVar("english", default=False)


def set_language(language: str) -> None:
    """Give verdicts, hints, summaries, reports and errors in "en" (English) or "zh" (Chinese)."""
    global _language, _catalogue
    if not isinstance(language, str) or language not in LANGUAGES:
        known = ", ".join(f'"{name}"' for name in LANGUAGES)
        message = _("language must be one of {known}; got {language!r}.")
        raise ValueError(message.format(known=known, language=language))
    _language = language
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        _catalogue = gettext.translation("svmlib", Path(__file__).parents[1] / "locale", [language])


def present_language() -> str:
    return _language


@contextmanager
def in_english() -> Iterator[None]:
    """For messages that end up in a figure, where no font has Chinese."""
    token = _english.set(True)
    try:
        yield
    finally:
        _english.reset(token)


def _(message: str) -> str:
    """The message in the present language. Fill in its {fields} afterwards."""
    return message if _english.get() else _catalogue.gettext(message)


def lesson_words(text: str) -> str:
    """A heading or label from a notebook, whose code is the same in every edition.

    Only what the lessons themselves say is in the catalogue, so other text comes back as it is.
    """
    pattern = NUMBER.sub("{}", text)  # so that "margin {}" serves for every margin
    if _english.get() or (translated := _catalogue.pgettext("lesson", pattern)) == pattern:
        return text
    return translated.format(*NUMBER.findall(text))


def N_(message: str) -> str:
    """Mark a message that is written down now, and goes through `_` when it is shown."""
    return message
