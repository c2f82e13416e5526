"""Compile the standard library and numpy, once, before any student's code is met."""

import base64
import importlib.util
import io
import marshal
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ..wire import Wire


def serve(send: Callable[[str], Any], receive: Callable[[], str]) -> None:
    wire = Wire(send, receive)
    wire.say("result", {"python.zip": _python, "numpy.zip": _numpy})
    wire.listen()


def _python() -> str:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        return _zipped({name: library.read(name) for name in library.namelist()})


def _numpy() -> str:
    top = Path(np.__file__).parent
    files = [file for file in top.rglob("*") if file.suffix in (".py", ".so")]
    return _zipped({str(file.relative_to(top.parent)): file.read_bytes() for file in files})


def _zipped(files: dict[str, bytes]) -> str:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            if name.endswith(".py"):
                code = marshal.dumps(compile(data, name, "exec", dont_inherit=True))
                name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + code
            archive.writestr(name, data)
    return base64.b64encode(content.getvalue()).decode()
