"""Put the site together: assets, frames, then each language's slides and pages."""

import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from nbformat import NotebookNode

from svmlib.course.widgets import assets as widgets
from svmlib.course.widgets.playground import page as playground

from ..course import Course, is_withheld
from ..language import speaking
from ..set_up import build_wheel
from . import SourceError, answering, folder, frames, front, packages, pages
from .decks import write_decks
from .edition import NAMES, TAGS, Edition
from .outputs import Outputs, render, write

Moving = dict[str, dict[int, frames.Moving]]


def build(
    course: Course,
    site: Path,
    solutions: bool = False,
    sliders: bool = True,
    address: str | None = None,
    use: str | None = None,
) -> None:
    """Build the course, and put it in `site` once all has gone well."""
    chosen = course.editions(lambda name: solutions or not is_withheld(name), use)
    with tempfile.TemporaryDirectory() as empty, ExitStack() as running:
        work, fresh = Path(empty), Path(empty) / "site"
        write_assets(fresh / "assets")
        wheel = build_wheel(course.root, fresh)
        python = packages.copy_for_exercises(fresh / "assets", wheel)
        moving = record(course, chosen, fresh / "assets") if sliders else {}
        covers, sphinxes = {}, {}
        for language in NAMES:
            edition = Edition(course, chosen, language, solutions, wheel.name, address)
            with speaking(language):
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
        folder.replace(site, fresh)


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
            print(f"{source}: no alt text for {code}", file=sys.stderr)
    return outputs


def write_assets(assets: Path) -> None:
    """All that reading a page or a deck needs."""
    shutil.copytree(Path(__file__).parent / "static", assets)
    scripts = {"widgets.js": widgets.source("keys.js", "scene.js"), **playground.files()}
    for name, text in scripts.items():
        write(assets / name, text)
    packages.copy_for_reading(assets)


def record(course: Course, chosen: dict[str, NotebookNode], assets: Path) -> Moving:
    """Draw the notebooks' frames, unless the cache has them, and copy them to the site."""
    cache = course.root / "build/frames"
    keys = {name: frames.fingerprint(notebook) for name, notebook in chosen.items()}
    distinct = {key: name for name, key in reversed(keys.items())}
    with ProcessPoolExecutor() as pool:
        jobs = {
            key: pool.submit(frames.record, chosen[name], course.root / name, cache / key)
            for key, name in distinct.items()
        }
    moving = {name: jobs[key].result() for name, key in keys.items()}
    for key in jobs:
        shutil.copytree(
            cache / key, assets / "frames" / key, ignore=shutil.ignore_patterns("*.pickle")
        )
    for stale in cache.glob("*"):
        if stale.name not in jobs:
            shutil.rmtree(stale)
    return moving
