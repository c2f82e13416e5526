"""The folder of marks, and its record.json, which remembers earlier runs."""

import contextlib
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from filelock import FileLock, Timeout

from .. import Refusal
from ..language import _
from .issued import Assignment
from .owners import Owner, readings
from .release_0_2 import migrated
from .student import Student
from .work import Result, digest

RECORD, SPARE = "record.json", "record.spare.json"


@contextlib.contextmanager
def opened(path: Path, assignment: Assignment) -> Iterator["Folder"]:
    """For this run alone."""
    path.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path / ".lock", timeout=0))
        except Timeout:
            message = _("Another run is marking into {path}. Wait until it has ended.")
            raise Refusal(message.format(path=path)) from None
        yield Folder(path, assignment)


class Folder:
    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment, self.stages = path, assignment, assignment.stages
        self.points = {stage.name: stage.points for stage in self.stages}
        self.language, self.seed = assignment.language, 1 + secrets.randbits(62)
        self.students: dict[str, Student] = {}
        self.results: dict[str, Result] = {}  # by all that a result depends on
        self.mistakes: dict[str, list[str]] = {}  # each stage's kinds, in the order first met
        self.gradebook: list[list[str]] = []
        self.column = ""  # Canvas's title for the assignment
        if any((path / name).exists() for name in (RECORD, SPARE, "marks.csv")):
            self._load()

    def _load(self) -> None:
        for name in (RECORD, SPARE):
            try:
                self._take(json.loads((self.path / name).read_bytes()))
            except Refusal:
                raise
            except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
                continue
            if name == SPARE:
                message = _("{path} was missing or damaged, and is restored from its spare copy.")
                click.echo(message.format(path=self.path / RECORD))
            return
        message = _(
            "{path} is missing or damaged, so your edits in marks.csv cannot be told from the "
            "marks. Put back a copy of it. Or mark into a new folder with --out, and copy your "
            "edits across."
        )
        raise Refusal(message.format(path=self.path / RECORD))

    def _take(self, record: dict[str, Any]) -> None:
        is_old = record["format"] == 1
        points = dict.fromkeys(record["assignment"][1:], 1) if is_old else record["points"]
        if points != self.points:
            message = _("{path} holds other marks. Choose another folder with --out.")
            raise Refusal(message.format(path=self.path))
        self.seed = int(record["seed"])
        if is_old:
            self.language, self.students = record["assignment"][0], migrated(record, self.stages)
            return
        self.language, self.mistakes = record["language"], record["mistakes"]
        self.gradebook, self.column = record["gradebook"], record["column"]
        self.results = {key: Result.load(result) for key, result in record["results"].items()}
        self.students = {key: Student.load(stored) for key, stored in record["students"].items()}

    def remember(self) -> None:
        kept = ["language", "points", "seed", "mistakes", "gradebook", "column"]
        record = {"format": 2, **{name: getattr(self, name) for name in kept}}
        record |= {"results": self.results, "students": self.students}
        content = json.dumps(record, default=asdict).encode()
        self.write(RECORD, content, mode=0o600)
        self.write(SPARE, content, mode=0o600)

    def write(self, name: str, content: bytes, mode: int = 0o666) -> None:
        """In one step, so that an interruption leaves the old file whole. It keeps its rights."""
        path, draft = self.path / name, self.path / ".draft"
        path.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        with open(draft, "wb", opener=lambda file, flags: os.open(file, flags, mode)) as file:
            file.write(content)
        if path.exists():
            shutil.copymode(path, draft)
        try:
            draft.replace(path)
        except PermissionError:
            message = _("{path} cannot be written. Close it in Excel, and run this command again.")
            raise Refusal(message.format(path=path)) from None

    def take_in(self, owners: list[Owner]) -> list[Student]:
        """Returns the students whose files were passed over, as later work has replaced them."""
        known, passed_over = self._known(owners), []
        for number, owner in enumerate(owners):
            student, stamps = known.get(number) or self.add(owner), {f.stamp for f in owner.files}
            present = {file.stamp for file in student.files}
            if stamps != present and stamps <= set(student.replaced):
                passed_over.append(student)
                continue
            if stamps != present:
                student.replaced += present - set(student.replaced)
            vars(student).update(vars(owner))
        return passed_over

    def add(self, owner: Owner) -> Student:
        """The key is letters and digits, which no spreadsheet alters."""
        key = "k" + digest([owner.name, owner.id])[:10]
        while key in self.students:
            key = "k" + digest(key)[:10]
        self.students[key] = Student(owner.name, owner.id, owner.system, key=key)
        return self.students[key]

    def _known(self, owners: list[Owner]) -> dict[int, Student]:
        """The students whom earlier runs have met, by their places among these owners."""
        known: dict[int, Student] = {}
        free = dict(self.students)
        for is_same in (_same_id_and_name, _same_id, _same_file, _same_name):
            for number, owner in enumerate(owners):
                found = (key for key, student in free.items() if is_same(student, owner))
                if number not in known and (key := next(found, None)):
                    known[number] = free.pop(key)
        return known


def _same_id_and_name(student: Student, owner: Owner) -> bool:
    """Release 0.2 may have given one id two rows."""
    return _same_id(student, owner) and student.name == owner.name


def _same_id(student: Student, owner: Owner) -> bool:
    return bool(owner.id) and student.id == owner.id and student.system in ("", owner.system)


def _same_file(student: Student, owner: Owner) -> bool:
    """Its name was read in another way before, or Canvas has since revealed who wrote it."""
    hidden = {file.attachment for file in student.files if not student.id.isdecimal()} - {""}
    stamps = {file.stamp for file in student.files}
    old = student.file if not student.files and student.system != "moodle" else ""
    return any(
        file.stamp in stamps or file.attachment in hidden or (file.path == (old,) and readings(old))
        for file in owner.files
    )


def _same_name(student: Student, owner: Owner) -> bool:
    is_awaited = not student.files and not student.result  # a group that the gradebook named
    return student.name == owner.name and not student.id and (is_awaited or not owner.id)
