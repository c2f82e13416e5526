"""A student's cells as statements to run, and the place at which each stage's answer is taken."""

import ast
import linecache
import re
import textwrap
from dataclasses import dataclass, field

from .... import statements
from ....statements import DEFINITIONS, IMPORTS, Statement


@dataclass(frozen=True, eq=False)
class Step:
    cell: int  # its place in the student's notebook, or 0 for an import of the assignment's
    statement: Statement
    is_given: bool

    @property
    def defines(self) -> bool:
        return isinstance(self.statement.node, (*DEFINITIONS, *IMPORTS, ast.Assign))


@dataclass
class Task:
    """A stage, and what this notebook has of it."""

    name: str
    id: str
    starter: str
    answer: str  # the expression that is checked
    cell: int = 0  # the answer that counts is the one that stands at the end of this cell
    own: list[Step] = field(default_factory=list)  # which give that answer's names their values
    syntax: str = ""  # why a cell that should hold the answer cannot be read
    is_edited: bool = False  # the cell checks something else than `answer`

    @property
    def names(self) -> set[str]:
        return _changed(self.starter) & statements.statements(self.answer)[0].reads


class Plan:
    """A cell is its place, its role and its code. `given` holds the assignment's other code."""

    def __init__(self, cells: list[tuple[int, str, str]], tasks: list[Task], given: list[str]):
        self.cells, self.tasks = cells, tasks
        self.broken: dict[int, str] = {}
        ours = [statement for code in given for statement in statements.statements(code)]
        # Even if the student deleted them.
        self.steps = [Step(0, s, True) for s in ours if isinstance(s.node, IMPORTS)]
        for place, _role, code in cells:
            self.steps += [Step(place, s, code in given) for s in self._read(place, code)]
        for task in tasks:
            task.cell = self._check_cell(task)
        for task in tasks:
            others = [*given, *(other.starter for other in tasks if other is not task)]
            # Exercises 2.2 and 9.2 both ask for `bias`.
            self._find_answer(task, is_shared=any(task.names & _changed(c) for c in others))

    def _read(self, place: int, code: str) -> list[Statement]:
        file, code = f"<cell {place}>", _python(code)
        linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
        try:
            compile(statements.parse(code, file), file, "exec")
            return statements.statements(code, file)
        except Exception as error:
            self.broken[place] = f"{type(error).__name__}: {error}".replace(f"{file}, ", "")
            return []

    def _check_cell(self, task: Task) -> int:
        calls = {
            step.cell: ast.unparse(node.args[1])
            for step in self.steps
            for node in ast.walk(step.statement.node)
            if isinstance(node, ast.Call)
            and len(node.args) == 2
            and getattr(node.args[0], "value", None) == task.name
        }
        cell = max(self._with_role(f"check-{task.id}") or calls, default=0)
        task.is_edited = calls.get(cell, task.answer) != task.answer
        return cell

    def _find_answer(self, task: Task, is_shared: bool) -> None:
        near = self._with_role(f"answer-{task.id}")
        if is_shared:
            task.cell = task.cell or max(near, default=0)
            before = max((t.cell for t in self.tasks if t.cell < task.cell), default=0)
            near += range(before + 1, task.cell + 1)
        setting = [s for s in self.steps if s.statement.changes & task.names and not s.is_given]
        setting = [step for step in setting if step.cell in near or not is_shared]
        starter = [statement.node for statement in statements.statements(task.starter)]
        blank = {ast.dump(node) for node in starter if "..." in ast.unparse(node)}
        filled = [step for step in setting if ast.dump(step.statement.node) not in blank]
        answered = {name for step in filled for name in step.statement.changes}
        spare = [s for s in setting if s not in filled and s.statement.changes <= answered]
        self.steps = [step for step in self.steps if step not in spare]
        task.own = [step for step in setting if step not in spare]
        if not task.cell and task.own:
            alike = [s for s in task.own if type(s.statement.node) in map(type, starter)]
            task.cell = (alike or task.own)[-1].cell
        for place, role, code in self.cells if not filled else ():
            sets_it = any(re.search(rf"(?m)^(def {n}\b|{n} *[,=])", code) for n in task.names)
            if role == f"answer-{task.id}" or (sets_it and (place in near or not is_shared)):
                task.syntax = self.broken.get(place, task.syntax)

    def _with_role(self, wanted: str) -> list[int]:
        return [place for place, role, _code in self.cells if role == wanted]


def _changed(code: str) -> set[str]:
    own = (s for s in statements.statements(code) if not isinstance(s.node, IMPORTS))
    return {name for statement in own for name in statement.changes}


def _python(code: str) -> str:
    """Of IPython's magics, only these run the code that follows them as it would run anyway."""
    if re.match(r"\s*%%(?!(time|capture|prun)\b)", code):
        return ""
    return re.sub(r"(?m)^( *)%time +", r"\1", textwrap.dedent(code))
