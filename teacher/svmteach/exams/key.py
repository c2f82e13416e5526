"""For the marker: a table of answers for each problem, and on request the full working."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from string import ascii_lowercase

from svmlib.common.formatting import sentences
from svmlib.course.drills import Problem
from svmlib.course.drills.page import inline_html, plain
from svmlib.course.drills.parts import Part, after_slip, lettered

from ..language import _
from . import paper
from .questions import Question
from .versions import Exam, Version, recipe_of


def key(exam: Exam) -> bytes:
    """Answers are plain text, so that a browser has little to typeset however large the class."""
    title = _("{title}: key").format(title=exam.title)
    about = sentences(
        _("Keep this from students. The exam's seed is {seed}.").format(seed=exam.seed),
        _("A right answer earns its part's points, and a wrong one the points for its method."),
        _(
            "A part that follows rightly from an earlier mistake earns its points too. To find "
            "out, give the script's answers and its seed to the check below each table. It says "
            "which parts follow, and names the slip if it is a usual one."
        ),
    )
    tables = [
        "".join(_table(number, alike))
        for number, column in enumerate(exam.by_problem(), 1)
        for alike in _by_scheme(column)
    ]
    if exam.questions:
        tables.append("".join(_own(exam)))
    front = f"<h1>{escape(title)}</h1><p>{about}</p><pre>from svmlib import practice</pre>"
    return paper.document(exam, title, [f"<div class='key'>{front}{''.join(tables)}</div>"])


def working(exam: Exam) -> bytes:
    title = _("{title}: working").format(title=exam.title)
    sections = (
        "".join(
            f"<article class='key'>{paper.header(title, version)}"
            f"{''.join(_worked(*each))}</article>"
            for each in enumerate(version.problems, 1)
        )
        for version in exam.versions
    )
    return paper.document(exam, title, sections)


def _by_scheme(
    column: Sequence[tuple[Version, Problem]],
) -> list[list[tuple[Version, Problem]]]:
    """One group, unless the versions of an old exam differ in their steps."""
    groups = defaultdict(list)
    for version, problem in column:
        scheme = [(part.name, part.points, part.method) for part in problem.parts]
        groups[repr((recipe_of(problem), scheme))].append((version, problem))
    return list(groups.values())


def _table(number: int, alike: Sequence[tuple[Version, Problem]]) -> Iterator[str]:
    first = alike[0][1]
    parts, letters = first.parts, lettered(first.parts)
    yield paper.heading(number, first)
    for part in (part for part in parts if part.method):
        steps = _("; ").join(
            _("{count} for {step}").format(count=count, step=plain(step))
            for count, step in part.method
        )
        method = _("Method in {part}: {steps}.").format(part=letters[part.name], steps=steps)
        yield f"<p class='method'>{escape(method)}</p>"
    headings = (f"{letters[part.name]} {paper.worth(part.points)}" for part in parts)
    yield "<table class='scheme answers'><thead>"
    corner = _("Problem {number}").format(number=number)  # this row heads every page of the table
    yield paper.row(corner, *headings, "SEED", tag="th") + "</thead>"
    for version, problem in alike:
        answers = map(escape, map(_answer, problem.parts))
        yield paper.row(_who(version), *answers, f"<code>{problem.seed}</code>")
    settings = "".join(f", {k}={v}" for k, v in recipe_of(first).items() if k != "kind")
    given = ", ".join(f'{part.name}="…"' for part in parts)
    yield f'</table><pre>practice.problem("{first.kind}", SEED{settings}).check({given})</pre>'


def _answer(part: Part) -> str:
    if part.options and part.shape:  # one word for each point, in order
        return _(", ").join(part.options[word] for word in part.value)
    return plain(part.written(part.value))


def _who(version: Version) -> str:
    return f"<b>{escape(version.code)}</b> {paper.name(version)}"


def _own(exam: Exam) -> Iterator[str]:
    labels = {question.line: f"Q{k}" for k, question in enumerate(exam.questions, 1)}
    yield "<h2>" + _("Your own questions") + "</h2><table class='scheme'>"
    for question in exam.questions:
        right = [choice.text for choice in question.choices if choice.right]
        solution = question.notes.get("solution") or question.notes.get("feedback")
        answer = "<br>".join(
            map(paper.own_words, filter(None, [question.number, *right, solution]))
        )
        ask = f"{paper.own_words(question.text)} {paper.worth(question.points)}"
        yield paper.row(labels[question.line], ask, answer)
    yield "</table><table class='scheme answers'><thead>"
    yield paper.row(_("Version"), _("Number on the sheet, question and answer"), tag="th")
    yield "</thead>"
    for version in exam.versions:
        entries = (
            f"<span class='entry'>{number}. {labels[one.line]} <b>{_brief(one)}</b></span>"
            for number, one in exam.shuffled(version)
        )
        yield paper.row(_who(version), " ".join(entries))
    yield "</table>"


def _brief(question: Question) -> str:
    pairs = zip(ascii_lowercase, question.offered, strict=False)
    return "".join(f"({letter})" for letter, one in pairs if one.right) or escape(question.number)


def _worked(number: int, problem: Problem) -> Iterator[str]:
    yield paper.heading(number, problem)
    yield f"<div class='given {problem.kind}'>{paper.shown(problem.question())}</div>"
    yield f"<div class='working'>{paper.shown(problem.solution())}</div>"
    parts = problem.parts
    if slips := [slip for part in parts if not part.options for slip in _slips(parts, part)]:
        yield "<p><strong>" + _("Usual slips, and what follows from them") + "</strong></p>"
        yield from (f"<p class='note'>{paper.marked(inline_html(slip))}</p>" for slip in slips)


def _slips(parts: list[Part], part: Part) -> Iterator[str]:
    letters = lettered(parts)
    for reason, value in part.known_slips().items():
        later = [
            f"{letters[other.name]} {other.written(result)}"
            for other, result in after_slip(parts, part, value)
        ]
        follows = _("It leads to {answers}.").format(answers=_("; ").join(later)) if later else ""
        slip = _("{value}: {reason}").format(value=part.written(value), reason=reason)
        yield sentences(letters[part.name], slip, follows)
