"""Put a lesson's slides on one picture, and say what does not fit."""

import io
import tempfile
from pathlib import Path

import click
from PIL import Image, ImageOps

from .. import notebooks
from ..course import Course, language_of
from ..language import speaking
from ..site import build, decks, frames, proofread
from ..site.edition import Edition, page_of

COLUMNS, WIDTH, HEIGHT = 3, 640, 360


def look(file: Path) -> list[str]:
    course = Course.find(file.parent)
    chosen = {course.name(path): notebooks.read(path) for path in course.notebook_files()}
    edition = Edition(course, chosen, language_of(course.name(file)))
    with tempfile.TemporaryDirectory() as site, speaking(edition.language):
        return _look(edition, course.name(file), Path(site))


def _look(edition: Edition, source: str, site: Path) -> list[str]:
    name, root = page_of(source), edition.course.root
    build.write_assets(site / "assets")
    first = frames.record(edition.chosen[source], root / source, site / "assets/frames/first", 1)
    outputs = build.read(edition, name, {source: first}, site)
    if name not in edition.lessons or not decks.write_decks(edition, {name: outputs}, site):
        return []
    faults, shots = [], []
    with proofread.chromium() as chromium:
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        deck = site / edition.language / "slides" / f"{name}.html"
        for index in range(proofread.open_deck(page, deck.as_uri())):
            faults += proofread.faults_of_slide(page, index)
            shots.append(Image.open(io.BytesIO(page.screenshot(animations="disabled"))))
    sheet = Image.new("RGB", (COLUMNS * WIDTH, -(-len(shots) // COLUMNS) * HEIGHT), "gray")
    for index, shot in enumerate(shots):
        small = ImageOps.expand(shot.resize((WIDTH - 4, HEIGHT - 4)), 2, "gray")
        sheet.paste(small, (index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT))
    file = root / "build/slides" / f"{edition.language}_{name}.png"
    file.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(file)
    click.echo(f"{len(shots)} slides: {file}")
    return faults
