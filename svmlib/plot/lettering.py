"""Words in figures: their font, and their language, which is English where no font has Chinese."""

from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from typing import Any

from matplotlib import font_manager

from ..common.language import _, in_english, lesson_words

SIZE = 14
CHINESE_FONTS = [
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC",
    "Source Han Sans CN", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Heiti TC",
    "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback",
    "Arial Unicode MS", "Noto Serif CJK SC", "Noto Serif CJK JP", "SimSun", "AR PL UMing CN",
]  # fmt: skip
FIRST_CJK = "\u2e80"  # DejaVu Sans has the alphabets and the mathematics, which come before it


@cache
def chinese_fonts() -> list[str]:
    manager = font_manager.fontManager
    if set(manager.get_font_names()).isdisjoint(CHINESE_FONTS):
        # matplotlib lists the fonts on its first run only, and one may have been installed since.
        for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
            with suppress(OSError, RuntimeError, ValueError):  # it cannot read every font
                manager.addfont(path)
    installed = set(manager.get_font_names())
    return [name for name in CHINESE_FONTS if name in installed]


def plain(size: int = SIZE, text: str = FIRST_CJK) -> dict[str, Any]:
    """Options for text that may be the user's: "$" starts no formula, and Chinese has a font.

    Given the text, it asks for no font that the text does not need, which is quicker.
    """
    fallbacks = chinese_fonts() if max(str(text), default="") >= FIRST_CJK else []
    return {"fontsize": size, "parse_math": False, "fontfamily": ["DejaVu Sans", *fallbacks]}


def drawable_language() -> AbstractContextManager[None]:
    """Within it, svmlib says only what matplotlib has a font for."""
    return nullcontext() if chinese_fonts() else in_english()


def F_(message: str) -> str:
    """`_` for a message that goes into a figure."""
    with drawable_language():
        return _(message)


def given(text: Any) -> Any:
    """`lesson_words` for a title or a label that a notebook passes to a figure."""
    with drawable_language():
        return lesson_words(text) if isinstance(text, str) else text
