"""A Moodle XML bank: a category for each problem, and in it a cloze question for each version."""

import base64
import math
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from svmlib.course.drills import Problem
from svmlib.course.drills.page import Page, inline_html, plain
from svmlib.course.drills.parts import Part

from ..language import _
from .versions import Exam, with_tolerance, working

PICTURE = "working.svg"


def bank(exam: Exam) -> bytes:
    quiz = Element("quiz")
    # The first code keeps two exams of one title apart. In a category's name, // is a slash.
    folder = f"SVM {exam.versions[0].code[2:]} {exam.title}".rstrip("/").replace("/", "//")
    for number, versions in enumerate(exam.by_problem(), 1):
        name = f"{number}. {versions[0][1].title}"
        category = SubElement(quiz, "question", type="category")
        _text(category, "category", f"$course$/top/{folder}/{name}")
        for code, problem in versions:
            question = SubElement(quiz, "question", type="cloze")
            _text(question, "name", f"{name} {code}")
            _text(question, "questiontext", "\n".join(_question(problem)), format="html")
            _feedback(question, working(problem))
    indent(quiz)
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _feedback(question: Element, page: Page) -> None:
    html = page.html(lambda picture: f"@@PLUGINFILE@@/{PICTURE}")
    feedback = _text(question, "generalfeedback", html, format="html")
    file = SubElement(feedback, "file", name=PICTURE, path="/", encoding="base64")
    file.text = base64.b64encode(page.blocks[-1].svg.encode()).decode()


def _question(problem: Problem) -> Iterator[str]:
    yield problem.statement().html()
    yield Page(_("Type each number as a decimal, to at least three significant digits.")).html()
    parts = [(part, _entries(part)) for part in problem.parts]
    # A gap's weight is a whole number. So scale them all, to share each part's points equally.
    scale = math.lcm(*(len(gaps) // math.gcd(len(gaps), part.points) for part, gaps in parts))
    for part, entries in parts:
        weight = scale * part.points // len(entries)
        gaps = (
            f"{inline_html(f'${label}$ ') if label else ''}{{{weight}:{_gap(part, value)}}}"
            for label, value in entries.items()
        )
        spans = (f'<span style="white-space: nowrap">{gap}</span>' for gap in gaps)
        yield f"{part.prompt().html()}\n<p>{' &emsp; '.join(spans)}</p>"


def _entries(part: Part) -> dict[str, Any]:
    """What stands before each gap, and the value that belongs in it."""
    if not part.shape:
        return {"" if part.options else f"{part.symbol} =": part.value}
    if len(part.shape) == 2:  # K is symmetric, so its upper half will do
        rows = list(enumerate(part.value, 1))
        return {f"K_{{{i}{j}}} =": row[j - 1] for i, row in rows for j in range(i, len(row) + 1)}
    if part.name == "pair":
        return dict(zip(["i =", "j ="], part.value, strict=True))
    usual = part.symbol.removeprefix(r"\mathbf ") + "_{0} ="
    label = {"yf": r"y_{0} f(\mathbf x_{0}) =", "kinds": r"\mathbf x_{0}"}.get(part.name, usual)
    return {label.format(i): value for i, value in enumerate(part.value, 1)}


def _gap(part: Part, value: Any) -> str:
    if part.options:
        choices = (("=" if option == value else "") + text for option, text in part.options.items())
        return "MULTICHOICE:" + "~".join(choices)
    answers = ["=" + ":".join(with_tolerance(value))]
    if not part.shape:
        slips = part.known_slips().items()
        answers += [f"%0%{':'.join(with_tolerance(slip))}#{plain(why)}" for why, slip in slips]
    return "NUMERICAL:" + "~".join(answers)
