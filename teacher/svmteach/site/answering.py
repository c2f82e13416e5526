"""The parts of a page that take a reader's answers, and those that leave the work to a notebook."""

import html
import json
import re

from nbformat import NotebookNode

from svmlib import exercises, practice  # noqa: F401  (importing exercises registers their hints)
from svmlib.course.checking import EXERCISES

from ..language import _
from ..notebooks import exercises_in
from .outputs import Outputs, render

NEEDS_NOTEBOOK = "needs-notebook"  # a cell's tag
NOTEBOOK_MARK = re.compile(r"\s*<!--\s*notebook\s*-->")
INSTRUCTIONS = re.compile(r"(?m)^(?:.+\n)*?.*`exercises\.hint\(.*(?:\n.+)*")
LAST_IF_MARKED = re.compile(rf"(?m)^(?:.+\n)*.*{NOTEBOOK_MARK.pattern}\s*\Z")
BOARD = re.compile(r"(?m)^(\w+) = (?:live\.)?playground\(")
CLAIMS = re.compile(r"practice\.claims\(\s*(\d+)")
PROBLEM = re.compile(r"""practice\.problem\(\s*["'](\w+)["']""")


def can_be_answered(cell: NotebookNode) -> bool:
    """Not so if it is about another library, or if a teacher defines its check in the notebook."""
    numbers, tags = exercises_in(cell), cell.metadata.get("tags", [])
    return bool(numbers) and NEEDS_NOTEBOOK not in tags and set(numbers) <= set(EXERCISES)


def box(cell: NotebookNode) -> str:
    numbers = exercises_in(cell)
    text = render("exercise.html", numbers=numbers, code=cell.source, words=_buttons(numbers[0]))
    return text.strip().replace(">\n<", "><").replace("\n", "&#10;")  # one line of Markdown


def help_with(number: str, solutions: str | None) -> str:
    """An exercise's hint, folded away, and the link to its solution on that page."""
    parts = []
    if hint := number in EXERCISES and EXERCISES[number][1]:
        summary, nudge = _("Hint"), html.escape(_(hint))
        parts.append(f"<details><summary>{summary}</summary><p>{nudge}</p></details>")
    if solutions:
        words = _("Solution to {number}").format(number=number)
        parts.append(f'<a href="{solutions}.html#solution-{number}">{words}</a>')
    return f'<div class="help">{"".join(parts)}</div>'


def needs_notebook(words: str, top: str) -> str:
    return f'<a class="needs-notebook" href="{top}docs/start.html">{words}</a>'


def prose(markdown: str, above_exercise: bool, top: str) -> str:
    """Text that was written for a notebook, asking only for what a page can do."""
    instructions = _(
        "Replace each `...` with your answer, and press Check or Shift+Enter. Give a number as a "
        "fraction or to three significant digits. Your answers are kept in this browser. To leave "
        "an answer's box by keyboard, press Esc and then Tab."
    )
    words = _("This part needs the notebook.")
    if above_exercise:
        words = _("You can check your answer here. Trying it out needs the notebook.")
    markdown = INSTRUCTIONS.sub(lambda _found: instructions, markdown)
    return NOTEBOOK_MARK.sub(lambda _found: " " + needs_notebook(words, top), markdown)


def reading_a_playground(cells: list[NotebookNode]) -> set[int]:
    """The cells that follow a playground's points in a notebook, and could not on a page."""
    boards, found = [], set()
    for index, cell in enumerate(cells):
        if cell.cell_type == "code":
            if made := BOARD.findall(cell.source):
                boards += made
            elif any(re.search(rf"\b{board}\.", cell.source) for board in boards):
                found.add(index)
    return found


def link_to_practice(cell: NotebookNode, above: str) -> str:
    """In place of a cell that poses a generated problem. It is "" for any other cell.

    Any other kind that the text above it names gets a link too.
    """
    if claims := CLAIMS.search(cell.source):
        words = _("Try the claims")
        return f'<nav class="bar"><a href="practice.html#claims-{claims[1]}">{words}</a></nav>'
    if kinds := PROBLEM.findall(cell.source):
        kinds += [kind for kind in practice.KINDS if f'`"{kind}"`' in above]
    words = _("Practise: {title}")
    links = [
        f'<a href="practice.html#{kind}">{words.format(title=practice.problem(kind, 0).title)}</a>'
        for kind in dict.fromkeys(kinds)
    ]
    return f'<nav class="bar">{"".join(links)}</nav>' if links else ""


def practice_page() -> str:
    title = _("Practice")
    about = _(
        "Work with a pencil, and type whole numbers, fractions such as `-3/4` or roots such as "
        "`sqrt(2)/2`. The page's address holds your problem."
    )
    label = _("{title} (after lesson {lesson}, {minutes} min)")
    examples = {kind: practice.problem(kind, 0) for kind in practice.KINDS}
    kinds = {
        kind: label.format(title=p.title, lesson=p.lesson, minutes=p.minutes)
        for kind, p in examples.items()
    }
    levels = {1: _("Level 1"), 2: _("Level 2: harder")}
    form = render("practice.html", kinds=kinds, levels=levels, words=_buttons(""))
    return f"# {title}\n\n{about}\n\n````{{raw}} html\n{form}\n````\n"


def _buttons(number: str) -> dict[str, str]:
    return {
        "label": _("Your answer to {number}").format(number=number),
        "check": _("Check"),
        "stop": _("Stop"),
        "reset": _("Start again"),
        "undo": _("Undo that"),
        "level": _("Level"),
        "kind": _("Kind of problem"),
        "new": _("New problem"),
        "show": _("Show the solution"),
    }


def settings(language: str, python: dict, lessons: dict[str, Outputs]) -> str:
    """The script that tells an edition's pages their words, their exercises and where Python is."""
    megabytes = round(sum(file["size"] for file in python["files"].values()) / 1e6)
    words = {
        "fetching": _("Fetching Python, {size} MB. Your browser keeps it for next time."),
        "starting": _("Starting Python…"),
        "running": _("Working…"),
        "stopped": _("Stopped. If it did not seem to end, look for a loop that never does."),
        "busy": _("Another answer is still being checked. Wait for it, or press its Stop."),
        "changed": _("Your answer changed while it was being checked. Check it again."),
        "cut": _(
            "Python did not arrive. Check your connection, reload the page and try again. "
            "What you typed is kept."
        ),
        "crashed": _(
            "Python broke off, perhaps for want of memory, or because this browser is too old. "
            "Try again, or use the notebook."
        ),
        "fromDisk": _(
            "A page that is opened from disk cannot run Python. Open the course at its web "
            "address, or run “python -m http.server” in the site's folder and open the address "
            "that it prints."
        ),
        "solved": _("✓ Solved"),
        "solvedBefore": _("Solved earlier, with another answer"),
        "done": _("Exercises solved"),
        "notFound": _("No page holds all of these words."),
    }
    words["fetching"] = words["fetching"].format(size=megabytes)
    numbers = {
        page: [exercises_in(cell)[0] for cell in outputs.notebook.cells if can_be_answered(cell)]
        for page, outputs in lessons.items()
    }
    course = {"language": language, "words": words, "python": python, "exercises": numbers}
    return f"const COURSE = {json.dumps(course, ensure_ascii=False)};\n"
