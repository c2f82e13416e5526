"""Whether a user's kernel is an inner product on the data, up to the rounding of its values."""

import numpy as np
from scipy.linalg import lapack

from ..common.language import _

EIGENVALUE_ROWS = 1500  # the largest matrix whose eigenvalues take under a second
ROUNDING = 1e-12  # what float64 may do to a value of a user's kernel, as a share of the largest
DECIMALS = range(3, 8)  # values with fewer are taken to be exact


def rounding_to_allow(K: np.ndarray) -> float:
    """0 for a valid Gram matrix, and the step of its values if only their rounding spoils it."""
    skew, rounding = np.abs(K - K.T).max(), ROUNDING * len(K) * np.abs(K).max()
    rounding += np.finfo(float).tiny
    if skew <= rounding and _eigenvalues_exceed(K, -rounding):
        return 0
    step = _step(K)
    if skew > max(rounding, 8 * step):
        message = _("kernel is not symmetric: k(x, z) and k(z, x) differ by {skew:.3g}.")
        raise ValueError(message.format(skew=skew))
    if _eigenvalues_exceed(K, -4 * np.sqrt(len(K)) * step):  # errors of either sign add up so
        return step
    if _eigenvalues_exceed(K, -max(1e6 * rounding, len(K) * step)):
        message = _(
            "kernel is not positive semidefinite on this data: its Gram matrix has {eigenvalue}, "
            "which may be rounding: centre the features, compute in float64, and keep every digit "
            "of a matrix that you save."
        )
    else:
        message = _(
            "kernel is not positive semidefinite on this data: its Gram matrix has {eigenvalue}, "
            "so it is not an inner product, and the dual is not a convex problem (lesson 6)."
        )
    eigenvalue = _("a negative eigenvalue")
    if len(K) <= EIGENVALUE_ROWS:
        eigenvalue = _("the eigenvalue {lowest:.3g}").format(lowest=np.linalg.eigvalsh(K)[0])
    raise ValueError(message.format(eigenvalue=eigenvalue))


def _step(K: np.ndarray) -> float:
    """The gap between the largest values of K, if they went through float32 or a few decimals."""
    largest = np.abs(K).max()
    top = K[np.abs(K) > largest / 10]
    with np.errstate(all="ignore"):
        in_float32 = (top.astype(np.float32) == top).all()
        places = next((d for d in range(DECIMALS.stop) if (top.round(d) == top).all()), None)
    steps = [in_float32 * largest * float(np.finfo(np.float32).eps)]
    return max(steps + [10.0**-d for d in DECIMALS if d == places])


def _eigenvalues_exceed(K: np.ndarray, floor: float) -> bool:
    shifted = K.copy()
    shifted[np.diag_indices(len(K))] -= floor
    return lapack.dpotrf(shifted.T, overwrite_a=True)[1] == 0
