"""The assignment as it was issued. Marking goes by that file alone, and needs no lessons."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import Refusal, notebooks, statements
from ..language import _
from ..notebooks import ROLE, id_of

LAB = "lab"
OPTIONAL = {"lab.pegasos"}
MADE_OF = "svmlib_assignment"  # in the notebook's metadata


@dataclass(frozen=True)
class Stage:
    """One thing to mark: a stage of the lab, or an exercise."""

    name: str
    title: str
    starter: str  # the cell that the student fills in
    answer: str  # the expression that is checked
    points: float = 1

    @property
    def id(self) -> str:
        return id_of(self.name)

    @property
    def optional(self) -> bool:
        return self.name in OPTIONAL

    @property
    def label(self) -> str:
        """A spreadsheet may take a bare 7.1 for a date."""
        return self.name if self.name.startswith(LAB) else _("ex. {name}").format(name=self.name)


@dataclass(frozen=True)
class Assignment:
    title: str
    language: str
    stages: list[Stage]
    given: list[str]  # the code cells that are neither answers nor checks
    text: list[str]  # the other cells
    own_checks: str  # the code that registers those of the teacher's own exercises
    allows_libraries: bool  # the checks of release 0.2 refused only solvers

    @property
    def most(self) -> float:
        return sum(stage.points for stage in self.stages if not stage.optional)

    @classmethod
    def read(cls, path: Path) -> "Assignment":
        try:
            notebook = notebooks.read(path)
            made_of = notebook.metadata[MADE_OF]
            roles = {role_of(cell): cell for cell in notebook.cells}
            stages, given, text, points = [], [], [], made_of.get("points", {})
            for cell in notebook.cells:
                if cell.cell_type != "code":
                    text.append(cell.source)
                elif role_of(cell).startswith("check-"):
                    name, answer = checked(statements.parse(cell.source).body[-1])
                    starter = roles[f"answer-{id_of(name)}"].source
                    title = re.findall(r"(?m)^#{2,3} (.*)", "\n".join([f"## {name}", *text]))[-1]
                    stages.append(Stage(name, title, starter, answer, points.get(name, 1)))
                elif not role_of(cell):
                    given.append(cell.source)
        except Exception:  # nbformat has errors of several kinds
            stages = []
        if not stages:
            message = _("{path} is not a notebook that svmteach assign wrote. Name that one first.")
            raise Refusal(message.format(path=path))
        own = "\n".join(cell.source for role, cell in roles.items() if role.startswith("own-"))
        return cls(path.stem, made_of.language, stages, given, text, own, "points" not in made_of)


def role_of(cell: dict[str, Any]) -> str:
    """Such as "answer-7-1" or "check-7-1". Release 0.2 kept it where nbgrader does."""
    metadata = cell.get("metadata") or {}
    role = metadata.get(ROLE) or (metadata.get("nbgrader") or {}).get("grade_id") or cell.get("id")
    return str(role) if re.match("(answer|check|own)-|set-up$", str(role)) else ""


def checked(statement: ast.stmt) -> tuple[str, str]:
    """The name and the answer in `exercises.check(name, answer)`."""
    match statement:
        case (
            ast.Expr(ast.Call(args=[ast.Constant(name), answer]))
            | ast.Assign(value=ast.Call(args=[ast.Constant(name), answer]))
        ):
            return str(name), ast.unparse(answer)
    raise ValueError(ast.unparse(statement))
