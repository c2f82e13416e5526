"""What a horizontal plane does to XOR's cone, as plain arrays for any library to draw."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from .... import datasets
from ....common.language import _
from ....kernels import Polynomial, quadratic_map
from ....solve import solve_dual
from ...pictures.cone import RADIUS, REACH
from ..sliders import steps

X, y = datasets.xor()
IMAGES = quadratic_map(X)
LEVELS = sorted([*steps(-1.9, 1.9, 0.1), -math.sqrt(2), math.sqrt(2)])
EDGE = REACH * RADIUS  # the input plane is drawn from −EDGE to EDGE


@dataclass(frozen=True)
class Slice:
    """The classifier f = level − z₃. A row of NaN parts the branches of a curve."""

    level: float

    @property
    def plane(self) -> np.ndarray:
        """The outline of the plane z₃ = level."""
        low, high = -0.4, RADIUS**2 + 0.2
        corners = [(low, low), (high, low), (high, high), (low, high), (low, low)]
        return np.array([(*corner, self.level) for corner in corners])

    @property
    def cut(self) -> np.ndarray:
        """Where the plane meets the cone."""
        return quadratic_map(self._branch(math.sqrt(RADIUS**2 - math.sqrt(2) * abs(self.level))))

    @property
    def curve(self) -> np.ndarray:
        """The hyperbola √2·x₁x₂ = level, whose image is the cut."""
        branch = self._branch(EDGE - abs(self.level) / math.sqrt(2) / EDGE)
        return joined([branch, -branch])

    @property
    def above(self) -> np.ndarray:
        """The outline of the part of the input plane whose image is above the plane."""
        half = np.vstack([self.curve[: len(self.curve) // 2], [EDGE, EDGE]])
        if self.level >= 0:  # two pieces, joined by a way there and back that encloses nothing
            half = np.vstack([half, half[0]])
        return np.vstack([half, -half])

    @property
    def cone_parts(self) -> list[np.ndarray]:
        """The cone above the plane and below it, each as four-cornered strips along its rays."""
        meeting, crosses = RIM.copy(), RIM[:, 2] * self.level > self.level**2
        meeting[crosses] *= self.level / RIM[crosses, 2:]
        faces = np.vstack(
            [
                np.stack([inner[:-1], inner[1:], outer[1:], outer[:-1]], axis=1)
                for inner, outer in [(0 * RIM, meeting), (meeting, RIM)]
            ]
        )
        above = faces[..., 2].mean(axis=1) > self.level
        return [faces[above], faces[~above]]

    @property
    def room(self) -> np.ndarray:
        """The distance of each image from the plane, negative on the wrong side."""
        return y * (self.level - IMAGES[:, 2])

    @property
    def wrong(self) -> np.ndarray:
        return X[self.room <= 0]

    @property
    def foot(self) -> np.ndarray:
        """Where the line through the two images meets the plane."""
        return np.array([[*IMAGES[0, :2], self.level]])

    @property
    def titles(self) -> tuple[str, str]:
        """For the input plane, and for feature space."""
        if len(self.wrong):
            return _("the curve does not separate"), _("the plane is not between the images")
        nearest = _("nearest image at distance {distance:.2f}").format(distance=self.room.min())
        return _("the curve separates the classes"), nearest

    def _branch(self, furthest: float) -> np.ndarray:
        """The right-hand branch, as far as |x₁| and |x₂| differ by `furthest`."""
        # Steps are short at the vertex and one lands on it, so level 0 has a true corner.
        difference = furthest * np.linspace(-1, 1, 41) * np.abs(np.linspace(-1, 1, 41))
        total = np.sqrt(difference**2 + 2 * math.sqrt(2) * abs(self.level))
        side = 1 if self.level >= 0 else -1
        return np.column_stack([total + difference, side * (total - difference)]) / 2


@cache
def margin_slices() -> list[Slice]:
    """The SVM's margin planes, f = −1 and f = +1."""
    model = solve_dual(X, y, Polynomial(2))
    w = (model.alpha * model.y) @ IMAGES
    return [Slice((f - model.b) / w[2]) for f in (-1, 1)]


def joined(pieces: list[np.ndarray]) -> np.ndarray:
    gap = np.full((1, pieces[0].shape[1]), np.nan)
    return np.vstack([part for piece in pieces for part in (gap, piece)][1:])


HALF_TURN = np.linspace(0, np.pi, 49)  # which goes once around the cone
RIM = quadratic_map(RADIUS * np.column_stack([np.cos(HALF_TURN), np.sin(HALF_TURN)]))
CONE_LINES = joined(
    [share * RIM for share in (0.25, 0.5, 0.75, 1)] + [np.outer([0, 1], z) for z in RIM[:-1:4]]
)
