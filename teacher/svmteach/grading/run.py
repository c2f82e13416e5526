"""One run of `svmteach mark`, from the export to the files that go back."""

from pathlib import Path

import click

from svmlib.common.formatting import sentences

from .. import Refusal
from ..language import N_, _, speaking
from . import batch, edits, exports, owners, rows
from .folder import Folder
from .pages import feedback, review
from .sheet import Sheet, read_rows
from .student import ADJUST, listed
from .upload import Upload, canvas, moodle

LAYOUTS = {
    "canvas": N_("The files are named as Canvas names them."),
    "moodle": N_("The files are named as Moodle names them."),
    "plain": N_("Each file or folder is taken for one student."),
}


def take_gradebook(folder: Folder, path: Path) -> None:
    """It is remembered, for later runs that are not given one."""
    lines = [line for line in read_rows(path, "ID")[0] if any(line)]
    width = max([2, *map(len, lines)])
    lines = [line + [""] * (width - len(line)) for line in lines]
    if not (lines and (canvas.Gradebook.is_one(lines) or moodle.Worksheet.is_one(lines))):
        message = _("{path} is neither Moodle's grading worksheet nor Canvas's gradebook export.")
        raise Refusal(message.format(path=path))
    folder.gradebook = lines


def take_export(folder: Folder, export: Path, layout: str | None, apart_from: list[Path]) -> None:
    read_edits(folder)  # if they cannot be read, say so before the marking and not after
    system = _system_of_gradebook(folder)
    book = canvas.Gradebook(folder.gradebook if system == "canvas" else [])
    layout, found = owners.owners(exports.files_in(export, apart_from), layout, book.students)
    click.echo(sentences(_(LAYOUTS[layout]), _("If that is wrong, add --layout.")))
    click.echo(_("Students found: {count}").format(count=len(found)))
    for student in folder.take_in(found):
        message = _("{name}: this download is older than the work that was marked, which stays.")
        click.echo(message.format(name=student.name))
    if system and (layout not in (system, "plain") or system != _system(folder)):
        raise Refusal(_("The gradebook and the submissions are not from the same system."))
    if system == "canvas":
        book.column(folder.column or folder.assignment.title)
        book.complete(folder)
    elif system == "moodle":
        moodle.Worksheet(folder.gradebook).complete(folder)


def read_edits(folder: Folder) -> tuple[Sheet, list[str]]:
    written = [row for student in folder.students.values() for _work, row in student.rows]
    with speaking(folder.language):
        is_old = bool(written) and not any(ADJUST in row for row in written)
        sheet = Sheet(folder.path / "marks.csv", folder.stages, is_old)
        return sheet, edits.take_edits(sheet.rows, folder.students, folder.stages)


def mark(folder: Folder, jobs: int, memory: float) -> None:
    try:
        count = batch.mark(folder, jobs, memory)
    except KeyboardInterrupt:
        raise Refusal(_("Stopped. Run the same command to go on from here.")) from None
    upload = _write(folder)
    students, stages = list(folder.students.values()), folder.stages
    unmarked = [student for student in students if student.total(stages) is None]
    for student in students:
        if student in unmarked:
            click.echo(f"{student.name}: {rows.status(student, stages, [])}")
        elif student.set_aside:
            click.echo(f"{student.name}: {rows.set_aside(student, stages)}")
    message = _(
        "Notebooks run: {count}. Students marked: {marked}. Not marked: {unmarked}.\n"
        "In {path}, read review.html and edit marks.csv. Then run this again, to bring your edits "
        "into the feedback and the folder upload."
    )
    counts = {"marked": len(students) - len(unmarked), "unmarked": len(unmarked)}
    click.echo("\n".join([message.format(count=count, path=folder.path, **counts), *upload.advice]))
    done = {student.key for student in [*upload.sent, *unmarked]}
    left = [student.name for student in students if student.key not in done]
    if left and (folder.gradebook or _system(folder) == "canvas"):
        message = _(
            "Left out of grades.csv, since it is not certain which row is theirs: {names}. Give "
            "--gradebook a new download, or enter these marks by hand."
        )
        click.echo(message.format(names=listed(left, 20)))


def _write(folder: Folder) -> Upload:
    sheet, lacking = read_edits(folder)  # again, since the teacher may have saved it meanwhile
    if lacking:
        message = _(
            "marks.csv was saved from an earlier copy, without these edits of yours. They still "
            "count. To take one back, close the file, open it again, and empty the cell."
        )
        click.echo("\n  ".join([message, *lacking]))
    students, pages = folder.students.values(), {}
    with speaking(folder.language):
        written = {
            s.key: rows.row_of(s, folder.stages, list(review.mistakes(s, folder).values()))
            for s in students
        }
        folder.remember()  # first, so that marks.csv never holds a row that the record lacks
        folder.write("marks.csv", sheet.content(written))
        folder.write("review.html", review.page(folder).encode())
    for student in students:
        if student.files or student.file or student.remarks or student.edited:
            name, pages[student.key] = (
                feedback.file_name(student),
                feedback.page(student, folder.assignment),
            )
            folder.write(f"feedback/{name}", pages[student.key].encode())
            for earlier in folder.path.glob(f"feedback/*{student.key}.html"):
                if not earlier.samefile(folder.path / "feedback" / name):  # under an earlier name
                    earlier.unlink()
    system = {"canvas": canvas, "moodle": moodle}.get(_system(folder))
    upload = system.upload(folder, pages) if system else Upload()
    upload.write(folder)
    return upload


def _system(folder: Folder) -> str:
    return next((student.system for student in folder.students.values() if student.system), "")


def _system_of_gradebook(folder: Folder) -> str:
    if not folder.gradebook:
        return ""
    return "moodle" if moodle.Worksheet.is_one(folder.gradebook) else "canvas"
