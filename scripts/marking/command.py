"""What the two commands share: their language, and how they refuse."""

import argparse
import sys
from collections.abc import Callable

from svmlib import set_language
from svmlib.common.language import LANGUAGES, _


def run(work: Callable[[list[str]], None], arguments: list[str]) -> None:
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--language", choices=LANGUAGES, default="en")
    set_language(early.parse_known_args(arguments)[0].language)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows may have no Chinese
    try:
        from for_students import Refusal

        try:
            work(arguments)
        except (ValueError, OSError, Refusal) as error:
            sys.exit(str(error))
    except ImportError as error:
        message = _("{name} is not installed. In the course's folder, run: {command}")
        command = f'{sys.executable} -m pip install -e ".[teacher]"'
        sys.exit(message.format(name=error.name, command=command))
