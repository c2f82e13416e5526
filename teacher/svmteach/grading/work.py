"""What is taken from a student's notebook, and what marking finds in it."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from typing import Any

from svmlib.common import language as library
from svmlib.course.checking.verdicts import HEADLINES, KEPT

from ..language import LANGUAGES, N_, _, speaking
from ..notebooks import EXERCISE
from .issued import MADE_OF, Assignment, Stage, role_of

STATES = {
    "correct": N_("correct"),
    "wrong": N_("not right"),
    "error": N_("raised an error"),
    "undefined": N_("uses a name that is not defined"),
    "unreadable": N_("cannot be read as an answer"),
    "blank": N_("not attempted"),
    "missing": N_("no answer found (cell deleted, or name changed)"),
    "syntax": N_("syntax error"),
    "borrowed": N_("borrowed from a library"),
    "time": N_("ran out of time (endless loop?)"),
    "memory": N_("ran out of memory"),
    "crash": N_("crashed Python"),
    "unjudged": N_("could not be checked, and needs marking by hand"),
}
Cell = tuple[int, str, str]  # its place in the notebook from 1, its role or id, and its text


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


@dataclass
class Work:
    code: list[Cell]
    text: list[Cell] = field(default_factory=list)
    language: str = ""
    passed: list[str] = field(default_factory=list)  # the stages that its outputs call correct
    kept: dict[str, str] = field(default_factory=dict)  # the values that were so, as JSON

    @classmethod
    def parse(cls, content: bytes) -> "Work":
        """Outputs that are invalid make no difference."""
        notebook, work = json.loads(content), cls([])
        for place, cell in enumerate(notebook["cells"], 1):
            role, source = role_of(cell), _text(cell.get("source"))
            if cell["cell_type"] == "code" or role.startswith("answer-"):  # turned to text by a key
                work.code.append((place, role, source))
                work._read_outputs(cell.get("outputs"))
            else:
                work.text.append((place, str(cell.get("id")), source))
        code = "\n".join(source for *_where, source in work.code)
        named = re.findall(r"""(?m)^[^#\n]*set_language\(["'](\w+)""", code)[-1:]
        named.append(((notebook.get("metadata") or {}).get(MADE_OF) or {}).get("language"))
        work.language = next((language for language in named if language in LANGUAGES), "")
        return work

    def _read_outputs(self, outputs: Any) -> None:
        for output in outputs if isinstance(outputs, list) else []:
            try:
                self.kept |= {k: _text(v)[:10_000] for k, v in output["data"][KEPT].items()}
            except (LookupError, TypeError, AttributeError):
                self.passed += [n for said in CORRECT for n in re.findall(said, str(output))]

    @property
    def identity(self) -> str:
        """The same for the same code."""
        return digest(self.code)

    def answers(self, result: "Result") -> dict[str, str]:
        """For each stage, what stays the same while its code does."""
        return {
            name: digest([source for place, _role, source in self.code if place in verdict.cells])
            for name, verdict in result.stages.items()
        }

    def was_correct(self, name: str) -> bool:
        return name in self.passed or name in self.kept

    def belongs_to(self, assignment: Assignment) -> bool:
        code = "\n".join(source for *_where, source in self.code)
        roles, checked = {role for _place, role, _source in self.code}, EXERCISE.findall(code)
        for stage in assignment.stages:
            name = re.escape(re.findall(r"\w+", stage.answer)[0])
            sets_it = not checked and re.search(rf"(?m)^(def {name}\(|{name} *[,=])", code)
            if stage.name in checked or f"answer-{stage.id}" in roles or sets_it:
                return True
        return False


@dataclass
class Verdict:
    state: str
    reason: str = ""
    for_teacher: str = ""  # the reason, in the language of the marks
    cells: list[int] = field(default_factory=list)  # which hold the answer and its helpers
    helpers: list[str] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.state == "correct"


@dataclass
class Result:
    stages: dict[str, Verdict]
    incidents: list[tuple[int, str, str]]  # a cell, a state or an error, and a line of code

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Result":
        return cls({n: Verdict(**v) for n, v in stored["stages"].items()}, stored["incidents"])

    def total(self, stages: list[Stage]) -> float:
        return sum(
            stage.points for stage in stages if self.stages[stage.name] and not stage.optional
        )

    def shared_helpers(self) -> dict[str, list[str]]:
        """The student's helpers that several stages call, most of which fail, with those."""
        shared = {}
        for helper in sorted(
            {name for verdict in self.stages.values() for name in verdict.helpers}
        ):
            callers = {n: v for n, v in self.stages.items() if helper in v.helpers}
            failing = [name for name, verdict in callers.items() if not verdict]
            if len(failing) > max(1, len(callers) / 2):
                shared[helper] = failing
        return shared


def incident(cell: int, cause: str) -> str:
    cause = _(STATES[cause]) if cause in STATES else cause
    if cause.startswith(("EOFError", "StdinNotImplementedError")):
        cause = _("input() has nobody to answer it")
    return _("cell {number}: {cause}").format(number=cell, cause=cause)


def _text(source: Any) -> str:
    return "".join(source or "").encode(errors="replace").decode()


def _correct(language: str) -> str:
    with speaking(language):
        before, _number, after = library._(HEADLINES["correct"]).partition("{number}")
    return rf"{re.escape(before)}([A-Za-z0-9_.]+){re.escape(after)}"


CORRECT = [_correct(language) for language in LANGUAGES]
