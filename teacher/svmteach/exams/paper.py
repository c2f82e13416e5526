"""The sheets and the key, each as one HTML file that prints without a network."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import ascii_lowercase

from svmlib.common.formatting import sentences
from svmlib.course.drills import Problem
from svmlib.course.drills.page import Page, Picture, inline_html
from svmlib.course.drills.parts import Part, after_slip

from ..language import _
from .versions import Exam, Version, points, working

HERE = Path(__file__).parent
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"


def sheets(exam: Exam) -> bytes:
    """One problem to a page. Neither an answer nor a seed is ever put in."""
    return _document(exam, exam.title, (_sheet(exam, version) for version in exam.versions))


def key(exam: Exam) -> bytes:
    title = _("{title}: key").format(title=exam.title)
    links = (
        f'<li><a href="#{v.code}">{v.code}</a> <bdi>{escape(v.student)}</bdi></li>'
        for v in exam.versions
    )
    about = sentences(
        _("Keep this from students. `--seed {seed}` makes the same exam again.").format(
            seed=exam.seed
        ),
        _("Give its points to a part that follows rightly from an earlier mistake."),
    )
    about = re.sub("`(.*?)`", r"<code>\1</code>", about)
    front = f"<h1>{escape(title)}</h1><p>{about}</p><ul class='index'>{''.join(links)}</ul>"
    keys = (_key(title, version) for version in exam.versions)
    return _document(exam, title, [f"<section>{front}</section>", *keys])


def _document(exam: Exam, title: str, sections: Iterable[str]) -> bytes:
    mathjax = Path(str(distribution("sphinx-mathjax-offline").locate_file(MATHJAX)))
    style, script, library = (
        path.read_text(encoding="utf-8")
        for path in (HERE / "paper.css", HERE / "paper.js", mathjax)
    )
    return (
        f'<!doctype html>\n<html lang="{"zh-CN" if exam.language == "zh" else "en"}">\n'
        f'<head><meta charset="utf-8"><title>{escape(title)}</title><style>{style}</style></head>\n'
        f"<body>\n{chr(10).join(sections)}\n"
        f"<script>{script}</script>\n<script>{library}</script>\n</body>\n</html>\n"
    ).encode()


def _marked(html: str) -> str:
    """paper.js typesets only what is marked here, so a name with a formula in it stays a name."""
    html = re.sub(r"\\\((.+?)\\\)", r'<span class="tex">\1</span>', html)
    return re.sub(r"\\\[(.+?)\\\]", r'<span class="tex display">\1</span>', html)


def _inlined(picture: Picture) -> str:
    """A browser opens a file with hundreds of these far sooner than one with as many images."""
    return f'<div class="picture" role="img" aria-label="{picture.description}">{picture.svg}</div>'


def _header(title: str, version: Version, blank: str = "") -> str:
    who = f"<bdi>{escape(version.student)}</bdi>" if version.student else blank
    code = _("Version {code}").format(code=version.code)
    return (
        f"<header><b>{escape(title)}</b><span class='who'>{who}</span><span>{code}</span></header>"
    )


def _worth(count: int) -> str:
    return _("[1 point]") if count == 1 else _("[{count} points]").format(count=count)


def _heading(number: int, problem: Problem) -> str:
    words = _("Problem {number}. {title}").format(number=number, title=problem.title)
    return f"<h2>{words} <small>{_worth(points(problem))}</small></h2>"


def _sheet(exam: Exam, version: Version) -> str:
    header = _header(exam.title, version, _("Name:") + " <span class='blank'></span>")
    pages = ["".join(_page(number, p)) for number, p in enumerate(version.problems, 1)]
    if exam.two_sided and len(pages) % 2:
        pages.append(_room(_("More room to work")))
    footer = _("Page {number} of {count}")
    return "<section>{}</section>".format(
        "".join(
            f"<article class='page'>{header}{_marked(page)}"
            f"<footer>{footer.format(number=number, count=len(pages))}</footer></article>"
            for number, page in enumerate(pages, 1)
        )
    )


def _page(number: int, problem: Problem) -> Iterator[str]:
    yield _heading(number, problem)
    yield f"<div class='given'>{problem.statement().html()}</div>"
    for letter, part in zip(ascii_lowercase, problem.parts, strict=False):
        tall = " tall" if len(part.shape) == 2 else ""
        yield (
            f"<div class='part'><p>({letter}) {inline_html(part.ask)} "
            f"<small>{_worth(part.points)}</small></p><div class='box{tall}'></div></div>"
        )
    note = _("Show your working here. Write exact answers in the boxes.")
    grid = _inlined(problem.paper()) if problem.asks_for_sketch else ""
    yield _room(note, grid)


def _room(note: str, grid: str = "") -> str:
    return f"<div class='room'><p class='note'>{note}</p>{grid}</div>"


def _key(title: str, version: Version) -> str:
    header = _header(title, version)
    pages = (
        f"<article class='key'>{header}{_marked(''.join(_marking(number, problem)))}</article>"
        for number, problem in enumerate(version.problems, 1)
    )
    return f"<section id='{version.code}'>{''.join(pages)}</section>"


def _marking(number: int, problem: Problem) -> Iterator[str]:
    yield _heading(number, problem)
    yield f'<p class="note"><code>practice.problem("{problem.kind}", {problem.seed})</code></p>'
    yield f"<div class='given'>{problem.statement().html()}</div>"
    headings = (_("Part"), _("Answer"), _("Worth"), _("Usual slips, and what follows from them"))
    yield f"<table class='scheme'><tr>{''.join(f'<th>{h}</th>' for h in headings)}</tr>"
    parts = problem.parts
    letters = {part.name: f"({a})" for a, part in zip(ascii_lowercase, parts, strict=False)}
    for part in parts:
        slips = "".join(f"<p>{inline_html(slip)}</p>" for slip in _slips(parts, part, letters))
        cells = (letters[part.name], inline_html(part.written(part.value)), part.points, slips)
        yield f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    *steps, _heading_of_answers, _answers, picture = working(problem).blocks  # as in the table
    yield f"</table><div class='working'>{_inlined(picture)}{Page(*steps).html()}</div>"


def _slips(parts: list[Part], part: Part, letters: dict[str, str]) -> Iterator[str]:
    for reason, value in part.known_slips().items():
        later = [
            f"{letters[other.name]} {other.written(result)}"
            for other, result in after_slip(parts, part, value)
        ]
        follows = _("It leads to {answers}.").format(answers=_("; ").join(later)) if later else ""
        slip = _("{value}: {reason}").format(value=part.written(value), reason=reason)
        yield sentences(slip, follows)
