"""nbgrader's source notebook, made from the lab and the lessons, and its release for students."""

import ast
import copy
import re
from dataclasses import dataclass
from pathlib import Path

import for_students
import nbformat
from for_students import EXERCISE, LINK
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader import preprocessors

from svmlib import exercises  # noqa: F401  (importing it fills EXERCISES)
from svmlib.course.checking import EXERCISES

from ..language import _
from .statements import IMPORTS, needed, python, statements, words

ROOT = Path(__file__).resolve().parents[2]
LAB = "lab"
OPTIONAL = {"lab.pegasos"}
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
HIDDEN = "\n### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
NOTEBOOK = re.compile(r"(\d\d|lab)_\w+\.ipynb")
FORMULA = re.compile(r"\$\$.+?\$\$", re.DOTALL)


@dataclass(frozen=True)
class Stage:
    """One thing to mark: a stage of the lab, or an exercise."""

    name: str
    title: str
    starter: str  # the cell that the student fills in
    answer: str  # the expression that is checked

    @property
    def id(self) -> str:
        return self.name.replace(".", "-")

    @property
    def optional(self) -> bool:
        return self.name in OPTIONAL

    @property
    def label(self) -> str:
        """A spreadsheet may take a bare 7.1 for a date."""
        return self.name if self.name.startswith(LAB) else _("ex. {name}").format(name=self.name)

    @property
    def test(self) -> str:
        return f"import _examiner\n_examiner.test({self.name!r}, {self.answer!r})"


class Assignment:
    """`names` holds "lab", lessons such as "7" and exercises such as "7.2"."""

    def __init__(self, names: list[str], language: str, root: Path = ROOT) -> None:
        self.language, self.stages, self.source = language, list[Stage](), new_notebook()
        self._folder = root / "notebooks" / ("zh" if language == "zh" else "")
        # The working copy may hold answers and helpers that were typed in class.
        committed = for_students.last_commit(root, "notebooks")
        files = {root / name: content for name, content in committed.items()}
        files = files or {path: path.read_bytes() for path in self._folder.glob("*.ipynb")}
        self._notebooks = {
            path: nbformat.reads(content.decode(), as_version=4)
            for path, content in sorted(files.items())
            if path.parent == self._folder and NOTEBOOK.fullmatch(path.name)
        }
        self._is_committed, self.notes = bool(committed), list[str]()
        asked = self._by_notebook(names)
        for path, wanted in asked.items():
            cells = self._read(path)
            for cell in cells if wanted == [LAB] else self._excerpt(cells, wanted):
                self._add(cell)
        self.names = [name for wanted in asked.values() for name in wanted]
        preface = new_markdown_cell(self._preface())
        self.source.cells.insert(1 if self.names[0] == LAB else 0, preface)
        for number, cell in enumerate(self.source.cells):
            cell.id = cell.metadata.get("nbgrader", {}).get("grade_id", f"cell-{number}")
        made_of = {"names": self.names, "language": language}
        self.source.metadata.update(kernelspec=KERNEL, svmlib_assignment=made_of)

    def release(self) -> NotebookNode:
        """Without the hidden tests, and with the check cells locked."""
        notebook = copy.deepcopy(self.source)
        for step in ("LockCells", "ClearHiddenTests", "ComputeChecksums", "CheckCellMetadata"):
            notebook, _resources = getattr(preprocessors, step)().preprocess(notebook, {})
        return notebook

    def given(self) -> list[str]:
        """The code cells that are neither answers nor checks."""
        cells = self.source.cells
        return [c.source for c in cells if c.cell_type == "code" and "nbgrader" not in c.metadata]

    def _by_notebook(self, names: list[str]) -> dict[Path, list[str]]:
        known = {
            LAB if name.startswith(LAB) else name: path
            for path, notebook in self._notebooks.items()
            for name in map(_checked, notebook.cells)
            if name in EXERCISES
        }
        chosen = set()
        for name in names:
            found = {n for n in known if name.lower().lstrip("0") in (n, n.partition(".")[0])}
            if not found:
                message = _(
                    "There is no {name!r} to set. Name the lab as lab, a lesson as 7, or an "
                    "exercise as 7.2."
                )
                raise ValueError(message.format(name=name))
            chosen |= found
        asked: dict[Path, list[str]] = {}
        for name in sorted(chosen, key=lambda n: (n != LAB, known[n].name, len(n), n)):
            asked.setdefault(known[name], []).append(name)
        return asked

    def _read(self, path: Path) -> list[NotebookNode]:
        notebook = self._notebooks[path]
        if not self._is_committed:
            for_students.take_out_answers(notebook, {})  # refuses one that holds an answer
        elif _text(nbformat.read(path, as_version=4)) != _text(notebook):
            message = _(
                "Students get {name} as last committed, in case your changes hold answers. If "
                "they do not, commit them."
            )
            self.notes.append(message.format(name=path.name))
        return notebook.cells

    def _excerpt(self, cells: list[NotebookNode], wanted: list[str]) -> list[NotebookNode]:
        """The exercises, after the code of the lesson that they mention."""
        places = [i for i, cell in enumerate(cells) if _checked(cell) in wanted]
        asked, mentioned = [], set()
        for place in places:
            question, starter = cells[place - 1].source, cells[place].source
            asked += [new_markdown_cell(question + self._formulas(question)), cells[place]]
            quoted = " ".join(re.findall(r"`([^`]+)`", question))
            quoted = words(re.sub(r"\.\w+|\w+=", " ", quoted))  # less attributes and keywords
            if "<!-- notebook -->" in question and re.search("training|训练", question):
                quoted |= {"X_train", "y_train", "X_test", "y_test"}
            mentioned |= quoted - words(starter)
        code = [c.source for c in cells if c.cell_type == "code" and not _checked(c)]
        text = {
            statement: "\n".join(python(source).splitlines()[first - 1 : statement.end_lineno])
            for source in code[1:]
            for statement in statements(source)
            for first in [min(s.lineno for s in [statement, *_decorators(statement)])]
        }
        context = needed(list(text), mentioned)
        excerpt = [new_markdown_cell("#" + cells[0].source.partition("\n")[0])]
        excerpt.append(new_code_cell(code[0]))
        if context:
            excerpt.append(new_markdown_cell(_("The questions use this code from the lesson.")))
            excerpt.append(new_code_cell(_joined(context, text)))
        return excerpt + asked

    def _formulas(self, question: str) -> str:
        """The numbered formulas that a question cites."""
        tags = [rf"\tag{{{number}}}" for number in re.findall(r"[(（](\d+\.\d+)[)）]", question)]
        formulas = FORMULA.findall("\n".join(map(_text, self._notebooks.values())))
        quoted = [formula for formula in formulas if any(tag in formula for tag in tags)]
        return "\n\n".join(["", _("From the lessons:"), *quoted]) if quoted else ""

    def _add(self, cell: NotebookNode) -> None:
        cells = self.source.cells
        if cell.cell_type != "code":
            cells.append(new_markdown_cell(_standing_alone(cell.source)))
        elif not (name := _checked(cell)):
            cells.append(new_code_cell(cell.source))
        else:
            check, lines = statements(cell.source)[-1], cell.source.splitlines()
            starter = "\n".join(lines[: check.lineno - 1]).rstrip()
            text = "\n".join(c.source for c in cells if c.cell_type == "markdown")
            title = re.findall(r"^#{2,3} (.*)", text, re.MULTILINE)[-1]
            stage = Stage(name, title, starter, ast.unparse(check.value.args[1]))
            tests = "\n".join(lines[check.lineno - 1 :]) + HIDDEN.format(test=stage.test)
            cells.append(_for_nbgrader(starter, f"answer-{stage.id}", solution=True))
            cells.append(_for_nbgrader(tests, f"check-{stage.id}", grade=True, points=1))
            self.stages.append(stage)

    def _preface(self) -> str:
        parts = [] if self.names[0] == LAB else ["# " + _("Exercises on support vector machines")]
        parts.append(
            _(
                "**How this is marked.** Replace each `...` with your answer. Run that cell, and "
                "then the locked cell below it, which checks the answer. You may add cells of your "
                "own. Save the notebook, and hand in the `.ipynb` file itself."
            )
        )
        parts.append(
            _(
                "Your code is run again from the top, and each right answer earns one mark. A "
                "function is tried on inputs that you have not seen, as well as on some that you "
                "have. Stored outputs earn nothing."
            )
        )
        if any(not stage.starter.startswith("def ") for stage in self.stages):
            parts.append(
                _(
                    "An answer that is not a function has no unseen inputs: it is marked by the "
                    "same check that you run. Give numbers as fractions, or to three significant "
                    "digits. What a question asks in words is not marked by the check."
                )
            )
        if optional := [stage.name for stage in self.stages if stage.optional]:
            message = _("`{names}` is optional, and does not count towards the total.")
            parts.append(message.format(names=", ".join(optional)))
        return "\n\n".join(parts)


