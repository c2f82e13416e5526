"""At level 2, no shortcut passes more than half of the problems. And what an exam needs of them."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest

from svmlib import practice
from svmlib.course.drills import CALCULATIONS, LEVELS

KINDS = [drill.kind for drill in CALCULATIONS]


problem = cache(practice.problem)


def drawn(kind, count=20, level=2):
    return [problem(kind, seed, level) for seed in range(9000, 9000 + count)]


@pytest.fixture(params=[20, pytest.param(300, marks=pytest.mark.slow)])
def count(request):
    return request.param


def share(problems, rule):
    return np.mean([bool(rule(p)) for p in problems])


def by_distance(p):
    """The points, from the nearest to the other class in feature space to the farthest."""
    K = p.kernel(p.X, p.X)
    squares = K.diagonal() + K.diagonal()[:, None] - 2 * K
    return np.argsort(np.where(p.y != p.y[:, None], squares, np.inf).min(axis=1))


@pytest.mark.parametrize("kind", ["line", "dual", "lift", "kernel"])
def test_distances_alone_do_not_give_the_support_vectors(kind, count):
    ranks = Counter(
        tuple(np.flatnonzero(np.array(p.best.alpha)[by_distance(p)])) for p in drawn(kind, count)
    )
    assert max(ranks.values()) <= count / 2


def test_kernel_needs_the_farthest_point(count):
    assert share(drawn("kernel", count), lambda p: p.answers["alpha"][by_distance(p)[-1]]) >= 0.5


@pytest.mark.slow
def test_the_map_of_lift_does_not_give_the_shape():
    shapes = defaultdict(Counter)
    for p in drawn("lift", 300):
        shapes[str(p.map)][p.answers["shape"]] += 1
    assert sum(max(counts.values()) for counts in shapes.values()) <= 150


def test_soft_has_several_patterns_and_points_on_the_wrong_side(count):
    problems = drawn("soft", count)
    assert max(Counter(tuple(sorted(p.answers["kinds"])) for p in problems).values()) < count / 2
    assert share(problems, lambda p: max(p.answers["slack"]) > 1) >= 0.5
    assert len({tuple(sorted(p.answers["alpha"])) for p in problems}) > count / 3


def test_smo_needs_the_rooms_and_starts_above_zero(count):
    def extremes_do(p):
        return p.answers["pair"] == (np.argmax(p.answers["g"]) + 1, np.argmin(p.answers["g"]) + 1)

    assert share(drawn("smo", count), extremes_do) < 0.5
    for p in drawn("smo", count):
        w = np.array(p.alpha) * p.y @ p.X
        assert sum(p.alpha) - w @ w / 2 > 0


def test_kkt_needs_w_and_has_the_soft_margin(count):
    def shows_without_w(p):
        return min(p.alpha) < 0 or max(p.alpha) > p.C or np.dot(p.alpha, p.y) != 0

    problems = drawn("kkt", count)
    assert share(problems, lambda p: np.inf > p.C) >= 0.5
    for guess in ("none", "primal", "slackness"):
        assert (
            share(problems, lambda p, g=guess: shows_without_w(p) or p.answers["fails"] == g) <= 0.5
        )


@pytest.mark.parametrize("kind", KINDS)
def test_no_slip_gives_the_right_answer_or_that_of_another(kind):
    for part in (part for p in drawn(kind) for part in p.parts):
        assert list(part.known_slips()) == list(part.slips)


@pytest.mark.parametrize("kind", KINDS)
def test_the_steps_of_a_large_part_share_its_points(kind):
    for part in drawn(kind)[0].parts:
        assert sum(points for points, step in part.method) == part.points * (part.points >= 3)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_commonest_effort_is_frequent_and_tells_no_answer(kind, level):
    problems = drawn(kind, 300, level)
    ((effort, count),) = Counter(p.effort for p in problems).most_common(1)
    alike = [p for p in problems if p.effort == effort]
    assert count >= 60 and len({repr(p.statement()) for p in alike}) > 0.9 * count
    assert len({repr(p.answers) for p in problems[:200]}) >= 150
    for name in alike[0].answers:
        assert max(Counter(p.answers[name] for p in alike).values()) < 0.7 * count, name
