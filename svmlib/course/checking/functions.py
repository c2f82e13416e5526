"""Judge an answer that is a function, by trying it on many inputs."""

import contextlib
import copy
import functools
import inspect
import io
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ...common.formatting import sentences
from ...common.language import _
from .answers import DIGITS, FLOAT_NOISE, close, numbers
from .verdicts import Blank, Mistake, Unreadable, attempted, raised
from .watch import KERNELS, Endless, Watch

Function = Callable[..., Any]
Probe = Mapping[str, Any]  # a function's arguments in order, under the names that the lesson uses
LONGEST_WRITTEN = 25  # entries; of a longer array, only the first are given


def compare_function(
    function: Any,
    probes: Iterable[Probe],
    right: Function,
    slips: Mapping[str, Function] | None = None,
    otherwise: str = "",
    *,
    read: Function | None = None,
    accept: Function | None = None,
    tolerance: float = DIGITS,
    zero: float = FLOAT_NOISE,
    allowed: Sequence[str] = KERNELS,
) -> None:
    """Accept a function that agrees with `right` on every probe, or name the simplest that fails.

    The simplest is the one with the fewest numbers, and among those the first. A slip is a wrong
    function under its reason, which is given only if the two agree on every probe. `otherwise` is
    added when none does, so it must be true of every wrong value.

    Where several results are right, `read(result, *arguments)` turns a result into the numbers to
    compare, or `accept(value, *arguments)` judges the value itself. Both may raise Mistake.
    `allowed` holds the modules of svmlib that the function may call.
    """
    _demand_function(function)
    cases = _simplest_first(probes)

    @functools.cache
    def expected(i: int) -> Any:
        result = right(*cases[i].values())
        return read(result, *cases[i].values()) if read else result

    def outcome(candidate: Function, i: int) -> tuple[Any, Any]:
        """What the candidate returns, and either its value or the Mistake that leaves it none."""
        try:
            if candidate is function:
                result = call(function, *cases[i].values(), allowed=allowed)
            else:
                result = _quietly(candidate, *cases[i].values())
            if read:
                return result, read(result, *cases[i].values())
            return result, numbers(result, np.shape(expected(i)))
        except Mistake as mistake:
            return None, mistake
        except Endless as stop:  # no other input is tried, since each might take as long
            raise _failure(stop, cases[i], _fails_for(cases[i]), str(stop)) from None

    yours = functools.cache(functools.partial(outcome, function))

    def agree(first: Any, second: Any) -> bool:
        if isinstance(first, Mistake) or isinstance(second, Mistake):
            # Only the first line: a second one quotes the student's own code.
            return str(first).partition("\n")[0] == str(second).partition("\n")[0]
        return np.shape(first) == np.shape(second) and close(first, second, tolerance, zero)

    def explains(slip: Function) -> bool:
        return all(agree(yours(i)[1], outcome(slip, i)[1]) for i in range(len(cases)))

    for i, probe in enumerate(cases):
        result, value = yours(i)
        inputs = _inputs(probe)
        if isinstance(value, Mistake):
            seen, otherwise = sentences(_fails_for(probe), str(value)), ""
        elif accept(value, *probe.values()) if accept else agree(value, expected(i)):
            continue
        elif read or accept:
            seen = _("For {inputs}, your function gives {result}, which is not right.")
            seen = seen.format(inputs=inputs, result=written(result))
        else:
            seen = _("For {inputs}, your function gives {result}. It should give {right}.")
            seen = seen.format(inputs=inputs, result=written(value), right=written(expected(i)))
        reason = next((why for why, slip in (slips or {}).items() if explains(slip)), None)
        fault = value if isinstance(value, Mistake) else Mistake()
        raise _failure(fault, probe, *((reason, seen) if reason else (seen, otherwise)))


def judge_function(
    function: Any,
    probes: Iterable[Probe],
    judge: Function,
    allowed: Sequence[str] = KERNELS,
    whole: bool = False,
) -> None:
    """Accept a function whose every result has a property, or name the simplest probe that fails.

    `judge(result, *arguments)` raises Mistake with the condition that the result breaks.
    """
    _demand_function(function)
    for probe in _simplest_first(probes):
        try:
            judge(call(function, *probe.values(), allowed=allowed, whole=whole), *probe.values())
        except (Mistake, Endless) as fault:
            raise _failure(fault, probe, _fails_for(probe), str(fault), whole=whole) from None


def lines_run(function: Any, *arguments: Any) -> int:
    """How many lines of Python one call takes, apart from numpy's own."""
    watch = Watch()
    _quietly(functools.partial(watch.run, function), *arguments)
    return watch.lines


def call(
    function: Any, *arguments: Any, allowed: Sequence[str] = KERNELS, whole: bool = False
) -> Any:
    """What the student's function returns. It is stopped if it never ends, or if it borrows."""
    _demand_function(function)
    return _quietly(functools.partial(Watch(allowed).run, function), *arguments, whole=whole)


def _quietly(function: Function, *arguments: Any, whole: bool = False) -> Any:
    """It gets copies, which cannot disturb the check. Integers become floats unless `whole`."""
    copies = [_own_copy(argument, whole) for argument in arguments]
    try:
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
        ):
            result = function(*copies)
    except Blank:
        raise
    except (Exception, SystemExit) as error:
        raise raised(error) from None
    if result is None:
        raise Mistake(_("Your function returns nothing. Does it end with a return statement?"))
    return attempted(result)


def written(value: Any) -> str:
    """Numbers as a student would type them, to four significant digits."""
    if isinstance(value, int):
        return str(value)
    try:
        values = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return _("a function") if inspect.isfunction(value) else repr(value)
    if values.ndim and values.size > LONGEST_WRITTEN:
        first = map(written, values[: 3 if values.ndim == 1 else 1])
        return f"[{', '.join([*first, *['…'][: len(values) - 1]])}]"
    if values.ndim:
        return f"[{', '.join(written(entry) for entry in values)}]"
    return f"{round(float(values), 12) + 0.0:.4g}"


def _simplest_first(probes: Iterable[Probe]) -> list[Probe]:
    return sorted(probes, key=lambda probe: sum(np.size(value) for value in probe.values()))


def _failure(
    fault: Mistake | Endless, probe: Probe, *reasons: str, whole: bool = False
) -> BaseException:
    """What a function returns is never unreadable: in the wrong form, it is wrong."""
    failure = (Endless if isinstance(fault, Endless) else Mistake)(sentences(*reasons))
    failure.cause = "wrong" if isinstance(fault, Unreadable) else fault.cause
    failure.inputs = tuple(_own_copy(argument, whole) for argument in probe.values())
    return failure


def _inputs(probe: Probe) -> str:
    return ", ".join(f"{name} = {written(argument)}" for name, argument in probe.items())


def _fails_for(probe: Probe) -> str:
    return _("Your function fails for {inputs}.").format(inputs=_inputs(probe))


def _demand_function(function: Any) -> None:
    if not callable(function):
        raise Unreadable(_("Pass the function itself, without brackets after its name."))


def _own_copy(argument: Any, whole: bool) -> Any:
    if isinstance(argument, np.ndarray) and argument.dtype.kind in "iu" and not whole:
        return argument.astype(float)
    return copy.deepcopy(argument)
