"""A Canvas quiz in QTI, by text2qti: a group for each problem, from which a student draws one."""

import html
import re
import textwrap
from collections.abc import Iterator
from string import ascii_lowercase

from svmlib.course.drills import Problem
from svmlib.course.drills.page import Page, Picture

from ..language import _
from .versions import Exam, points, with_tolerance, working

# Canvas takes one number to a question, and each group would draw its own version. So a problem
# is one question, which asks for a part that needs the rest of the working.
ASKED = {"line": "margin", "kkt": "fails", "kernel": "f", "smo": "t"}  # b, for any other kind


def bank(exam: Exam) -> bytes:
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    lines = [f"Quiz title: {exam.title}"]
    for number, versions in enumerate(exam.by_problem(), 1):
        lines += ["GROUP", "pick: 1", f"points per question: {points(versions[0][1])}"]
        for code, problem in versions:
            lines += [f"Title: {number}. {problem.title} {code}", *_question(problem)]
        lines.append("END_GROUP")
    return QTI(Quiz("\n".join(lines) + "\n", config=Config())).zip_bytes()


def _question(problem: Problem) -> Iterator[str]:
    part = next(part for part in problem.parts if part.name == ASKED.get(problem.kind, "b"))
    how = _("Type each number as a decimal, to at least three significant digits.")
    yield _field(
        "1.", Page(*problem.statement().blocks, part.ask, *([] if part.options else [how]))
    )
    # A picture would be imported among the course's files, where students might come upon it.
    steps = (block for block in working(problem).blocks if not isinstance(block, Picture))
    yield _field("...", Page(*steps))
    if part.options:
        for letter, (value, label) in zip(ascii_lowercase, part.options.items(), strict=False):
            yield f"{'*' if value == part.value else ''}{letter}) {label}"
    else:
        yield "= {} +- {}".format(*with_tolerance(part.value))


def _field(mark: str, page: Page) -> str:
    """text2qti passes HTML through, and turns each $formula$ into one of Canvas's equations."""

    def formula(found: re.Match[str]) -> str:
        return f"${html.unescape(found[1] or found[2])}$"

    text = re.sub(r"\\\((.+?)\\\)|\\\[(.+?)\\\]", formula, page.html())
    return mark.ljust(4) + textwrap.indent(text, "    ").lstrip()
