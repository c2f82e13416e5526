"""After Run All, any cell can be run again, and shows what it showed before.

The editions have the same code. nbval runs the English one, so this runs the Chinese, and holds it
to its stored outputs on the way.
"""

import copy
import dis
import hashlib
import re
from collections import Counter
from types import CodeType

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from nbclient import NotebookClient
from project import ROOT

FOLDER = ROOT / "notebooks"
each_notebook = pytest.mark.parametrize(
    "path",
    [*sorted(FOLDER.glob("*.ipynb")), *sorted(FOLDER.glob("solutions/*.ipynb"))],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def texts(cell, *more):
    kinds = ("text/plain", "text/markdown", "text/latex", *more)
    return [o.get("text") or [o.get("data", {}).get(kind) for kind in kinds] for o in cell.outputs]


def pictures(cell):
    pngs = [output.get("data", {}).get("image/png") for output in cell.outputs]
    return [hashlib.sha256(png.encode()).hexdigest() for png in pngs if png]


@pytest.mark.slow
@each_notebook
def test_cells_show_the_same_in_reverse_order(path):
    if (chinese := FOLDER / "zh" / path.relative_to(FOLDER)).exists():
        path = chinese
    first = code_cells(path)
    again = copy.deepcopy(first)
    for cell in again:  # a figure shows just the same, and once, as the cell's last value
        cell.source = re.sub(r"(?m)^(figures\..*)\nplt\.show\(\)\Z", r"\1", cell.source)
    notebook = nbformat.v4.new_notebook()
    notebook.cells = first + again[::-1]
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    for stored, before, after in zip(code_cells(path), first, again, strict=True):
        assert texts(before, "text/html") == texts(stored, "text/html"), before.source
        # Without HTML, since libraries number its elements anew each time.
        assert texts(after) == texts(before), before.source
        assert pictures(after) == pictures(before), before.source
        assert len(set(pictures(before))) == len(pictures(before)), f"shown twice: {before.source}"


def global_names(code, operations):
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return names.union(*(global_names(function, operations) for function in inner))


@each_notebook
def test_a_name_that_cells_share_is_bound_once(path):
    """Reverse order is one order among many. This rules out the trouble in the others."""
    bindings, shared = Counter(), set()
    for cell in code_cells(path):
        code = compile(TransformerManager().transform_cell(cell.source), path.name, "exec")
        bound = global_names(code, {"STORE_NAME", "STORE_GLOBAL"})
        bindings.update(bound)
        shared |= global_names(code, {"LOAD_NAME", "LOAD_GLOBAL"}) - bound
    rebound = sorted(name for name in shared if bindings[name] > 1)
    assert not rebound, "give each data set and each answer its own name"
