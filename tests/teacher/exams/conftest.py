import json
from pathlib import Path

import pytest

from svmlib import practice
from svmteach import cli

QUESTIONS = Path(__file__).with_name("questions.txt")
BANKS = ["--bank", "moodle", "--bank", "canvas"]


class Written:
    """One run of the command."""

    def __init__(self, folder, *arguments):
        cli.main(["exam", *arguments, "--out", folder])
        self.folder, self.record = folder, json.loads((folder / "seeds.json").read_bytes())
        self.versions = self.record["versions"]

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def body(self, name):
        return self.text(name).partition("<body")[2].partition("<script>")[0]

    def problem(self, version, place):
        return practice.problem(**self.versions[version]["problems"][place])


@pytest.fixture
def write(tmp_path):
    return lambda *arguments, out="exam": Written(tmp_path / out, *arguments)


@pytest.fixture(scope="session", params=["en", "zh"])
def whole(request, tmp_path_factory):
    """Two versions of every kind, in every file."""
    options = ["--versions", 2, "--seed", 314159265358979, "--language", request.param]
    return Written(tmp_path_factory.mktemp("whole"), *practice.KINDS, *options, *BANKS, "--working")


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """Six versions of one problem and the questions in questions.txt."""
    options = ["--versions", 6, "--seed", 1, "--questions", QUESTIONS]
    return Written(tmp_path_factory.mktemp("own"), "concept", *options, *BANKS)
