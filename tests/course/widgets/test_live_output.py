"""What a live output holds, and what the save hook makes of it."""

import copy
import subprocess
import sys
from types import SimpleNamespace

import pytest

from svmlib import live
from svmlib.course.widgets.save_hook import NEWER, WIDGET, keep_only_stills

LIVE_THINGS = [live.playground, live.turn_the_cone, live.square_of_optima]


def output_of(thing):
    data, metadata = thing._repr_mimebundle_()
    return {"output_type": "execute_result", "data": data, "metadata": metadata}


def saved(*outputs):
    notebook = {"cells": [{"cell_type": "markdown"}, {"outputs": copy.deepcopy(list(outputs))}]}
    keep_only_stills(notebook)
    return notebook["cells"][1]["outputs"]


@pytest.mark.parametrize("make", LIVE_THINGS)
def test_colab_gets_anywidgets_metadata_and_the_file_only_a_picture(make, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    output = output_of(make())
    assert output["metadata"][WIDGET] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert output["data"][WIDGET]["model_id"]
    (still,) = saved(output)
    assert set(still["data"]) == {"image/png", "text/plain"} and still["metadata"] == {}


def test_another_librarys_widget_is_saved_as_it_is():
    data = {"image/png": "AAAA", WIDGET: {"model_id": "ipympl"}}
    theirs = [{"data": data, "metadata": {}}, {"output_type": "stream", "text": "hello"}]
    assert saved(*theirs) == theirs


def test_a_newer_still_replaces_its_own_widgets_alone():
    first, second = (output_of(live.playground([], [])) for _ in range(2))
    newer = {
        "data": {"text/html": ""},
        "metadata": {NEWER: {second["data"][WIDGET]["model_id"]: "B"}},
    }
    pictures = [output["data"]["image/png"] for output in saved(first, second, newer)]
    assert pictures == [first["data"]["image/png"], "B"]


def test_a_jupyter_server_loads_no_other_library_for_the_hook():
    code = (
        "import sys; before = set(sys.modules); import svmlib.course.widgets.save_hook\n"
        "print({n.split('.')[0] for n in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{'svmlib'}"
