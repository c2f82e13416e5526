import csv
import io
import json
import zipfile

import assign
import mark
import nbformat
import pytest

from svmlib import set_language
from svmteach.grading import command


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


class Course:
    """A teacher's folder, with an assignment in it."""

    def __init__(self, folder, *arguments):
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
