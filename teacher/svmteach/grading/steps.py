"""From a student's cells to the steps that mark them: their statements, and our hidden tests.

Each statement is a step of its own, so one that fails or never ends costs nothing else.
"""

import ast
import re
from dataclasses import dataclass

from for_students import EXERCISE

from .assignment import Assignment, Stage
from .exports import Cell
from .statements import DEFINITIONS, IMPORTS, bound, needed, statements, words


@dataclass(frozen=True)
class Step:
    code: str
    cell: int = 0  # its place in the student's notebook
    defines: bool = True  # rather than only shows or tries something
    stage: Stage | None = None  # if this is its test, or its cell could not be read
    error: str = ""  # why it could not be read


def belongs(cells: list[Cell], assignment: Assignment) -> bool:
    """Whether this is the assignment at all, and not another notebook."""
    text = "\n".join(code for _place, _role, code in cells)
    if any(_checks(stage, text) for stage in assignment.stages):
        return True
    is_another = bool(EXERCISE.search(text))
    return any(
        _answers(stage, cell, by_name=not is_another)
        for stage in assignment.stages
        for cell in cells
    )


def steps(cells: list[Cell], assignment: Assignment) -> list[Step]:
    stages, given = assignment.stages, assignment.given()
    # Of the cells that we gave, only what the student's own code uses is run.
    wanted = words("\n".join(code for _place, _role, code in cells if code not in given))
    ours = {code: statements(code) for code in given}
    everything = [statement for body in ours.values() for statement in body]
    useful = {s for end in range(len(everything)) for s in needed(everything[: end + 1], wanted)}
    imports = [s for s in everything if s in useful and isinstance(s, IMPORTS)]
    wanted |= words("\n".join(ast.unparse(s) for s in useful - set(imports)))
    plan = [Step(_narrowed(s, wanted)) for s in imports]  # even if the student deleted them

    taken = set().union(*map(bound, everything))
    unique = [stage for stage in stages if not _shares_a_name(stage, stages, taken)]
    answered: set[Stage] = set()
    for cell in cells:
        place, _role, code = cell
        here = [stage for stage in stages if _answers(stage, cell, stage in unique)]
        try:
            body = [s for s in ours[code] if s in useful] if code in ours else statements(code)
            body = [s for s in body if s not in imports]
            # A spare copy of the blank cell must not replace the answer above it.
            blanks = [ast.unparse(statements(s.starter)[0]) for s in here if s in answered]
            plan += [
                Step(text, place, isinstance(s, (*DEFINITIONS, *IMPORTS, ast.Assign)))
                for s in body
                if (text := ast.unparse(s)) not in blanks
            ]
        except Exception as error:  # a SyntaxError, or code so odd that IPython fails on it
            why = f"{type(error).__name__}: {error}".replace("<unknown>, ", "")
            plan += [Step("", place, stage=stage, error=why) for stage in here or [None]]
            continue
        answered.update(here)
        for stage in stages:
            if stage in here or _checks(stage, code):
                plan.append(Step(stage.test, place, defines=stage in here, stage=stage))
    # Once more at the end, for an answer whose helper stands below it.
    plan.append(Step("import _examiner\n_examiner.tried.clear()"))
    return plan + [Step(stage.test, defines=False, stage=stage) for stage in unique]


def _narrowed(statement: ast.Import | ast.ImportFrom, wanted: set[str]) -> str:
    """Importing the figures would take longer than all the checks."""
    names = [alias for alias in statement.names if bound(alias) & wanted]
    return ast.unparse(type(statement)(**{**vars(statement), "names": names}))


def _shares_a_name(stage: Stage, stages: list[Stage], taken: set[str]) -> bool:
    """Exercises 2.2 and 9.2 both ask for `bias`."""
    others = [words(other.answer) for other in stages if other != stage]
    return bool(words(stage.answer) & taken.union(*others))


def _checks(stage: Stage, code: str) -> bool:
    return bool(re.search(rf"""check\(\s*["']{re.escape(stage.name)}["']""", code))


def _answers(stage: Stage, cell: Cell, by_name: bool) -> bool:
    _place, role, code = cell
    name = min(words(stage.answer))
    start = (
        rf"^def {name}\(" if stage.starter.startswith("def ") else rf"^[\w, ]*\b{name}\b[\w, ]*="
    )
    sets_it = (by_name or _checks(stage, code)) and re.search(start, code, re.MULTILINE)
    return role == f"answer-{stage.id}" or bool(sets_it)
