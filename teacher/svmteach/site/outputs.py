"""What a code cell shows, as HTML for a page or a slide."""

import base64
import functools
import hashlib
import html
import io
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import jinja2
from nbformat import NotebookNode
from PIL import Image

from svmlib import live
from svmlib.course.widgets.playground import page as playground

from ..language import _
from ..notebooks import code_cells
from . import marks
from .frames import Board, Frames, Moving, Plots, is_live

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **fields: Any) -> str:
    return TEMPLATES.get_template(template).render(**fields)


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def store(assets: Path, content: bytes, suffix: str) -> str:
    """Files are named by their content, so that pages and slides share them."""
    name = f"figures/{hashlib.sha256(content).hexdigest()[:12]}{suffix}"
    (assets / "figures").mkdir(exist_ok=True)
    (assets / name).write_bytes(content)
    return name


def store_picture(assets: Path, png: bytes) -> str:
    """The same pixels in half the room."""
    return store(assets, _as_webp(png), ".webp")


@functools.cache
def _as_webp(png: bytes) -> bytes:
    Image.open(io.BytesIO(png)).save(
        webp := io.BytesIO(), "webp", lossless=True, method=1, quality=10
    )
    return webp.getvalue()


@dataclass
class Outputs:
    """A notebook's outputs."""

    notebook: NotebookNode
    moving: dict[int, Moving]  # empty if the pictures are to stay still
    assets: Path

    def __post_init__(self) -> None:
        self.alts = marks.alt_texts(self.notebook)
        cells = code_cells(self.notebook)
        self.moving_in = {self.notebook.cells.index(cells[i]): m for i, m in self.moving.items()}

    def figures(self, index: int, top: str) -> list[str]:
        """Each picture of a cell, for a page from which `top` leads to the top of the site."""
        cell = self.notebook.cells[index]
        return [
            self._figure(output, alt, self.moving_in.get(index) if is_live(output) else None, top)
            for output, alt in zip(marks.pictures(cell), self.alts.get(index, []), strict=True)
        ]

    def everything(self, index: int, top: str) -> str:
        figures, parts = iter(self.figures(index, top)), []
        for output in self.notebook.cells[index].outputs:
            data = output.get("data", {"text/plain": output.get("text", "")})
            if "image/png" in data:
                parts.append(next(figures))
            else:
                text = f"<pre>{html.escape(data.get('text/plain', '').rstrip())}</pre>"
                parts.append(f'<div class="output">{data.get("text/html", text)}</div>')
        return "\n".join(parts)

    def _figure(self, output: NotebookNode, alt: str, moving: Moving | None, top: str) -> str:
        alt = alt or _("A figure drawn by the lesson's code.")
        if isinstance(moving, Board):
            board = playground.fragment(live.playground(*moving.arguments))
            return f'<div class="board" role="group" aria-label="{html.escape(alt)}">{board}</div>'
        png = base64.b64decode(output.data["image/png"])
        fields: dict[str, Any] = {"controls": [], "scene": None}
        if isinstance(moving, Frames):
            fields["controls"] = moving.controls
            start = "-".join(str(control.start) for control in moving.controls)
            file = f"frames/{moving.folder}/{start}.webp"
        else:
            file = store_picture(self.assets, png)
        if isinstance(moving, Plots):
            # A script, since a page that is opened from disk cannot fetch.
            script = f"document.currentScript.plots = {json.dumps(asdict(moving))};"
            fields["scene"] = {
                "file": store(self.assets, script.encode(), ".js"),
                "turn": _("Turn it in 3D"),
                "no_webgl": _("This browser has no WebGL, so the scene stays a picture."),
                "cut": _("The scene did not arrive. Check your connection and try again."),
            }
        size = Image.open(io.BytesIO(png)).size
        return render("figure.html", assets=f"{top}assets", file=file, alt=alt, size=size, **fields)
