"""The subcommands, the language, and one way to refuse."""

import gettext
import io
import os
import sys
from unittest.mock import patch

import click

from . import Refusal

try:
    from . import assign, handout
    from .authoring import command as authoring
    from .exams import command as exam
    from .grading import command as mark
    from .language import LANGUAGES, LOCALE, N_, _, speaking
    from .site import command as site
except ModuleNotFoundError as error:
    sys.exit(
        f"svmteach needs {error.name}. In the course's folder, run: {sys.executable} -m pip "
        'install ".[course]" ./teacher'
    )

COMMANDS = [
    handout.command,
    assign.command,
    mark.command,
    exam.command,
    site.command,
    *authoring.COMMANDS,
]
# click looks these up in our catalogue.
CLICKS_WORDS = [
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("Error: {message}"),
    N_("Missing argument"),
    N_("Aborted!"),
    N_("Try '{command} {option}' for help."),
]


class InTermOrder(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


def group() -> click.Group:
    about = _(
        "Hand out the lessons on support vector machines, set and mark work, make exams, and "
        "publish a site. Each command has its own --help, with an example."
    )
    language = click.Option(
        ["--language"], type=click.Choice(LANGUAGES), expose_value=False, help="English / 中文"
    )
    example = _("Example: {command}").format(command="svmteach assign lab")
    return InTermOrder("svmteach", COMMANDS, params=[language], help=about, epilog=example)


def language_in(arguments: list[str]) -> str:
    """It is needed before click reads the rest, for the help and the errors."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    named = [b for a, b in zip(words, words[1:], strict=False) if a == "--language"]
    return named[-1] if named and named[-1] in LANGUAGES else ""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(map(str, arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows may have no Chinese
    chosen = language_in(arguments)
    gettext.bindtextdomain(gettext.textdomain("svmteach"), LOCALE)
    with speaking(chosen or "en"), patch.dict(os.environ, LANGUAGE=chosen or "en"):
        try:
            group().main(arguments, "svmteach", standalone_mode=False, obj=chosen)
        except click.ClickException as error:
            error.show()
            sys.exit(error.exit_code)
        except click.Abort:
            sys.exit(_("Aborted!"))
        except (Refusal, OSError) as error:
            sys.exit(str(error))
