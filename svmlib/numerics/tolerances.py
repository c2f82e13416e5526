"""The solver's tolerances, each with its reason.

Those on slopes are in units of the margin, where y·f(x) = 1, or of the spread of the targets.
"""

from .sums import EPS

# What a model promises.
PROMISE = 1e-6  # the largest KKT violation
BALANCE = 1e-12  # Σβ as a share of Σ|β|
COARSE = 1e-2  # the most that coarsely rounded kernel values, such as float32's, may move f

# When to stop climbing.
AIM = 1e-8  # the most that a slope may be off: a hundredth of the promise, to leave room
SLOPE_ROUNDING = 1e-12  # and less where rounding allows: this share of the terms of the slope
STALLED = 1e-7  # a violation that still keeps the promise, if more rounds do not reduce it
DRIFT = 1e-9  # a correction to the slopes that is too small to be worth passing on

# When to give up: the rounding error of one slope.
HOPELESS_BY_KERNEL = 1e-3  # β may shrink on its way to the optimum, but not a thousandfold
HOPELESS_BY_COORDINATES = 1e6  # exact sums and `last_digits.py` win back twelve digits

# What is taken for zero.
ON_BOUND = 1e-11  # a distance from a bound, as a share of the largest |β|: five digits above EPS
DEPENDENT = 8 * EPS  # for each point, a pivot that rounding alone could have left
TINY = 1e-305  # a number whose reciprocal is about to overflow
SETBACK = 1e-5  # a solver's answer may be this much worse than the start: its own accuracy

# Ties between optima.
TIE = 8  # a slope within this many tolerances of b puts its point on the margin
SAME_OPTIMUM = 1e-12  # the error in w of the least-norm β, as a share of the largest |β|
RANGE_END = 1e-10  # the accuracy of the linear programs that find the ends of a range
