"""A Canvas quiz in QTI, by text2qti: a group for each problem, from which a student draws one."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from text2qti.config import Config
from text2qti.markdown import Image, Markdown
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from svmlib.course.drills import Problem
from svmlib.course.drills.page import Block, Page, Picture, inline_html, plain
from svmlib.course.drills.parts import lettered

from ..language import _
from . import questions
from .banks import HOW_TO_TYPE, decimal, interval
from .questions import Question
from .versions import Exam, points

# Canvas takes one answer to a question, and each group would draw its own version. So a
# calculation is one question, which asks for a part that needs the rest of the working.
ASKED = {"line": "margin", "kkt": "fails", "kernel": "f", "smo": "t"}  # b, for any other kind
LONGEST_FEEDBACK = 5120  # characters of HTML; Canvas will not save a question with more
EQUATIONS = Markdown(Config())


def bank(exam: Exam) -> dict[str, bytes]:
    source = Source()
    lines = [f"Quiz title: {exam.title}"]
    if exam.questions and all(question.shuffle for question in exam.questions):
        lines.append("Shuffle answers: true")
    for number, column in enumerate(exam.by_problem(), 1):
        lines += ["GROUP", "pick: 1", f"points per question: {points(column[0][1])}"]
        for version, problem in column:
            lines += [f"Title: {number}. {problem.title} {version.code}", *source.drawn(problem)]
        lines.append("END_GROUP")
    for number, question in enumerate(exam.questions, 1):
        lines += [f"Title: Q{number}", f"Points: {question.points:g}", *source.own(question)]
    return {"canvas.zip": QTI(source.quiz(lines)).zip_bytes()}


@dataclass
class Source:
    """Writes text2qti's input, and keeps what that cannot say: pictures, and exact ranges."""

    images: dict[str, Image] = field(default_factory=dict)
    intervals: list[tuple[float, float]] = field(default_factory=list)
    count: int = 0

    def quiz(self, lines: list[str]) -> Quiz:
        quiz = Quiz("\n".join(lines) + "\n", config=Config())
        quiz.images.update(self.images)
        numerical = (q for q in quiz.questions_and_delims if getattr(q, "numerical_raw", None))
        for question, (low, high) in zip(numerical, self.intervals, strict=True):
            question.numerical_min_html_xml = decimal(low)
            question.numerical_exact_html_xml = decimal((low + high) / 2)
            question.numerical_max_html_xml = decimal(high)
        return quiz

    def drawn(self, problem: Problem) -> Iterator[str]:
        parts = problem.parts
        if problem.kind == "concept":
            asked = [_("Tick each claim that is true. One case against a claim makes it false.")]
            answers = _ticks((inline_html(part.ask), part.value) for part in parts)
        elif problem.kind == "whatif":
            asked = [_("Tick the support vectors.")]
            numbers = range(1, len(problem.points) + 1)
            answers = _ticks((str(k), k in problem.answers["support"]) for k in numbers)
        elif problem.kind == "match":
            asked = [f"{lettered(parts)[part.name]} {part.ask}" for part in parts]
            asked.append(_("Type the four pictures' numbers in that order, as in 1234."))
            answers = ["* " + sep.join(str(p.value) for p in parts) for sep in ("", " ", ",", ", ")]
        elif (part := next(p for p in parts if p.name == ASKED.get(problem.kind, "b"))).options:
            asked = [part.ask]
            labels = part.options.items()
            answers = [
                _field("*a)" if v == part.value else "a)", html.escape(w)) for v, w in labels
            ]
        else:
            asked, answers = [part.ask, _(HOW_TO_TYPE)], [self._number(*interval(part.value))]
        given: Iterable[Block] = () if problem.kind == "concept" else problem.statement().blocks
        yield self._question(_with_equations(Page(*given, *asked).html(self._address)))
        yield _field("...", _working(problem))
        yield from answers

    def own(self, question: Question) -> Iterator[str]:
        how = [_(HOW_TO_TYPE)] if question.form == "number" else []
        yield self._question(_own_words("\n\n".join([question.text, *how])))
        marks = {"feedback": "..."}
        if question.form != "essay":
            marks |= {"if_right": "+", "if_wrong": "-"}
        for name, mark in marks.items():
            yield from _feedback(mark, question.notes.get(name, ""), question)
        for choice in question.offered:
            wrong, right = ("a)", "*a)") if question.form == "one" else ("[ ]", "[*]")
            yield _field(right if choice.right else wrong, _own_words(choice.text))
            yield from _feedback("...", choice.feedback, question)
        if question.form == "word":
            yield from ("* " + " ".join(choice.text.split()) for choice in question.choices)
        elif question.form == "number":
            yield self._number(*question.interval)
        elif question.form == "essay":
            yield "____"

    def _question(self, text: str) -> str:
        self.count += 1  # text2qti refuses two questions with the same text
        return _field("1.", f'<div data-question="{self.count}">{text}</div>')

    def _number(self, low: float, high: float) -> str:
        """A stand-in. text2qti rounds a range to four decimals, and refuses one that ends at 0."""
        self.intervals.append((low, high))
        return "= 1"

    def _address(self, picture: Picture) -> str:
        image = Image("", picture.svg.encode())
        image.name = f"{image.id[:12]}.svg"
        self.images[image.id] = image
        return str(image.src_path)


def _field(mark: str, text: str) -> str:
    """text2qti passes a block of HTML through, but looks for formulas and code in it."""
    text = re.sub(r"[$\\`\n]", lambda found: f"&#{ord(found[0])};", text)
    return f"{mark} <div>{text}</div>"


def _ticks(choices: Iterable[tuple[str, bool]]) -> list[str]:
    return [_field("[*]" if right else "[ ]", _with_equations(text)) for text, right in choices]


def _with_equations(text: str) -> str:
    def equation(found: re.Match[str]) -> str:
        tex = html.unescape(found[1] or found[2])
        if re.fullmatch(r"[-+\d(), ]+", tex):  # each equation is a picture, with 250 characters
            return plain(f"${tex}$")
        return str(EQUATIONS.latex_to_canvas_img(tex))

    return re.sub(r"\\\((.+?)\\\)|\\\[(.+?)\\\]", equation, text)


def _working(problem: Problem) -> str:
    """As plain text, to fit. A picture would lie among the course's files, for students to find."""
    answers = Page(*(part.written(part.value) for part in problem.parts))
    texts = (
        f'<pre style="white-space: pre-wrap">{html.escape(repr(page), quote=False)}</pre>'
        for page in (problem.solution(), answers)
    )
    return next(text for text in texts if len(_field("", text)) <= LONGEST_FEEDBACK)


def _own_words(text: str) -> str:
    return questions.as_html(text, EQUATIONS.latex_to_canvas_img)


def _feedback(mark: str, text: str, question: Question) -> Iterator[str]:
    if len(line := _field(mark, _own_words(text))) > LONGEST_FEEDBACK:
        why = _("The feedback is too long for Canvas. Shorten it, or use fewer formulas.")
        raise questions.fault(question.line, why)
    if text:
        yield line
