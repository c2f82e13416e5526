"""docs/api.md and the library name the same things."""

import inspect
import math
import re

import pytest
from project import ROOT

import svmlib
from svmlib import datasets, estimator, exercises, figures, live, plot, practice, show, tables

REFERENCE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
MODULES = [svmlib, datasets, estimator, exercises, figures, live, plot, practice, show, tables]
DATA = datasets.three_points()
# Under each heading, the objects that its names may belong to.
OWNERS = {module.__name__: [module] for module in MODULES} | {
    "Models": [svmlib.solve_dual(*DATA), svmlib.solve_regression(*DATA)],
    "svmlib.practice": [practice, practice.problem("tube", 1), practice.claims(1)],
    "svmlib.live": [live, live.move_a_point()],
    "svmlib.estimator": [estimator, estimator.SVMClassifier(kernel="linear").fit(*DATA)],
}


def documented():
    """Each name or call that heads a table's row, or that stands alone in a block of signatures."""
    for section in REFERENCE.split("\n## ")[1:]:
        heading = section.partition("\n")[0]
        for header, rows in re.findall(
            r"^\| (\w+) .*\n\|-.*\n((?:\|.*\n)+)", section, re.MULTILINE
        ):
            if header in ("Name", "Function", "Functions", "Member", "Attribute", "Error"):
                for cell in re.findall(r"^\| (`.*?) \|", rows, re.MULTILINE):
                    yield from ((heading, code) for code in re.findall(r"`(.+?)`", cell))
        for block in re.findall(r"```text\n(.*?)```", section, re.DOTALL):
            yield from ((heading, call) for call in re.split(r"\n(?=\w)", block.strip()))


@pytest.mark.parametrize("heading, code", list(documented()), ids=str)
def test_every_name_and_argument_exists(heading, code):
    name = code.partition("(")[0]
    owners = [owner for owner in OWNERS.get(heading, [svmlib]) if hasattr(owner, name)]
    assert owners
    if code != name:
        namespace = {name: getattr(svmlib, name) for name in svmlib.__all__} | {"math": math}
        exec(f"def {code}: ...", namespace)
        written = inspect.signature(namespace[name]).parameters
        actual = inspect.signature(getattr(owners[0], name)).parameters
        assert [(p.name, p.kind) for p in written.values()] == [
            (p.name, p.kind) for p in actual.values()
        ]
        for parameter in written.values():
            assert parameter.default in (..., actual[parameter.name].default), parameter.name


@pytest.mark.parametrize("module", [m for m in MODULES if m not in (datasets, show)])
def test_the_reference_lists_every_public_name(module):
    names = getattr(module, "__all__", [name for name in dir(module) if name[0] != "_"])
    assert [n for n in names if not re.search(rf"[`.\n]{n}\b", REFERENCE)] == []
