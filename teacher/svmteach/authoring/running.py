"""Run a notebook and store it clean. A Chinese one first gets the code of its English twin."""

import base64
import io
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from svmlib.course.widgets.save_hook import keep_only_stills

from .. import Refusal, editions, notebooks

KEPT = ("tags", editions.DIGEST)  # of a cell's metadata


def pixels(png: str) -> tuple[tuple[int, int], bytes]:
    image = Image.open(io.BytesIO(base64.b64decode(png)))
    return image.size, image.convert("RGBA").tobytes()


def bundles(notebook: nbformat.NotebookNode) -> list[dict]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data for output in outputs if "data" in output]


def refresh(path: Path) -> None:
    notebook = notebooks.read(path)
    if english := editions.original_of(path):
        editions.carry_across(notebooks.read(english), notebook)
    # A PNG names the matplotlib that wrote it. Keep the stored one if it shows the same.
    stored = {pixels(b["image/png"]): b["image/png"] for b in bundles(notebook) if "image/png" in b}
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise Refusal(f"{path}: {error}") from None
    keep_only_stills(notebook)
    for bundle in bundles(notebook):
        if "image/png" in bundle:
            bundle["image/png"] = stored.get(pixels(bundle["image/png"]), bundle["image/png"])
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
    notebook.metadata = nbformat.from_dict(notebooks.METADATA)
    notebooks.write(notebook, path)
