"""Python and numpy as WebAssembly, in which both the site and marking run students' code.

Every file is pinned by its hash, and fetched once into the user's cache, from whichever registries
their npm and pip settings name.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from deno import find_deno_bin
from filelock import FileLock
from platformdirs import user_cache_path

from . import Refusal
from .language import _

PYODIDE_VERSION = "314.0.8"
PYODIDE = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
# numpy's first wheel for Pyodide. Its platform and Python go with Pyodide's version.
NUMPY = (
    "numpy==2.6.0rc1 --hash=sha256:e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def folder() -> Path:
    """It holds the files of PYODIDE, and numpy.zip."""
    return cached("pyodide", repr([PYODIDE, NUMPY, PLATFORM]), _fetch)


def cached(name: str, made_from: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, filled once, and again when what it is made from changes."""
    cache = user_cache_path("svmteach", appauthor=False, ensure_exists=True)
    kept = cache / f"{name}-{hashlib.sha256(made_from.encode()).hexdigest()[:12]}"
    if not kept.exists():
        with FileLock(cache / f"{name}.lock"), tempfile.TemporaryDirectory(dir=cache) as work:
            if not kept.exists():  # another run may have been quicker
                (draft := Path(work, "draft")).mkdir()
                fill(draft)
                draft.rename(kept)
    return kept


def _fetch(kept: Path) -> None:
    print(_("Fetching Python for students' code. This happens once."), file=sys.stderr)
    work = kept.parent
    (work / "package.json").write_text(json.dumps({"dependencies": {"pyodide": PYODIDE_VERSION}}))
    _run(work, find_deno_bin(), "install", "--no-lock", "--quiet")
    for name, pinned in PYODIDE.items():
        copy = Path(shutil.copyfile(work / "node_modules/pyodide" / name, kept / name))
        if hashlib.sha256(copy.read_bytes()).hexdigest() != pinned:
            raise Refusal(_("The {name} that arrived is not the pinned one.").format(name=name))

    (work / "numpy.txt").write_text(NUMPY)
    download = ["download", "--no-deps", "--only-binary=:all:", *PLATFORM, "-r", "numpy.txt"]
    _run(work, sys.executable, "-m", "pip", *download)
    with (
        zipfile.ZipFile(next(work.glob("numpy-*.whl"))) as wheel,
        zipfile.ZipFile(kept / "numpy.zip", "w") as numpy,
    ):
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith(".pyi"):  # these are half of it
                numpy.writestr(zipfile.ZipInfo(name), wheel.read(name))


def _run(work: Path, *command: str) -> None:
    settings = {"DENO_TLS_CA_STORE": "system,mozilla", "NO_COLOR": "1", **os.environ}
    settings |= {"DENO_DIR": str(work / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
    done = subprocess.run(command, cwd=work, env=settings, capture_output=True, errors="replace")
    if done.returncode:
        message = _("Python for students' code could not be fetched. That needs a network, once.")
        raise Refusal(f"{done.stderr}\n{message}")
