"""`svmteach exam`: from the options to the files."""

import re
import secrets
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import click

from svmlib.course.drills import CLASSES, LESSONS, LEVELS

from .. import Refusal
from ..commands import PATH, subcommand
from ..language import N_, _, present_language, speaking
from . import key, moodle, record, sheets
from .versions import MOST_PROBLEMS, MOST_VERSIONS, Exam, Recipe, recipe_of

WRITTEN = re.compile(r"(sheets|key|working)\.html|seeds\.json|canvas\.zip|moodle(-\d+)?\.xml")
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@subcommand(
    "exam",
    N_(
        "Write a different exam for each student, with its key.\n\nEach KIND is one problem: "
        "line, dual, kkt, lift, kernel, soft, smo, tube, concept, whatif or match."
    ),
    "concept dual soft --versions 30",
    N_("of the exam"),
)
@click.argument("kinds", nargs=-1, metavar="KIND...")
@click.option("--versions", type=int, metavar="N", help=N_("how many versions to make"))
@click.option(
    "--class-list", metavar="FILE", help=N_("make one version for each name in this file")
)
@click.option("--name-column", metavar="HEADING", help=N_("the class list's column of names"))
@click.option("--questions", type=FILE, help=N_("your own questions, in text2qti's format"))
@click.option("--level", type=click.Choice(LEVELS), help=N_("by default, 2"))
@click.option(
    "--lesson",
    type=click.IntRange(1, LESSONS[-1]),
    metavar="N",
    help=N_("the last lesson taught; by default 6, or later if a kind needs it"),
)
@click.option("--title", help=N_("the heading of every page"))
@click.option(
    "--minutes",
    type=click.IntRange(1),
    metavar="N",
    help=N_("the time that the sheets allow; by default, an estimate"),
)
@click.option("--two-sided", is_flag=True, help=N_("give each sheet an even number of pages"))
@click.option("--working", is_flag=True, help=N_("also write every version's full working"))
@click.option(
    "--bank",
    type=click.Choice(["moodle", "canvas"], case_sensitive=False),
    multiple=True,
    help=N_("also write a question bank; give it twice for both"),
)
@click.option(
    "--from",
    "source",
    type=FILE,
    help=N_("make the exam of this seeds.json again, and add any further students"),
)
@click.option("--seed", type=int, help=N_("make again the exam whose key shows this seed"))
@click.option("--out", type=PATH, default="exam", metavar="FOLDER", help=N_("by default, exam"))
@click.option("--overwrite", is_flag=True, help=N_("replace an exam that is in the folder"))
def command(**given: Any) -> None:
    options = SimpleNamespace(**given)
    earlier = sorted(path for path in options.out.glob("*") if WRITTEN.fullmatch(path.name))
    if earlier and not options.overwrite:
        raise Refusal(
            _(
                "{path} exists, and may belong to sheets that are already printed. Choose another "
                "folder with --out, or add --overwrite."
            ).format(path=earlier[0])
        )
    exam = _again(options) if options.source else _new(options)
    # All are made before any is written, so that a failure cannot part the sheets from their key.
    with speaking(exam.language):
        contents = _files(exam, options)
    options.out.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (options.out / name).write_bytes(content)
    for path in earlier:
        if path.name not in contents:  # it would not fit the new sheets
            path.unlink()
    message = _("Wrote {files} in {folder}. Only sheets.html is for students' eyes.")
    print(message.format(files=", ".join(contents), folder=options.out))


def _new(options: SimpleNamespace) -> Exam:
    if options.versions is None and not options.class_list:
        raise Refusal(_("Say who sits the exam, with --versions or --class-list."))
    seed, level = options.seed, options.level or 2
    kinds = _kinds(options)
    exam = Exam(
        _("Support vector machines"),
        present_language(),
        secrets.randbits(80) if seed is None else seed,
        question_file=_text_of(options.questions) if options.questions else "",
        lesson=_last_lesson(kinds, options.lesson),
    )
    recipes: list[Recipe] = [
        {"kind": kind, "level": level, "lesson": exam.lesson if kind == "concept" else None}
        for kind in kinds
    ]
    if len(recipes) > MOST_PROBLEMS or not (exam.questions or recipes):
        raise _too_many()
    exam = _as_asked(exam, options)
    return exam.with_versions_for(_further_students(exam, options), recipes)


