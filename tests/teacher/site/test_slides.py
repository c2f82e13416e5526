"""The built decks in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from project import ROOT

from svmteach.site import proofread
from svmteach.site.decks import PLANS

pytestmark = pytest.mark.site
SITE = ROOT / "build/site"
# A plan's deck only repeats the lessons' slides.
DECKS = sorted(
    f.relative_to(SITE).as_posix() for f in SITE.glob("*/slides/*.html") if f.stem not in PLANS
)
FIRST = "en/slides/01_linear_svm.html"


def turn_to(page, selector):
    turn = "part => Reveal.slide(Reveal.getIndices(part.closest('section')).h)"
    page.locator(selector).first.evaluate(turn)


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits(reader, hosted, name):
    page = reader(hosted)
    count = proofread.open_deck(page, hosted + name)
    assert [fault for i in range(count) for fault in proofread.faults_of_slide(page, i)] == []


def test_the_answer_comes_with_the_next_key(reader, base):
    page = reader(base)
    proofread.open_deck(page, base + FIRST)
    turn_to(page, "section.question h2")
    answer = page.locator("section.present .fragment")
    expect(answer).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(answer).to_be_visible()


def test_a_slider_works_and_leaves_the_keys_to_the_deck(reader, base):
    page = reader(base)
    proofread.open_deck(page, base + FIRST)
    turn_to(page, ".sliders")
    picture, slider = page.locator("section.present img"), page.locator("section.present input")
    before, slide = picture.screenshot(), page.evaluate("Reveal.getIndices().h")
    slider.first.click(position={"x": 12, "y": 15})
    expect(page.locator("img.stale")).to_have_count(0)
    assert picture.screenshot() != before
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == slide + 1


@pytest.mark.parametrize(
    ("deck", "widget"),
    [
        (FIRST, ".svm-picture > svg"),
        ("en/slides/04_separating_plane_3d.html", ".scene .gl-container > div"),
    ],
)
def test_after_a_drag_the_keys_still_turn_the_slides(reader, hosted, deck, widget):
    page = reader(hosted)
    proofread.open_deck(page, hosted + deck)
    turn_to(page, ".board, [data-scene]")
    if "scene" in widget:
        page.locator("section.present [data-scene]").click()
    slide = page.evaluate("Reveal.getIndices().h")
    for key in ("ArrowRight", "Space"):
        page.evaluate("slide => Reveal.slide(slide)", slide)
        box = page.locator(f"section.present {widget}").first.bounding_box()
        page.mouse.click(*(middle := (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)))
        page.mouse.down()
        page.mouse.move(middle[0] + 30, middle[1] + 10, steps=2)
        page.mouse.up()
        page.keyboard.press(key)
        assert page.evaluate("Reveal.getIndices().h") == slide + 1


def test_the_scene_fits_its_slide(reader, hosted):
    page = reader(hosted)
    proofread.open_deck(page, hosted + "en/slides/04_separating_plane_3d.html")
    turn_to(page, "[data-scene]")
    page.locator("section.present [data-scene]").click()
    page.locator(".scene canvas").first.wait_for()
    assert proofread.faults_of_slide(page, page.evaluate("Reveal.getIndices().h")) == []


def test_the_speaker_sees_the_lesson_s_prose(reader, base):
    page = reader(base)
    proofread.open_deck(page, base + FIRST + "#/1")
    notes = page.locator("section.present aside.notes p").first.text_content()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text(notes[:20])


@pytest.mark.parametrize("name", ["en/slides/core.html", "zh/slides/soft-margin.html"])
def test_a_deck_prints_one_page_for_each_slide(reader, hosted, name):
    page = reader(hosted)
    page.goto(f"{hosted}{name}?print-pdf")
    page.locator(".pdf-page").first.wait_for()
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == page.locator("section").count()
    expect(page.locator(".fragment").first).to_be_visible()
