"""Real JupyterLab and Chromium on loopback, for the tests and the benchmark."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
from playwright.sync_api import Page
from project import ROOT

from svmteach.notebooks import METADATA
from svmteach.site.proofread import chromium  # noqa: F401

PATIENCE = 120  # seconds
PROJECTOR = {"width": 1280, "height": 720}
PANEL = "window.jupyterapp?.shell.currentWidget"
USER_SETTINGS = {
    # By default only the cells in view are drawn, and a test could not find the others.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},  # its question covers pictures
}


@dataclass(frozen=True)
class Lab:
    """A running JupyterLab, which serves the folder `root`."""

    root: Path
    url: str
    token: str

    def write(self, *cells: str, text: Iterable[str] = ()) -> str:
        """Make a notebook of these code cells and then text cells. Returns its path for `open`."""
        path = f"notebooks/scratch_{secrets.token_hex(4)}.ipynb"
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        prose = [nbformat.v4.new_markdown_cell(cell) for cell in text]
        notebook = nbformat.v4.new_notebook(cells=code + prose, metadata=METADATA)
        nbformat.write(notebook, self.root / path)
        return path

    def open(self, page: Page, path: str) -> None:
        """Load the page afresh with one notebook, and wait for its kernel."""
        page.goto(f"{self.url}lab/tree/{path}?reset&token={self.token}")
        wait_for_kernel(page)

    def stop_kernels(self, page: Page) -> None:
        sessions, token = f"{self.url}api/sessions", {"Authorization": f"token {self.token}"}
        for session in page.request.get(sessions, headers=token).json():
            page.request.delete(f"{sessions}/{session['id']}", headers=token)


@contextmanager
def jupyterlab(*options: str) -> Iterator[Lab]:
    """A JupyterLab with a copy of the course and none of the user's settings."""
    with tempfile.TemporaryDirectory() as folder:
        home, root, token = Path(folder), Path(folder) / "course", secrets.token_hex()
        for part in ("notebooks", "docs"):
            shutil.copytree(ROOT / part, root / part)
        for readme in ROOT.glob("README*.md"):
            shutil.copy(readme, root)
        for plugin, values in USER_SETTINGS.items():
            file = home / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        arguments = [
            sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1",
            "--expose-app-in-browser", "--LabApp.news_url=None", "--log-level=WARN",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", *options,
        ]  # fmt: skip
        if not options:  # as `make lab` starts it
            arguments.append(f"--LabApp.app_settings_dir={ROOT / 'jupyter-config' / 'en'}")
        homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
        settings = {"JUPYTER_TOKEN": token, **dict.fromkeys(homes, folder)}
        with subprocess.Popen(arguments, cwd=root, env=os.environ | settings) as server:
            try:
                deadline = time.monotonic() + PATIENCE
                while not list(home.glob("jpserver-*-open.html")):
                    assert server.poll() is None and time.monotonic() < deadline
                    time.sleep(0.2)
                details = next(home.glob("jpserver-*.json")).read_text(encoding="utf-8")
                yield Lab(root, json.loads(details)["url"], token)
            finally:
                server.terminate()


def wait_for_kernel(page: Page) -> None:
    idle = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
    page.wait_for_function(idle, timeout=1000 * PATIENCE)


def command(page: Page, name: str, **arguments: object) -> None:
    """Carry out one of JupyterLab's commands, and wait until it is done."""
    run = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(run, [name, arguments])


def run_all(page: Page) -> None:
    command(page, "notebook:run-all-cells")


def run_cell(page: Page, index: int) -> None:
    page.evaluate(f"({PANEL}).content.activeCellIndex = {index}")
    command(page, "notebook:run-cell")
