"""Word a PrecisionError: what about this problem uses up float64's digits, and what to do."""

import math

import numpy as np

from .kernels import Gaussian, Kernel


def likely_cause(X: np.ndarray, kernel: Kernel, C: float) -> str:
    with np.errstate(all="ignore"):
        spread, largest = np.ptp(X, axis=0), np.abs(X).max(axis=0)
        varies = spread > 0
        causes = []
        if isinstance(kernel, Gaussian):
            if kernel.sigma > spread.max():
                causes.append(
                    f"sigma = {kernel.sigma:.3g} is wider than the data, so all the kernel values "
                    "are nearly equal: use a smaller sigma"
                )
        elif (largest[varies] > 100 * spread[varies]).any():
            causes.append("a feature lies far from 0 for its spread: subtract its mean")
        elif largest.max() > 100 or 0 < largest.max() < 0.01:
            causes.append(f"the features reach {largest.max():.3g}, far from 1: standardise them")
        if varies.any() and spread.max() > 1000 * spread[varies].min():
            causes.append("the features differ greatly in scale: standardise them")
    if getattr(kernel, "degree", 1) > 5:
        causes.append("the degree is high: lower it")
    if math.isinf(C):
        causes.append("the classes touch, or only a very thin margin parts them: use a finite C")
    elif C > 1000 or not causes:
        causes.append(f"C = {C:.3g} is too large for this kernel and data: use a smaller C")
    return (
        "float64 has too few digits to certify a model for this problem. "
        f"The likely cause is that {'; or that '.join(causes)}."
    )
