"""Use a playground in a browser as a reader does, and read back what it draws."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from playwright.sync_api import Locator, Page

from svmlib import Model
from svmlib.course.widgets.playground.position import View

CURVES = {-1: ".svm-above", 0: ".svm-boundary", 1: ".svm-beyond"}
CENTRES = "marks => marks.map((mark) => mark.getScreenCTM()).map(({ e, f }) => [e, f])"
CORNER_AND_SIZE = """(rect) => {
    const { x, y, width, height } = rect.getBBox();
    const { a, d, e, f } = rect.getScreenCTM();
    return [[e + a * x, f + d * (y + height)], [a * width, -d * height]];
}"""


def vertices(path: str, view: View) -> np.ndarray:
    """Those vertices of a scene's path that can be seen, in the data's coordinates."""
    shares = np.array(re.findall(r"-?\d+", path), dtype=float).reshape(-1, 2) / 10_000
    shares = shares[((shares >= 0) & (shares <= 1)).all(axis=1)]
    return view.low + ([0, 1] + [1, -1] * shares) * (view.high - view.low)


def lies_on_level(curve: np.ndarray, model: Model, level: float, view: View) -> bool:
    """Whether f takes that level within about two pixels of each vertex."""
    steps = np.array([[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]]) * (view.high - view.low) / 200
    near = (curve + steps[:, None]).clip(view.low, view.high)
    f = np.array([model.decision_function(places) for places in near]) - level
    return bool(((f.min(axis=0) <= 0) & (f.max(axis=0) >= 0)).all())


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

    def curve(self, level: int) -> np.ndarray:
        return vertices(self.find(f".svm-field {CURVES[level]}").get_attribute("d"), self.view)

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
        for level in CURVES:
            assert lies_on_level(self.curve(level), model, level, self.view)
        wrong = np.flatnonzero((model.decision_function(model.X) > 0) != (model.y > 0))
        assert self.rows(".svm-point:has(.svm-positive)") == np.flatnonzero(model.y > 0).tolist()
        assert self.rows(".svm-ring") == model.support.tolist()
        assert self.rows(".svm-error") == wrong.tolist()
        assert self.readout("support") == str(len(model.support))
        assert self.readout("errors") == str(len(wrong))
        np.testing.assert_allclose(float(self.readout("margin")), model.margin, rtol=1e-3)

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
