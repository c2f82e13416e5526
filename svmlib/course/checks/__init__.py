"""The exercises, one module for each lesson. Importing one registers its checks."""

from . import (
    a_million_rows,
    building_kernels,
    dual_problem,
    hyperbola_family,
    inside_a_solver,
    kernel_trick,
    linear_svm,
    rare_classes,
    real_data,
    regression,
    separating_plane_3d,
    soft_margin,
    why_margins_work,
    write_an_svm,
    xor_feature_map,
)
