"""Write the notebook to hand out: the lab, or exercises from the lessons."""

from pathlib import Path

import click

from . import Refusal, notebooks, set_up
from .commands import course_option, subcommand, use_option
from .course import Course, is_withheld, language_of
from .language import N_, _, present_language


@subcommand(
    "assign",
    N_("Write the notebook to hand out: the lab, or exercises from the lessons."),
    "2 7.2 9.2 --out week3.ipynb",
)
@click.argument("names", nargs=-1, required=True, metavar="WHAT...")
@click.option("--out", default="assignment.ipynb", help=N_("by default, assignment.ipynb"))
@click.option("--overwrite", is_flag=True, help=N_("replace the file if it exists"))
@click.option("--hosted", is_flag=True, help=N_("begin with a cell that installs svmlib"))
@click.option("--address", help=N_("of your site, to install svmlib from; implies --hosted"))
@course_option
@use_option
def command(
    names: tuple[str, ...],
    out: str,
    overwrite: bool,
    hosted: bool,
    address: str | None,
    folder: Path,
    use: str | None,
) -> None:
    from .grading.assignment import Assignment

    file = Path(out.removesuffix(".ipynb") + ".ipynb")
    if file.exists() and not overwrite:
        message = _("{path} exists. Choose another name with --out, or add --overwrite.")
        raise Refusal(message.format(path=file))
    address, course = set_up.site_address(address), Course.find(folder)
    lessons = course.lessons(
        lambda name: language_of(name) == present_language() and not is_withheld(name), use
    )
    assignment = Assignment(" ".join(names).replace(",", " ").split(), lessons)
    notebook = assignment.release()
    if hosted or address:
        wheel = set_up.build_wheel(course.root, file.parent)
        notebook = set_up.with_set_up(notebook, wheel.name, address)
        if not address:
            click.echo(_("Hand out {path} too: the first cell installs it.").format(path=wheel))
    file.parent.mkdir(parents=True, exist_ok=True)
    notebooks.write(notebook, file)
