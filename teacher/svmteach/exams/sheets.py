"""What the students get. Neither an answer nor a seed is ever put in."""

from collections.abc import Iterator
from string import ascii_lowercase

from svmlib.common.formatting import sentences
from svmlib.course.drills import Problem
from svmlib.course.drills.idea import IdeaProblem
from svmlib.course.drills.page import inline_html
from svmlib.course.drills.parts import Part, lettered

from ..language import _
from . import paper
from .questions import Question
from .versions import Exam, Version, points

MARK = "<div class='mark'></div>"
LINES_A_POINT, MOST_LINES = 4, 24  # for a written answer


def sheets(exam: Exam) -> bytes:
    return paper.document(exam, exam.title, (_sheet(exam, version) for version in exam.versions))


def _sheet(exam: Exam, version: Version) -> str:
    """One problem to a page. paper.js moves on what does not fit, and numbers the pages."""
    pages = [
        f"<div class='item problem'>{''.join(_problem(number, problem))}</div>"
        for number, problem in enumerate(version.problems, 1)
    ]
    if exam.questions:
        pages.append("".join(_question(*each) for each in exam.shuffled(version)))
    pages[0] = _front(exam, version) + pages[0]
    header = paper.header(exam.title, version, _("Name:") + " <span class='blank'></span>")
    footer = "<footer>" + _("Page {number} of {count}") + "</footer>"
    return "".join(f"<article class='page'>{header}{page}{footer}</article>" for page in pages)


def _front(exam: Exam, version: Version) -> str:
    columns: dict[object, float] = dict(enumerate(map(points, version.problems), 1))
    if own := exam.questions:
        first, last = len(columns) + 1, len(columns) + len(own)
        columns[f"{first}–{last}" if last > first else first] = sum(q.points for q in own)
    columns[_("Total")] = total = sum(columns.values())
    about = _("Time: {minutes} minutes. Total: {total} points.")
    instructions = sentences(
        f"<b>{about.format(minutes=exam.minutes, total=f'{total:g}')}</b>",
        _(
            "Answer every problem. Tick or write each answer in its box, with exact numbers such "
            "as fractions and roots. Show your working: the method earns points, and one slip "
            "costs only its own part. Leave the small dotted boxes for the marker."
        ),
    )
    rows = (
        paper.row(_("Problem"), *columns)
        + paper.row(_("Worth"), *(f"{worth:g}" for worth in columns.values()))
        + paper.row(_("Earned"), *[""] * len(columns))
    )
    return f"<div class='item front'><p>{instructions}</p><table class='marks'>{rows}</table></div>"


def _problem(number: int, problem: Problem) -> Iterator[str]:
    yield paper.heading(number, problem)
    yield f"<div class='given {problem.kind}'>{paper.shown(problem.statement())}</div>"
    parts = problem.parts
    for letter, part in zip(lettered(parts).values(), parts, strict=True):
        ask = f"<p>{letter} {paper.marked(inline_html(part.ask))} {paper.worth(part.points)}</p>"
        yield f"<div class='part'>{ask}{_box(problem, part)}{MARK}</div>"
    if not isinstance(problem, IdeaProblem):
        grid = paper.inlined(problem.paper()) if problem.asks_for_sketch else ""
        note = _("Room for your working")
        yield f"<div class='room'><p class='note'>{note}</p>{grid}</div>"


def _box(problem: Problem, part: Part) -> str:
    if isinstance(problem, IdeaProblem) and part.options:
        ticks = "".join(f"<span class='tick'>{label}</span>" for label in part.options.values())
        return f"<div class='ticks'>{ticks}</div>"
    return f"<div class='box{' tall' if len(part.shape) == 2 else ''}'></div>"


def _question(number: int, question: Question) -> str:
    how = {"one": _("Tick one."), "several": _("Tick all that are right.")}.get(question.form, "")
    ask = f"<b>{number}.</b> {paper.own_words(question.text)} <i>{how}</i>"
    box = "<div class='box'></div>" if question.form in ("number", "word") else ""
    below = "".join(
        f"<p class='tick'>({letter}) {paper.own_words(choice.text)}</p>"
        for letter, choice in zip(ascii_lowercase, question.offered, strict=False)
    )
    if question.form == "essay":
        lines = min(round(LINES_A_POINT * max(question.points, 1)), MOST_LINES)
        below = f"<div class='box written' style='height: {7 * lines}mm'></div>"
    return (
        f"<div class='item own'><div class='part'><p>{ask} {paper.worth(question.points)}</p>"
        f"{box}{MARK}</div>{below}</div>"
    )
