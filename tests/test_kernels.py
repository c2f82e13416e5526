"""Kernels from kernels, and kernels on other things than vectors."""

import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from kkt import assert_optimal, assert_proof
from numpy.testing import assert_allclose, assert_array_equal

from svmlib import (
    Gaussian,
    Linear,
    NotSeparableError,
    Pairwise,
    Polynomial,
    Spectrum,
    datasets,
    solve_dual,
    solve_regression,
)

X, y = datasets.moons(40, noise=0.3)
WORDS, LABELS = ["abab", "baba", "ababab", "aabb", "bbaa", "aaa"], [1, 1, 1, 0, 0, 0]


def shared(a, b):
    return len(a & b)


def test_kernels_add_multiply_and_scale():
    k, g = Polynomial(2, 1), Gaussian(1)
    K, G = k(X, X), g(X, X)
    built = [k + g, k * g, 3 * k, k * 3, np.float64(3) * k, sum([k, g]), (k + g) * (2 * g)]
    for kernel, wanted in zip(
        built, [K + G, K * G, 3 * K, 3 * K, 3 * K, K + G, (K + G) * 2 * G], strict=True
    ):
        assert_allclose(kernel(X, X), wanted)
        assert_optimal(pickle.loads(pickle.dumps(solve_dual(X, y, kernel, C=3))))


@pytest.mark.parametrize("factor", [0, -1, np.nan, np.inf])
def test_only_a_positive_factor_gives_a_kernel(factor):
    with pytest.raises(ValueError, match="greater than 0"):
        factor * Linear()


def test_overlap_is_proved_for_a_built_kernel():
    X, y = datasets.blobs(80, noise=3)
    kernel = 2 * Linear() + Linear() * Linear()
    with pytest.raises(NotSeparableError) as caught:
        solve_dual(X, y, kernel)
    assert_proof(caught.value, X, y, kernel)


def test_the_spectrum_counts_overlapping_substrings():
    assert_array_equal(Spectrum(2)(["aaa", "a", ""], ["aaa", "baab"]), [[4, 2], [0, 0], [0, 0]])
    assert_array_equal(Spectrum(1)(["间隔"], ["最大间隔"]), [[2]])


@pytest.mark.parametrize("k", [1, 2, 5, 30, 99])
@pytest.mark.parametrize("letters", ["ab", "a\0间\U0001f600\ud800", "abcdefghijklmnopqrstuvwxyz"])
def test_the_spectrum_agrees_with_counting_one_by_one(letters, k):
    rng = np.random.default_rng(0)
    texts = ["".join(letters[i] for i in rng.integers(len(letters), size=n)) for n in range(40)]
    counts = [Counter(text[i : i + k] for i in range(len(text) - k + 1)) for text in texts]
    wanted = [[sum(a[piece] * b[piece] for piece in a) for b in counts[5:]] for a in counts]
    assert_array_equal(Spectrum(k)(texts, texts[5:]), wanted)
    assert_array_equal(Spectrum(k)([""], [""]), 0)


@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e160, 1e300])
def test_the_gaussian_does_not_depend_on_the_unit(unit):
    assert_allclose(Gaussian(unit)(X * unit, X * unit), Gaussian(1)(X, X), rtol=1e-13)


@pytest.mark.parametrize("hold", [list, tuple, np.array, pd.Series])
def test_a_model_on_strings_predicts_on_new_ones(hold):
    model = pickle.loads(pickle.dumps(solve_dual(hold(WORDS), LABELS, Spectrum(3))))
    assert_array_equal(model.predict(hold(["bababab", "aaabb"])), [1, 0])


def test_many_strings_give_the_model_of_their_counts():
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("abc"), 8)) for _ in range(260)]
    counts = [[word.count(letter) for letter in "abc"] for word in words]
    targets = rng.normal(size=260)
    on_words = solve_regression(words, targets, Spectrum(1))
    assert_allclose(
        on_words.predict(words), solve_regression(counts, targets).predict(counts), atol=1e-6
    )


def test_strings_with_the_same_image_cannot_be_separated():
    with pytest.raises(NotSeparableError):
        solve_dual(["ab", "ba", "aa"], [0, 1, 1], Spectrum(1))


def test_a_model_on_sets():
    baskets = [{"tea", "milk"}, {"tea"}, {"beer", "nuts"}, {"beer"}]
    model = pickle.loads(pickle.dumps(solve_dual(baskets, list("aabb"), 2 * Pairwise(shared))))
    assert list(model.predict([{"tea", "jam"}, {"beer", "jam"}])) == ["a", "b"]


def test_objects_reach_the_function_as_they_are():
    def common_start(a, b):
        assert type(a) is type(b) is tuple
        return float(a[0] == b[0])

    model = solve_dual([("x", 1), ("x", 2), ("y", 1)], [0, 0, 1], Pairwise(common_start))
    assert_array_equal(model.predict([("y", 7, 7)]), [1])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: solve_dual(WORDS, LABELS), "Spectrum"),
        (lambda: solve_dual(X, y, Spectrum(2)), "one string per point"),
        (lambda: solve_dual(["a", None], [0, 1], Spectrum(1)), "None in row 1"),
        (lambda: solve_dual(WORDS, LABELS, Spectrum(2)).predict("abab"), "must be a list"),
        (lambda: solve_dual(WORDS, LABELS, Spectrum(2) + Linear()), "cannot be combined"),
        (lambda: solve_dual([1, 2], [0, 1], Pairwise(lambda a, b: abs(a - b))), "semidefinite"),
        (lambda: solve_dual([1, 2], [0, 1], Pairwise(lambda a, b: None)), "one finite number"),
        (lambda: solve_dual([{1}, {2}], [0, 1]), "Pairwise"),
        (lambda: Spectrum(1.5), "whole number"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
