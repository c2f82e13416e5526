"""Moodle's grading worksheet, and its zip of feedback files.

The worksheet is in the language of the teacher's Moodle, so its columns are known by their order:
identifier, name and other details, status, perhaps group and marker, grade, and maximum grade.
"""

import functools
import re
from collections import Counter

from ... import Refusal
from ...language import _
from ..folder import Folder
from ..owners import Owner
from ..student import Student, shown
from . import Upload, grade, number

IDENTIFIER = re.compile(r"(\D+?) ?(\d+)")


class Worksheet:
    def __init__(self, rows: list[list[str]]) -> None:
        self.header, self.rows = rows[0], [list(row) for row in rows[1:]]
        columns = list(zip(*self.rows, strict=True))
        maxima = [
            i
            for i in range(2, len(columns))
            if len(set(columns[i])) == 1
            and number(columns[i][0])
            and all(not cell or number(cell) is not None for cell in columns[i - 1])
        ]
        if not maxima:
            raise Refusal(_("The worksheet has no maximum grade. In Moodle, grade by points."))
        self.grade, self.maximum = maxima[-1] - 1, columns[maxima[-1]][0]
        worded = [i for i in range(1, self.grade) if all(map(_is_wording, columns[i]))]
        named = [i for i in worded if self.header[i].casefold() in ("status", "状态")]
        self.status = (named or worded[1:] or worded or [0])[0]

    @staticmethod
    def is_one(rows: list[list[str]]) -> bool:
        return len(rows) > 1 and all(IDENTIFIER.fullmatch(row[0]) for row in rows[1:])

    def owners(self, students: list[Student]) -> dict[int, Student]:
        """Whose mark each row takes. A group's id may be a participant's too, so names decide."""
        students = [student for student in students if student.system != "canvas"]
        column = self._groups(students)
        found: dict[int, list[Student]] = {}
        for place, row in enumerate(self.rows):
            word, participant = _identified(row)
            for student in students:
                if column and (not student.id or _words(student.name) in self._teams(column)):
                    is_theirs = _words(student.name) == _words(row[column])
                else:
                    names = set(_words(student.name)), set(_words(row[1]))
                    agrees = names[0] >= names[1] if column else bool(names[0] & names[1])
                    is_blind = _words(student.name) == _words(word)
                    is_theirs = student.id == participant and (agrees or is_blind)
                if is_theirs:
                    found.setdefault(place, []).append(student)
        return {place: claims[0] for place, claims in found.items() if len(claims) == 1}

    def _teams(self, column: int) -> set[tuple[str, ...]]:
        return {_words(row[column]) for row in self.rows}

    def _groups(self, students: list[Student]) -> int:
        """The column that names the groups who handed in, if any does."""
        names = {_words(student.name) for student in students} - {()}
        return next((i for i in range(2, self.grade) if names & self._teams(i)), 0)

    def complete(self, folder: Folder) -> None:
        """Note what it says of each submission, and add those who handed in nothing."""
        students = list(folder.students.values())
        owners, column = self.owners(students), self._groups(students)
        for place, row in enumerate(self.rows):
            word, participant = _identified(row)
            if place in owners:
                owners[place].said = row[self.status] if self.status else ""
            elif column and row[column]:
                if all(_words(s.name) != _words(row[column]) for s in folder.students.values()):
                    folder.add(Owner(row[column], "", "moodle"))
            elif not column and all(student.id != participant for student in students):
                name = word if self.status == 1 else row[1]
                folder.add(Owner(name, participant, "moodle")).said = row[self.status]


def upload(folder: Folder, pages: dict[str, str]) -> Upload:
    made, students = Upload(), list(folder.students.values())
    for student in students:
        if student.system != "canvas" and student.id and student.key in pages:
            name = " ".join(re.findall(r"[^\W_]+", student.name)) or "student"
            made.feedback[f"{name}_{student.id}_assignsubmission_file_feedback.html"] = pages[
                student.key
            ]
    if not folder.gradebook:
        made.advice.append(
            _(
                "For grades.csv, Moodle's own worksheet is needed. Under the assignment's "
                "Submissions, choose Download grading worksheet, and add --gradebook FILE to this "
                "command. Upload the marks before the feedback."
            )
        )
        return made
    sheet = Worksheet(folder.gradebook)
    for place, student in sheet.owners(students).items():
        if (points := grade(student, folder, number(sheet.maximum) or 0)) is not None:
            point = "," if "," in sheet.maximum else "."
            sheet.rows[place][sheet.grade] = shown(points).replace(".", point)
            made.sent.append(student)
    made.grades = [sheet.header, *sheet.rows] if made.sent else []
    made.advice.append(
        _(
            "In Moodle, under the assignment's Submissions, choose Upload grading worksheet, and "
            "give it grades.csv. Then choose Upload multiple feedback files in a zip, and give it "
            "feedback.zip. Moodle skips a row that it has graded since you downloaded the "
            "worksheet, and may skip a 0, so read its list of changes."
        )
    )
    said = Counter(student.said for student in students if student.files)
    for student in students:  # such as a draft, or late work
        if student.files and student.said and student.said != said.most_common(1)[0][0]:
            made.advice.append(f"{student.name}: {student.said}")
    return made


def _identified(row: list[str]) -> tuple[str, ...]:
    """Such as "Participant" and "123"."""
    found = IDENTIFIER.fullmatch(row[0])
    assert found
    return found.groups()


@functools.cache
def _words(name: str) -> tuple[str, ...]:
    """Moodle takes the punctuation out of a name that it puts in a zip."""
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['’/]", "", name).casefold()))


def _is_wording(cell: str) -> bool:
    return "@" not in cell and (" " in cell or not cell.isascii())
