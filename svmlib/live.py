"""Figures that move. In a stored notebook each is a picture; once run, it is live."""

from .course.pictures.a_million_rows import watch_pegasos
from .course.pictures.building_kernels import add_bumps
from .course.pictures.dual_problem import move_a_point
from .course.pictures.hyperbola_family import slide_the_plane
from .course.pictures.inside_a_solver import step_through_smo
from .course.pictures.kernel_trick import change_sigma
from .course.pictures.linear_svm import turn_a_line
from .course.pictures.rare_classes import slide_the_threshold
from .course.pictures.real_data import change_c_and_gamma
from .course.pictures.regression import change_the_tube
from .course.pictures.separating_plane_3d import raise_the_plane, tilt_the_plane, turn_the_cone
from .course.pictures.soft_margin import change_penalty
from .course.pictures.the_whole_story import lower_the_plane
from .course.pictures.why_margins_work import mind_the_gap
from .course.pictures.xor_feature_map import square_of_optima
from .course.widgets.playground import playground
from .course.widgets.sliders import LiveFigure, Slider
