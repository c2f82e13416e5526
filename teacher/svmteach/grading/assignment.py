"""The notebook that is handed out, made from the lab and the lessons' exercises."""

import ast
import re
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmlib import exercises  # noqa: F401  (importing it fills EXERCISES)
from svmlib.course.checking import EXERCISES

from .. import Refusal, notebooks, statements
from ..course import lesson_of
from ..language import _, present_language
from ..notebooks import ROLE, id_of
from ..statements import DEFINITIONS, IMPORTS, Statement
from .issued import LAB, MADE_OF, OPTIONAL, checked, role_of
from .points import Asked, shared_out
from .student import shown


def compose(
    asked: Asked, lessons: dict[str, NotebookNode], others: list[NotebookNode]
) -> NotebookNode:
    """In the present language. `lessons` are by their paths, and `others` lend only formulas."""
    ordered = sorted(lessons.items(), key=lambda item: lesson_of(item[0]) != LAB)
    cells_of = {name: notebook.cells for name, notebook in ordered}
    known = [
        n for cells in cells_of.values() for cell in cells for n in notebooks.exercises_in(cell)
    ]
    points, made = shared_out(asked, list(dict.fromkeys(known))), list[NotebookNode]()
    texts = "\n".join(
        cell.source for lesson in [*lessons.values(), *others] for cell in lesson.cells
    )
    waiting = set(points)
    for name, cells in cells_of.items():
        if not waiting.intersection(n for cell in cells for n in notebooks.exercises_in(cell)):
            continue
        lesson = Lesson(cells)
        for cell in cells if lesson_of(name) == LAB else lesson.excerpt(waiting, texts):
            if found := waiting.intersection(notebooks.exercises_in(cell)):
                number = min(found)
                waiting.remove(number)
                made[-1].source += "\n\n" + _worth(number, points[number])
                made += [*lesson.packed_check(number), *lesson.answer_and_check(cell, number)]
            elif cell.cell_type != "code":
                made.append(new_markdown_cell(_standing_alone(cell.source)))
            elif cell.source.strip() and not role_of(cell):
                made.append(new_code_cell(cell.source.strip()))
    made.insert(1 if LAB in asked else 0, new_markdown_cell(_preface(made, points)))
    for place, cell in enumerate(made):
        cell.id = cell.metadata.get(ROLE, f"cell-{place}")
    made_of = {"language": present_language(), "points": points}
    return new_notebook(cells=made, metadata={**notebooks.METADATA, MADE_OF: made_of})


class Lesson:
    def __init__(self, cells: list[NotebookNode]) -> None:
        self.cells = cells
        self.code = [cell for cell in cells if cell.cell_type == "code" and not role_of(cell)]
        self.sources = {f"<cell {place}>": cell.source for place, cell in enumerate(self.code)}
        self.body = [
            s for file, code in self.sources.items() for s in statements.statements(code, file)
        ]

    def excerpt(self, wanted: set[str], texts: str) -> list[NotebookNode]:
        """The exercises, after the code of the lesson that they mention."""
        asked, mentioned = [], set()
        for place, cell in enumerate(self.cells):
            if wanted.intersection(notebooks.exercises_in(cell)):
                question = notebooks.question(self.cells[:place])
                asked += [new_markdown_cell(question + _formulas(question, texts)), cell]
                own = statements.statements(cell.source)
                mentioned |= notebooks.names_in(question) - set(re.findall(r"\w+", cell.source))
                read = {name for s in own for name in s.reads}
                mentioned |= read - {name for s in own for name in s.replaces}
        given = {f for f, code in self.sources.items() if not notebooks.EXERCISE.search(code)}
        earlier = [s for s in self.body if s.file in given]
        context = [s for s in statements.needed(earlier, names=mentioned) if s.file != "<cell 0>"]
        excerpt = [new_markdown_cell("#" + self.cells[0].source.partition("\n")[0]), self.code[0]]
        if context:
            excerpt.append(new_markdown_cell(_("The questions use this code from the lesson.")))
            excerpt.append(new_code_cell(self._joined(context)))
        return excerpt + asked

    def packed_check(self, number: str) -> list[NotebookNode]:
        own = [cell for cell in self.cells if role_of(cell) == f"own-{id_of(number)}"]
        if not own and number not in EXERCISES:
            message = _("Exercise {number} has no check, in its notebook or in svmlib.")
            raise Refusal(message.format(number=number))
        return own[-1:]

    def answer_and_check(self, cell: NotebookNode, number: str) -> list[NotebookNode]:
        code = cell.source.strip()
        last, lines = statements.parse(code).body[-1], code.splitlines()
        try:
            name, answer = checked(last)
        except ValueError:
            name = ""
        if notebooks.exercises_in(cell) != [name]:
            message = _("The cell of exercise {number} must check it alone, in its last line.")
            raise Refusal(message.format(number=number))
        starter, check = (
            "\n".join(lines[: last.lineno - 1]).rstrip(),
            "\n".join(lines[last.lineno - 1 :]),
        )
        if "..." in answer:  # the check cell will be locked
            starter = f"{starter}\nanswer_{id_of(number).replace('-', '_')} = {answer}".strip()
            answer = starter.splitlines()[-1].partition(" ")[0]
        if not re.search(rf"(?m)^def {re.escape(answer)}\(", starter):
            check = f'exercises.check("{number}", {answer}, keep=True)'
        return [
            _cell(starter, f"answer-{id_of(number)}"),
            _cell(check, f"check-{id_of(number)}", editable=False),
        ]

    def _joined(self, body: Sequence[Statement]) -> str:
        parts = []
        for statement in sorted(body, key=lambda s: not isinstance(s.node, IMPORTS)):
            text = "\n".join(self.sources[statement.file].splitlines()[statement.lines])
            if isinstance(statement.node, IMPORTS):
                text = ast.unparse(statement.node)
            parts.append(f"\n\n{text}\n\n" if isinstance(statement.node, DEFINITIONS) else text)
        return re.sub(r"\n{4,}", "\n\n\n", "\n".join(parts)).strip()


