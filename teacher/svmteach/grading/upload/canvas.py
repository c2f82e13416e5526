"""Canvas's gradebook import, and its "Re-Upload Submissions"."""

import re

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from ... import Refusal
from ...language import _
from ..folder import Folder
from ..owners import Owner
from ..sheet import as_text
from ..student import shown
from . import Upload, grade, number

ASSIGNMENT = re.compile(r"(.+) \(\d+\)")


class Gradebook:
    """The teacher's export. An empty one serves where they have given none."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.header = rows[0] if rows else []
        self.students = {row[1]: row for row in rows[1:] if row[1].isdecimal()}
        possible = (row for row in rows[1:] if not row[1] and any(map(number, row[2:])))
        self.possible = next(possible, None)

    @staticmethod
    def is_one(rows: list[list[str]]) -> bool:
        return [heading.casefold() for heading in rows[0][1:2]] == ["id"]

    def column(self, title: str) -> int:
        titles = {i: m for i, cell in enumerate(self.header) if (m := ASSIGNMENT.fullmatch(cell))}
        named = [
            i for i, m in titles.items() if title.casefold() in (m[0].casefold(), m[1].casefold())
        ]
        if len(named or titles) != 1:
            message = _("Say with --column which of the gradebook's assignments this is: {titles}")
            raise Refusal(message.format(titles="; ".join(m[0] for m in titles.values())))
        return (named or list(titles))[0]

    def complete(self, folder: Folder) -> None:
        """Add those who handed in nothing, and spell out names such as leeann, but no group's."""
        known = {s.id for s in folder.students.values()}
        for student in folder.students.values():
            if (row := self.students.get(student.id)) and _letters(row[0]) == _letters(
                student.name
            ):
                student.name = row[0]
        if all(student.id.isdecimal() for student in folder.students.values() if student.id):
            for user in (user for user in self.students if user not in known):
                folder.add(Owner(self.students[user][0], user, "canvas"))


def upload(folder: Folder, pages: dict[str, str]) -> Upload:
    book, made = Gradebook(folder.gradebook), Upload()
    title, maximum = folder.column or folder.assignment.title, folder.assignment.most
    if book.header:
        column = book.column(title)
        title = book.header[column]
        maximum = (book.possible and number(book.possible[column])) or maximum
    for student in folder.students.values():
        if student.system != "canvas" or not student.is_sure:
            continue
        is_anonymous = student.name == "anon" or not student.id.isdecimal()
        is_listed = not is_anonymous and (student.id in book.students or not book.header)
        if is_listed and (points := grade(student, folder, maximum)) is not None:
            row = dict(zip(book.header, book.students.get(student.id, []), strict=False))
            name = as_text(row.get(book.header[0], "") if row else student.name)
            made.grades.append([name, student.id, row.get("Section", ""), shown(points)])
            made.sent.append(student)
        if (file := student.counted) and file.attachment:
            name = f"{'anon' if is_anonymous else 'student'}_{student.id}_{file.attachment}"
            made.feedback[f"{name}_feedback.ipynb"] = _as_notebook(pages[student.key])
    if made.grades:
        made.grades.insert(0, ["Student", "ID", "Section", title])
        made.advice.append(_("In Canvas, open Grades, choose Import, and give it grades.csv."))
        if not book.header:
            message = _(
                "It takes the assignment to be called {title!r}, and worth {most}. If it is not, "
                "export the gradebook there, and add --gradebook FILE to this command."
            )
            made.advice.append(message.format(title=title, most=shown(maximum)))
    if any(student.name == "anon" for student in folder.students.values()):
        message = _(
            "Canvas imports no anonymous marks. Post the assignment, and download it again."
        )
        made.advice.append(message)
    if made.feedback:
        message = _("Open the assignment, choose Re-Upload Submissions, and give it feedback.zip.")
        made.advice.append(message)
    return made


def _letters(name: str) -> list[str]:
    return sorted(filter(str.isalnum, name.casefold()))


def _as_notebook(page: str) -> str:
    """The student gets it under their own file's name. On one line, it is HTML and not Markdown."""
    body = page[page.index("<h1>") :].removesuffix("</html>").replace(">\n", ">")
    body = body.replace("\n", "<br>").replace("$", "<span>&#36;</span>").replace("\\", "&#92;")
    return nbformat.writes(new_notebook(cells=[new_markdown_cell(f"<div>{body}</div>")]))
