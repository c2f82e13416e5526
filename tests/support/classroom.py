"""A teacher's folder with an assignment in it, and notebooks that students might hand in."""

import csv
import io
import itertools
import json
import zipfile

import nbformat
from nbformat.v4 import new_code_cell
from project import ROOT

from svmteach import cli

BIAS = """def bias(alpha, X, y):
    i = alpha.argmax()
    return y[i] - (alpha * y) @ X @ X[i]"""
DOWNLOADS = itertools.count(1980)


class Classroom:
    def __init__(self, folder, *arguments, course=ROOT):
        self.path, self.marks = folder / "work.ipynb", folder / "work-marks"
        self.table = self.marks / "marks.csv"
        if arguments:
            cli.main(
                ["assign", *arguments, "--out", self.path, "--course", course, "--use=working"]
            )

    def answered(self, answers=None, **named):
        """The assignment, with this code in the answer cells of these ids."""
        notebook, answers = nbformat.read(self.path, as_version=4), (answers or {}) | named
        for cell in notebook.cells:
            cell.source = answers.get(cell.id.removeprefix("answer-"), cell.source)
        return notebook

    def solved(self, **answers):
        """The lab with these answers, and the worked ones for its other stages."""
        worked = nbformat.read(ROOT / "notebooks/solutions/lab_write_an_svm.ipynb", as_version=4)
        code = {cell.id: cell.source.rpartition("\nstage_")[0] for cell in worked.cells} | answers
        return self.answered({f"lab-{name}": source for name, source in code.items()})

    def export(self, files):
        year = next(DOWNLOADS)
        with zipfile.ZipFile(path := self.path.with_name(f"{year}.zip"), "w") as export:
            for name, content in files.items():
                data = content if isinstance(content, bytes) else json.dumps(content)
                export.writestr(zipfile.ZipInfo(name, (1980 + year % 100, 1, 1, 0, 0, 0)), data)
        return path

    def mark(self, export=None, *options):
        """`export` is a zip or the files for one. Without it, the last one is marked again."""
        self.last = self.export(export) if isinstance(export, dict) else export or self.last
        cli.main(["mark", self.path, self.last, "--jobs=1", *options])
        return self.rows()

    def rows(self):
        text = self.table.read_text("utf-8-sig")
        rows = csv.DictReader(io.StringIO(text), delimiter=";" if ";key" in text else ",")
        return {next(iter(row.values())): row for row in rows}

    def save(self, rows):
        """As a spreadsheet would."""
        writer = csv.DictWriter(text := io.StringIO(), list(next(iter(rows.values()))))
        writer.writeheader()
        writer.writerows(rows.values())
        self.table.write_bytes(text.getvalue().encode("utf-8-sig"))

    def edit(self, name, cells):
        (rows := self.rows())[name] |= cells
        self.save(rows)

    def page(self, name):
        [path] = self.marks.glob(f"feedback/*{self.rows()[name]['key']}.html")
        return path.read_text("utf-8")


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def insert(notebook, before, *sources):
    place = notebook.cells.index(cell(notebook, before)) if before else len(notebook.cells)
    notebook.cells[place:place] = [new_code_cell(s) if isinstance(s, str) else s for s in sources]
    return notebook


def marks(row):
    return "".join(m or "-" for name, m in row.items() if name.startswith(("lab", "ex.", "练习")))
