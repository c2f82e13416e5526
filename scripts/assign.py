"""Write the notebook to hand out: the lab, or exercises from the lessons. See --help."""

import argparse
import sys
from pathlib import Path

from marking import command

from svmlib.common.language import LANGUAGES, _


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="assign.py",
        description=_("Write the notebook to hand out: the lab, or exercises from the lessons."),
        epilog=_("Example: {command}").format(command="assign.py 2 7.2 9.2 --out week3.ipynb"),
    )
    add = parser.add_argument
    add("names", nargs="+", metavar="WHAT", help=_("lab, a lesson such as 7, or an exercise: 7.2"))
    add("--language", choices=LANGUAGES, default="en")
    add("--out", default="assignment.ipynb", metavar="FILE", help=_("by default, assignment.ipynb"))
    add("--overwrite", action="store_true", help=_("replace the file if it exists"))
    add("--hosted", action="store_true", help=_("begin with a cell that installs svmlib"))
    add("--address", help=_("of your site, to install svmlib from; implies --hosted"))
    return parser


def write(arguments: list[str]) -> None:
    options = parser().parse_args(arguments)
    import for_students
    import nbformat
    from marking.assignment import ROOT, Assignment

    out = Path(options.out.removesuffix(".ipynb") + ".ipynb")
    if out.exists() and not options.overwrite:
        message = _("{path} exists. Choose another name with --out, or add --overwrite.")
        raise ValueError(message.format(path=out))
    try:
        address = options.address and for_students.site_address(options.address)
    except ValueError:
        raise ValueError(_("--address must be like https://example.org/svm/")) from None
    assignment = Assignment(" ".join(options.names).replace(",", " ").split(), options.language)
    notebook, notes = assignment.release(), assignment.notes
    if options.hosted or address:
        wheel = for_students.build_wheel(ROOT, out.parent)
        notebook = for_students.with_set_up(notebook, wheel.name, address)
        if not address:
            notes.append(_("Hand out {path} too: the first cell installs it.").format(path=wheel))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8")
    message = _("Wrote {path}, with {names}. Keep a copy: mark.py needs it.")
    names = ", ".join(stage.name for stage in assignment.stages)
    print(message.format(path=out, names=names), *notes, sep="\n")


if __name__ == "__main__":
    command.run(write, sys.argv[1:])
