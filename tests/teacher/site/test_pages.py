"""The built pages in Chromium."""

import functools
import gzip
import math
import re
from urllib.parse import unquote, urlsplit

import pytest
from editions_of_site import edition_in
from playwright.sync_api import expect

from svmteach.site.edition import NAMES

pytestmark = pytest.mark.site
PAGES = [
    f"{language}/{page}.html"
    for language in NAMES
    for page in [*edition_in(language).sources, "index", "practice", "playground", "slides"]
]
SEARCHES = [
    ("en", "slack", "07"),
    ("en", "Hyperbolas", "04"),
    ("en", "hinge loss", "07"),
    ("en", "kernel", "06"),
    ("en", "SMO", "09"),
    ("zh", "核函数", "06"),
    ("zh", "高斯核函数", "06"),
    ("zh", "什么是核函数", "06"),
    ("zh", "松弛变量有什么用", "07"),
    ("zh", "松弛变量", "07"),
    ("zh", "对偶", "02"),
]
# Whatever is wider than the screen, or scrolls sideways without being a formula or code.
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("article *")]
    .filter((part) => !part.closest("pre, mjx-container, .math, .highlight, .output:has(pre), svg"))
    .filter((part) => part.getBoundingClientRect().right > innerWidth + 1
        || (part.scrollWidth > part.clientWidth + 1
            && (!part.parentElement || getComputedStyle(part).overflowX === "auto")))
    .map((part) => `${part.tagName}.${part.className}: ${part.textContent.slice(0, 60)}`)"""
CLIPPED_FORMULAS = """() => [...document.querySelectorAll("article .math:has(mjx-math)")]
    .filter((box) => {
        const [outer, inner] = [box, box.querySelector("mjx-math")].map((part) =>
            part.getBoundingClientRect());
        const scrolls = getComputedStyle(box).overflowX === "auto";
        return inner.left < outer.left - 1 || (inner.right > outer.right + 1 && !scrolls);
    })
    .map((box) => box.textContent)"""
SCROLLING_FORMULAS = """() => [...MathJax.startup.document.math]
    .filter(({ display, typesetRoot: { parentElement: box } }) =>
        display && box.scrollWidth > box.clientWidth + 1)
    .map(({ math }) => math)"""
# A formula whose punctuation has wrapped onto the next line.
STRAY_MARKS = """() => [...document.querySelectorAll("article mjx-container:not([display])")]
    .filter((formula) => {
        const after = (formula.closest("span.math") ?? formula).nextSibling;
        if (!/^[.,;:。，；：]/.test(after?.data)) return false;
        const mark = document.createRange();
        mark.setStart(after, 0);
        mark.setEnd(after, 1);
        return mark.getBoundingClientRect().left < formula.getBoundingClientRect().right - 9;
    })
    .map((formula) => formula.parentElement.parentElement.textContent)"""
RAW_TEX = r"""() => {
    const article = document.querySelector("article").cloneNode(true);
    for (const part of article.querySelectorAll("pre, code, mjx-container, .output")) part.remove();
    return article.textContent.match(/.*(\$.*\$|\$\$|\\[a-z([]|\*\*).*/g) ?? [];
}"""


@functools.cache
def gzipped_size(file):
    return len(gzip.compress(file.read_bytes(), 6))


def read(page, address):
    page.goto(address)
    page.evaluate("async () => { await MathJax.startup?.promise; await document.fonts.ready; }")
    page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("name", PAGES)
def test_page_is_light_and_reads_on_a_phone(reader, site, hosted, name):
    page, loaded = reader(hosted, phone=True), set()
    page.on("request", lambda request: loaded.add(unquote(urlsplit(request.url).path)))
    read(page, hosted + name)
    assert page.locator("mjx-merror").all_text_contents() == []
    assert page.evaluate(RAW_TEX) == []
    assert page.evaluate(STRAY_MARKS) == []
    assert page.evaluate(TOO_WIDE) == []
    assert page.evaluate(CLIPPED_FORMULAS) == []
    assert page.locator("article img:not([alt]), article img[alt='']").count() == 0
    assert not any("plotly" in path or "assets/python/" in path for path in loaded)
    if re.match(r"../0[1-7]_", name):
        assert page.evaluate(SCROLLING_FORMULAS) == []
    assert sum(gzipped_size(site / path.split("/", 2)[2]) for path in loaded) < 2e6


def test_a_reader_finds_the_way_from_the_front_page(reader, base):
    page = reader(base)
    page.goto(base + "index.html")
    page.get_by_role("link", name="English").click()
    page.get_by_role("link", name="Start reading").click()
    expect(page).to_have_url(base + "en/00_the_whole_story.html")
    for _ in range(2):
        page.locator("a.right-next").click()
    expect(page).to_have_url(base + "en/02_dual_problem.html")
    expect(page.locator("mjx-container").first).to_be_visible()
    page.get_by_role("link", name="中文").click()
    expect(page).to_have_url(base + "zh/02_dual_problem.html")
    page.locator("a.left-prev").click()
    page.locator(".help a").last.click()
    expect(page).to_have_url(base + "zh/solutions/01_linear_svm.html#solution-1.3")


def test_search_puts_first_the_lesson_that_teaches_a_term(reader, base):
    page = reader(base)
    for language, words, lesson in SEARCHES:
        read(page, f"{base}{language}/search.html?q={words}")
        assert page.locator("ul.search a").first.get_attribute("href")[:2] == lesson, words
        expect(page.locator("ul.search")).not_to_contain_text("\\")


def test_a_slider_changes_its_picture_and_fetches_only_that_frame(reader, base):
    page, frames = reader(base), []
    read(page, base + "en/01_linear_svm.html")
    page.on("request", lambda request: request.url.endswith(".webp") and frames.append(request))
    figure = page.locator("figure:has(.sliders)").first
    picture, reading = figure.locator("img").screenshot(), figure.locator("output").first
    first_reading = reading.inner_text()
    figure.locator("input").first.press("ArrowRight")
    expect(figure.locator("img.stale")).to_have_count(0)
    assert reading.inner_text() != first_reading
    assert figure.locator("img").screenshot() != picture
    assert len(frames) == 1


def test_a_tap_enlarges_a_figure(reader, hosted):
    page = reader(hosted, phone=True)
    read(page, hosted + "en/01_linear_svm.html")
    page.locator(".picture img").first.tap()
    large = page.locator("dialog.enlarged img")
    assert large.evaluate("async i => { await i.decode(); return i.width / i.naturalWidth }") == 1
    page.locator("dialog.enlarged").tap()
    expect(large).to_have_count(0)


@pytest.mark.parametrize("phone", [False, True])
def test_the_scene_turns(reader, base, phone):
    page = reader(base, phone)
    read(page, base + "en/04_separating_plane_3d.html")
    page.locator("button[data-scene]").first.click()
    page.locator(".scene canvas").first.wait_for()
    space = page.locator(".scene .gl-container > div").first
    eye = """async () => {
        for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
        return Object.values(
            document.querySelector('.js-plotly-plot')._fullLayout.scene._scene.getCamera().eye);
    }"""
    before, distances = page.evaluate(eye), []
    # How far plotly turns depends on the frame rate, so one drag may end where it began.
    for _ in range(3):
        space.hover()
        box = space.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + 0.5 * box["height"], steps=4)
        page.mouse.up()
        distances.append(math.dist(before, page.evaluate(eye)))
    assert max(distances) > 0.2
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_scene_is_worked_by_keyboard(reader, hosted):
    page = reader(hosted)
    read(page, hosted + "en/04_separating_plane_3d.html")
    page.locator("button[data-scene]").first.press("Enter")
    expect(page.locator(".scene :focus")).to_have_count(1)
    slider = page.locator(".scene input")
    before = slider.input_value()
    slider.press("ArrowRight")
    assert slider.input_value() != before


@pytest.mark.parametrize("lacks", ["WebGL", "connection"])
def test_a_scene_that_cannot_turn_stays_a_picture_and_says_why(reader, hosted, lacks):
    page = reader(hosted, without="**/plotly.js")
    if lacks == "WebGL":
        page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    read(page, hosted + "en/04_separating_plane_3d.html")
    figure = page.locator("figure:has([data-scene])").first
    figure.locator("button").click()
    expect(figure.get_by_role("status")).to_contain_text(lacks)
    expect(figure.locator("img")).to_be_visible()


def test_a_shared_position_outlasts_a_skip_and_a_change_of_language(reader, hosted):
    position = "#kernel=linear&C=2&view=-3,-3,3,3&points=1,1,1_-1,-1,-1&n=2"
    page = reader(hosted)
    page.goto(f"{hosted}en/playground.html{position}")
    page.get_by_role("link", name="Skip to main content").press("Enter")
    expect(page.locator("#main-content")).to_be_focused()
    expect(page).to_have_url(f"{hosted}en/playground.html{position}")
    page.get_by_role("link", name="中文").click()
    expect(page).to_have_url(f"{hosted}zh/playground.html{position}")


@pytest.mark.parametrize("name", ["en/playground.html", "zh/playground.html"])
def test_the_playground_solves_with_no_kernel(reader, base, name):
    page = reader(base, phone=True)
    page.goto(base + name)
    expect(page.locator('.svm-playground[data-progress="solved"]')).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_theme_follows_the_device(reader, hosted, theme):
    page = reader(hosted, color_scheme=theme)
    page.goto(hosted + "en/index.html")
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
