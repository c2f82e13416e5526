"""The kinds `concept`, `whatif` and `match`: their keys, and what their pictures show."""

import hashlib
import math
import re
import subprocess
import sys
from collections import Counter
from itertools import chain
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from scipy import ndimage

from svmlib import practice, set_language, solve_dual
from svmlib.common.language import _
from svmlib.course.drills import layouts, match
from svmlib.course.drills.dice import Dice
from svmlib.course.drills.page import Picture, plain
from svmlib.course.drills.topics import LESSONS, TOPICS, Claim

IDEAS = ("concept", "whatif", "match")
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(params=["en", "zh"])
def language(request):
    set_language(request.param)
    yield request.param
    set_language("en")


def panels(page):
    """Each panel's points, triangles, rings and curves, in the units of its tick labels."""
    for picture in (block for block in page.blocks if isinstance(block, Picture)):
        for root in ElementTree.fromstring(picture.svg).iter(f"{SVG}svg"):
            if root.find(f"{SVG}text[@class='up']") is not None:
                yield read_panel(root)


def read_panel(root):
    scales = []
    for name, attribute, offset in [("across", "x", 0), ("up", "y", 5)]:
        ticks = root.findall(f"{SVG}text[@class='{name}']")
        values = [float(tick.text.replace("−", "-")) for tick in ticks]
        scales.append(np.polyfit([float(t.get(attribute)) - offset for t in ticks], values, 1))

    def read(path, attribute):
        text = " ".join(element.get(attribute) for element in root.findall(path))
        pixels = np.array(re.findall(r"-?[\d.]+", text), dtype=float).reshape(-1, 2)
        return np.column_stack([np.polyval(scales[k], pixels[:, k]) for k in (0, 1)])

    marks = {"points": "", "triangles": f"/{SVG}path/..", "rings": "/*[@class='ring']/.."}
    found = {name: read(f"{SVG}g{more}", "transform").round() for name, more in marks.items()}
    return found | {style: read(f"*[@class='{style}']", "d") for style in ("solid", "dashed")}


def assert_shows(panel, model):
    assert np.array_equal(panel["points"], model.X)
    assert np.array_equal(panel["triangles"], model.X[model.y > 0])
    assert np.abs(model.decision_function(panel["solid"])).max() < 0.05
    if panel["dashed"].size:  # a narrow Gaussian reaches ±1 only at the points
        assert np.allclose(np.abs(model.decision_function(panel["dashed"])), 1, atol=0.05)


def without(X, y, i):
    return solve_dual(np.delete(X, i, axis=0), np.delete(y, i))


def moves(model, other):
    lines = [np.append(m.w, m.b) * m.margin for m in (model, other)]
    return not np.allclose(*lines, atol=1e-6)


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(60), marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", [1, 2])
def test_the_key_and_the_pictures_of_whatif_are_the_solvers(level, seeds):
    for seed in seeds:
        p = practice.problem("whatif", seed, level)
        model, rest = solve_dual(p.X, p.y), [without(p.X, p.y, i) for i in range(10)]
        more = solve_dual([*p.X, p.new], [*p.y, p.new_label])
        assert p.answers == {
            "support": tuple(model.support + 1),
            "removed": moves(model, rest[p.removed]),
            "added": moves(model, more),
            "errors": sum(rest[i].predict(p.X[[i]])[0] != p.y[i] for i in range(10)),
        }
        models = [model, rest[p.removed], more, *(rest[i] for i in model.support)]
        for panel, shown in zip(panels(p.solution()), models, strict=True):
            assert_shows(panel, shown)
        touched = re.findall(r"the band touches (.*?)\.", repr(p.solution()))
        for i, words in zip(model.support, touched, strict=True):
            on_an_edge = np.flatnonzero(np.isclose(p.y * rest[i].decision_function(p.X), 1))
            assert set(map(int, re.findall(r"\d+", words))) == set(on_an_edge + 1) - {i + 1}
        (asked,) = panels(p.question())
        assert np.array_equal(asked["points"], p.X) and not asked["rings"].size


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2])
def test_every_layout_of_whatif_can_be_judged_by_eye(level):
    for layout in layouts.SEPARABLE[level]:
        X, y = map(np.array, layouts.placed(layout, Dice(layout), 0, 9))
        model = solve_dual(X, y)
        # Along the grid or a diagonal, and with the same support vectors by any book's definition.
        assert round(math.degrees(math.atan2(*model.w)), 6) % 45 == 0
        touching = np.isclose(y * model.decision_function(X), 1)
        assert np.array_equal(touching, model.alpha > 0) and touching.sum() <= 3
        for i in model.support:
            rest = without(X, y, i)
            assert abs(rest.decision_function(X[[i]])[0]) * rest.margin / 2 > 0.84
        gaps = np.where(y == y[:, None], np.inf, np.linalg.norm(X - X[:, None], axis=2)).min(axis=1)
        assert (gaps[~touching].min() <= gaps[touching].max()) == (level == 2)


