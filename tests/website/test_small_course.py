"""Build a course of one lesson, its Chinese twin, and a teacher's own lesson with no marks."""

import base64
import io

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from playwright.sync_api import expect
from refresh import METADATA
from website import SourceError
from website.build import build

from svmlib.course.widgets.save_hook import WIDGET

pytestmark = pytest.mark.site
Image.new("RGB", (90, 60)).save(buffer := io.BytesIO(), "png")
PNG = {"image/png": base64.b64encode(buffer.getvalue()).decode()}
SLIDER = """from svmlib.live import LiveFigure, Slider
LiveFigure(lambda figure, a: figure.suptitle(a), a=Slider("a", [1, 2, 3], 2))"""
LESSON = """# {title}

{twin}

<!-- slide: {title}
output
-->

{prose} See the [answers](solutions/01_a.ipynb).

<!-- alt: {title} -->"""
GUIDE = "# {}\n\n| a | b |\n|---|---|\n| 1 | {} |\n"


def write(file, *cells):
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.suffix != ".ipynb":
        file.write_text(*cells, encoding="utf-8")
    else:
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells, metadata=METADATA), file)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    still = new_output("execute_result", {**PNG, "text/plain": "<Live figure: a>"})
    code = new_code_cell(SLIDER, outputs=[still]), new_code_cell('exercises.check("1.1", ...)')
    english = LESSON.format(title="Margins", twin="[中文](zh/01_a.ipynb)", prose="Wide.")
    chinese = LESSON.format(
        title="间隔", twin="[English](../01_a.ipynb)", prose="用拉格朗日乘子求解。"
    )
    language = new_code_cell('import svmlib\n\nsvmlib.set_language("zh")')
    write(root / "notebooks/01_a.ipynb", english, *code)
    write(root / "notebooks/zh/01_a.ipynb", chinese, language, *code)
    write(root / "notebooks/solutions/01_a.ipynb", "# Solutions\n\n## Exercise 1.1\n\nzugzwang")
    write(root / "notebooks/zh/solutions/01_a.ipynb", "# 解答\n\n## 练习 1.1\n\nzugzwang")
    write(
        root / "notebooks/20_mine.ipynb",
        new_markdown_cell("### No title\n\n![mine](attachment:a.png)", attachments={"a.png": PNG}),
        "Here is [my table](mine.csv).",
        new_code_cell("%matplotlib inline"),
        new_code_cell("...", outputs=[new_output("display_data", {WIDGET: {}, "text/plain": "b"})]),
        new_code_cell(SLIDER, outputs=[still]),
        new_code_cell('exercises.check("20.1", ...)'),
    )
    write(root / "notebooks/mine.csv", "a,b")
    write(root / "README.md", "# Course\n\n[中文](README.zh.md)\n\n[One](notebooks/01_a.ipynb)")
    write(root / "README.zh.md", "# 课程\n\n[English](README.md)\n\n[指南](docs/teaching.zh.md)")
    write(root / "docs/teaching.md", GUIDE.format("Guide", "Why? *Because.*"))
    write(root / "docs/teaching.zh.md", GUIDE.format("指南", "为什么？*因为。*"))
    return root


@pytest.fixture(scope="module")
def built(course):
    build(course, course / "site", solutions=False)
    return course / "site"


def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def test_twins_share_their_frames_and_keep_their_own_words(built):
    english, chinese = (parsed(built / f"{language}/01_a.html") for language in ("en", "zh"))
    assert english.figure.img["src"] == chinese.figure.img["src"]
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


def test_no_trace_of_the_solutions_is_left_and_the_hints_stay(built):
    assert [f for f in built.rglob("*.*") if f.is_file() and b"zugzwang" in f.read_bytes()] == []
    page = parsed(built / "en/01_a.html")
    assert page.select_one(".help details p").text and not page.select("a[href*=solutions]")


@pytest.mark.parametrize("words", ["拉格朗日", "乘子", "朗", "拉格朗日乘子 求解"])
def test_search_finds_chinese_words_inside_a_sentence(reader, built, words):
    page = reader(built.as_uri())
    page.goto(f"{built.as_uri()}/zh/search.html?q={words}")
    expect(page.locator("ul.search a")).to_have_text(["间隔"])


@pytest.mark.parametrize(
    ("link", "message"),
    [("gone.md", "faulty.md: The link to gone.md"), ("teaching.md#no", "Sphinx")],
)
def test_a_fault_stops_the_build_and_the_old_site_stays(course, built, link, message):
    write(course / "docs/faulty.md", f"# Faulty\n\n[link]({link})")
    with pytest.raises(SourceError, match=message):
        build(course, built)
    assert (built / "en/01_a.html").exists() and not (built / "en/docs/faulty.html").exists()


def test_a_folder_of_other_files_is_not_replaced(course):
    with pytest.raises(SourceError, match="holds other files"):
        build(course, course / "docs")
