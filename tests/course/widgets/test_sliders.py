import itertools
import re
from math import sqrt

import matplotlib.pyplot as plt
import numpy as np
import pytest
from drawn_pixels import pixels
from live_figures import LESSONS, live_figures
from matplotlib.figure import Figure

from svmlib import datasets, live, plot
from svmlib.common.formatting import as_text
from svmlib.course.widgets.live_output import HEIGHT, to_png
from svmlib.course.widgets.sliders import SLIDER_HEIGHT, _announce

NOTEBOOK_WIDTH = 850  # pixels left for an output at 1280×720, beside the file browser
NUMBER = re.compile(r"(?<![\w.])[−-]?(?:\d*√2|\d+(?:\.\d+)?)(?:/\d+|e[+-]\d+|×10[⁻⁰¹²³⁴-⁹]+)?")
AS_PYTHON = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


@pytest.fixture(
    scope="module",
    params=[pytest.param(path, id=path.stem, marks=pytest.mark.slow) for path in LESSONS],
)
def figures(request):
    """A lesson's slider figures. Its translations have the same code."""
    return list(live_figures(request.param))


def value_of(number):
    formula = re.sub(r"(?<=\d)√", "*√", number).replace("√2", "2**0.5").replace("×10", "*10**")
    return eval(re.sub(r"(?<![\d.])0+(?=\d)", "", formula.translate(AS_PYTHON)))


def numbers_in(figure):
    """Those in its titles, notes and legend."""
    texts = [*figure.texts, *(text for legend in figure.legends for text in legend.get_texts())]
    texts += [text for ax in figure.axes for text in (ax.title, *ax.texts)]
    return NUMBER.findall(" ".join(text.get_text() for text in texts))


def mismatches(figure, name):
    """Where the picture writes a slider's value, but not as the slider does."""
    slider, found = figure.sliders[name], []
    values = [value for value in slider.values if np.isfinite(value)]
    for value in {values[0], values[1], slider.first, values[-2], values[-1]} & {*values}:
        written = numbers_in(figure.figure(**{name: value}))
        close = [n for n in written if value_of(n) == pytest.approx(value, rel=0.05, abs=0.005)]
        if not close:  # so the picture does not state the value, and any match is chance
            return []
        if not {*close} & {*NUMBER.findall(slider.text(value))}:
            found.append((slider.text(value), close))
    return found


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
def test_every_figure_draws_at_the_ends_of_its_controls(figures):
    for name, figure in figures:
        ends = [(s.values[0], s.values[-1]) for s in figure.sliders.values()]
        settings = [dict(zip(figure.sliders, v, strict=True)) for v in itertools.product(*ends)]
        assert len({figure.png(**setting) for setting in settings}) == len(settings), name
    assert not plt.get_fignums()


def test_every_figure_fits_a_projector_without_shrinking_much(figures):
    for name, figure in figures:
        width, height = figure.figure().bbox.size
        room = HEIGHT - SLIDER_HEIGHT * len(figure.sliders)
        assert min(room / height, NOTEBOOK_WIDTH / width) >= 0.75, name


def test_a_slider_and_its_picture_write_a_value_alike(figures):
    for name, figure in figures:
        for control, slider in figure.sliders.items():
            assert mismatches(figure, control) == [], (name, control)
            assert len({*map(slider.text, slider.values)}) == len(slider.values), (name, control)


@pytest.mark.parametrize("write", [as_text, "{:.3f}".format, "{:.0e}".format])
def test_another_form_of_the_value_is_noticed(write):
    slider = live.Slider("α", [1 / 32, 0.1, 0.2], 0.1)
    assert mismatches(live.LiveFigure(lambda f, x: f.suptitle(f"α = {write(x)}"), x=slider), "x")


@pytest.mark.parametrize(
    "change",
    [
        lambda ax, x: ax.plot([0, x], [0, x]),
        lambda ax, x: ax.set_xlim(0, x),
        lambda ax, x: ax.set_xticks([0, x / 2]),
        lambda ax, x: ax.set_xticks([0], [x]),
        lambda ax, x: ax.set_xlabel(x),
        lambda ax, x: ax.set_title("a\n" * x),
        lambda ax, x: ax.figure.colorbar(ax.scatter([0, 1], [0, 1], c=[0, x])),
    ],
    ids=["data", "limits", "ticks", "tick labels", "label", "title", "colour bar"],
)
@pytest.mark.parametrize("kind", ["plane", pytest.param("space", marks=pytest.mark.slow)])
def test_a_frame_keeps_nothing_stale_from_the_first(kind, change):
    def draw(figure, x):
        ax = plot.panels(kind, figure=figure)
        ax.set(xlim=(-3, 3), ylim=(-3, 3))
        change(ax, x)

    figure = live.LiveFigure(draw, x=live.Slider("x", [1, 2], 1))
    difference = np.abs(pixels(figure.png(x=2)) - pixels(to_png(figure.figure(x=2))))
    assert (difference > 64).sum() < 30


def test_where_there_is_no_model_the_figure_says_so():
    assert "no hard margin" in live.move_a_point().figure(x1=0, x2=0).get_suptitle()
    assert (
        "rounding errors" in live.change_sigma(*datasets.moons(60)).figure(sigma=30).get_suptitle()
    )
    turned = live.turn_a_line(*datasets.blobs()).figure(angle=120)
    assert "no line" in turned.axes[0].get_title()


@pytest.mark.parametrize("level", [-1.5, -sqrt(2), -1.4, 0, 1.4, sqrt(2), 1.5])
def test_the_plane_separates_only_between_the_images(level):
    title = live.slide_the_plane().figure(level=level).axes[0].get_title()
    assert title == "the curve " + (
        "separates the classes" if abs(level) < sqrt(2) else "does not separate"
    )


def test_w_stands_still_in_the_square():
    for first, second in [(0, 0), (1 / 4, 1 / 32)]:
        axes = live.square_of_optima().figure(first=first, second=second).axes
        assert axes[1].get_title() == "w = (0, 0, −√2/2)"


def test_the_picture_follows_the_slider_and_shows_an_error_in_its_place():
    def draw(figure, x):
        figure.set_facecolor((1 / x, 0, 0))

    whole, _still = live.LiveFigure(draw, x=live.Slider("x", [0, 1, 5], 1)).widget_and_still()
    (slider, picture), watch = whole.children[0].children, whole.children[1]
    assert (pixels(picture.value) == [255, 0, 0]).all() and watch.shown == ["1"]
    slider.value = 5
    assert (pixels(picture.value) == [51, 0, 0]).all() and watch.shown == ["5"]
    slider.value = 0
    assert picture.value == to_png(_announce(Figure(), "ZeroDivisionError: division by zero"))
