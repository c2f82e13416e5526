"""What a working prints and draws."""

import re
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from blackboard import check_working

from svmlib import practice, set_language, solve_dual, solve_regression
from svmlib.course.drills import CALCULATIONS, LEVELS
from svmlib.course.drills.page import Heading

SEEDS = [
    pytest.param(range(3), id="few"),
    pytest.param(range(40), marks=pytest.mark.slow, id="all"),
]
KINDS = [drill.kind for drill in CALCULATIONS]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def chinese():
    set_language("zh")
    yield
    set_language("en")


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", LEVELS)
def test_every_printed_equation_holds_and_equal_effort_takes_the_same_steps(kind, seeds, level):
    steps = {}
    for seed in seeds:
        p = practice.problem(kind, seed, level)
        working = p.solution()
        assert check_working(p, working._repr_markdown_()) >= 18
        headings = [block for block in working.blocks if isinstance(block, Heading)]
        assert steps.setdefault(p.effort, headings) == headings
        assert not re.search(r"[\\{}$]|\+ *−|− *−", repr(p) + repr(working))


@pytest.mark.parametrize("kind", KINDS)
def test_a_working_cites_no_later_lesson(kind):
    for seed, level in product(range(3), LEVELS):
        p = practice.problem(kind, seed, level)
        cited = re.findall(r"\((\d+)\.\d\)", repr(p.solution()))
        assert cited and max(map(int, cited)) <= p.lesson


@pytest.mark.parametrize("kind", KINDS)
def test_the_chinese_working_holds_too_and_has_no_english(kind, chinese):
    for seed, level in product(range(3), LEVELS):
        p = practice.problem(kind, seed, level)
        assert check_working(p) >= 18
        text = p.question()._repr_markdown_() + p.solution()._repr_markdown_()
        prose = re.sub(r"\$\$?.+?\$\$?|\(data:.*\)|Gram", "", text)
        assert not re.search("[a-z]{3}", prose)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_misprint_in_any_fraction_would_be_noticed(kind):
    p = practice.problem(kind, 1)
    text = p.solution()._repr_markdown_().rpartition("![")[0]
    misprints = list(re.finditer(r"(?<=\\tfrac\{)\d++(?!\}\{\d+\} \\cdot 0)", text))
    assert misprints
    for found in misprints:
        with pytest.raises(AssertionError):
            check_working(p, f"{text[: found.start()]}{int(found[0]) + 1}{text[found.end() :]}")


class Drawn:
    """The picture in the data's own coordinates, as a reader gets them from the tick labels."""

    def __init__(self, p):
        self.root = ElementTree.fromstring(p.solution().blocks[-1].svg)
        self.scales = []
        for name, attribute, offset in [("across", "x", 0), ("up", "y", 5)]:
            ticks = [
                tick for tick in self.root.iterfind(f"{SVG}text[@class='{name}']") if tick.text
            ]
            places = [float(tick.get(attribute)) - offset for tick in ticks]
            values = [eval(tick.text.replace("−", "-")) for tick in ticks]
            self.scales.append(np.polyfit(places, values, 1))

    def read(self, text):
        pixels = np.array(re.findall(r"-?[\d.]+", text), dtype=float).reshape(-1, 2)
        return np.column_stack([np.polyval(self.scales[k], pixels[:, k]) for k in (0, 1)])

    def curve(self, style):
        """The corners of the curve, and the midpoints between them."""
        lines = [self.read(path.get("d")) for path in self.root.iterfind(f"*[@class='{style}']")]
        return np.vstack([*lines, *((line[1:] + line[:-1]) / 2 for line in lines)])

    def points(self, having="*"):
        groups = [g for g in self.root.iter(f"{SVG}g") if g.find(having) is not None]
        return np.vstack([self.read(g.get("transform")) for g in groups])


def distance(f, points):
    """To first order, from each point to the curve f = 0."""
    gradient = [(f(points + step) - f(points - step)) / 2e-4 for step in 1e-4 * np.eye(2)]
    return np.abs(f(points)) / np.linalg.norm(gradient, axis=0)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(20), marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", ["line", "dual", "kkt", "lift", "kernel", "soft"])
def test_the_picture_shows_f(kind, seeds):
    for seed, level in product(seeds, LEVELS):
        p = practice.problem(kind, seed, level)
        drawn, model = Drawn(p), solve_dual(p.X, p.y, p.kernel, p.C)
        f, ringed = model.decision_function, model.support
        if kind == "kkt":
            w, b = np.array(p.w, dtype=float), float(p.b)
            f, ringed = (lambda X, w=w, b=b: X @ w + b), np.flatnonzero(p.alpha)
        assert drawn.scales[0][0] == pytest.approx(-drawn.scales[1][0], rel=0.01)
        assert np.allclose(drawn.points(), p.X, atol=0.02)
        assert np.allclose(drawn.points(f"{SVG}path"), p.X[p.y > 0], atol=0.02)
        assert np.allclose(drawn.points("*[@class='ring']"), p.X[ringed], atol=0.02)
        assert distance(f, drawn.curve("solid")).max() < 0.05
        assert distance(lambda X, f=f: f(X) ** 2 - 1, drawn.curve("dashed")).max() < 0.05
        assert {-1, 1} == set(np.sign(f(drawn.curve("dashed")))) or kind in ("kernel", "lift")


@pytest.mark.parametrize("seed", range(4))
def test_the_picture_shows_the_tube(seed):
    p = practice.problem("tube", seed)
    drawn, model = Drawn(p), solve_regression(p.X, p.y, C=p.C, epsilon=p.epsilon)
    points = np.column_stack([p.X, p.y])
    assert np.allclose(drawn.points("*[@class='ring']"), points[model.support], atol=0.02)
    for style, heights in [("solid", {0}), ("dashed", {-p.epsilon, p.epsilon})]:
        curve = drawn.curve(style)
        assert set(np.round(curve[:, 1] - model.predict(curve[:, :1]), 1)) == heights


@pytest.mark.parametrize("seed", range(4))
def test_the_picture_shows_the_gain_of_an_smo_step(seed):
    p = practice.problem("smo", seed)
    start, after = np.array(p.alpha, dtype=float), np.array(p.answers["alpha"], dtype=float)
    drawn, t, K = Drawn(p), float(p.answers["t"]), p.kernel(p.X, p.X)

    def objective(step):
        alpha = start + (after - start) * step / t
        return alpha.sum() - (alpha * p.y) @ K @ (alpha * p.y) / 2

    curve = drawn.curve("solid")
    room = curve[:, 1].max() / 100
    assert np.allclose(curve[:, 1], [objective(s) - objective(0) for s in curve[:, 0]], atol=room)
    assert np.allclose(drawn.points(), [[t, objective(t) - objective(0)]], rtol=0.02)
