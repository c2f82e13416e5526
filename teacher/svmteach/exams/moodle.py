"""A Moodle XML bank: a category for each problem, and in it a cloze question for each version."""

import base64
import html
import math
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from svmlib.course.drills import Problem
from svmlib.course.drills.idea import IdeaProblem
from svmlib.course.drills.page import Page, Picture, inline_html, plain
from svmlib.course.drills.parts import Part

from ..language import _
from . import questions
from .banks import HOW_TO_TYPE, decimal, interval
from .questions import Choice, Question
from .versions import Exam

LARGEST = 1_900_000  # bytes, since a site may allow uploads of only 2 MB
TYPES = {"number": "numerical", "word": "shortanswer", "essay": "essay"}  # or else multichoice


def bank(exam: Exam) -> dict[str, bytes]:
    """As many files as it takes. Each names the categories that it fills."""
    # The first code keeps two exams of one title apart. In a category's name, // is a slash.
    folder = f"SVM {exam.versions[0].code[2:]} {exam.title}".rstrip("/").replace("/", "//")
    files, size = [list[bytes]()], 0
    for name, elements in _categories(exam):
        category = Element("question", type="category")
        _text(category, "category", f"$course$/top/{folder}/{name}")
        opening = _line(category)
        for k, question in enumerate(map(_line, elements)):
            if size + len(question) > LARGEST:
                files, size = [*files, []], 0
            added = [question] if k and size else [opening, question]
            files[-1] += added
            size += sum(map(len, added))
    head = b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
    return {
        f"moodle-{k}.xml" if len(files) > 1 else "moodle.xml": b"".join([head, *lines, b"</quiz>"])
        for k, lines in enumerate(files, 1)
    }


def _categories(exam: Exam) -> Iterator[tuple[str, Iterator[Element]]]:
    for number, column in enumerate(exam.by_problem(), 1):
        name = f"{number}. {column[0][1].title}"
        yield name, (_cloze(f"{name} {version.code}", problem) for version, problem in column)
    if exam.questions:
        yield _("Your own questions"), (_own(*each) for each in enumerate(exam.questions, 1))


def _line(element: Element) -> bytes:
    return tostring(element, encoding="unicode").encode() + b"\n"


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _page(question: Element, tag: str, page: Page, after: str = "") -> None:
    pictures = [block for block in page.blocks if isinstance(block, Picture)]
    names = {picture: f"picture{k}.svg" for k, picture in enumerate(pictures, 1)}
    text = page.html(lambda picture: f"@@PLUGINFILE@@/{names[picture]}")
    element = _text(question, tag, text + after, format="html")
    for picture, name in names.items():
        file = SubElement(element, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(picture.svg.encode()).decode()


def _cloze(name: str, problem: Problem) -> Element:
    question = Element("question", type="cloze")
    _text(question, "name", name)
    how = [] if isinstance(problem, IdeaProblem) else [_(HOW_TO_TYPE)]
    given = Page(*problem.statement().blocks, *how)
    _page(question, "questiontext", given, "".join(_parts(problem)))
    _page(question, "generalfeedback", problem.solution())
    return question


def _parts(problem: Problem) -> Iterator[str]:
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
        yield f"\n{part.prompt().html()}\n<p>{' &emsp; '.join(spans)}</p>"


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
        labels = part.options.items()
        choices = (("=" if option == value else "") + _inert(label) for option, label in labels)
        return "MULTICHOICE:" + "~".join(choices)
    answers = ["=" + ":".join(_centred(*interval(value)))]
    if not part.shape:
        for why, slip in part.known_slips().items():
            answers.append(f"%0%{':'.join(_centred(*interval(slip)))}#{_inert(why)}")
    return "NUMERICAL:" + "~".join(answers)


def _inert(words: str) -> str:
    """Words for a gap. Moodle takes an entity for any character that its syntax uses."""
    return re.sub(r"""[{}#~=%\\/"&<>]""", lambda found: f"&#{ord(found[0])};", plain(words))


def _centred(low: float, high: float) -> tuple[str, str]:
    return decimal((low + high) / 2), decimal((high - low) / 2)


def _own(number: int, own: Question) -> Element:
    question = Element("question", type=TYPES.get(own.form, "multichoice"))
    _text(question, "name", f"Q{number}")
    how = [_(HOW_TO_TYPE)] if own.form == "number" else []
    _own_words(question, "questiontext", own.text, *how)
    _own_words(question, "generalfeedback", own.notes.get("feedback", ""))
    settings = {"defaultgrade": f"{own.points:g}"}
    if own.offered:
        settings["single"] = str(own.form == "one").lower()
        settings["shuffleanswers"] = str(own.shuffle).lower()
        _own_words(question, "correctfeedback", own.notes.get("if_right", ""))
        for tag in ("partiallycorrectfeedback", "incorrectfeedback"):
            _own_words(question, tag, own.notes.get("if_wrong", ""))
        for choice in own.offered:
            answer = _own_words(question, "answer", choice.text)
            answer.set("fraction", _share(own, choice))
            _own_words(answer, "feedback", choice.feedback)
    elif own.form == "essay":
        settings["responseformat"] = "editor"
        _own_words(question, "graderinfo", own.notes.get("solution", ""))
    else:
        centre, room = _centred(*own.interval)
        for right in [choice.text.replace("*", r"\*") for choice in own.choices] or [centre]:
            answer = _text(question, "answer", right, fraction="100")
            _own_words(answer, "feedback", own.notes.get("if_right", ""))
        if own.form == "number":
            SubElement(answer, "tolerance").text = room
        if wrong := own.notes.get("if_wrong"):
            _own_words(_text(question, "answer", "*", fraction="0"), "feedback", wrong)
    for tag, value in settings.items():
        SubElement(question, tag).text = value
    return question


def _own_words(parent: Element, tag: str, *paragraphs: str) -> Element:
    text = questions.as_html("\n\n".join(paragraphs), lambda tex: rf"\({html.escape(tex)}\)")
    return _text(parent, tag, text, format="html")


def _share(own: Question, choice: Choice) -> str:
    """In per cent. Where several are right, ticking every choice must earn nothing."""
    alike = sum(other.right == choice.right for other in own.offered)
    share = 100 / alike if choice.right else -100 / alike if own.form == "several" else 0
    return f"{round(share, 5):.7g}"
