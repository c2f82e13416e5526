"""What the solver may assume of a kernel. No other module tells one kernel from another."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ..common.formatting import name_of
from ..common.language import _
from ..kernel_algebra import Product, Scaled, Sum
from ..kernels import Gaussian, Linear, Pairwise, Polynomial, Spectrum

NARROWEST_FIRST = ("numbers", "strings", "as given", "objects")
HIGHEST_DEGREE = 100  # beyond it, no feature map is ever written out


@dataclass(frozen=True)
class Traits:
    """The defaults describe a user's own function, of which nothing is known."""

    takes: Literal["numbers", "strings", "as given", "objects"] = "as given"
    valid: bool = False  # known to be symmetric and positive semidefinite
    linear: bool = False  # φ(x) = x
    independent: bool = False  # the images of distinct points never depend on each other
    degrees: frozenset[int] = frozenset()  # φ is, up to factors, the monomials of these degrees
    rounding: float = 1  # the rounding error of one value, in units of float64's own
    polynomials: tuple[Polynomial, ...] = ()  # its parts, to name a parameter in an error
    gaussians: tuple[Gaussian, ...] = ()


def traits(kernel: Any) -> Traits:
    # By exact type, since a subclass may compute anything.
    kind = type(kernel)
    if kind is Linear:
        return Traits("numbers", valid=True, linear=True, degrees=frozenset([1]))
    if kind is Polynomial:
        top = int(kernel.degree)
        degrees = range(0 if kernel.c else top, top + 1) if top <= HIGHEST_DEGREE else ()
        return Traits(
            "numbers", valid=True, degrees=frozenset(degrees), rounding=top, polynomials=(kernel,)
        )
    if kind is Gaussian:
        return Traits("numbers", valid=True, independent=True, gaussians=(kernel,))
    if kind is Scaled:
        return replace(traits(kernel.kernel), linear=False)
    if kind in (Sum, Product):
        return _combined(traits(kernel.first), traits(kernel.second), added=kind is Sum)
    if isinstance(kernel, Spectrum):
        return Traits("strings", valid=kind is Spectrum)
    if isinstance(kernel, Pairwise):
        return Traits("objects")
    if not callable(kernel) or isinstance(kernel, type):
        raise ValueError(
            _(
                "kernel must be Linear(), Polynomial(degree), Gaussian(sigma), Spectrum(k), "
                "Pairwise(function) or a function k(A, B); got {kernel!r}."
            ).format(kernel=kernel)
        )
    return Traits()


def require_linear(kernel: Any) -> None:
    if not traits(kernel).linear:
        raise AttributeError(
            _(
                "Only a model with the kernel Linear() has w. With {kernel}, w lies in a "
                "feature space that is never computed: use the multipliers and f(x)."
            ).format(kernel=name_of(kernel))
        )


def _combined(first: Traits, second: Traits, added: bool) -> Traits:
    if {first.takes, second.takes} == {"numbers", "strings"}:
        raise ValueError(_("A kernel on strings cannot be combined with a kernel on numbers."))
    valid = first.valid and second.valid
    products = frozenset(i + j for i in first.degrees for j in second.degrees)
    return Traits(
        takes=min(first.takes, second.takes, key=NARROWEST_FIRST.index),
        valid=valid,
        independent=valid and (first.independent or second.independent),
        degrees=first.degrees | second.degrees if added and products else products,
        rounding=first.rounding + second.rounding,
        polynomials=first.polynomials + second.polynomials,
        gaussians=first.gaussians + second.gaussians,
    )
