"""The lessons' own figures, built from `svmlib.plot`. Each returns its matplotlib Figure."""

from .course.pictures.a_million_rows import approach, corner
from .course.pictures.appendix_proofs import no_escape, strip_between_hulls
from .course.pictures.building_kernels import points_used, pulls, split_weights
from .course.pictures.dual_problem import (
    closest_points,
    lagrangian,
    landscape,
    multipliers,
    side_by_side,
)
from .course.pictures.hyperbola_family import closing, family, nearest
from .course.pictures.inside_a_solver import pair_step
from .course.pictures.kernel_trick import similarity
from .course.pictures.linear_svm import distance, level_lines, lines, try_lines, width
from .course.pictures.rare_classes import alarms, reliability, territories
from .course.pictures.real_data import heat_map, regions
from .course.pictures.regression import staircase, tube_slack, tubes
from .course.pictures.separating_plane_3d import circles_to_cone, cone_cut, cut, folded, xor_lifted
from .course.pictures.soft_margin import slack, three_kinds
from .course.pictures.the_whole_story import hyperbolas
from .course.pictures.why_margins_work import left_out, squeeze
from .course.pictures.write_an_svm import digits, race, slopes
from .course.pictures.xor_feature_map import coordinates, parabola
