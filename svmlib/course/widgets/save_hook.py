"""A Jupyter server extension that saves each of svmlib's live outputs as its still picture.

A widget dies with its kernel, yet JupyterLab prefers even a dead one to the picture beside it.
jupyter-config/svmlib.json turns this on for every server in the environment, so it imports nothing
heavy, and touches only the outputs that live_output.py has marked.
"""

from collections.abc import Mapping
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
# Keys of an output's metadata. LIVE holds its widget's id. NEWER marks an output that shows
# nothing, and holds {id: PNG}: the picture of a widget as the student has left it.
LIVE, NEWER = "svmlib_live", "svmlib_newer_still"


def keep_only_stills(notebook: Mapping[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        newer: dict[str, str] = {}
        for output in list(cell.get("outputs", [])):
            if NEWER in output.get("metadata", {}):
                newer |= output["metadata"][NEWER]
                cell["outputs"].remove(output)
        for output in cell.get("outputs", []):
            if widget := output.get("metadata", {}).pop(LIVE, None):
                output["metadata"].pop(WIDGET, None)
                output["data"].pop(WIDGET, None)
                if widget in newer:
                    output["data"]["image/png"] = newer[widget]


def _load_jupyter_server_extension(server: Any) -> None:
    def before_saving(model: dict[str, Any], **_details: Any) -> None:
        if model.get("type") == "notebook":
            keep_only_stills(model.get("content") or {})

    server.contents_manager.register_pre_save_hook(before_saving)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
