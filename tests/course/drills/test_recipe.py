"""Lesson 2's recipe, followed to the letter, ends at the optimum whatever a student chooses."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from svmlib import practice, solve_dual

NOISE = 1e-8


def follow(K, y):
    """For each first guess, and each choice on the way, the α at which the recipe ends."""

    @cache
    def solved(guess):
        """Step 2. None for one class, or for equations without one solution."""
        rows = list(guess)
        system = np.block(
            [[K[np.ix_(rows, rows)] * y[rows], np.ones((len(rows), 1))], [y[rows], 0]]
        )
        if len(set(y[rows])) < 2 or np.linalg.matrix_rank(system) <= len(rows):
            return None
        *multipliers, b = np.linalg.solve(system, [*y[rows], 0])
        alpha = np.zeros(len(y))
        alpha[rows] = multipliers
        return alpha, y * (K @ (alpha * y) + b)

    def dropped(guess):
        """Step 3."""
        if not solved(guess):
            return set()
        negative = [i for i in guess if solved(guess)[0][i] < -NOISE]
        return set().union(*(dropped(guess - {i}) for i in negative)) if negative else {guess}

    def ends(guess, earlier):
        """Step 4."""
        assert guess not in earlier, "a guess came back"
        alpha, yf = solved(guess)
        if yf.min() > 1 - NOISE:
            yield alpha
        for new in np.flatnonzero(yf < 1 - NOISE):
            following = dropped(guess | {new})
            if not solved(guess | {new}):
                tries = set().union(*(dropped(guess - {old} | {new}) for old in guess))
                following = [t for t in tries if solved(t)[1][list(guess)].min() > 1 - NOISE]
            assert following, "a dead end"
            for next_guess in following:
                yield from ends(next_guess, [*earlier, guess])

    for count in (2, 3):
        for first in map(frozenset, combinations(range(len(y)), count)):
            assert dropped(first) or not solved(first), "a dead end"
            for guess in dropped(first):
                yield from ends(guess, [])


@pytest.mark.parametrize("count", [2, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("kind", ["line", "dual", "kkt", "lift", "kernel"])
def test_the_recipe_ends_from_every_first_guess(kind, level, count):
    for seed in range(9000, 9000 + count):
        if np.inf == (p := practice.problem(kind, seed, level)).C:
            found = list(follow(p.kernel(p.X, p.X), p.y))
            assert len(found) >= 4 and np.allclose(found, solve_dual(p.X, p.y, p.kernel).alpha)
