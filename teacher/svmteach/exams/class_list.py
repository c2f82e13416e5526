"""The students in a class list: an export from Canvas or Moodle, any table, or a list of names."""

import os
import re
from collections.abc import Sequence

from svmlib.common.formatting import text_width
from svmlib.tables import files

from .. import Refusal
from ..language import _

# Headings without case, spaces or punctuation. Where a list has several, the first here wins.
FULL = (
    "fullname",
    "studentname",
    "姓名",
    "学生姓名",
    "name",
    "names",
    "student",
    "students",
    "学生",
)
GIVEN = ("firstname", "givenname", "forename", "名字", "名", "vorname", "prénom", "nombre")
FAMILY = ("lastname", "surname", "familyname", "姓氏", "姓", "nachname", "nom", "apellidos")
NUMBER = ("学号", "studentid", "studentnumber", "idnumber", "sisuserid", "id")
NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")  # rows of Canvas's own


def students(path: str, column: str | None = None) -> list[str]:
    """Each name, followed by the student's number if the list has one."""
    rows = _rows(path, column)
    if headers := [row for row in rows[:20] if _name_columns(row, column)]:
        header = max(headers, key=lambda row: sum(map(bool, row)))  # and not a title, "Students"
        columns, number = _name_columns(header, column), _find(header, NUMBER)
        below = rows[rows.index(header) :]
        names = [_student(row, columns, number) for row in below if row != header]
    else:
        names = _without_a_header(rows, path, column)
    if not any(names):
        raise Refusal(_("{file} has no names.").format(file=os.path.basename(path)))
    return [name for name in names if name]


def _rows(path: str, column: str | None) -> list[list[str]]:
    rows = files.read_rows(path, column or "name")[0]
    tidied = [[" ".join(cell.split()) for cell in row] for row in rows]
    return [row for row in tidied if any(row)]


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _find(header: Sequence[str], headings: Sequence[str]) -> list[int]:
    cells = [_bare(cell) for cell in header]
    return [cells.index(heading) for heading in headings if heading in cells][:1]


def _name_columns(header: Sequence[str], column: str | None) -> list[int]:
    if column:
        return _find(header, [_bare(column)])
    full, given, family = (_find(header, headings) for headings in (FULL, GIVEN, FAMILY))
    if given and family:
        return given + family
    if full and (given or family):  # "Name" is then the other half
        return given + full + family
    return full or given or family


def _student(row: Sequence[str], columns: list[int], number: list[int]) -> str:
    parts, numbers = (
        [row[i] for i in among if i < len(row) and row[i]] for among in (columns, number)
    )
    is_chinese = all(text_width(part) == 2 * len(part) for part in parts)
    name = "".join(reversed(parts)) if is_chinese else " ".join(parts)
    if not name or _bare(name) in NOT_STUDENTS:
        return ""
    return f"{name} ({numbers[0]})" if numbers else name


def _without_a_header(rows: list[list[str]], path: str, column: str | None) -> list[str]:
    """A line is a name. It may have two cells, such as "Lovelace, Ada", or a number and a name."""
    lines = [[cell for cell in row if cell] for row in rows]
    if column or any(len(line) > 2 for line in lines):
        message = _(
            "It is not clear which column of {file} holds the names. Give its heading with "
            "--name-column, or add the heading Name. The widest line has: {cells}"
        )
        widest = max(lines, key=len)
        raise Refusal(message.format(file=os.path.basename(path), cells=" | ".join(widest)))
    if lines and all(_bare(word) in FULL + NUMBER for word in " ".join(lines[0]).split()):
        del lines[0]  # headings that only spaces part, such as "学号 姓名"
    return [", ".join(line) for line in lines]
