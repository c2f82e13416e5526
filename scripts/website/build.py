"""Put the site together: assets, frames, then each language's slides and pages."""

import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import for_students
from refresh import ROOT

from svmlib import set_language
from svmlib.course.widgets import assets as widgets
from svmlib.course.widgets.playground import page as playground

from . import SourceError, answering, frames, front, packages, pages
from .decks import write_decks
from .edition import NAMES, TAGS, Edition
from .outputs import Outputs, render, write

Moving = dict[Path, dict[int, frames.Moving]]


def build(
    root: Path, site: Path, solutions: bool = True, sliders: bool = True, address: str | None = None
) -> None:
    """Build the course in `root`, and replace `site` with it once all has gone well."""
    if site.exists() and any(site.iterdir()) and not (site / "assets/pages.js").exists():
        raise SourceError(f"{site} holds other files, which a build would delete.")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        running.callback(set_language, "en")
        work, fresh = Path(folder), Path(folder) / "site"
        write_assets(fresh / "assets")
        wheel = for_students.build_wheel(ROOT, fresh)
        python = packages.copy_for_exercises(fresh / "assets", wheel)
        editions = [Edition(root, language, solutions, wheel.name, address) for language in NAMES]
        files = {edition.sources[page] for edition in editions for page in edition.notebooks}
        moving = record(sorted(files) if sliders else [], root / "build/frames", fresh / "assets")
        covers, sphinxes = {}, {}
        for edition in editions:
            set_language(language := edition.language)
            covers[language] = write_edition(edition, moving, python, fresh, work / language)
            sphinx = pages.start_sphinx(edition, work / language, work / "html" / language)
            sphinxes[language] = running.enter_context(sphinx)
        for language, sphinx in sphinxes.items():
            if sphinx.wait():
                raise SourceError("Sphinx found the faults above.")
            ignore = shutil.ignore_patterns(*pages.LEFTOVERS)
            shutil.copytree(
                work / "html" / language, fresh / language, ignore=ignore, dirs_exist_ok=True
            )
        write(fresh / "index.html", render("index.html", covers=covers))
        write(fresh / ".nojekyll", "")  # or GitHub Pages hides the folders that start with _
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(fresh, site, dirs_exist_ok=True)


def write_edition(
    edition: Edition, moving: Moving, python: dict, site: Path, stage: Path
) -> dict[str, str]:
    """Write all that does not need Sphinx, and stage the rest. Returns the edition's cover."""
    language = edition.language
    notebooks = {page: read(edition, page, moving, site) for page in edition.notebooks}
    lessons = {page: notebooks[page] for page in edition.lessons}
    decks, picture = write_decks(edition, lessons, site), front.picture(site / "assets")
    pages.stage_pages(edition, notebooks, decks, picture, stage)
    pages.write_downloads(edition, notebooks, site / language)
    write(site / language / "course.js", answering.settings(language, python, lessons))
    return {**front.cover(), "picture": picture, "tag": TAGS[language], "name": NAMES[language]}


def read(edition: Edition, page: str, moving: Moving, site: Path) -> Outputs:
    source = edition.sources[page]
    with edition.reading(page):
        outputs = Outputs(edition.notebook(page), moving.get(source, {}), site / "assets")
    for index, texts in outputs.alts.items():
        if not all(texts):
            code = outputs.notebook.cells[index].source.splitlines()[0]
            print(f"{source.relative_to(edition.root)}: no alt text for {code}", file=sys.stderr)
    return outputs


def write_assets(assets: Path) -> None:
    """All that reading a page or a deck needs."""
    shutil.copytree(Path(__file__).parent / "static", assets)
    scripts = {"widgets.js": widgets.source("keys.js", "scene.js"), **playground.files()}
    for name, text in scripts.items():
        write(assets / name, text)
    packages.copy_for_reading(assets)


def record(files: list[Path], cache: Path, assets: Path) -> Moving:
    """Draw the notebooks' frames, unless the cache has them, and copy them to the site."""
    keys = {file: frames.fingerprint(file) for file in files}
    distinct = {key: file for file, key in reversed(keys.items())}
    with ProcessPoolExecutor() as pool:
        jobs = {key: pool.submit(frames.record, f, cache / key) for key, f in distinct.items()}
    moving = {file: jobs[key].result() for file, key in keys.items()}
    for key in jobs:
        shutil.copytree(
            cache / key, assets / "frames" / key, ignore=shutil.ignore_patterns("*.pickle")
        )
    for stale in cache.glob("*") if files else ():
        if stale.name not in jobs:
            shutil.rmtree(stale)
    return moving
