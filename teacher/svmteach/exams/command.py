"""Write exam sheets, their keys, and question banks for Moodle and Canvas. See --help."""

import secrets
from types import SimpleNamespace
from typing import Any

import click

from .. import Refusal
from ..commands import PATH, subcommand
from ..language import N_, _, present_language
from . import canvas, moodle, paper
from .versions import MOST_PROBLEMS, MOST_VERSIONS, Exam, draw, record

FILES = {
    "sheets.html": paper.sheets,
    "key.html": paper.key,
    "moodle.xml": moodle.bank,
    "canvas.zip": canvas.bank,
    "seeds.json": record,
}


def prepare(options: SimpleNamespace) -> Exam:
    if options.class_list:
        from .class_list import students  # it needs pandas, and nothing else here does

        names = students(options.class_list, options.name_column)
        message = _("The class list has {count} names, from {first} to {last}.")
        print(message.format(count=len(names), first=names[0], last=names[-1]))
    count = len(names) if options.class_list else options.versions
    kinds = " ".join(options.kinds).replace(",", " ").lower().split()
    if not (1 <= count <= MOST_VERSIONS and 1 <= len(kinds) <= MOST_PROBLEMS):
        message = _("An exam has 1 to {versions} versions, and 1 to {problems} problems in each.")
        raise Refusal(message.format(versions=MOST_VERSIONS, problems=MOST_PROBLEMS))
    seed = secrets.randbits(80) if options.seed is None else options.seed
    versions = draw(kinds, names if options.class_list else [""] * count, seed)
    title = " ".join((options.title or "").split()) or _("Support vector machines")
    return Exam(title, present_language(), seed, versions, options.two_sided)


def write(options: SimpleNamespace) -> None:
    taken = [name for name in FILES if (options.out / name).exists()]
    if taken and not options.overwrite:
        raise Refusal(
            _(
                "{path} exists, and may belong to sheets that are already printed. Choose another "
                "folder with --out, or add --overwrite."
            ).format(path=options.out / taken[0])
        )
    exam = prepare(options)
    # All are made before any is written, so that a failure cannot part the sheets from their key.
    contents = {name: make(exam) for name, make in FILES.items()}
    options.out.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (options.out / name).write_bytes(content)
    message = _("Wrote {files} in {folder}. Only sheets.html is for students' eyes.")
    print(message.format(files=", ".join(FILES), folder=options.out))


@subcommand(
    "exam",
    N_("Write exam sheets, their keys, and question banks for Moodle and Canvas."),
    "dual kernel soft --versions 30",
)
@click.argument("kinds", nargs=-1, required=True, metavar="KIND...")
@click.option("--versions", type=int, metavar="N", help=N_("how many versions to make"))
@click.option(
    "--class-list", metavar="FILE", help=N_("make one version for each name in this file")
)
@click.option("--name-column", metavar="HEADING", help=N_("the class list's column of names"))
@click.option("--title", help=N_("the heading of every page"))
@click.option("--two-sided", is_flag=True, help=N_("give each sheet an even number of pages"))
@click.option("--seed", type=int, help=N_("make again the exam whose key shows this seed"))
@click.option("--out", type=PATH, default="exam", metavar="FOLDER", help=N_("by default, exam"))
@click.option("--overwrite", is_flag=True, help=N_("replace an exam that is in the folder"))
def command(**options: Any) -> None:
    write(SimpleNamespace(**options))
