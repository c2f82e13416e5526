"""The record.json of release 0.2, whose marks.csv held the teacher's edits among the marks."""

from typing import Any

from ..language import speaking
from .issued import Stage
from .owners import readings
from .rows import STATUS, TOTAL, headings
from .student import Student, shown
from .work import Result


def migrated(record: dict[str, Any], stages: list[Stage]) -> dict[str, Student]:
    """Each row is noted as if it had no edits. Reading marks.csv then finds them all."""
    with speaking(record["assignment"][0]):
        columns = {heading: column for column, heading in headings(stages).items()}
    students = {}
    for key, old in record["students"].items():
        student = students[key] = Student(old["name"], old["id"], key=key, file=old["file"])
        student.identity, student.before, student.remarks = (
            old["digest"],
            old["before"],
            old["notes"],
        )
        student.result = old["result"] and Result.load(old["result"])
        for verdict in student.result.stages.values() if student.result else ():
            verdict.for_teacher = verdict.reason
        student.is_sure = [reading.id for reading in readings(old["file"])] == [old["id"]]
        student.system = "canvas" if student.is_sure else ""
        if row := record["rows"].get(key):
            cells = {columns[heading]: cell for heading, cell in row["written"].items()}
            edited = [columns[heading] for heading in row["edited"]]
            cells |= {stage.name: shown(student.earned(stage)) for stage in stages}
            cells |= {"student": old["name"], TOTAL: "" if TOTAL in edited else cells[TOTAL]}
            student.rows.append((student.identity, cells))
            if STATUS in edited:
                student.edits[student.identity] = {STATUS: cells[STATUS]}
    return students
