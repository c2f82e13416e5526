import pytest


@pytest.fixture
def saved(tmp_path):
    """Write text to a file, and give its path."""

    def save(text, saved_as="utf-8", name="table.csv"):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return tmp_path / name

    return save


@pytest.fixture(autouse=True)
def quick_fits(request, monkeypatch):
    """LIBSVM solves the same dual ten times as fast. The slow tests keep SVMClassifier."""
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("svmlib.tables.assessing.SVMLIB_ROWS", 0)
