"""The rule for b: equation (2.7), and what takes its place when no point is free."""

import numpy as np


def bias_range(
    wanted: np.ndarray, can_rise: np.ndarray, can_fall: np.ndarray
) -> tuple[float, float]:
    """The least and the greatest optimal b, where b = wanted[i] would put point i on its margin.

    For a classifier, wanted[i] = yᵢ − w·φ(xᵢ). A point whose βᵢ = αᵢyᵢ can still rise needs b at
    least that, and one whose βᵢ can fall needs b at most that. With 0 < αᵢ < C it needs both.
    """
    low, high = float(wanted[can_rise].max()), float(wanted[can_fall].min())
    if (can_rise & can_fall).any() or high < low:
        low = high = (low + high) / 2  # they differ only by rounding
    return low, high
