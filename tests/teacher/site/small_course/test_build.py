"""What the build makes of the small course."""

import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from svmteach.course import Course
from svmteach.site import SourceError
from svmteach.site.build import build

pytestmark = pytest.mark.site


def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def test_twins_keep_their_own_words(built):
    english, chinese = (parsed(built / f"{language}/01_a.html") for language in ("en", "zh"))
    assert english.figure.img["src"].endswith("/1.webp")
    assert (english.figure.img["alt"], chinese.figure.img["alt"]) == ("Margins", "间隔")
    assert [a["href"] for a in chinese.article("a", string="English")] == ["../en/01_a.html"]
    assert parsed(built / "zh/slides/01_a.html").select_one(".fragment").text.strip() == "因为。"


def test_a_lesson_with_no_twin_and_no_marks_is_in_both_editions(built):
    for language in ("en", "zh"):
        page = parsed(built / language / "20_mine.html")
        assert page.select_one(".sliders") and page.select_one("img[alt=mine]")
        assert (built / language / page.find("a", string="my table")["href"]).read_text() == "a,b"
        assert not page.select("script[src^=http]")
        assert not (built / language / "slides/20_mine.html").exists()


def test_no_trace_of_solutions_or_teachers_pages_is_left_and_the_hints_stay(built):
    assert [f for f in built.rglob("*.*") if f.is_file() and b"zugzwang" in f.read_bytes()] == []
    page = parsed(built / "en/01_a.html")
    assert page.select_one(".help details p").text and not page.select("a[href*=solutions]")


def test_nothing_is_published_that_no_page_needs(built):
    [wheel] = built.glob("svmlib-*.whl")
    top = {"index.html", ".nojekyll", ".written", "assets", "en", "zh", wheel.name}
    assert {file.name for file in built.iterdir()} == top
    assert not [*built.rglob(".buildinfo"), *built.rglob("*.inv"), *built.rglob("*.map")]


def test_a_page_asks_only_for_what_it_can_do(built):
    page = parsed(built / "en/01_a.html").article
    assert "Kept." in page.text and "press Check" in page.text
    for asked in ("Run this again", "board.model", "Run the cell", "practice.problem"):
        assert asked not in page.text
    assert [box["data-number"] for box in page.select(".exercise")] == ["1.1", "1.2"]
    assert len(page.select(".needs-notebook")) == 3  # the playground's cell, "try", and 8.2
    assert page.select_one("a[href='practice.html#dual']")


def test_a_download_starts_with_the_set_up_cell(course, built):
    download = nbformat.read(built / "zh/01_a.ipynb", as_version=4)
    nbformat.validate(download)
    assert "svmlib[course] @" in download.cells[0].source and "安装" in download.cells[0].source
    assert download.cells[1:] == nbformat.read(course / "notebooks/zh/01_a.ipynb", 4).cells


def test_a_link_to_a_numbered_section_opens_there(reader, served):
    page = reader(served)
    page.goto(served + "zh/01_a.html")
    page.get_by_role("link", name="appendix A.3").click()
    expect(page.get_by_role("heading", name="A.3 Duality")).to_be_in_viewport()


@pytest.mark.parametrize("words", ["拉格朗日", "乘子", "朗", "拉格朗日乘子 求解"])
def test_search_finds_chinese_words_inside_a_sentence(reader, built, words):
    page = reader(built.as_uri())
    page.goto(f"{built.as_uri()}/zh/search.html?q={words}")
    expect(page.locator("ul.search a")).to_have_text(["间隔"])


@pytest.mark.parametrize(
    ("link", "message"),
    [("gone.md", "faulty.md: The link to gone.md"), ("start.md#no", "Sphinx")],
)
def test_a_fault_stops_the_build_and_the_old_site_stays(course, built, tmp_path, link, message):
    shutil.copytree(course, tmp_path, ignore=shutil.ignore_patterns("site"), dirs_exist_ok=True)
    (tmp_path / "docs/faulty.md").write_text(f"# Faulty\n\n[link]({link})")
    with pytest.raises(SourceError, match=message):
        build(Course(tmp_path), built, sliders=False)
    assert (built / "en/01_a.html").exists() and not (built / "en/docs/faulty.html").exists()
