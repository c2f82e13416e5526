"""Write exam sheets, their keys, and question banks for Moodle and Canvas. See --help."""

import argparse
import secrets
import sys
from pathlib import Path

from exams import canvas, moodle, paper
from exams.versions import MOST_PROBLEMS, MOST_VERSIONS, Exam, draw, record

from svmlib import practice, set_language
from svmlib.common.language import LANGUAGES, _

FILES = {
    "sheets.html": paper.sheets,
    "key.html": paper.key,
    "moodle.xml": moodle.bank,
    "canvas.zip": canvas.bank,
    "seeds.json": record,
}


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog="exam.py",
        description=_("Write exam sheets, their keys, and question banks for Moodle and Canvas."),
        epilog=_("Example: {command}").format(command="exam.py dual kernel soft --versions 30"),
    )
    add = command.add_argument
    kinds = _("the problems, in order. Each is one of: {known}")
    add("kinds", nargs="+", metavar="KIND", help=kinds.format(known=", ".join(practice.KINDS)))
    size = command.add_mutually_exclusive_group(required=True).add_argument
    size("--versions", type=int, metavar="N", help=_("how many versions to make"))
    size("--class-list", metavar="FILE", help=_("make one version for each name in this file"))
    add("--name-column", metavar="HEADING", help=_("the class list's column of names"))
    add("--language", choices=LANGUAGES, default="en")
    add("--title", default=_("Support vector machines"), help=_("the heading of every page"))
    add("--two-sided", action="store_true", help=_("give each sheet an even number of pages"))
    add("--seed", type=int, help=_("make again the exam whose key shows this seed"))
    add("--out", type=Path, default=Path("exam"), metavar="FOLDER", help=_("by default, exam"))
    add("--overwrite", action="store_true", help=_("replace an exam that is in the folder"))
    return command


def prepare(options: argparse.Namespace) -> Exam:
    if options.class_list:
        from exams.class_list import students  # it needs pandas, and nothing else here does

        names = students(options.class_list, options.name_column)
        message = _("The class list has {count} names, from {first} to {last}.")
        print(message.format(count=len(names), first=names[0], last=names[-1]))
    count = len(names) if options.class_list else options.versions
    kinds = " ".join(options.kinds).replace(",", " ").lower().split()
    if not (1 <= count <= MOST_VERSIONS and 1 <= len(kinds) <= MOST_PROBLEMS):
        message = _("An exam has 1 to {versions} versions, and 1 to {problems} problems in each.")
        raise ValueError(message.format(versions=MOST_VERSIONS, problems=MOST_PROBLEMS))
    seed = secrets.randbits(80) if options.seed is None else options.seed
    versions = draw(kinds, names if options.class_list else [""] * count, seed)
    title = " ".join(options.title.split()) or _("Support vector machines")
    return Exam(title, options.language, seed, versions, options.two_sided)


def write(options: argparse.Namespace) -> None:
    taken = [name for name in FILES if (options.out / name).exists()]
    if taken and not options.overwrite:
        raise ValueError(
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


def main(arguments: list[str]) -> None:
    early = argparse.ArgumentParser(prog="exam.py", add_help=False)
    early.add_argument("--language", choices=LANGUAGES, default="en")
    set_language(early.parse_known_args(arguments)[0].language)
    try:
        write(parser().parse_args(arguments))
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except ImportError as error:
        message = _("{name} is not installed. In the course's folder, run: {command}")
        command = f'{sys.executable} -m pip install -e ".[teacher]"'
        sys.exit(message.format(name=error.name, command=command))


if __name__ == "__main__":
    main(sys.argv[1:])
