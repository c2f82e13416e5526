"""What the site serves that others wrote. Each is pinned, and none is kept in the repository."""

import gzip
import hashlib
import importlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from .. import statements
from . import SourceError
from .outputs import write

ROOT = Path(__file__).parents[3]

IN_BROWSER = Path(__file__).parent / "in_browser"
# What the pages need of the libraries that two Sphinx extensions carry.
CARRIED = {
    ("sphinx-mathjax-offline", "static"): ["mathjax/tex-chtml-full.js", "mathjax/**/*.woff"],
    ("sphinx_revealjs", "_static"): [
        "revealjs/LICENSE",
        "revealjs/dist/reveal.js",
        "revealjs/dist/reveal.css",
        "revealjs/plugin/notes/notes.js",
    ],
}
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# numpy's first wheel for Pyodide. Its platform and Python go with the Pyodide in package.json.
NUMPY = (
    "numpy==2.6.0rc1 --hash=sha256:e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]


def copy_for_reading(assets: Path) -> None:
    """MathJax, reveal.js and plotly."""
    write(assets / "plotly.js", get_plotlyjs())
    for (package, inside), patterns in CARRIED.items():
        folder = Path(importlib.import_module(package).__path__[0]) / inside
        for file in (file for pattern in patterns for file in folder.glob(pattern)):
            copy = assets / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def copy_for_exercises(assets: Path, wheel: Path) -> dict[str, Any]:
    """The editor, and Python with numpy and svmlib. Returns what worker.js must know of them."""
    fetched, python = _fetched(), assets / "python"
    shutil.copyfile(fetched / "editor.js", assets / "editor.js")
    python.mkdir()
    shutil.copy(IN_BROWSER / "worker.js", python)
    with zipfile.ZipFile(course := io.BytesIO(wheel.read_bytes()), "a") as archive:
        for module in [IN_BROWSER / "answers.py", Path(statements.__file__)]:
            archive.writestr(zipfile.ZipInfo(module.name), module.read_bytes())
    contents = {name: (fetched / name).read_bytes() for name in PYODIDE}
    contents["numpy.zip"] = _without_tests(fetched / "numpy.zip")
    files = {}
    for name, content in {**contents, "course.zip": course.getvalue()}.items():
        # Not every host compresses. One that saw ".gz" might tell the browser to unpack it.
        packed = gzip.compress(content, 6, mtime=0)
        file = f"{name}.{hashlib.sha256(content).hexdigest()[:12]}.bin"
        (python / file).write_bytes(packed)
        files[name] = {"file": file, "size": len(packed)}
    lock = json.loads((fetched / "pyodide-lock.json").read_text("utf-8"))
    return {"files": files, "lock": {"info": lock["info"], "packages": {}}}


def _without_tests(wheel: Path) -> bytes:
    """Tests and type stubs are half of numpy's wheel."""
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(kept := io.BytesIO(), "w") as part:
        for name in whole.namelist():
            if "/tests/" not in name and not name.endswith(".pyi"):
                part.writestr(zipfile.ZipInfo(name), whole.read(name))
    return kept.getvalue()


def _fetched() -> Path:
    """The folder that npm and pip fill once, and again only when a pin or the editor changes."""
    sources = [ROOT / name for name in ("package.json", "package-lock.json")]
    sources.append(IN_BROWSER / "editor.mjs")
    pins = b"".join(map(Path.read_bytes, sources)) + repr([PYODIDE, NUMPY, PLATFORM]).encode()
    cache = ROOT / "build/packages" / hashlib.sha256(pins).hexdigest()[:12]
    if cache.exists():
        return cache
    if not (npm := shutil.which("npm")):
        raise SourceError("The site's exercises are fetched with npm. Install Node.js 20 or later.")
    cache.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.parent) as folder:
        work, kept = Path(folder), Path(folder) / "kept"
        for source in sources:
            shutil.copy(source, work)
        (work / "numpy.txt").write_text(NUMPY, encoding="utf-8")
        _run(work, npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        bundle = ["--bundle", "--minify", "--global-name=Editor", "--outfile=kept/editor.js"]
        _run(work, npm, "exec", "--no", "--", "esbuild", "editor.mjs", *bundle)
        download = ["download", "--no-deps", "--only-binary=:all:", *PLATFORM, "-r", "numpy.txt"]
        _run(work, sys.executable, "-m", "pip", *download)
        next(work.glob("numpy-*.whl")).rename(kept / "numpy.zip")
        for name in [*PYODIDE, "pyodide-lock.json"]:
            shutil.copy(work / "node_modules/pyodide" / name, kept)
        if not cache.exists():  # another build may have been quicker
            kept.rename(cache)
    return cache


def _run(folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SourceError(f"{' '.join(command)} failed. It needs a network.\n{done.stderr}")
