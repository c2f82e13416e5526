import json

import exam
import pytest

from svmlib import practice, set_language


class Written:
    """One run of the command."""

    def __init__(self, folder, *arguments):
        try:
            exam.main([*map(str, arguments), "--out", str(folder)])
        finally:
            set_language("en")
        self.folder, self.record = folder, json.loads((folder / "seeds.json").read_bytes())
        self.versions = self.record["versions"]

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def body(self, name):
        return self.text(name).partition("<body>")[2].partition("<script>")[0]

    def problem(self, version, place):
        return practice.problem(**self.versions[version]["problems"][place])


@pytest.fixture
def write(tmp_path):
    return lambda *arguments, out="exam": Written(tmp_path / out, *arguments)


@pytest.fixture(scope="session", params=["en", "zh"])
def whole(request, tmp_path_factory):
    """Two versions of every kind."""
    options = ["--versions", 2, "--seed", 314159265358979, "--language", request.param]
    return Written(tmp_path_factory.mktemp("whole"), *practice.KINDS, *options)
