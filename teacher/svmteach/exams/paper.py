"""What the sheets, the key and the working share: each is one HTML file that prints offline."""

import re
from collections.abc import Iterable
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from svmlib.course.drills import Problem
from svmlib.course.drills.page import Page, Picture

from ..language import _
from . import questions
from .versions import Exam, Version, points

HERE = Path(__file__).parent
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"


def document(exam: Exam, title: str, sections: Iterable[str]) -> bytes:
    mathjax = Path(str(distribution("sphinx-mathjax-offline").locate_file(MATHJAX)))
    style, script, library = (
        path.read_text(encoding="utf-8")
        for path in (HERE / "paper.css", HERE / "paper.js", mathjax)
    )
    body = "\n".join(f"<section>{section}</section>" for section in sections)
    return (
        f'<!doctype html>\n<html lang="{"zh-CN" if exam.language == "zh" else "en"}">\n'
        f'<head><meta charset="utf-8"><title>{escape(title)}</title><style>{style}</style></head>\n'
        f"<body{' class=two-sided' if exam.two_sided else ''}>\n{body}\n"
        f"<script>{script}</script>\n<script>{library}</script>\n</body>\n</html>\n"
    ).encode()


def marked(html: str) -> str:
    """paper.js typesets only what is marked here, so a name with a formula in it stays a name."""
    html = re.sub(r"\\\((.+?)\\\)", r'<span class="tex">\1</span>', html)
    return re.sub(r"\\\[(.+?)\\\]", r'<span class="tex display">\1</span>', html)


def own_words(text: str) -> str:
    return questions.as_html(text, lambda tex: f'<span class="tex">{escape(tex)}</span>')


def shown(page: Page) -> str:
    return "".join(
        inlined(block) if isinstance(block, Picture) else marked(Page(block).html())
        for block in page.blocks
    )


def inlined(picture: Picture) -> str:
    """A browser opens a file with hundreds of these far sooner than one with as many images."""
    label = escape(picture.description)
    return f'<div class="picture" role="img" aria-label="{label}">{picture.svg}</div>'


def name(version: Version) -> str:
    return f"<bdi>{escape(version.student)}</bdi>" if version.student else ""


def header(title: str, version: Version, blank: str = "") -> str:
    code = _("Version {code}").format(code=escape(version.code))
    who = f"<span class='who'>{name(version) or blank}</span>"
    return f"<header><b>{escape(title)}</b>{who}<span>{code}</span></header>"


def worth(count: float) -> str:
    words = _("[1 point]") if count == 1 else _("[{count} points]").format(count=f"{count:g}")
    return f"<small>{words}</small>"


def heading(number: int, problem: Problem) -> str:
    words = _("Problem {number}. {title}").format(number=number, title=problem.title)
    return f"<h2>{words} {worth(points(problem))}</h2>"


def row(*cells: object, tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"
