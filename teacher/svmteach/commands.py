"""What the subcommands share: help in either language, and the options that find the lessons."""

import copy
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .language import LANGUAGES, N_, _

Function = Callable[..., Any]
PATH = click.Path(path_type=Path)
EXISTING = click.Path(exists=True, path_type=Path)


class Command(click.Command):
    """Its words are written down once, with N_, and translated whenever they are shown."""

    def format_help(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        shown = copy.copy(self)
        shown.help, shown.add_help_option = _(str(self.help)), False
        shown.params = list(map(copy.copy, self.get_params(context)))
        shown.epilog = "\b\n" + _("Example: {command}").format(command=self.epilog)
        for option in shown.params:
            if isinstance(option, click.Option) and option.help:
                option.help = _(option.help)
        click.Command.format_help(shown, context, formatter)

    def get_short_help_str(self, limit: int = 0) -> str:
        return _(str(self.help)).partition("\n")[0]


def subcommand(
    name: str, about: str, example: str, language: str = N_("of this command's own words")
) -> Callable[[Function], click.Command]:
    """The first line of `about` is the summary. `language` says what --language decides.

    That option is read before all others, so the function does not get it: see present_language.
    """
    choose = click.option(
        "--language", type=click.Choice(LANGUAGES), expose_value=False, help=language
    )
    make = click.command(name, cls=Command, help=about, epilog=f"svmteach {name} {example}")
    return lambda function: make(choose(function))


course_option = click.option(
    "--course",
    "folder",
    type=EXISTING,
    default=".",
    metavar="FOLDER",
    help=N_("the course's folder; by default, this one or the nearest above it"),
)
use_option = click.option(
    "--use",
    type=click.Choice(["committed", "working"]),
    help=N_("which version of a lesson that you have changed, without being asked"),
)
