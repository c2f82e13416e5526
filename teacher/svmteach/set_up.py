"""svmlib's wheel, and the cell that installs it where a notebook runs alone."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svmlib import exercises  # noqa: F401  (importing it fills EXERCISES)
from svmlib.course.checking import EXERCISES

from . import Refusal
from .language import _
from .notebooks import exercises_in

# pip is given a file or an address, never the bare name: on an index, "svmlib" is not this library.
SET_UP = '''\
# {comment}
import importlib.util
import pathlib
import shutil
import site
import subprocess
import sys
import tempfile

serves = """
import importlib.metadata, re, svmlib.exercises
version = re.findall("[0-9]+", importlib.metadata.version("svmlib"))
assert list(map(int, version)) >= {version!r}
for number in {numbers!r}:
    svmlib.exercises.hint(number)
"""


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def installer():
    if not importlib.util.find_spec("pip"):
        if shutil.which("uv"):
            return ["uv", "pip", "install", "--python", sys.executable]
        run(sys.executable, "-m", "ensurepip")
    return [sys.executable, "-m", "pip", "install"]


def wheels():
{hosted}    files = pathlib.Path().glob("svmlib-*.whl")
    for file in sorted(files, key=lambda file: -file.stat().st_mtime):
        name = file.name.partition("-any")[0] + "-any.whl"  # {why_name}
        yield pathlib.Path(shutil.copy(file, pathlib.Path(tempfile.mkdtemp(), name))).as_uri()


if run(sys.executable, "-c", serves).returncode:
    for wheel in wheels():
        print({installing!r}, wheel.rpartition("/")[2])
        done = run(*installer(), "--force-reinstall", "--no-deps", wheel)
        if done.returncode or (done := run(*installer(), f"svmlib[course] @ {{wheel}}")).returncode:
            print(done.stderr)
        elif not run(sys.executable, "-c", serves).returncode:
            break
    else:
        raise RuntimeError({missing!r})
    if site.ENABLE_USER_SITE:  # {why_site}
        site.addsitedir(site.getusersitepackages())
    importlib.invalidate_caches()
    if "svmlib" in sys.modules:
        raise RuntimeError({restart!r})
    print({ready!r})'''


def build_wheel(project: Path, folder: Path) -> Path:
    """Write the wheel of the course's svmlib into the folder."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", empty]
        done = subprocess.run(command, cwd=project, capture_output=True, text=True)
        if done.returncode:
            message = _("svmlib's wheel could not be built. It needs the course's whole folder.")
            raise Refusal(f"{done.stderr}\n{message}")
        [built] = Path(empty).iterdir()
        folder.mkdir(parents=True, exist_ok=True)
        (folder / built.name).write_bytes(built.read_bytes())
    return folder / built.name


def site_address(text: str | None) -> str | None:
    """The top of the published site, from what a teacher copies out of the browser."""
    if text is None:
        return None
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text):
        raise Refusal(_("--address must be like https://example.org/svm/"))
    return re.sub(r"/((en|zh)/)?[^/]*\.html$", "", text).rstrip("/") + "/"


def with_set_up(notebook: NotebookNode, wheel: str, address: str | None) -> NotebookNode:
    """The notebook after one cell, in the present language, that installs svmlib if need be."""
    numbers = [n for cell in notebook.cells for n in exercises_in(cell) if n in EXERCISES]
    code = SET_UP.format(
        comment=_("Run this first. It installs svmlib, the course's library, if need be."),
        version=list(map(int, re.findall("[0-9]+", wheel.split("-")[1]))),
        numbers=numbers,
        hosted=f"    yield {address + wheel!r}\n" if address else "",
        why_name=_("a browser may have added “(1)”"),
        missing=_(
            "svmlib is missing, or too old for this notebook. Get {wheel} from the course's site "
            "(“Download svmlib”) or from your teacher, put it beside this notebook (on Colab, "
            "upload it under Files), and run this cell again."
        ).format(wheel=wheel),
        installing=_("Installing, which may take a minute:"),
        why_site=_("on a hub, pip may have made this folder just now"),
        restart=_("svmlib is now up to date. Restart the kernel, and run the notebook again."),
        ready=_("svmlib is installed. Go on to the next cell."),
    )
    cell = nbformat.v4.new_code_cell(code, id="set-up")
    if notebook.nbformat_minor < 5:
        del cell["id"]
    return nbformat.from_dict({**notebook, "cells": [cell, *notebook.cells]})