def _formulas(question: str, texts: str) -> str:
    """The numbered formulas that a question cites."""
    tags = [rf"\tag{{{number}}}" for number in re.findall(r"[(（](\d+\.\d+)[)）]", question)]
    quoted = [f for f in notebooks.FORMULA.findall(texts) if any(tag in f for tag in tags)]
    return "\n\n".join(["", _("From the lessons:"), *quoted]) if quoted else ""


def _worth(number: str, points: float) -> str:
    words = (
        _("*Points: {points}, outside the total*")
        if number in OPTIONAL
        else _("*Points: {points}*")
    )
    return words.format(points=shown(points))


def _preface(cells: list[NotebookNode], points: dict[str, float]) -> str:
    is_lab = any(name.startswith(LAB) for name in points)
    parts = [] if is_lab else ["# " + _("Exercises on support vector machines")]
    parts.append(
        _(
            "**How this is marked.** Replace each `...` with your answer. Run that cell, and then "
            "the locked cell below it, which checks the answer. You may add cells of your own, "
            "with code or with words. Save the notebook, and hand in the `.ipynb` file itself."
        )
    )
    message = _(
        "There are {most} points in all. Your code is run again from the top, and the answer that "
        "stands at the locked cell counts. A function may use Python, numpy and your own code, "
        "and is tried on inputs that you have not seen, as well as on some that you have."
    )
    parts.append(message.format(most=shown(sum(p for n, p in points.items() if n not in OPTIONAL))))
    if is_lab:
        message = _("If a stage calls an earlier one that is wrong, it is marked with a right one.")
        parts.append(message)
    if any("keep=True" in cell.source for cell in cells):
        parts.append(
            _(
                "An answer that is not a function has no unseen inputs: it is marked by the same "
                "check that you run. Give numbers as fractions, or to three significant digits. "
                "If you computed one with the solver, leave the check's output in the notebook."
            )
        )
    return "\n\n".join(parts)


def _standing_alone(text: str) -> str:
    """Without the links to the course's other files, which do not travel with it."""

    def unlinked(link: notebooks.Link) -> str:
        if not link.path:
            return link.written
        return "" if link.text in ("中文", "English") else link.text

    text = re.sub(r"<!-- unless assigned -->.*", "", notebooks.relink(text, unlinked))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?s)<!--.*?-->", "", text)).strip()


def _cell(source: str, role: str, **metadata: object) -> NotebookNode:
    return new_code_cell(source, metadata={ROLE: role, "deletable": False, **metadata})
