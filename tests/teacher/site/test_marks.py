"""How marks pick from a lesson."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svmlib.course.widgets.sliders import Slider, steps
from svmteach.site import SourceError, decks, frames, marks

pytestmark = pytest.mark.site
PROSE = r"""Many lines fit. The width is $2.5$, so it is **wide. Very** wide.

$$a = 1 \tag{1.1}$$

$$b = 2 \tag{1.12}$$

间隔很宽。支持向量决定边界。"""


def lesson(*marked):
    figure = new_code_cell("draw()", outputs=[new_output("display_data", {"image/png": ""})])
    return new_notebook(cells=[*map(new_markdown_cell, ["# Title", *marked, PROSE]), figure])


@pytest.mark.parametrize(
    ("pick", "shown"),
    [
        ("line: lines", "Many lines fit."),
        ("line: width", "The width is $2.5$, so it is wide."),
        ("line: The width … $2.5$", "The width is $2.5$"),
        ("line: so it …", "So it is wide."),
        ("line：支持向量", "支持向量决定边界。"),
        ("formula", r"$$a = 1 \tag{1.1}$$"),
        ("formula: 1.12", r"$$b = 2 \tag{1.12}$$"),
        ("output", "draw()"),
        ("words: Who wins?", "Who wins?"),
    ],
)
def test_a_pick_shows_the_lesson_s_own_text(pick, shown):
    slide = marks.slides(lesson(f"<!-- slide: Heading\n{pick}\n-->"))[1]
    assert (slide.heading, [block.text for block in slide.shown]) == ("Heading", [shown])
    assert "\n\n".join(slide.notes) == PROSE


@pytest.mark.parametrize(
    "pick", ["line: narrow", "formula: 1.2", "table", "words: 3", "figure", ""]
)
def test_a_pick_that_fails_names_its_slide(pick):
    with pytest.raises(SourceError, match='Slide "Heading"'):
        marks.slides(lesson(f"<!-- slide: Heading\n{pick}\n-->"))


def test_alt_texts_go_to_the_figures_in_order():
    assert marks.alt_texts(lesson("<!-- alt: Two\nclouds. -->")) == {3: ["Two clouds."]}
    with pytest.raises(SourceError, match="No figure follows"):
        marks.alt_texts(lesson("<!-- alt: One. -->", "<!-- alt: Two. -->"))


@pytest.mark.parametrize(
    "formula",
    [
        r"$$f(a, b) = 1#$$",
        r"$$a\,b# \tag{1.1}$$",
        "$$\\begin{aligned}\na &= 1,\\\\\nb &= 2#\n\\end{aligned} \\tag{1.2}$$",
    ],
)
@pytest.mark.parametrize("comma", [",", "，"])
def test_a_formula_on_a_slide_loses_only_its_last_comma(formula, comma):
    assert decks.LAST_COMMA.sub("", formula.replace("#", comma)) == formula.replace("#", "")


def test_questions_are_read_in_either_language():
    table = (
        "| a | b |\n|---|---|\n| 1 | Why? *Because.* |\n| 10 | 为什么？*因为。* |\n| 0–20 | Do |"
    )
    assert decks.questions(table) == {1: ("Why?", "Because."), 10: ("为什么？", "因为。")}


def test_coarsening_keeps_the_start_the_ends_and_zero():
    sliders = {"a": Slider("a", steps(-2, 3, 0.1), 0.3), "b": Slider("b", steps(5, 95, 5), 20)}
    kept = frames.coarsen(sliders)
    assert len(kept["a"]) * len(kept["b"]) <= frames.MOST_FRAMES
    assert {-2, 0, 0.3, 3} <= set(kept["a"]) and {5, 20, 95} <= set(kept["b"])
    assert frames.coarsen({"b": sliders["b"]}) == {"b": steps(5, 95, 5)}