def _again(options: SimpleNamespace) -> Exam:
    _refuse_beside("--from", options, "kinds", "seed", "level", "lesson", "questions")
    exam = _as_asked(record.read(options.source), options)
    recipes = list(map(recipe_of, exam.versions[0].problems))
    longer = exam.with_versions_for(_further_students(exam, options), recipes)
    message = _("Versions kept as they were: {kept}. New versions, at the end: {new}.")
    print(message.format(kept=len(exam.versions), new=len(longer.versions) - len(exam.versions)))
    return longer


def _as_asked(exam: Exam, options: SimpleNamespace) -> Exam:
    """With the options that change how it looks, and none of its problems."""
    return replace(
        exam,
        title=" ".join((options.title or "").split()) or exam.title,
        language=click.get_current_context().obj or exam.language,
        two_sided=options.two_sided or exam.two_sided,
        stated_minutes=options.minutes or exam.stated_minutes,
    )


def _kinds(options: SimpleNamespace) -> list[str]:
    kinds = " ".join(options.kinds).replace(",", " ").lower().split()
    if unknown := [kind for kind in kinds if kind not in CLASSES]:
        message = _("There is no kind of problem {kind!r}. Choose from {known}.")
        raise Refusal(message.format(kind=unknown[0], known=", ".join(CLASSES)))
    return kinds


def _last_lesson(kinds: list[str], stated: int | None) -> int:
    needed = {kind: CLASSES[kind].lesson for kind in kinds if kind != "concept"}
    lesson = stated or max([CLASSES["concept"].lesson, *needed.values()])
    if late := [kind for kind in needed if needed[kind] > lesson]:
        message = _("{kind} needs lesson {needed}, and --lesson stops at {lesson}.")
        raise Refusal(message.format(kind=late[0], needed=needed[late[0]], lesson=lesson))
    return lesson


def _further_students(exam: Exam, options: SimpleNamespace) -> list[str]:
    """Those who have no version yet. A version that is for nobody in particular has the name ""."""
    named, placed = [], Counter(version.student for version in exam.versions)
    for name in _class_list(options) if options.class_list else ():
        placed[name] -= 1  # counted, since two students may share a name
        if placed[name] < 0:
            named.append(name)
    count = len(exam.versions) + len(named) if options.versions is None else options.versions
    if not 1 <= count <= MOST_VERSIONS:
        raise _too_many()
    if count < len(exam.versions):
        message = _("The exam has {count} versions already. Give --versions the new total.")
        raise Refusal(message.format(count=len(exam.versions)))
    return named or [""] * (count - len(exam.versions))


def _class_list(options: SimpleNamespace) -> list[str]:
    from .class_list import students  # it needs pandas, which is slow to load

    _refuse_beside("--class-list", options, "versions")
    try:
        names = students(options.class_list, options.name_column)
    except ValueError as error:
        raise Refusal(str(error)) from None
    message = _("Names in the class list: {count}, from {first} to {last}.")
    print(message.format(count=len(names), first=names[0], last=names[-1]))
    return names


def _text_of(path: Path) -> str:
    from charset_normalizer import from_path

    text = from_path(path, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"]).best()
    if text is None:
        raise Refusal(_("{file} is not plain text. Save it as text, in UTF-8.").format(file=path))
    return "\n".join(str(text).splitlines()) + "\n"


def _files(exam: Exam, options: SimpleNamespace) -> dict[str, bytes]:
    contents = {
        "sheets.html": sheets.sheets(exam),
        "key.html": key.key(exam),
        "seeds.json": record.write(exam),
    }
    if options.working:
        contents["working.html"] = key.working(exam)
    if "moodle" in options.bank:
        contents |= moodle.bank(exam)
    if "canvas" in options.bank:
        from . import canvas  # text2qti is slow to load

        contents |= canvas.bank(exam)
    return contents


def _refuse_beside(option: str, options: SimpleNamespace, *others: str) -> None:
    for name in others:
        if getattr(options, name) not in (None, ()):
            other = "KIND" if name == "kinds" else "--" + name.replace("_", "-")
            raise Refusal(
                _("{one} and {other} cannot go together.").format(one=option, other=other)
            )


def _too_many() -> Refusal:
    message = _("An exam has 1 to {versions} versions, and 1 to {problems} problems in each.")
    return Refusal(message.format(versions=MOST_VERSIONS, problems=MOST_PROBLEMS))
