"""Figures with sliders. In a stored notebook each is a picture; once run, it is live."""

from .lessons import (
    change_c_and_gamma,
    change_penalty,
    change_sigma,
    move_a_point,
    raise_the_plane,
    slide_the_plane,
    square_of_optima,
    step_through_smo,
    tilt_the_plane,
    turn_a_line,
)
from .widget import LiveFigure, Slider

__all__ = [
    "LiveFigure",
    "Slider",
    "change_c_and_gamma",
    "change_penalty",
    "change_sigma",
    "move_a_point",
    "raise_the_plane",
    "slide_the_plane",
    "square_of_optima",
    "step_through_smo",
    "tilt_the_plane",
    "turn_a_line",
]
