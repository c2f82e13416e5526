"""All that is known of one student: their work, the program's marks, and the teacher's edits.

The two are kept apart, and each edit belongs to the work that the teacher was looking at.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from ..language import _
from .exports import File
from .issued import Stage
from .owners import Owner
from .work import Result, Work

ADJUST, COMMENT = "adjust", "comment"
Edits = dict[str, Any]  # a number for a stage's name and for ADJUST, and text for other columns


@dataclass
class Student(Owner):
    key: str = ""
    replaced: list[str] = field(
        default_factory=list
    )  # the stamps of files that later ones replaced
    file: str = ""  # the one that counts
    identity: str = ""  # of the work in it
    result: Result | None = None
    answers: dict[str, str] = field(default_factory=dict)  # see Work.answers
    before: float | None = None  # the total of the work that it replaced
    remarks: list[str] = field(default_factory=list)  # from release 0.2, which kept no files
    said: str = ""  # by the teacher's Moodle, about drafts and lateness
    edits: dict[str, Edits] = field(default_factory=dict)  # by the work's identity
    rows: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # as written, with it

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Student":
        files = [File(**file) for file in stored["files"]]
        for file, plain in zip(files, stored["files"], strict=True):
            file.work = plain["work"] and Work(**plain["work"])
        result = stored["result"] and Result.load(stored["result"])
        return replace(cls(**stored), files=files, result=result)

    @property
    def work(self) -> Work | None:
        return self.counted.work if self.counted else None

    @property
    def counted(self) -> File | None:
        works = [f for f in self.files if f.work and f.work.identity == self.identity]
        return next((file for file in works if file.name == self.file), None)

    @property
    def edited(self) -> Edits:
        return self.edits.get(self.identity, {})

    @property
    def set_aside(self) -> Edits:
        """The edits that were meant for earlier work."""
        earlier = (edit for edits in self.edits.values() for edit in edits.items())
        return {column: value for column, value in earlier if column not in self.edited}

    def choose(self, results: dict[str, Result], stages: list[Stage]) -> None:
        """Of several notebooks, the best counts."""

        def merit(file: File) -> tuple[float, int, bool]:
            result = results[file.stamp]
            return result.total(stages), sum(map(bool, result.stages.values())), not file.late

        best = max((f for f in reversed(self.files) if f.stamp in results), key=merit, default=None)
        work, result = (best.work, results[best.stamp]) if best else (None, None)
        if not best and any(f.work and f.work.identity == self.identity for f in self.files):
            self.result = None  # the same work, which could not be run this time
            return
        answers = work.answers(result) if work and result else {}
        if (identity := work.identity if work else "") != self.identity:
            self.before = self.total(stages) if self.result else None
            for name in answers.keys() & self.edited.keys() if result and self.result else ():
                assert result and self.result
                is_same = self.answers.get(name, answers[name]) == answers[name]
                if is_same and self.result.stages[name].state == result.stages[name].state:
                    self.edits.setdefault(identity, {})[name] = self.edited.pop(name)
        self.file, self.identity = best.name if best else "", identity
        self.result, self.answers = result, answers

    def earned(self, stage: Stage) -> float | None:
        """The program's mark. None, where nothing was judged, is not the same as 0."""
        verdict = self.result.stages[stage.name] if self.result else None
        return (
            None if verdict is None or verdict.state == "unjudged" else stage.points * bool(verdict)
        )

    def mark(self, stage: Stage) -> float | None:
        return self.edited.get(stage.name, self.earned(stage))

    def total(self, stages: list[Stage]) -> float | None:
        """There is none until every stage has a mark, or the teacher has marked the whole."""
        marks = [self.mark(stage) for stage in stages if not stage.optional]
        if None in marks and (self.result or ADJUST not in self.edited):
            return None
        return sum(filter(None, marks)) + self.edited.get(ADJUST, 0)

    def notes(self) -> list[str]:
        """About the files, for teacher and student alike."""
        if not self.files:
            return self.remarks or [_("handed in nothing")] * (not self.result)
        notes = [_("handed in late")] if (self.counted or self.files[0]).late else []
        if len(notebooks := [file.name for file in self.files if not file.problem]) > 1:
            message = _("{count} notebooks, of which the best counts: {files}")
            notes.append(message.format(count=len(notebooks), files=listed(notebooks)))
        if others := [file.name + " " + _(file.problem) for file in self.files if file.problem]:
            notes.append(listed(others))
        if self.before is not None:
            notes.append(
                _("handed in again; the total was {total}").format(total=shown(self.before))
            )
        return notes


def shown(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2):zg}"


def listed(items: list[str], most: int = 3) -> str:
    return ", ".join(items[:most] + ["…"] * (len(items) > most))
