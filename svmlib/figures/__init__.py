"""The lessons' own figures, built from `svmlib.plot`. Each returns its matplotlib Figure."""

from .duality import closest_points, lagrangian, landscape, multipliers, pair_step
from .feature_space import circles_to_cone, cone_cut, coordinates, cut, xor_lifted
from .hyperbolas import closing, family, nearest
from .lines import distance, level_lines, lines, try_lines
from .practice import heat_map, regions, side_by_side, similarity, slack, three_kinds

__all__ = [
    "circles_to_cone",
    "closest_points",
    "closing",
    "cone_cut",
    "coordinates",
    "cut",
    "distance",
    "family",
    "heat_map",
    "lagrangian",
    "landscape",
    "level_lines",
    "lines",
    "multipliers",
    "nearest",
    "pair_step",
    "regions",
    "side_by_side",
    "similarity",
    "slack",
    "three_kinds",
    "try_lines",
    "xor_lifted",
]
