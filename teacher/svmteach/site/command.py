"""Build the static site and its slides from the notebooks."""

import importlib.util
import sys
from pathlib import Path

import click

from .. import Refusal
from ..commands import PATH, course_option, subcommand, use_option
from ..course import Course
from ..language import N_, _
from ..set_up import site_address


def require_extra() -> None:
    if not importlib.util.find_spec("myst_nb"):
        message = _("This needs svmteach's extra `site`. In the course's folder, run: {command}")
        raise Refusal(message.format(command=f'{sys.executable} -m pip install "./teacher[site]"'))


@subcommand(
    "site",
    N_(
        "Build a static site with the lessons, their exercises and their slides.\n\n"
        "Building again replaces what the last build wrote, and nothing else."
    ),
    "--address https://example.org/svm/",
)
@click.option("--out", type=PATH, metavar="FOLDER", help=N_("by default, site in the course"))
@click.option(
    "--solutions/--no-solutions", help=N_("publish the solutions and the teachers' pages too")
)
@click.option("--still", is_flag=True, help=N_("quick: live figures stay pictures"))
@click.option(
    "--address",
    metavar="URL",
    help=N_("where it will be published, so that a notebook can install svmlib from there"),
)
@course_option
@use_option
def command(
    out: Path | None,
    solutions: bool,
    still: bool,
    address: str | None,
    folder: Path,
    use: str | None,
) -> None:
    require_extra()
    from .build import build

    course = Course.find(folder)
    out = out or course.root / "site"
    build(course, out.resolve(), solutions, not still, site_address(address), use)
    click.echo(_("Open {path}").format(path=out / "index.html"))
