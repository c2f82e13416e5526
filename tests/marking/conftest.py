import csv
import importlib.util
import io
import json
import zipfile

import nbformat
import pytest

from svmlib import set_language

# nbgrader lives in the teachers' environment: see `make test-teacher`.
collect_ignore_glob = [] if importlib.util.find_spec("nbgrader") else ["test_*.py"]


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


class Course:
    """A teacher's folder, with an assignment in it."""

    def __init__(self, folder, *arguments):
        import assign
        from marking import command

        self.path, self.export = folder / "work.ipynb", folder / "export.zip"
        self.table, self.feedback = folder / "work-marks/marks.csv", folder / "work-marks/feedback"
        command.run(assign.write, [*arguments, "--out", str(self.path)])

    def blank(self):
        return nbformat.read(self.path, as_version=4)

    def answered(self, answers):
        notebook = self.blank()
        for cell in notebook.cells:
            cell.source = answers.get(cell.id.removeprefix("answer-"), cell.source)
        return notebook

    def mark(self, files, *options):
        import mark
        from marking import command

        with zipfile.ZipFile(self.export, "w") as export:
            for name, content in files.items():
                is_raw = isinstance(content, bytes)
                export.writestr(name, content if is_raw else json.dumps(content))
        try:
            command.run(mark.mark, [str(self.path), str(self.export), *options])
        finally:
            set_language("en")
        return self.rows()

    def rows(self):
        text = self.table.read_text("utf-8-sig")
        rows = csv.DictReader(io.StringIO(text), delimiter=";" if ";key" in text else ",")
        return {next(iter(row.values())): row for row in rows}

    def page(self, row):
        [path] = self.feedback.glob(f"*{row['key']}.html")
        return path.read_text("utf-8")


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    return lambda *arguments: Course(tmp_path_factory.mktemp("course"), *arguments)