def made_of(path: Path) -> tuple[list[str], str]:
    """The names and the language with which assign.py wrote this notebook."""
    try:
        record = nbformat.reads(path.read_text("utf-8"), as_version=4).metadata.svmlib_assignment
    except (ValueError, AttributeError, nbformat.ValidationError):
        message = _("{path} is not a notebook that assign.py wrote. Name that notebook first.")
        raise ValueError(message.format(path=path)) from None
    return list(record.names), record.language


def _text(notebook: NotebookNode) -> str:
    return "\n".join(cell.source for cell in notebook.cells)


def _checked(cell: NotebookNode) -> str | None:
    found = cell.cell_type == "code" and EXERCISE.search(cell.source)
    return found[1] if found else None


def _decorators(statement: ast.stmt) -> list[ast.expr]:
    return getattr(statement, "decorator_list", [])


def _joined(body: list[ast.stmt], text: dict[ast.stmt, str]) -> str:
    parts = [
        f"\n\n{text[s]}\n\n" if isinstance(s, ast.FunctionDef) else text[s]
        for s in sorted(body, key=lambda s: not isinstance(s, IMPORTS))
    ]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(parts)).strip()


def _standing_alone(text: str) -> str:
    """Without the links to the course's other files, which do not travel with it."""

    def unlinked(found: re.Match[str]) -> str:
        if not found["target"] or re.match(r"[a-z]+:|#", found["target"]):
            return found[0]
        return "" if found["text"] in ("中文", "English") else found["text"]

    text = re.sub(r"<!--.*?-->", "", LINK.sub(unlinked, text), flags=re.DOTALL)
    text = re.sub(r"(?<=[.。])[^.。\n]*`solutions`[^.。\n]*[.。]", "", text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _for_nbgrader(source: str, name: str, **role: int) -> NotebookNode:
    plain = {"grade": False, "solution": False, "task": False, "schema_version": 3}
    metadata = plain | role | {"grade_id": name, "locked": "grade" in role}
    return new_code_cell(source, metadata={"nbgrader": metadata})
