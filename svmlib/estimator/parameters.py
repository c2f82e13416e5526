"""Refuse the parameter values that SVC and SVR refuse, even those that have no effect here."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..common.language import N_, _


def _is_real(value: Any, least: float = -math.inf) -> bool:
    return isinstance(value, Real) and math.isfinite(value) and float(value) >= least


def _is_whole(value: Any, least: int) -> bool:
    return _is_real(value, least) and value % 1 == 0


def _is_one_of(value: Any, *words: str) -> bool:
    return isinstance(value, str) and value in words


def _is_flag(value: Any) -> bool:
    return isinstance(value, np.bool_) or (isinstance(value, Integral) and value in (0, 1))


Rule = tuple[Callable[[Any], bool], str]  # a test, and what it asks for

FLAG: Rule = _is_flag, N_("True or False")
POSITIVE: Rule = lambda v: _is_real(v) and v > 0, N_("a finite number greater than 0")
RULES: dict[str, Rule] = {
    "degree": (lambda v: _is_whole(v, 0), N_("a whole number")),
    "gamma": (
        lambda v: _is_one_of(v, "scale", "auto") or _is_real(v, 0),
        N_('"scale", "auto" or a number greater than 0'),
    ),
    "coef0": (_is_real, N_("a finite number")),
    "decision_function_shape": (lambda v: _is_one_of(v, "ovr", "ovo"), N_('"ovr" or "ovo"')),
    "break_ties": FLAG,
    "shrinking": FLAG,
    # SVC's own default is this word.
    "probability": (lambda v: _is_flag(v) or _is_one_of(v, "deprecated"), "False"),
    "verbose": (lambda v: _is_flag(v) or _is_whole(v, 0), FLAG[1]),
    "tol": POSITIVE,
    "cache_size": POSITIVE,
    "max_iter": (lambda v: _is_whole(v, -1), N_("a whole number, or -1 for no limit")),
    "random_state": (
        lambda v: v is None or _is_whole(v, 0) or isinstance(v, np.random.RandomState),
        N_("None, a whole number or a RandomState"),
    ),
}


def check_parameters(parameters: dict[str, Any]) -> None:
    for name, value in parameters.items():
        if name in RULES and not RULES[name][0](value):
            message = _("{name} must be {wanted}; got {value!r}.")
            raise ValueError(message.format(name=name, wanted=_(RULES[name][1]), value=value))
    if parameters.get("probability", False) not in (False, "deprecated"):
        raise ValueError(
            _(
                "f is not a probability (lesson 10). Instead of probability=True, use "
                "CalibratedClassifierCV(SVMClassifier(), ensemble=False) from scikit-learn."
            )
        )
