"""The cell that installs svmlib, run in a new environment that has no pip and needs no network."""

import functools
import http.server
import shutil
import subprocess
import threading
import venv

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from svmteach import set_up

PROJECT = """[project]
name = "svmlib"
version = "{version}"
optional-dependencies.course = []
"""
WHEEL = "svmlib-0.3.0-py2.py3-none-any.whl"


@pytest.fixture
def wheel(tmp_path):
    def build(version, exercise):
        project = tmp_path / f"{version}-{exercise}"
        (project / "svmlib").mkdir(parents=True)
        (project / "pyproject.toml").write_text(PROJECT.format(version=version))
        (project / "svmlib/__init__.py").touch()
        (project / "svmlib/exercises.py").write_text(f"hint = [{exercise!r}].index")
        return set_up.build_wheel(project, project)

    return build


@pytest.fixture
def student(tmp_path):
    """Runs the cell of a notebook with exercise 1.1, in the folder `tmp_path`."""
    venv.create(tmp_path / "env", with_pip=False)
    python = shutil.which("python", path=next((tmp_path / "env").glob("[bS]*")))

    def run(address=None):
        notebook = new_notebook(cells=[new_code_cell('exercises.check("1.1", ...)')])
        code = set_up.with_set_up(notebook, WHEEL, address).cells[0].source
        done = subprocess.run([python, "-c", code], cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr.rpartition("RuntimeError:")[2]

    return run


def test_it_installs_a_renamed_wheel_and_replaces_one_that_will_not_do(student, wheel, tmp_path):
    assert "Download svmlib" in student()
    for too_old in (wheel("0.2.0", "1.1"), wheel("0.3.0", "2.1")):
        shutil.copy(too_old, tmp_path)
    assert "too old for this notebook" in student()
    shutil.copy(wheel("0.3.0", "1.1"), tmp_path / WHEEL.replace(".whl", " (1).whl"))
    assert "svmlib is installed" in student()
    assert student() == ""


def test_it_installs_from_the_site(student, wheel):
    handler = functools.partial(
        http.server.SimpleHTTPRequestHandler, directory=wheel("0.3.0", "1.1").parent
    )
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        said = student(set_up.site_address(f"http://127.0.0.1:{server.server_port}/en/index.html"))
        server.shutdown()
    assert "svmlib is installed" in said
