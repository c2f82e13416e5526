"""Lesson 12: beyond vectors, beyond the hinge."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...common.language import N_, _
from ..checking import compare, compare_function, exercise, generator, numbers

WORDS = ["ATATA", "TATT", "AAAT"]


def gram_of_words(length: int, count: Callable[[str, str], int] | None = None) -> np.ndarray:
    """The spectrum kernel of WORDS, or what it would be with another way to count a piece."""
    tallies = [Counter(w[i : i + length] for i in range(len(w) - length + 1)) for w in WORDS]
    pieces = sorted(set().union(*tallies))
    images = np.array(
        [
            [count(word, piece) if count else tally[piece] for piece in pieces]
            for word, tally in zip(WORDS, tallies, strict=True)
        ]
    )
    return images @ images.T


@exercise("12.1", N_("Make a table with a row for each word, and columns for AA, AT, TA and TT."))
def three_words(answer: Any) -> None:
    slips = {
        _("You noted whether a piece occurs. Count how often it does."): (
            gram_of_words(2, lambda word, piece: int(piece in word))
        ),
        _("Pieces may overlap: AAA holds AA twice."): gram_of_words(2, str.count),
        _("You counted single letters. The pieces have length 2."): gram_of_words(1),
    }
    given = numbers(answer, (3, 3), _("The answer should be three rows of three numbers."))
    otherwise = _("Each entry is the dot product of two words' counts.")
    compare(given, gram_of_words(2), slips, otherwise)


def gram_probes() -> Iterator[dict[str, np.ndarray]]:
    yield {"K": np.array([[4, 2], [2, 25]])}
    yield {"K": np.array([[1, -3], [-3, 16]])}
    random = generator()
    for n in np.repeat([2, 3, 4, 7], 5):
        images = random.normal(size=(n, 5)).round(1) * random.choice([0.1, 1, 10], (n, 1))
        yield {"K": images @ images.T}


@exercise("12.2", N_("The squared length of image i is Kᵢᵢ. Entry (i, j) involves two images."))
def normalised(function: Any) -> None:
    def lengths(K: np.ndarray) -> np.ndarray:
        return np.sqrt(K.diagonal())

    def right(K: np.ndarray) -> np.ndarray:
        return K / np.outer(lengths(K), lengths(K))

    one_image = _("You divided by one image's length twice. Each entry has two images.")
    slips = {
        _("You divided by squared lengths. Kᵢᵢ is the square of a length."): (
            lambda K: K / np.outer(K.diagonal(), K.diagonal())
        ),
        one_image: lambda K: K / K.diagonal(),
        _("Only one of the two images in each entry has been scaled."): lambda K: K / lengths(K),
    }
    compare_function(function, list(gram_probes()), right, slips)


@exercise("12.3", N_("With a huge C, the squared loss fits the least-squares line to the labels."))
def far_point(answer: Any) -> None:
    x, y = np.array([0, 2, 6]), np.array([-1, 1, 1])
    w, b = np.polyfit(x, y, 1)
    hinge, squared = x[:2].mean(), -b / w
    slips = {
        _("The first is right. But the squared loss also charges for y·f above 1."): [hinge, hinge],
        _("Give the hinge's boundary first."): [squared, hinge],
    }
    otherwise = _("The boundary is at x = −b/w. Find w and b for each loss.")
    compare(numbers(answer, (2,)), [hinge, squared], slips, otherwise)