@pytest.mark.slow
@pytest.mark.parametrize("layout", layouts.WITH_A_STRAY)
def test_every_picture_of_match_plainly_shows_its_sign(layout):
    X, y = map(np.array, layouts.placed(layout, Dice(layout), -4, 4))
    places = np.stack(np.meshgrid(*[np.linspace(-5, 5, 81)] * 2), axis=-1)

    class Seen:
        def __init__(self, choice):
            model = solve_dual(X, y, choice.kernel, choice.C)
            drawn = match.Machine(X, y, choice.kernel, choice.C)
            self.f = model.decision_function(places.reshape(-1, 2)).reshape(81, 81)
            assert np.allclose(drawn(*places.T).T, self.f, atol=1e-3)
            assert drawn.support == model.support.tolist()
            self.rings, self.margin = len(model.support), model.margin
            self.wrong = set(np.flatnonzero(model.predict(X) != y))
            regions, count = ndimage.label(self.f * y.sum() < 0)  # those of the smaller class
            rim = {*regions[[0, -1]].flat, *regions[:, [0, -1]].flat}
            self.regions, self.islands = count, len(set(range(1, count + 1)) - rim)
            edge = places[np.abs(ndimage.laplace(np.sign(self.f))) > 0]
            self.bend = np.linalg.eigvalsh(np.cov(edge.T))[0] ** 0.5

    loose, tight, conic, narrow, wide, soft = map(
        Seen, (match.LOOSE, match.TIGHT, match.CONIC, match.NARROW, match.WIDE, match.SOFT)
    )
    assert loose.margin > 1.8 * tight.margin and loose.rings >= tight.rings + 3
    assert loose.f.min() < -1 and loose.f.max() > 1  # both margin lines are in the picture
    assert max(loose.bend, tight.bend) < 0.1 < 0.2 < min(conic.bend, soft.bend, wide.bend)
    assert conic.wrong >= soft.wrong and not conic.islands
    assert narrow.rings >= len(y) - 1 and narrow.regions >= 2 and not narrow.wrong
    beyond = places[np.abs(narrow.f) >= 1]  # hidden by the points, whose radius is about 0.2
    assert (np.linalg.norm(beyond[:, None] - X, axis=2).min(axis=1) < 0.15).all()
    assert wide.rings <= len(y) - 7 and wide.islands == 1 and not wide.wrong
    assert soft.rings >= len(y) - 5 and len(soft.wrong) == 1 and not soft.islands


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("level", [1, 2])
def test_the_key_of_match_names_the_picture_of_each_choice(level, seed):
    p = practice.problem("match", seed, level)
    drawn = list(panels(p.question()))
    assert sorted(p.answers.values()) == [1, 2, 3, 4]
    for part, choice in zip(p.parts, p.choices, strict=True):
        model = solve_dual(p.X, p.y, choice.kernel, choice.C)
        assert f"C = {choice.C}$" in part.ask
        assert_shows(drawn[part.value - 1], model)
        assert np.array_equal(drawn[part.value - 1]["rings"], p.X[model.support])


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("kind", IDEAS)
def test_no_guess_does_much_better_than_chance(kind, level):
    drawn = [practice.problem(kind, seed, level).parts for seed in range(300)]
    for parts in zip(*drawn, strict=True):
        commonest = max(Counter(part.value for part in parts).values()) / len(parts)
        assert commonest < 1 / (len(parts[0].options) or 45) + 0.11


@pytest.mark.parametrize("lesson", LESSONS)
def test_claims_come_from_the_lessons_that_are_asked_for(lesson):
    drawn = [practice.problem("concept", seed, 2, lesson=lesson).claims for seed in range(100)]
    assert {claim.topic.lesson for claims in drawn for claim in claims} == set(LESSONS[:lesson])
    assert all(4 <= len({claim.topic.name for claim in c}) == len(c) <= 5 for c in drawn)
    own = practice.claims(lesson).claims
    assert len(own) >= 3 and {claim.topic.lesson for claim in own} == {lesson}
    assert {claim.holds for claim in own} == {True, False}
    assert Claim(next(topic for topic in TOPICS if topic.lesson == lesson), False) in own


