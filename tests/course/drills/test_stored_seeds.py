"""Teachers and students keep seeds, so what a seed draws must never change."""

import hashlib

import pytest

from svmlib import practice
from svmlib.course.drills.exact import entries

GIVENS = ("C", "epsilon", "alpha", "new", "c", "map", "j")
SEEDS = [0, 1, 2, 3, 4, 10**30], range(9000, 9100)
DIGESTS = {  # one for each list of seeds
    ("line", 1): ("30b5a8f0", "5609e354"),
    ("dual", 1): ("c44c1d9d", "faa97abf"),
    ("kkt", 1): ("b2db5db0", "46a1eaf4"),
    ("lift", 1): ("8c22ee90", "03eb3f55"),
    ("kernel", 1): ("52d913c7", "50def613"),
    ("soft", 1): ("0a30cd59", "604b6513"),
    ("smo", 1): ("348600f7", "32ee2d43"),
    ("tube", 1): ("9e65cfa2", "cb70df4b"),
    ("line", 2): ("5baabb75", "3b1cf6f3"),
    ("dual", 2): ("6e39f30b", "10d9bca3"),
    ("kkt", 2): ("544601e7", "920d9478"),
    ("lift", 2): ("7dac8041", "cab2ef61"),
    ("kernel", 2): ("cd1cd84e", "68d1f78e"),
    ("soft", 2): ("bf812fc7", "d32211ba"),
    ("smo", 2): ("177d0864", "377759d9"),
    ("tube", 2): ("3bddfd17", "68356816"),
}


def digest(kind, level, seeds):
    drawn = (practice.problem(kind, seed, level) for seed in seeds)
    numbers = [
        (p.points, p.labels, [getattr(p, name, None) for name in GIVENS], list(p.answers.values()))
        for p in drawn
    ]
    return hashlib.sha256(" ".join(map(str, entries(numbers))).encode()).hexdigest()[:8]


@pytest.mark.parametrize("which", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("kind", "level"), DIGESTS)
def test_a_seed_gives_the_problem_that_it_always_gave(kind, level, which):
    assert digest(kind, level, SEEDS[which]) == DIGESTS[kind, level][which]
