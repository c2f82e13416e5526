"""Mark what Canvas or Moodle exports, and write the marks, the feedback and what goes back."""

import os
from pathlib import Path

import click

from ..commands import EXISTING, PATH, subcommand
from ..language import N_, speaking


@subcommand(
    "mark",
    N_(
        "Mark what Canvas or Moodle exports.\n\n"
        "ASSIGNMENT is your own copy of the notebook that svmteach assign wrote. SUBMISSIONS is "
        "the zip or folder. Students' code runs where it can reach none of your files, and no "
        "network. Run the command again after late work, or after you edit marks.csv."
    ),
    "assignment.ipynb submissions.zip --gradebook grades.csv",
    language=N_("of this command's own words; by default, the assignment's"),
)
@click.argument("assignment", type=EXISTING)
@click.argument("submissions", type=EXISTING)
@click.option(
    "--gradebook",
    type=EXISTING,
    metavar="FILE",
    help=N_("Moodle's grading worksheet, or Canvas's gradebook export"),
)
@click.option("--column", metavar="TITLE", help=N_("the assignment's title in Canvas"))
@click.option(
    "--layout",
    type=click.Choice(["canvas", "moodle", "plain"]),
    help=N_("how the files are named, if the command guesses wrongly"),
)
@click.option(
    "--out", type=PATH, metavar="FOLDER", help=N_("by default, NAME-marks beside NAME.ipynb")
)
@click.option("--again", is_flag=True, help=N_("mark everything anew; your edits still stay"))
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help=N_("notebooks at a time; by default, one a core"),
)
@click.option(
    "--memory",
    type=click.FloatRange(0.25, 4),
    default=1,
    metavar="GB",
    help=N_("for each notebook; by default, 1"),
)
@click.pass_obj
def command(
    language: str,
    assignment: Path,
    submissions: Path,
    gradebook: Path | None,
    column: str | None,
    layout: str | None,
    out: Path | None,
    again: bool,
    jobs: int | None,
    memory: float,
) -> None:
    from . import folder, run
    from .issued import Assignment

    issued, out = (
        Assignment.read(assignment),
        out or assignment.with_name(f"{assignment.stem}-marks"),
    )
    with speaking(language or issued.language), folder.opened(out, issued) as marks:
        marks.column = column or marks.column
        if gradebook:
            run.take_gradebook(marks, gradebook)
        run.take_export(marks, submissions, layout, [out, assignment, gradebook or assignment])
        if again:
            marks.results.clear()
        run.mark(marks, jobs or cores(), memory * 2**30)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
