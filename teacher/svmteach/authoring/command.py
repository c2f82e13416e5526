"""The commands for whoever changes a lesson."""

import os
from pathlib import Path

import click

from .. import Refusal, editions, notebooks
from ..commands import EXISTING, course_option, subcommand
from ..course import Course
from ..language import N_, _

NOTEBOOKS = click.argument("files", nargs=-1, required=True, type=EXISTING, metavar="NOTEBOOK...")


@subcommand(
    "refresh",
    N_(
        "Run notebooks that you have changed, and store them clean.\n\n"
        "With none named, it updates the Chinese catalogues and runs them all."
    ),
    "notebooks/02_dual_problem.ipynb",
)
@click.argument("files", nargs=-1, type=EXISTING, metavar="[NOTEBOOK]...")
@click.option("--catalogues", is_flag=True, help=N_("only update and compile the catalogues"))
@course_option
def refresh(files: tuple[Path, ...], catalogues: bool, folder: Path) -> None:
    from . import catalogue, running

    if not files:
        course = Course.find(folder)
        catalogue.update(course.root)
        files = () if catalogues else tuple(course.notebook_files())
    for path in files:
        click.echo(os.path.relpath(path))
        running.refresh(path)


@subcommand(
    "translated",
    N_("Record that a Chinese notebook says what its English twin now says."),
    "notebooks/zh/01_linear_svm.ipynb",
)
@NOTEBOOKS
def translated(files: tuple[Path, ...]) -> None:
    for path in files:
        if not (english := editions.original_of(path)):
            raise Refusal(_("{path} is not in notebooks/zh.").format(path=path))
        editions.accept(notebooks.read(english), chinese := notebooks.read(path))
        notebooks.write(chinese, path)


@subcommand(
    "slides",
    N_("Put a lesson's slides on one picture, and say what does not fit."),
    "notebooks/01_linear_svm.ipynb",
)
@NOTEBOOKS
def slides(files: tuple[Path, ...]) -> None:
    from ..site.command import require_extra

    require_extra()
    from .slides import look

    if faults := [f"{path}: {fault}" for path in files for fault in look(path.resolve())]:
        raise Refusal("\n".join(faults))


COMMANDS = [refresh, translated, slides]
