"""Mark what Canvas or Moodle exports, and write marks.csv and feedback. See --help."""

import argparse
import os
import sys
from pathlib import Path

from marking import command

from svmlib import set_language
from svmlib.common.language import LANGUAGES, N_, _

WARNING = N_(
    "Marking runs your students' code on this computer, with your rights. That code can read, "
    "change or send any file that you can. To be safe, mark in a virtual machine or in an account "
    "that holds nothing else."
)


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mark.py",
        description=_("Mark what Canvas or Moodle exports.") + " " + _(WARNING),
        epilog=_("Example: {command}").format(command="mark.py assignment.ipynb submissions.zip"),
    )
    add = parser.add_argument
    add("assignment", type=Path, help=_("the notebook that assign.py wrote"))
    add("submissions", type=Path, help=_("the zip file or folder"))
    add("--out", type=Path, metavar="FOLDER", help=_("by default, NAME-marks beside NAME.ipynb"))
    add("--yes", action="store_true", help=_("run the students' code without asking first"))
    add("--again", action="store_true", help=_("mark everything anew; your edits still stay"))
    add("--jobs", type=int, metavar="N", help=_("notebooks at a time; by default, one a core"))
    add("--memory", type=float, default=1, metavar="GB", help=_("for each notebook; by default, 1"))
    add("--language", choices=LANGUAGES, help=_("of this help; marks follow the assignment's"))
    return parser


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def agreed() -> bool:
    try:
        return input(_("Go on? Type yes or no: ")).strip().lower() in ("y", "yes", "是")
    except EOFError:
        return False


def mark(arguments: list[str]) -> None:
    options = parser().parse_args(arguments)
    if options.memory < 0.25 or (options.jobs is not None and options.jobs < 1):
        raise ValueError(_("--jobs must be at least 1, and --memory at least 0.25."))
    from marking import batch, exports
    from marking.assignment import Assignment, made_of
    from marking.folder import Folder
    from marking.outcome import status

    names, language = made_of(options.assignment)
    set_language(language)
    assignment = Assignment(names, language)
    out = options.out or options.assignment.with_name(f"{options.assignment.stem}-marks")
    folder = Folder(out, assignment)
    students = exports.students(options.submissions, apart_from=[out, options.assignment])
    print(_("Students found: {count}").format(count=len(students)), flush=True)
    if folder.is_new:
        print(_(WARNING), flush=True)
        if not (options.yes or agreed()):
            raise ValueError(_("Nothing was run. To go on without the question, add --yes."))
    if options.again:
        folder.results.clear()
    try:
        count = batch.mark(students, folder, options.jobs or cores(), options.memory * 2**30)
    except KeyboardInterrupt:
        sys.exit(_("Stopped. Run the same command to go on from here."))
    folder.write()
    unmarked = [record for record in folder.students.values() if not record["result"]]
    for record in unmarked:
        print(f"{record['name']}: {status(record, assignment.stages)}")
    message = _(
        "Notebooks run: {count}. Students marked: {marked}. Not marked: {unmarked}.\n"
        "Wrote {table}, and a page for each student in {feedback}."
    )
    counts = {"marked": len(folder.students) - len(unmarked), "unmarked": len(unmarked)}
    print(message.format(count=count, table=out / "marks.csv", feedback=out / "feedback", **counts))


if __name__ == "__main__":
    command.run(mark, sys.argv[1:])