def test_the_lessons_own_claims_have_no_pattern_of_answers():
    keys = [tuple(practice.claims(lesson).answers.values()) for lesson in LESSONS]
    assert all(4 <= sum(place) <= len(keys) - 4 for place in zip(*keys, strict=False))
    assert max(Counter(keys).values()) <= 3


def test_the_verdict_on_a_lessons_claims_does_not_name_another_problem():
    quiz = practice.claims(3)
    assert "claims 3" in str(quiz.check(**quiz.answers))


@pytest.mark.parametrize("lesson", [0, 15, "3", 2.0, True])
def test_a_lesson_that_does_not_exist_is_refused(lesson):
    for call in (practice.claims, lambda lesson: practice.problem("concept", 1, lesson=lesson)):
        with pytest.raises(ValueError, match="from 1 to 14"):
            call(lesson)
    with pytest.raises(ValueError, match="concept"):
        practice.problem("dual", 1, lesson=lesson)


def test_a_wrong_belief_meets_its_counterexample():
    InteractiveShell.instance()
    try:
        quiz = practice.claims(1)
        with capture_output() as right:
            assert quiz.check(**quiz.answers)
        with capture_output() as wrong:
            assert not quiz.check(**dict.fromkeys(quiz.answers, "true"))
    finally:
        InteractiveShell.clear_instance()
    false = [claim for claim in quiz.claims if not claim.holds]
    assert all(plain(claim.why) in wrong.stdout for claim in false)
    assert wrong.outputs[0].data["text/markdown"].count("data:image/svg") == len(false)
    assert not right.outputs and not quiz.counterexamples(a="perhaps", b=...).blocks


@pytest.mark.parametrize("kind", IDEAS)
def test_answers_are_taken_as_values_and_as_the_labels_of_a_form(kind, language):
    p = practice.problem(kind, 5, 2)
    assert p.check(**p.answers)
    assert p.check(**{q.name: q.options.get(q.value, str(q.value)) for q in p.parts})
    for part in (part for part in p.parts if part.options):
        assert not any(p.check(**{part.name: v}) for v in part.options if v != part.value)


def test_support_vectors_may_come_in_any_order():
    p = practice.problem("whatif", 0)
    support = p.answers["support"]
    assert p.check(support=support[::-1]) and p.check(support=set(support))
    assert not p.check(support=support[1:]) and not p.check(support=[n - 1 for n in support])


def test_all_is_written_in_the_language_and_reads_as_plain_text(language):
    texts = [plain(c.words + c.why) for t in TOPICS for c in (Claim(t, True), Claim(t, False))]
    for p in (practice.problem(kind, seed) for kind in IDEAS[1:] for seed in range(3)):
        texts.append(repr(p.question()) + repr(p.solution()))
    texts += [plain(_(one.sign)) for menus in match.MENUS.values() for one in chain(*menus)]
    for text in texts:
        assert not re.search(r"[\\{}$^_]", text)
        assert language == "en" or not re.search("[a-z]{3}", re.sub("Gram|Pegasos", "", text))


def test_a_seed_gives_the_problem_that_it_always_gave():
    def drawn(p):
        claims = [claim.topic.name for claim in getattr(p, "claims", ())]
        choices = [(choice.kernel, choice.C) for choice in getattr(p, "choices", ())]
        asked = [getattr(p, name, None) for name in ("removed", "new", "new_label")]
        return p.points, p.labels, claims, choices, asked, p.answers

    problems = [practice.problem(k, s, level) for k in IDEAS for s in range(99) for level in (1, 2)]
    problems += [practice.problem("concept", s, lesson=n) for s in range(20) for n in LESSONS]
    problems += map(practice.claims, LESSONS)
    assert hashlib.sha256(repr(list(map(drawn, problems))).encode()).hexdigest()[:8] == "442bc6ba"


def test_they_need_numpy_alone():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["scipy", "cvxpy", "matplotlib", "IPython.display"]))
from svmlib import practice
for p in [practice.claims(6), *(practice.problem(kind, 1) for kind in {IDEAS})]:
    assert p.solution().html() and p.check(**p.answers)
"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
