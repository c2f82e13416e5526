"""The teacher's own questions, in the plain-text format of text2qti.

text2qti's own reader is not used. It refuses the answers 0 and 0.5, takes the text for Markdown,
and speaks only English.
"""

import html
import math
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from svmlib.course.checking import DIGITS

from .. import Refusal
from ..language import _

MOST_QUESTIONS, MOST_CHOICES = 100, 26
MARKS = {
    "question": r"\d+[.．、](?!\d)",
    "one": r"\*? ?[a-z](?:[)）．、]|\.(?=\s))",
    "several": r"\[[* ]?\]",
    "word": r"\*(?=\s)",
    "number": r"=",
    "essay": r"_{3,}$",
    "points": r"points[:：]",
    "feedback": r"\.\.\.|…",
    "if_right": r"\+(?=\s)",
    "if_wrong": r"-(?=\s)",
    "solution": r"!",
    "shuffle": r"shuffle answers:",
    "unused": r"(?:title|quiz title|quiz description|show correct answers):",
}
MARKED = re.compile("|".join(f"(?P<{name}>{mark})" for name, mark in MARKS.items()), re.IGNORECASE)
# As in Pandoc, so that "$5 or $10" is no formula.
FORMULA = re.compile(r"(?<!\\)(\$\$?)(?=[^\s$])((?:\\.|[^$\\])+?)(?<!\s)\1(?!\d)", re.DOTALL)


@dataclass
class Choice:
    text: str
    right: bool
    feedback: str = ""


@dataclass
class Question:
    line: int
    text: str
    points: float
    shuffle: bool
    form: str = ""  # of the answer: one, several, word, number or essay
    choices: list[Choice] = field(default_factory=list)  # or the words that are accepted
    number: str = ""  # as it was written
    interval: tuple[float, float] = (0, 0)
    notes: dict[str, str] = field(default_factory=dict)  # feedback, if_right, if_wrong, solution

    @property
    def offered(self) -> list[Choice]:
        return self.choices if self.form in ("one", "several") else []


def fault(line: int, why: str) -> Refusal:
    return Refusal(_("Line {line} of your questions: {why}").format(line=line, why=why))


def read(text: str) -> list[Question]:
    questions: list[Question] = []
    points, shuffle = None, True
    for line, kind, mark, words in _entries(text):
        if kind == "question":
            questions.append(Question(line, words, points or 1, shuffle))
            points = None
        elif kind == "points":
            points = _number(words, line)
            if not 0 < points <= 100 or points % 0.5:
                raise fault(line, _("Points go from 0.5 to 100, in steps of 0.5."))
        elif kind == "shuffle":
            if words.lower() not in ("true", "false"):
                raise fault(line, _("Write true or false."))
            shuffle = words.lower() == "true"
        elif kind != "unused":
            if not questions or points:
                raise fault(line, _("A question must come first, as in: 1. Which line is best?"))
            _add(questions[-1], line, kind, mark, words)
    if not 1 <= len(questions) <= MOST_QUESTIONS:
        message = _("Your file must hold 1 to {most} questions, and it holds {count}.")
        raise Refusal(message.format(most=MOST_QUESTIONS, count=len(questions)))
    if points:
        raise fault(line, _("Points stand above their question, and no question follows."))
    for question in questions:
        if why := _unfinished(question):
            raise fault(question.line, why)
    return questions


def as_html(text: str, formula: Callable[[str], str]) -> str:
    """All but the $formulas$ stays text. A blank line parts paragraphs."""

    def inert(words: str) -> str:
        words = re.sub(r"\n\s*\n", "<br><br>", html.escape(words.replace(r"\$", "$")))
        # An element of its own keeps each of these from opening a formula on a server.
        return re.sub(r"[$\\`]", lambda found: f"<span>&#{ord(found[0])};</span>", words)

    pieces = FORMULA.split(text)
    formulas = [formula(" ".join(tex.split())) for tex in pieces[2::3]]
    return "".join(inert(a) + b for a, b in zip(pieces[::3], [*formulas, ""], strict=True))


