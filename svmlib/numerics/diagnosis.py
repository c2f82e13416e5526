"""Word a PrecisionError: what about this problem uses up float64's digits, and what to do.

The rounding error of f is about EPS·C·k(x, x), so each cause is something that makes this large,
or that makes the kernel's values differ only in their last digits.
"""

import math
from collections.abc import Iterator

import numpy as np

from ..common.formatting import sentences
from ..common.language import _
from .dual import Dual

FAR = 100  # a factor of this size costs two digits in x, and four or more in k
LARGE = 1000  # a C, or a ratio of two scales, that costs digits worth naming
HIGH_DEGREE = 5


def likely_cause(dual: Dual, tie: bool = False) -> str:
    if dual.K.coarseness:
        return _(
            "The kernel's values are rounded to steps of about {step:.1g}, as by float32 or by "
            "saving a few decimals. That rounding is too coarse to certify a model. Compute them "
            "in float64 and keep every digit, or standardise the features and use a smaller C."
        ).format(step=dual.K.coarseness)
    if dual.targets is not None and np.isinf(dual.high).any() and not tie:
        return _(
            "An infinite C allows no slack, and no f was found that keeps every target within "
            "epsilon. Use a finite C or a wider tube."
        )
    on_numbers = dual.K.X.dtype == float and dual.K.traits.takes != "objects"
    with np.errstate(all="ignore"):
        causes = list(_in_the_data(dual)) if on_numbers else []
        largest = np.abs(dual.K.diagonal[dual.rows]).max()
    if not causes and not 1 / LARGE**2 < largest < LARGE**2:
        message = _("the kernel's values reach {largest:.3g}, far from 1: rescale the kernel")
        causes.append(message.format(largest=largest))
    causes += _in_the_penalty(dual, only=not causes)
    trouble = _("float64 has too few digits to certify a model for this problem.")
    if tie:
        trouble = _("Several optima tie, and float64 cannot find the one of least norm.")
    cause = _("The likely cause is that {causes}.").format(causes=_("; or that ").join(causes))
    return sentences(trouble, cause)


def _in_the_data(dual: Dual) -> Iterator[str]:
    X, traits = dual.K.X[dual.rows], dual.K.traits
    spread, reach = np.ptp(X, axis=0), np.abs(X).max(axis=0)
    varies, largest = spread > 0, reach.max()
    for gaussian in traits.gaussians:
        if gaussian.sigma > spread.max():
            yield _(
                "sigma = {sigma:.3g} is wider than the data, so all the kernel values are nearly "
                "equal: use a smaller sigma"
            ).format(sigma=gaussian.sigma)
    for part in traits.polynomials:
        product = part.gamma * largest**2  # about the largest gamma·x·z
        if part.gamma > 1 and min(part.gamma, product) > FAR ** (1 / part.degree):
            message = _("gamma = {gamma:.3g} makes the kernel values huge: use a smaller gamma")
            yield message.format(gamma=part.gamma)
        if part.c > FAR * product or part.c > max(product, LARGE ** (2 / part.degree)):
            yield _(
                "c = {c:.3g} outweighs gamma·x·z, so all the kernel values are nearly equal: "
                "use a smaller c or a larger gamma"
            ).format(c=part.c)
        if part.degree > HIGH_DEGREE:
            yield _("the degree is high: lower it")
    if traits.polynomials or not traits.gaussians:
        # A gamma may make up for the scale of the features.
        scaled = [largest * math.sqrt(part.gamma) for part in traits.polynomials] or [largest]
        if (reach[varies] > FAR * spread[varies]).any():
            yield _("a feature lies far from 0 for its spread: subtract its mean")
        elif min(largest, max(scaled)) > FAR or 0 < max(largest, min(scaled)) < 1 / FAR:
            message = _("the features reach {largest:.3g}, far from 1: standardise them")
            yield message.format(largest=largest)
    if varies.any() and spread.max() > LARGE * spread[varies].min():
        yield _("the features differ greatly in scale: standardise them")


def _in_the_penalty(dual: Dual, only: bool) -> list[str]:
    bounds = np.maximum(dual.high, -dual.low)
    C, heaviest = float(bounds[0]) / float(dual.weights[0]), float(dual.weights.max())
    if dual.targets is not None and np.abs(dual.targets[dual.rows]).max() > LARGE**3 * dual.unit:
        return [_("the targets lie far from 0 for their spread: subtract their mean")]
    if math.isinf(C):
        return [_("the classes overlap, or only a very thin margin parts them: use a finite C")]
    if heaviest > max(C, LARGE):
        message = _("the weights reach {heaviest:.3g}, and they multiply C: use smaller weights")
        return [message.format(heaviest=heaviest)]
    if C * heaviest > LARGE * dual.unit or only:
        return [_("C = {C:.3g} is too large for this kernel and data: use a smaller C").format(C=C)]
    return []
