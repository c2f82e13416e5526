"""Use a playground in a browser as a reader does, and read back what it draws."""

import math
from dataclasses import dataclass

import numpy as np
from drawn_pixels import assert_picture_of, f_at_pixels, noting, pixels, tint
from numpy.typing import ArrayLike
from playwright.sync_api import Locator, Page

from svmlib import (
    Gaussian,
    Linear,
    Model,
    NotSeparableError,
    Polynomial,
    PrecisionError,
    solve_dual,
)
from svmlib.course.widgets.playground.position import View
from svmlib.course.widgets.playground.presets import PRESETS
from svmlib.plot.style import BLUE, RED

TINTS = {-1: tint(BLUE, 0.2), 0: tint(BLUE, 0.08), 1: tint(RED, 0.08), math.inf: tint(RED, 0.2)}
FIELD_ALONE = ".svm-picture > svg > g { visibility: hidden }"
CENTRES = "marks => marks.map((mark) => mark.getScreenCTM()).map(({ e, f }) => [e, f])"
CORNER_AND_SIZE = """(rect) => {
    const { x, y, width, height } = rect.getBBox();
    const { a, d, e, f } = rect.getScreenCTM();
    return [[e + a * x, f + d * (y + height)], [a * width, -d * height]];
}"""


PARAMETERS = {"linear": [], "polynomial": ["degree", "c", "gamma"], "gaussian": ["sigma"]}


def reading(slider: Locator) -> float:
    text = slider.get_attribute("aria-valuetext")
    return (int(text) if text.isdigit() else float(text)) if text[0].isdigit() else math.inf


@dataclass
class Driver:
    """The one playground on a page. `view` is the rectangle that it shows."""

    page: Page
    view: View

    def find(self, selector: str = "") -> Locator:
        return self.page.locator(f".svm-playground {selector}")

    def wait(self, progress: str = "solved") -> None:
        self.page.locator(f".svm-playground[data-progress={progress}]").wait_for()

    def to_screen(self, x: ArrayLike) -> np.ndarray:
        corner, scale = self._axes()
        return corner + (x - self.view.low) * scale

    def places(self, selector: str = ".svm-point") -> np.ndarray:
        """Where these marks are drawn, in the data's coordinates."""
        corner, scale = self._axes()
        pixels = self.find(selector).evaluate_all(CENTRES)
        return self.view.low + (np.reshape(pixels, (-1, 2)) - corner) / scale

    def field(self) -> np.ndarray:
        """The pixels inside the axes as the screen shows them, with the points taken away."""
        self.find(".svm-picture").evaluate("picture => picture.scrollIntoView({block: 'center'})")
        (x, bottom), scale = self._axes()
        width, height = np.abs(scale) * (self.view.high - self.view.low)
        box = np.rint([x, bottom - height, width, height]).tolist()
        clip = dict(zip(["x", "y", "width", "height"], box, strict=True))
        return pixels(self.page.screenshot(clip=clip, style=FIELD_ALONE, scale="css"))

    def assert_colours(self, model: Model) -> None:
        """The picture's tints and curves are those of this model's f."""
        picture = self.field()
        f = f_at_pixels(model.decision_function, picture.shape, self.view.low, self.view.high)
        if math.isinf(model.margin):  # a constant f has a side and no curves
            f[:] = 0.5 if model.b > 0 else -0.5
        assert_picture_of(f, picture, TINTS)

    def rows(self, selector: str) -> list[int]:
        """The rows of X that have this mark."""
        read = "marks => marks.map((mark) => mark.dataset.number - 1)"
        return self.find(f".svm-picture {selector}").evaluate_all(read)

    def readout(self, name: str) -> str:
        return self.find(f"[data-readout={name}]").inner_text()

    def assert_shows(self, model: Model) -> None:
        """Once the board is solved, its points, curves, marks and numbers are this model's."""
        self.wait()
        pixel = (self.view.high - self.view.low).max() / 500
        np.testing.assert_allclose(self.places(), model.X, atol=pixel)
        self.assert_colours(model)
        wrong = np.flatnonzero((model.decision_function(model.X) > 0) != (model.y > 0))
        assert self.rows(".svm-point:has(.svm-positive)") == np.flatnonzero(model.y > 0).tolist()
        assert self.rows(".svm-ring") == model.support.tolist()
        assert self.rows(".svm-error") == wrong.tolist()
        assert self.readout("support") == str(len(model.support))
        assert self.readout("errors") == str(len(wrong))
        margin = float(self.readout("margin").replace("∞", "inf"))
        np.testing.assert_allclose(margin, model.margin, rtol=1e-3)

    def assert_draws_every_preset(self, C: float) -> None:
        """Choose each preset with each kernel, as their sliders stand on a board of σ = 0.7."""
        kernels = {"linear": Linear(), "polynomial": Polynomial(2, 1), "gaussian": Gaussian(0.7)}
        for number, (X, y) in enumerate(PRESETS.values(), 1):
            self.find(".svm-toolbar select").select_option(index=number)
            self.view = View.around(X)
            for name, kernel in kernels.items():
                self.find(".svm-kernel select").select_option(name)
                self.wait()
                self.assert_colours(solve_dual(X, y, kernel, C))

    def assert_draws_both_ends_of_every_slider(self, X: ArrayLike, y: ArrayLike) -> None:
        """Each kernel with each of its sliders at either end, and C at either end."""
        kernels = {"linear": Linear, "polynomial": Polynomial, "gaussian": Gaussian}
        for name, kind in kernels.items():
            self.find(".svm-kernel select").select_option(name)
            penalty, *own = self.find(".svm-slider:visible input").all()
            for slider, end in [(s, key) for s in own for key in ("End", "Home")] or [(None, "")]:
                if slider:
                    slider.press(end)
                for key in ("Home", "End"):
                    penalty.press(key)
                    self.wait()
                    *values, C = map(reading, [*own, penalty])
                    settings = dict(zip(PARAMETERS[name], values, strict=True))
                    try:
                        model = solve_dual(X, y, kind(**settings), C)
                    except (NotSeparableError, PrecisionError):
                        model = None
                    if model is None or "not converged" in self.find(".svm-message").inner_text():
                        assert self.find(".svm-field .svm-boundary").count() == 0, (settings, C)
                    else:
                        with noting(f"{name}, {settings}, C = {C}"):
                            self.assert_colours(model)

    def click(self, x: ArrayLike) -> None:
        self.find(".svm-picture").scroll_into_view_if_needed()
        self.page.mouse.click(*self.to_screen(x))

    def hold(self, x: ArrayLike) -> None:
        self.find(".svm-picture").scroll_into_view_if_needed()
        self.page.mouse.move(*self.to_screen(x))
        self.page.mouse.down()

    def drag(self, start: ArrayLike, end: ArrayLike) -> None:
        self.hold(start)
        self.page.mouse.move(*self.to_screen(end), steps=8)
        self.page.mouse.up()

    def press(self, button: str) -> None:
        self.find().get_by_role("button", name=button, exact=True).click()

    def _axes(self) -> tuple[np.ndarray, np.ndarray]:
        """The lower left corner on the screen, and the pixels in one unit of each axis."""
        corner, size = np.array(self.find(".svm-axes rect").evaluate(CORNER_AND_SIZE))
        return corner, size / (self.view.high - self.view.low)
