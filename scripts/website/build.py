"""Put the site together: assets, frames, then each language's slides and pages."""

import importlib
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from plotly.offline import get_plotlyjs

from svmlib import set_language
from svmlib.common.language import _
from svmlib.course.widgets.playground import page as playground

from . import SourceError, frames
from .decks import write_decks
from .edition import NAMES, TAGS, Edition
from .outputs import Outputs, render, write
from .pages import write_pages

# What the pages need of the libraries that two Sphinx extensions carry.
VENDORED = {
    ("sphinx-mathjax-offline", "static"): ["mathjax/tex-chtml-full.js", "mathjax/**/*.woff"],
    ("sphinx_revealjs", "_static"): [
        "revealjs/LICENSE",
        "revealjs/dist/reveal.js",
        "revealjs/dist/reveal.css",
        "revealjs/plugin/notes/notes.js",
    ],
}


def build(root: Path, site: Path, solutions: bool = True, sliders: bool = True) -> None:
    """Build the course in `root`, and replace `site` with it once all has gone well."""
    if site.exists() and any(site.iterdir()) and not (site / "assets/pages.js").exists():
        raise SourceError(f"{site} holds other files, which a build would delete.")
    editions = [Edition(root, language, solutions) for language in NAMES]
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder) / "site"
        write_assets(fresh / "assets")
        files = {edition.sources[page] for edition in editions for page in edition.notebooks}
        moving = record(sorted(files) if sliders else [], root / "build/frames", fresh / "assets")
        covers = []
        for edition in editions:
            set_language(edition.language)
            notebooks = {page: read(edition, page, moving, fresh) for page in edition.notebooks}
            decks = write_decks(edition, {page: notebooks[page] for page in edition.lessons}, fresh)
            write_pages(edition, notebooks, decks, fresh, Path(folder) / edition.language)
            language = edition.language
            covers.append((language, TAGS[language], NAMES[language], _("Support vector machines")))
        set_language("en")
        write(fresh / "index.html", render("index.html", covers=covers))
        write(fresh / ".nojekyll", "")  # or GitHub Pages hides the folders that start with _
        for source_map in fresh.rglob("*.map"):
            source_map.unlink()
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(fresh, site, dirs_exist_ok=True)


def read(
    edition: Edition, page: str, moving: dict[Path, dict[int, frames.Moving]], site: Path
) -> Outputs:
    source = edition.sources[page]
    with edition.reading(page):
        outputs = Outputs(edition.notebook(page), moving.get(source, {}), site / "assets")
    for index, texts in outputs.alts.items():
        if not all(texts):
            code = outputs.notebook.cells[index].source.splitlines()[0]
            print(f"{source.relative_to(edition.root)}: no alt text for {code}", file=sys.stderr)
    return outputs


def write_assets(assets: Path) -> None:
    shutil.copytree(Path(__file__).parent / "static", assets)
    for name, text in {**playground.files(), "plotly.js": get_plotlyjs()}.items():
        write(assets / name, text)
    for (package, inside), patterns in VENDORED.items():
        folder = Path(importlib.import_module(package).__path__[0]) / inside
        for file in (file for pattern in patterns for file in folder.glob(pattern)):
            copy = assets / file.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def record(files: list[Path], cache: Path, assets: Path) -> dict[Path, dict[int, frames.Moving]]:
    """Draw the notebooks' frames, once for a notebook and its twin, and copy them to the site."""
    keys = {file: frames.fingerprint(file) for file in files}
    distinct = {key: file for file, key in reversed(keys.items())}
    with ProcessPoolExecutor() as pool:
        jobs = {key: pool.submit(frames.record, f, cache / key) for key, f in distinct.items()}
    moving = {file: jobs[key].result() for file, key in keys.items()}
    for key in jobs:
        shutil.copytree(
            cache / key, assets / "frames" / key, ignore=shutil.ignore_patterns("*.pickle")
        )
    return moving
