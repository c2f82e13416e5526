"""Run the notebooks and store them clean. Usage: refresh.py [notebook ...]

A Chinese notebook first gets the code of its English twin.
"""

import base64
import io
import os
import sys
from pathlib import Path

import editions
import nbformat
from nbclient import NotebookClient
from PIL import Image

from svmlib.course.widgets.save_hook import keep_only_stills

ROOT = Path(__file__).resolve().parent.parent
KEPT = ("tags", editions.DIGEST)  # of a cell's metadata
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebooks() -> list[Path]:
    """The lessons, the appendix and the solutions, in every language."""
    found = (ROOT / "notebooks").rglob("*.ipynb")
    kept = [path for path in found if path.parent.name != ".ipynb_checkpoints"]
    return sorted(kept, key=lambda path: (path.parent, path.name))


def pixels(png: str) -> tuple[tuple[int, int], bytes]:
    image = Image.open(io.BytesIO(base64.b64decode(png)))
    return image.size, image.convert("RGBA").tobytes()


def bundles(notebook: nbformat.NotebookNode) -> list[dict]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data for output in outputs if "data" in output]


def refresh(path: Path) -> None:
    notebook = editions.read(path)
    if english := editions.english_of(path):
        editions.carry_across(editions.read(english), notebook)
    # A PNG names the matplotlib that wrote it. Keep the stored one if it shows the same.
    stored = {pixels(b["image/png"]): b["image/png"] for b in bundles(notebook) if "image/png" in b}
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    keep_only_stills(notebook)
    for bundle in bundles(notebook):
        if "image/png" in bundle:
            bundle["image/png"] = stored.get(pixels(bundle["image/png"]), bundle["image/png"])
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
    notebook.metadata = nbformat.from_dict(METADATA)
    editions.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or notebooks():
        print(os.path.relpath(path), flush=True)
        refresh(path)
