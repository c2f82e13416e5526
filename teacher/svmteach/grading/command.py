"""Mark what Canvas or Moodle exports, and write marks.csv and feedback."""

from pathlib import Path

import click

from ..commands import EXISTING, subcommand
from ..language import N_


@subcommand("mark", N_("Mark what Canvas or Moodle exports."), "assignment.ipynb submissions.zip")
@click.argument("assignment", type=EXISTING)
@click.argument("submissions", type=EXISTING)
def command(assignment: Path, submissions: Path) -> None:
    raise NotImplementedError
