"""Read what a picture says from its pixels, and compare that with f."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

NEAR = 4  # pixels: a line's half width, its blur, and the grid from which it was traced
DASH = 8  # pixels: the furthest that a point of a dashed line is from a dash
INK, GREY = 110, 175  # a solid line and a dashed one are darker than these, in every channel


@contextmanager
def noting(setting: str) -> Iterator[None]:
    """Name the setting in a failure, where a test goes through many."""
    try:
        yield
    except AssertionError as error:
        error.add_note(setting)
        raise


def pixels(png: bytes) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def tint(colour: str, share: float) -> np.ndarray:
    """A colour, thinned with white."""
    return 255 * (1 - share + share * np.array(to_rgb(colour)))


def f_at_pixels(
    f: Callable[[np.ndarray], np.ndarray], shape: Sequence[int], low: ArrayLike, high: ArrayLike
) -> np.ndarray:
    """f at the centre of each pixel of a picture that shows the rectangle from low to high."""
    u, v = np.meshgrid(*((np.arange(count) + 0.5) / count for count in (shape[1], shape[0])))
    places = low + np.column_stack([u.ravel(), 1 - v.ravel()]) * np.subtract(high, low)
    return f(places).reshape(shape[:2])


def assert_picture_of(
    f: np.ndarray,
    picture: np.ndarray,
    tints: dict[float, np.ndarray],
    solid: Sequence[float] = (0,),
    dashed: Sequence[float] = (-1, 1),
    covered: np.ndarray | None = None,
) -> None:
    """Each pixel has the colour that f gives it, and there are lines at these levels and no other.

    `tints` gives the colour of the pixels below each value of f, in rising order. `covered` marks
    those that something else, such as a point, is drawn over.
    """
    seen = np.pad(np.ones(np.subtract(f.shape, 2 * NEAR), dtype=bool), NEAR)
    if covered is not None:
        seen &= ~covered
    low, high = minimum_filter(f, 2 * NEAR + 1), maximum_filter(f, 2 * NEAR + 1)
    clear = seen.copy()
    for level in (*solid, *dashed):
        clear &= (level < low) | (high < level)
    assert clear.mean() > 0.3, "too little of the picture can be read"
    wanted = np.array(list(tints.values()))[np.searchsorted(list(tints), f)]
    false = clear & (np.abs(picture - wanted).max(axis=2) > 4)
    assert not false.any(), f"{false.sum()} pixels have a false colour: {np.argwhere(false)[0]}, …"

    for levels, darkness, reach in [(solid, INK, NEAR), (dashed, GREY, DASH)]:
        drawn = maximum_filter(picture.max(axis=2) < darkness, 2 * reach + 1)
        for level in levels:
            on_line = seen & (minimum_filter(f, 2) < level) & (level < maximum_filter(f, 2))
            missing = np.count_nonzero(on_line & ~drawn)
            # A loop smaller than a cell of the grid may be lost.
            assert missing <= 12, f"{missing} pixels of f = {level} are not drawn"
