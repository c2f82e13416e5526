"""The built site, read as files."""

import functools
import itertools
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from editions_of_site import edition_in

from svmteach.site import marks
from svmteach.site.decks import PLANS
from svmteach.site.edition import NAMES

pytestmark = pytest.mark.site
COURSE = [f"{number:02}_" for number in range(1, 15)]  # a teacher's own lessons need no marks


@functools.cache
def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def lessons(language):
    return [page for page in edition_in(language).lessons if page[:3] in COURSE]


def test_every_link_leads_to_a_file_of_the_site_and_to_its_anchor(site):
    broken = []
    for file in (file for file in site.rglob("*.html") if "_static" not in file.parts):
        for tag in parsed(file).select("[href], [src]"):
            link = urlsplit(tag.get("href", tag.get("src")))
            if link.scheme == "data" or (link.scheme and tag.name == "a"):
                continue
            target = (file.parent / unquote(link.path)).resolve() if link.path else file
            there = not link.netloc and target.is_relative_to(site) and target.is_file()
            anchor = {"id": unquote(link.fragment)}
            if link.path == "practice.html":
                anchor = {"value": re.sub(r"^claims-\d+$", "concept", link.fragment)}
            if not there or (link.fragment and not parsed(target).find(attrs=anchor)):
                broken.append(f"{file.relative_to(site)}: {link.geturl()}")
    assert broken == []


def test_the_site_is_under_100_megabytes(site):
    assert sum(file.stat().st_size for file in site.rglob("*")) < 100e6


@pytest.mark.parametrize("language", NAMES)
def test_every_figure_of_the_course_has_alt_text(language):
    edition = edition_in(language)
    ours = [
        p
        for p in edition.notebooks
        if p.split("/")[-1].startswith((*COURSE, "00_", "lab_", "appendix"))
    ]
    texts = {page: marks.alt_texts(edition.notebook(page)) for page in ours}
    assert [(p, cell) for p in ours for cell, alts in texts[p].items() if not all(alts)] == []


@pytest.mark.parametrize("language", NAMES)
def test_every_lesson_has_a_deck_with_its_question(site, language):
    for page in lessons(language):
        deck = parsed(site / language / "slides" / f"{page}.html")
        assert len(deck.select("section.slide")) >= 5, page
        assert len(deck.select("section.question .fragment")) == 1, page


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_has_slides_from_each_of_its_lessons(site, language, plan):
    numbers = {"core": [1, 2, 3, 4, 5, 6], "soft-margin": [1, 2, 3, 6, 7, 8]}[plan]
    pages = [page for page in lessons(language) if int(page[:2]) in numbers]
    titles = [parsed(site / language / "slides" / f"{page}.html").h2.text for page in pages]
    deck = parsed(site / language / "slides" / f"{plan}.html")
    assert [heading.text for heading in deck.select("section.title h2")][1:] == titles


@pytest.mark.parametrize("language", NAMES)
def test_every_exercise_has_its_hint_and_a_link_to_its_solution(site, language):
    for page in lessons(language):
        helps = parsed(site / language / f"{page}.html").select(".help")
        assert len(helps) >= 3, page
        assert all(box.details.p.text and "#solution-" in box.a["href"] for box in helps), page


@pytest.mark.parametrize("language", NAMES)
def test_every_notebook_can_be_downloaded_whole(site, language):
    edition = edition_in(language)
    for page in edition.notebooks:
        file = site / language / f"{page}.html"
        download = file.parent / parsed(file).select_one("nav.bar a[download]")["href"]
        assert nbformat.read(download, 4).cells[1:] == edition.notebook(page).cells


@pytest.mark.parametrize("language", NAMES)
def test_every_live_figure_moves(site, language):
    edition = edition_in(language)
    for page in lessons(language):
        pictures = [p for cell in edition.notebook(page).cells for p in marks.pictures(cell)]
        live = [p for p in pictures if not p.data["text/plain"].startswith("<Figure")]
        moving = parsed(site / language / f"{page}.html").select(".sliders, [data-scene], .board")
        assert len(moving) == len(live), page


def test_every_position_of_the_sliders_has_a_frame(site):
    figures = [
        (file, figure)
        for file in site.glob("*/*.html")
        for figure in parsed(file).select("figure:has(.sliders)")
    ]
    assert figures
    for file, figure in figures:
        positions = [range(int(slider["max"]) + 1) for slider in figure.select("input")]
        names = {"-".join(map(str, setting)) for setting in itertools.product(*positions)}
        assert {frame.stem for frame in (file.parent / figure.img["src"]).parent.iterdir()} == names
