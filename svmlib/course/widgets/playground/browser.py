"""What passes between Python and the scripts in static/."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from ....common.formatting import name_of
from ....common.language import _
from ....kernels import Gaussian, Kernel, Linear, Polynomial
from .. import assets
from .position import MAX_POINTS, Position, View, starting_position
from .presets import PRESETS
from .words import words

EDITABLE: dict[type, str] = {Linear: "linear", Polynomial: "polynomial", Gaussian: "gaussian"}
DRAWING = ["elements.js", "regions.js", "picture.js", "gestures.js", "controls.js", "board.js"]


def source(*names: str) -> str:
    return assets.source(*names, package=__package__)


def script(*solver: str) -> str:
    """The scripts that draw and edit a position, followed by those that get it solved."""
    return assets.source("keys.js") + source(*DRAWING, *solver)


def setup(start: Position) -> dict[str, Any]:
    """What a board needs before its first result, in the present language."""
    labels, kernel = start.classes.tolist(), start.kernel
    return {
        "start": encode(start),
        "classes": ["y = −1", "y = +1"] if labels == [-1, 1] else list(map(str, labels)),
        "given": None if type(kernel) in EDITABLE else name_of(kernel),
        "presets": [
            {"name": _(name), **encode(starting_position(X, y, Linear()))}
            for name, (X, y) in PRESETS.items()
        ],
        "limit": MAX_POINTS,
        "words": words(),
    }


def encode(position: Position) -> dict[str, Any]:
    view, kernel = position.view, position.kernel
    # The sliders of the kernels that are not in use need somewhere to stand.
    sigma = _round_number((view.high - view.low).max() / 7)
    parameters = {"degree": 2, "c": 1, "gamma": 1, "sigma": sigma}
    if isinstance(kernel, Polynomial | Gaussian) and type(kernel) in EDITABLE:
        parameters |= {name: float(value) for name, value in asdict(kernel).items()}
    return {
        "points": np.column_stack([position.X, position.signs]).tolist(),
        "kernel": {"name": EDITABLE.get(type(kernel), "given"), **parameters},
        "C": None if math.isinf(position.C) else position.C,
        "view": {"low": view.low.tolist(), "high": view.high.tolist(), "names": list(view.names)},
    }


def decode(sent: dict[str, Any], start: Position) -> Position:
    """A position from the browser. Its labels, and a kernel without controls, are `start`'s."""
    points, view = np.array(sent["points"], dtype=float).reshape(-1, 3), sent["view"]
    return Position(
        points[:, :2],
        points[:, 2],
        start.classes,
        _kernel(sent["kernel"]) or start.kernel,
        math.inf if sent["C"] is None else float(sent["C"]),
        View(np.array(view["low"], float), np.array(view["high"], float), tuple(view["names"])),
    )


def _round_number(near: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = math.floor(math.log10(near))
    choices = [float(f"{factor}e{power}") for factor in (1, 2, 5, 10)]
    return min(choices, key=lambda choice: abs(choice - near))


def _kernel(sent: dict[str, Any]) -> Kernel | None:
    match sent["name"]:
        case "linear":
            return Linear()
        case "polynomial":
            return Polynomial(int(sent["degree"]), sent["c"], gamma=sent["gamma"])
        case "gaussian":
            return Gaussian(sent["sigma"])
    return None
