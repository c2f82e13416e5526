"""Write the notebook to hand out: the lab, or exercises from the lessons."""

from collections.abc import Iterable
from pathlib import Path

import click

from . import Refusal, notebooks, set_up
from .commands import course_option, subcommand, use_option
from .course import LESSON, Course, english_of, is_withheld, language_of, lesson_of
from .language import N_, _, present_language


@subcommand(
    "assign",
    N_(
        "Write the notebook to hand out: the lab, or exercises from the lessons.\n\n"
        "WHAT is lab, a lesson such as 7, or an exercise such as 7.2. Each exercise or stage is "
        "worth 1 point, unless you give its points, or those of the whole, after an equals sign."
    ),
    "2.2=2 7.2=5 lab=14 --out week3.ipynb",
    language=N_("of the notebook, and of its marks"),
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
    from .grading.assignment import compose
    from .grading.issued import MADE_OF
    from .grading.points import asked_in, lesson_in

    file = Path(out.removesuffix(".ipynb") + ".ipynb")
    if file.exists() and not overwrite:
        message = _("{path} exists. Choose another name with --out, or add --overwrite.")
        raise Refusal(message.format(path=file))
    address, course = set_up.site_address(address), Course.find(folder)
    asked = asked_in(names)

    def is_lesson(name: str) -> bool:
        is_spoken = language_of(name) in ("en", present_language())
        return is_spoken and bool(LESSON.fullmatch(name)) and not is_withheld(name)

    used = set(map(lesson_in, asked))
    chosen = course.editions(lambda name: is_lesson(name) and lesson_of(name) in used, use)
    lessons = {name: chosen[name] for name in _translated(chosen)}
    # A question may cite another lesson's formula. Nothing else is taken from these.
    files = _translated(filter(is_lesson, map(course.name, course.notebook_files())))
    others = [(course.root / name).read_bytes() for name in files if lesson_of(name) not in used]
    notebook = compose(asked, lessons, list(map(notebooks.parse, others)))
    if hosted or address:
        wheel = set_up.build_wheel(course.root, file.parent)
        notebook = set_up.with_set_up(notebook, wheel.name, address)
        if not address:
            click.echo(_("Hand out {path} too: the first cell installs it.").format(path=wheel))
    file.parent.mkdir(parents=True, exist_ok=True)
    notebooks.write(notebook, file)
    message = _("Wrote {path}, with {names}. Keep a copy: svmteach mark needs it.")
    stages = [f"{name}={points:.3g}" for name, points in notebook.metadata[MADE_OF].points.items()]
    click.echo(message.format(path=file, names=", ".join(stages)))


def _translated(names: Iterable[str]) -> list[str]:
    """Of each lesson, the translation if it is among these, and otherwise the English."""
    twins = {english_of(name): name for name in sorted(names, key=language_of)}
    return [twins[name] for name in sorted(twins)]
