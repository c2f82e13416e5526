"""What a submission can reach. The files and the server here are the test's own."""

import contextlib
import socket
import sys

import numpy as np
import pytest

from svmteach.grading.box import process
from svmteach.grading.box.wire import Garbled, Wire

TASK = ("0.1", "0-1", "def attempt(code):\n    return ...", "attempt")
ATTEMPT = """def attempt(code):
    from pyodide.ffi import to_js
    try:
        return str(to_js([]).constructor.constructor("return " + code)())
    except Exception as error:
        return str(error)"""


@pytest.fixture(scope="module")
def attempt():
    """Runs JavaScript in a box, as a student's function can."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEACHERS_SECRET", "swordfish")
        box = process.Box(2**28)
    with contextlib.closing(box), box.limit(60):
        box.commands["read"]([(1, "answer-0-1", ATTEMPT)], [TASK], [], [])
        box.commands["run"](0, "")
        box.commands["again"]()
        yield box.commands["answer"]("0.1", {})["value"]


def test_files_commands_and_the_environment_are_out_of_reach(attempt, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("swordfish")
    assert attempt("6 * 7") == "42"
    for code in [
        f"Deno.readTextFileSync({str(secret)!r})",
        f"Deno.writeTextFileSync({str(secret)!r}, 'gone')",
        f"Deno.readDirSync({str(tmp_path)!r})",
        "Deno.readFileSync(Deno.args[1])",
        "Deno.env.get('TEACHERS_SECRET')",
        f"new Deno.Command({sys.executable!r}, {{args: ['--version']}}).outputSync()",
    ]:
        assert "NotCapable" in attempt(code)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["swordfish"]
    assert attempt("typeof localStorage + typeof caches") == "undefinedundefined"


def test_the_network_is_out_of_reach(attempt):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        assert "NotCapable" in attempt(f"new WebSocket('ws://{address}')")
        attempt(f"fetch('http://{address}').catch(() => {{}}), 0")
        server.settimeout(0.3)
        with pytest.raises(TimeoutError):
            server.accept()


def test_no_check_or_right_stage_is_in_the_box():
    assert not [name for name in process.sources() if "checks/" in name or "right_stages" in name]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "not JSON",
        '["result", ["array", "|O", [1], "AAAAAAAAAAA="]]',
        '["result", ["array", "<f8", [1000000000, 0], ""]]',
        '["result", ["eval", "1"]]',
        '["call", ["tuple", 7, ["tuple"], ["dict"]]]',
    ],
)
def test_anything_but_plain_data_is_garbled(line):
    with pytest.raises(Garbled):
        Wire(print, lambda: line).listen()


def test_plain_data_arrives_as_it_was():
    wire = Wire(print, input)
    value = {"a": (np.eye(2), np.float32(0.5), np.arange(3), [1, 2.5, None, ..., 1j, "ü"], {True})}
    assert repr(wire.unpack(wire.pack(value))) == repr(value)
