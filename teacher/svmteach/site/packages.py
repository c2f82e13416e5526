"""What the site serves that others wrote. Each is pinned, and none is kept in the repository."""

import gzip
import hashlib
import importlib
import io
import json
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import Any

from plotly.offline import get_plotlyjs

from .. import Refusal, runtime, statements
from ..language import _
from .outputs import write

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
EDITOR = [IN_BROWSER / name for name in ("editor.mjs", "package.json", "package-lock.json")]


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
    fetched, python = runtime.folder(), assets / "python"
    sources = "".join(file.read_text("utf-8") for file in EDITOR)
    shutil.copyfile(
        runtime.cached("editor", sources, _bundle_editor) / "editor.js", assets / "editor.js"
    )
    python.mkdir()
    shutil.copy(IN_BROWSER / "worker.js", python)
    with zipfile.ZipFile(course := io.BytesIO(wheel.read_bytes()), "a") as archive:
        for module in [IN_BROWSER / "answers.py", Path(statements.__file__)]:
            archive.writestr(zipfile.ZipInfo(module.name), module.read_bytes())
    contents = {name: (fetched / name).read_bytes() for name in [*runtime.PYODIDE, "numpy.zip"]}
    lock = json.loads(contents.pop("pyodide-lock.json"))
    files = {}
    for name, content in {**contents, "course.zip": course.getvalue()}.items():
        # Not every host compresses. One that saw ".gz" might tell the browser to unpack it.
        packed = gzip.compress(content, 6, mtime=0)
        file = f"{name}.{hashlib.sha256(content).hexdigest()[:12]}.bin"
        (python / file).write_bytes(packed)
        files[name] = {"file": file, "size": len(packed)}
    return {"files": files, "lock": {"info": lock["info"], "packages": {}}}


def _bundle_editor(kept: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise Refusal(_("The site's editor is fetched with npm. Install Node.js 20 or later."))
    for file in EDITOR:
        shutil.copy(file, kept.parent)
    install = ["ci", "--ignore-scripts", "--no-audit", "--no-fund"]
    bundle = ["exec", "--no", "--", "esbuild", "editor.mjs", "--bundle", "--minify"]
    for command in (install, [*bundle, "--global-name=Editor", f"--outfile={kept.name}/editor.js"]):
        done = subprocess.run(
            [npm, *command], cwd=kept.parent, capture_output=True, errors="replace"
        )
        if done.returncode:
            message = _("The site's editor could not be fetched. That needs a network, once.")
            raise Refusal(f"{done.stderr}\n{message}")
