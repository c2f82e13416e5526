"""The folder of marks: marks.csv, the feedback, and record.json, which remembers earlier runs."""

import json
import secrets
from pathlib import Path

from ..language import _
from . import feedback
from .assignment import Assignment
from .table import Table


class Folder:
    def __init__(self, path: Path, assignment: Assignment) -> None:
        self.path, self.assignment = path, assignment
        made_of = [assignment.language, *(stage.name for stage in assignment.stages)]
        self.is_new = not (path / "record.json").exists()
        if self.is_new:
            self.record = {"format": 1, "assignment": made_of, "seed": 1 + secrets.randbits(62)}
            self.record |= {"results": {}, "students": {}, "rows": {}}
        else:
            self.record = json.loads((path / "record.json").read_bytes())
        if self.record["assignment"] != made_of or (self.is_new and (path / "marks.csv").exists()):
            message = _("{path} holds other marks. Choose another folder with --out.")
            raise ValueError(message.format(path=path))
        self.seed, self.results = self.record["seed"], self.record["results"]
        self.students = self.record["students"]
        self._table()  # if it cannot be read, say so before the marking and not after

    def remember(self) -> None:
        _replace(self.path / "record.json", json.dumps(self.record).encode())

    def write(self) -> None:
        table = self._table()  # read again, since the teacher may have saved it meanwhile
        for key, record in self.students.items():
            row = table.update(key, record)
            marks = [row[column] for column in table.marks]
            page = feedback.page(record, self.assignment, marks, row[_("total")])
            name = feedback.file_name(key, record)
            _replace(self.path / "feedback" / name, page.encode(errors="replace"))
        try:
            _replace(table.path, table.content())
        except PermissionError:
            message = _("{path} cannot be written. Close it in Excel, and run this command again.")
            raise ValueError(message.format(path=table.path)) from None
        self.remember()

    def _table(self) -> Table:
        return Table(self.path / "marks.csv", self.assignment.stages, self.record["rows"])


def _replace(path: Path, content: bytes) -> None:
    """In one step, so that an interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(".draft")
    draft.write_bytes(content)
    draft.replace(path)
