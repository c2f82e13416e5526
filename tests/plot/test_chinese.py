"""Words in figures are Chinese after set_language("zh"), unless no font could draw them."""

import re

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from live_figures import run_cells
from matplotlib.font_manager import fontManager
from matplotlib.text import Text
from project import ROOT

from svmlib import datasets, figures, live, plot, set_language, solve_dual
from svmlib.course.widgets.playground import Playground
from svmlib.course.widgets.playground.snapshot import still
from svmlib.plot import lettering

pytestmark = pytest.mark.filterwarnings("error:Glyph")
needs_a_font = pytest.mark.skipif(not lettering.chinese_fonts(), reason="no font has Chinese")

# The data's own names, and words that Chinese uses as they are.
KEPT = re.compile(r"\w+_\w+|Adelie|Chinstrap|Gentoo|Pegasos|Sigmoid|cvxpy|float64")


@pytest.fixture(autouse=True)
def chinese():
    set_language("zh")
    yield
    set_language("en")


def words_in(figure):
    figure.draw_without_rendering()  # a missing glyph warns
    texts = [text for text in figure.findobj(Text) if text.get_visible()]
    return {text.get_text() for text in texts if "mathdefault" not in text.get_text()}


def english(texts):
    return {text for text in texts if re.search("[a-z]{3}", KEPT.sub("", text))}


def some_figures():
    return [
        figures.try_lines(*datasets.xor(), {"diagonal": ([1, 1], 0)}),
        live.turn_the_cone().figure(level=1.9),
        live.move_a_point().figure(x1=0, x2=0),
        still(live.playground().position),
    ]


def shown_by_the_browser():
    scene, slider = live.turn_the_cone(), live.tilt_the_plane()
    plotted = scene.plotly()
    return [
        repr(slider),
        slider.widget().children[0].description,
        *(view["name"] for view in plotted["controls"]["views"]),
        *(trace.get("name", "") for trace in plotted["data"]),
        *(title["text"] for title in plotted["frames"][0]["layout"]["annotations"]),
    ]


@needs_a_font
def test_with_a_font_all_is_chinese():
    assert english(set().union(*map(words_in, some_figures()))) == set()
    assert english(shown_by_the_browser()[1:]) == set()


@needs_a_font
def test_a_font_is_found_that_matplotlibs_list_is_too_old_for(monkeypatch):
    older = [font for font in fontManager.ttflist if font.name.startswith("DejaVu")]
    monkeypatch.setattr(fontManager, "ttflist", older)
    assert lettering.chinese_fonts.__wrapped__() == lettering.chinese_fonts()


def test_without_a_font_only_matplotlib_stays_english(monkeypatch):
    browsers = shown_by_the_browser()
    monkeypatch.setattr(lettering, "chinese_fonts", list)
    drawn = list(map(words_in, some_figures()))
    assert shown_by_the_browser() == browsers and "倾斜" in browsers[1]
    set_language("en")
    assert drawn == list(map(words_in, some_figures()))


def test_without_a_font_an_error_in_a_frame_is_drawn_in_english(monkeypatch):
    def picture_of_the_error():
        figure = live.LiveFigure(lambda figure, n: datasets.moons(n), n=live.Slider("n", [1, 2], 2))
        slider, picture = figure.widget().children
        before, slider.value = picture.value, 1
        assert picture.value != before
        return picture.value

    monkeypatch.setattr(lettering, "chinese_fonts", list)
    picture = picture_of_the_error()
    with pytest.raises(ValueError, match="整数"):
        datasets.moons(1)
    set_language("en")
    assert picture == picture_of_the_error()


@needs_a_font
def test_a_users_classes_and_columns_are_never_translated():
    names = ["margin", "loss", "data", "wrong"]  # the lessons say all of these
    model = solve_dual(pd.DataFrame([[0, 0], [1, 1]], columns=names[:2]), names[2:])
    assert english(words_in(plot.model(model).figure)) == set(names)


@needs_a_font
@pytest.mark.slow
@pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks" / "zh").glob("*.ipynb")), ids=lambda path: path.stem
)
def test_no_figure_of_a_chinese_lesson_has_an_english_word(path):
    words = set()
    for _cell, value in run_cells(path):
        drawn = [plt.figure(number) for number in plt.get_fignums()]
        if isinstance(value, Playground):
            drawn.append(still(value.position))
        elif isinstance(value, live.LiveFigure):
            words |= {slider.label for slider in value.sliders.values()}
            for end in (0, -1):
                drawn.append(value.figure(**{k: s.values[end] for k, s in value.sliders.items()}))
        words = words.union(*map(words_in, drawn))
    assert english(words) == set()
