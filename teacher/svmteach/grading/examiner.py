"""Runs inside the kernel, as `_examiner`, before any of the student's code.

It keeps a copy of svmlib for itself, so what the student does to theirs changes no verdict.
That defeats accidents and the obvious tricks. It is no sandbox.
"""

import os
import random
import sys
from contextlib import suppress
from typing import Any

import numpy as np
from IPython import get_ipython

from svmlib import exercises, set_language
from svmlib.course.checking import unseen, watch

from ..language import _

VERDICT = "application/x-svmlib-verdict+json"
SHARED = ("numpy", "numpy.linalg", "numpy.random", "math", "copy", "functools", "itertools")
SHARED += ("builtins", "inspect", "sys", "time")
UNRUN = ("pip", "conda", "mamba", "uv", "matplotlib", "timeit", "bash", "sh", "reset")
STATES = {"correct": "correct", "not right yet": "wrong", "not yet attempted": "blank"}

shell = get_ipython()
publish = shell.display_pub.publish
nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115  (for as long as the kernel lives)
untouched: list[tuple[dict[str, Any], dict[str, Any]]] = []
offered: dict[str, list[Any]] = {}  # what the student passed to their own check
tried: dict[str, list[Any]] = {}
passed: set[str] = set()
seed = 0


def begin(secret: int, language: str, already_passed: list[str]) -> None:
    global seed
    seed = secret
    passed.update(already_passed)
    set_language(language)
    for name in SHARED:
        names = vars(__import__(name, fromlist=["_"]))
        untouched.append((names, {k: v for k, v in names.items() if callable(v) and k[0] != "_"}))
    for name in [name for name in sys.modules if name.partition(".")[0] == "svmlib"]:
        del sys.modules[name]
    import svmlib.course.checking as theirs
    import svmlib.exercises

    def check(exercise: str, answer: Any) -> Any:
        """Notes the answer, which is judged after the cell."""
        offered.setdefault(str(exercise), []).append(answer)
        return theirs.Verdict(exercise, "correct" if exercise in passed else "not right yet")

    svmlib.exercises.check = check
    sys.stdout = sys.stderr = nowhere
    # `!pip install` would change the teacher's Python, and `exit()` would end the kernel.
    shell.system = shell.getoutput = shell.ask_exit = lambda *arguments, **named: None
    for name in UNRUN:
        shell.register_magic_function(lambda line, cell=None: None, "line_cell", name)
    shell.showtraceback = lambda *arguments, **named: None  # slow to format, and nobody reads it
    shell.ast_node_interactivity = "none"


def test(name: str, expression: str) -> None:
    """Publish the verdict. As nbgrader expects of a test, raise an error unless it is a pass."""
    for names, before in untouched:
        names.update(before)
    answers = offered.pop(name, [])[-3:]
    verdict = {"state": "missing"}  # which yields to any earlier verdict
    with suppress(NameError):
        answers.insert(0, eval(expression, shell.user_ns))
    for answer in answers:
        if any(answer is earlier for earlier in tried.setdefault(name, [])):
            continue
        tried[name].append(answer)
        verdict = _judge(name, answer)
        if verdict["state"] == "correct":
            passed.add(name)
            break
    publish({VERDICT: verdict})
    if name not in passed:
        raise AssertionError(name)


def _judge(name: str, answer: Any) -> dict[str, Any]:
    random.seed(seed)  # so that marking again gives the same marks
    np.random.seed(seed % 2**32)  # noqa: NPY002  (students use it)
    sys.stdout = nowhere
    try:
        with unseen(seed), np.errstate(all="ignore"):
            verdict = exercises.check(name, answer)
        state, reason = STATES[verdict.status], verdict.reason
    except BaseException as error:
        state, reason = "unjudged", type(error).__name__
    endless = _("It was stopped after {seconds} seconds. Does every loop end, and soon?")
    borrowed = _("Your function calls {name}. That is borrowed: the task is to write it.")
    if endless.format(seconds=watch.SECONDS) in reason:
        state = "time"
    elif "MemoryError" in reason:
        state = "memory"
    elif borrowed.partition("}")[2] in reason:
        state = "borrowed"
    return {"state": state, "reason": reason[:2000]}