def _entries(text: str) -> Iterator[tuple[int, str, str, str]]:
    """Each marked line's number, its kind of mark, the mark, and its words with those below."""
    blocks: list[tuple[int, re.Match[str], list[str]]] = []
    for number, line in enumerate(textwrap.dedent(text).split("\n"), 1):
        bare = re.sub(r"[^\S\n]", " ", line).strip()
        found = MARKED.match(bare)
        indented = line[:1].isspace() and not (found and found.lastgroup in ("one", "several"))
        if line.startswith("%") or not (bare or blocks):
            continue
        if blocks and (indented or not bare):
            blocks[-1][2].append(bare)
        elif found:
            blocks.append((number, found, [bare[found.end() :]]))
        else:
            why = _(
                "It is no question, choice or answer. If it goes on from the line above, indent "
                "it. If it is a comment, begin it with %."
            )
            raise fault(number, why)
    for number, found, lines in blocks:
        words = "\n".join(lines).strip()
        if bool(words) == (found.lastgroup == "essay"):
            raise fault(number, _("Text must follow every mark, and none may follow ____."))
        if re.search(r"[\0-\x08\x0e-\x1f]", words):  # XML cannot hold these
            raise fault(number, _("It holds an invisible control character."))
        yield number, str(found.lastgroup), found[0], words


def _add(question: Question, line: int, kind: str, mark: str, words: str) -> None:
    if kind == "feedback" and question.offered and not question.offered[-1].feedback:
        question.offered[-1].feedback = words
    elif kind in ("feedback", "if_right", "if_wrong", "solution"):
        question.notes[kind] = f"{question.notes.get(kind, '')}\n\n{words}".strip()
    elif question.form and (kind != question.form or kind in ("number", "essay")):
        raise fault(line, _("The question above already has an answer of its own."))
    elif kind == "number":
        question.form, question.number, question.interval = kind, words, _interval(words, line)
    elif kind == "essay":
        question.form = kind
    elif words.split() in (choice.text.split() for choice in question.choices):
        raise fault(line, _("The same choice comes twice."))
    else:
        question.form = kind
        question.choices.append(Choice(words, "*" in mark))


def _unfinished(question: Question) -> str:
    right = sum(choice.right for choice in question.choices)
    if not question.form:
        return _("The question has no answer. Give choices, or = and a number, or ____.")
    if question.offered and not 2 <= len(question.offered) <= MOST_CHOICES:
        return _("A question needs 2 to {most} choices.").format(most=MOST_CHOICES)
    if question.form == "one" and right != 1:
        return _("Mark just one choice as right, as in *b). For several, use [*] and [ ].")
    if question.form == "several" and not right:
        return _("Mark each right choice with [*].")
    return ""


def _interval(words: str, line: int) -> tuple[float, float]:
    """The answers that are right. With no tolerance, a decimal needs three significant digits."""
    if ends := re.fullmatch(r"\[([^,]*),([^,]*)\]", words):
        low, high = (_number(end, line) for end in ends.groups())
    else:
        centre, *stated = re.split(r"\+/?-|±", words, maxsplit=1)
        value = _number(centre, line)
        room = DIGITS * abs(value) if value % 1 else 0
        for tolerance in stated:
            unit = abs(value) / 100 if tolerance.endswith("%") else 1
            room = unit * _number(tolerance.removesuffix("%"), line)
        low, high = value - room, value + room
    if low > high:
        raise fault(line, _("No number lies in that range."))
    return low, high


def _number(words: str, line: int) -> float:
    try:
        if math.isfinite(number := float(words.replace("−", "-"))):
            return number
    except ValueError:
        pass
    why = _("{words!r} is no number. Write it with a point, as in 0.5.")
    raise fault(line, why.format(words=words.strip()))
