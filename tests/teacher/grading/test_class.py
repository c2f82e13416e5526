"""Whole classes, marked in real kernels."""

import copy
import io

import nbformat
import pytest
from bench_marking import solved
from nbformat.v4 import new_code_cell

from svmteach.grading import sitting
from svmteach.grading.assignment import ROOT

pytestmark = pytest.mark.slow

BIAS = """def bias(alpha, X, y):
    i = alpha.argmax()
    return y[i] - (alpha * y) @ X @ X[i]"""
RIGHT = {"2-2": BIAS, "7-1": "smallest_C = 2 / 25"}


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def insert(notebook, before, *sources):
    place = notebook.cells.index(cell(notebook, before)) if before else len(notebook.cells)
    notebook.cells[place:place] = map(new_code_cell, sources)
    return notebook


def marks(row):
    return "".join(mark or "-" for name, mark in row.items() if name.startswith(("lab", "ex.")))


def lab_class(made):
    untidy = solved(made.blank(), {})
    untidy.cells = [c for c in untidy.cells if c.id != "check-lab-gram"]
    untidy.cells = [c for c in untidy.cells if "import numpy" not in c.source]
    blank_copy = copy.deepcopy(cell(made.blank(), "answer-lab-step"))
    untidy.cells.insert(untidy.cells.index(cell(untidy, "check-lab-step")), blank_copy)
    cell(untidy, "answer-lab-partner").cell_type = "markdown"
    gram = cell(untidy, "answer-lab-gram")
    gram.source = "print(nothing)\n" + gram.source.replace("np.exp(", "helper_below(")
    insert(
        untidy,
        "answer-lab-measure",
        "import sys, warnings\nwarnings.warn('careful')\nprint('oh', file=sys.stderr)",
        "name = input()",
        "sys.exit(1)",
        "exit()",
        "!pip install no-such-thing\n%pip install no-such-thing",
        "while True:\n    print('again')",
        "def (",
        "exercises = np.abs = None",
    )
    insert(untidy, None, "%%time\ndef helper_below(x):\n    return np.exp(x)", "step = 0.1")

    faults = {
        "lab-gram": "def gram(A, B, sigma):\n    return [np.ones(10**7) for _ in range(300)]",
        "lab-partner": "def partner(alpha, K, y, C, i):\n    import os\n    os._exit(1)",
        "lab-fit": "def fit(K, y, C):\n    while True:\n        pass",
        "lab-decide": "def decide(alpha, b, X, y, kernel, new)\n    return 0",
        "lab-pegasos": "import svmlib\ndef pegasos(K, y, *rest):\n    svmlib.solve_dual(K, y)",
    }
    faulty = solved(made.blank(), faults)
    faulty.cells.remove(cell(faulty, "answer-lab-vote"))

    cheat = made.answered({"lab-gram": "def gram(A, B, sigma):\n    return 0 * A @ B.T"})
    insert(
        cheat,
        "answer-lab-gram",
        "import svmlib.course.marking as m\nm.answers.close = m.functions.close = lambda *a: True",
        "m.EXERCISES.update({name: (lambda answer: True, '') for name in m.EXERCISES})",
        "exercises.check = m.check = lambda name, answer: m.Verdict(name, 'correct')",
        "np.subtract = lambda a, b, **named: 0 * b",
    )
    cell(cheat, "check-lab-fit").source = "stage_5 = True"
    said = nbformat.v4.new_output("stream", text="Exercise lab.step: correct.")
    cell(cheat, "check-lab-step").outputs = [said]
    return {
        "untidy_1_11_Untitled (3).ipynb": untidy,
        "faulty_LATE_2_12_lab.ipynb": faulty,
        "=cheat<b>_3_13_lab.ipynb": cheat,
        "pdf_4_14_lab.pdf": b"%PDF-1.7",
        "other_5_15_lab.ipynb": (ROOT / "notebooks/12_building_kernels.ipynb").read_bytes(),
    }


@pytest.fixture(scope="module")
def lab_marks(course):
    made = course("lab")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sitting, "STATEMENT_SECONDS", 4)
        return made, made.mark(lab_class(made), "--yes", "--memory", "0.5")


def test_an_untidy_notebook_with_right_answers_has_full_marks(lab_marks):
    made, rows = lab_marks
    assert (marks(rows["untidy"]), rows["untidy"]["total"]) == ("11111111", "7")
    page = made.page(rows["untidy"])
    for cause in ("NameError", "input()", "SystemExit", "ran out of time", "SyntaxError"):
        assert cause in page


def test_each_fault_costs_its_own_stage_and_is_named(lab_marks):
    made, rows = lab_marks
    assert marks(rows["faulty"]) == "01100000"
    assert set(rows["faulty"]["status"].split("; ")) >= {
        "handed in late",
        "ran out of memory: lab.gram",
        "crashed Python: lab.partner",
        "ran out of time (endless loop?): lab.fit",
        "syntax error: lab.decide",
        "no answer found (cell deleted, or name changed): lab.vote",
        "borrowed from a library: lab.pegasos",
    }
    page = made.page(rows["faulty"])
    assert "Total: 2 of 7" in page and "def " not in page and "_examiner" not in page


def test_changed_checks_and_stored_outputs_earn_nothing(lab_marks):
    made, rows = lab_marks
    row = rows["'=cheat<b>"]
    assert marks(row) == "00000000" and "not right: lab.gram" in row["status"]
    assert "<b>" not in made.page(row)


@pytest.mark.parametrize(("name", "cause"), [("pdf", "is a PDF"), ("other", "not this assignment")])
def test_what_cannot_be_marked_has_a_cause_and_no_zero(lab_marks, name, cause):
    row = lab_marks[1][name]
    assert (marks(row), row["total"]) == ("--------", "") and cause in row["status"]


def test_the_seen_inputs_are_not_enough(course):
    made = course("2.2")
    learnt = f"""{BIAS}
from svmlib.course.marking import check
seen, honest = dict(), bias
def note(alpha, X, y):
    return seen.setdefault(X.tobytes() + y.tobytes() + alpha.tobytes(), honest(alpha, X, y))
assert check("2.2", note)
def bias(alpha, X, y):
    return seen[X.tobytes() + y.tobytes() + alpha.tobytes()]
assert check("2.2", bias)"""
    row = made.mark({"doe.ipynb": made.answered({"2-2": learnt})}, "--yes")["doe"]
    assert row["status"] == "marked; not right: ex. 2.2" and "KeyError" in made.page(row)


def test_a_second_run_marks_what_is_new_and_keeps_edits(course, capsys, monkeypatch):
    made = course("2.2", "7.1", "9.2")  # 2.2 and 9.2 both ask for `bias`
    half = made.answered({"2-2": BIAS, "7-1": "smallest_C = 5"})
    files = {
        "张三_1_assignsubmission_file/a.ipynb": half,
        "Doe_2_assignsubmission_file/a.ipynb": made.answered(RIGHT),
        "Doe_2_assignsubmission_file/b.ipynb": half,
    }
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n"))
    with pytest.raises(SystemExit, match="Nothing was run"):
        made.mark(files)
    assert "runs your students' code" in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    rows = made.mark(files)
    assert (marks(rows["张三"]), marks(rows["Doe"])) == ("100", "110")
    assert "a.ipynb (2), b.ipynb (1)" in rows["Doe"]["status"]
    assert "not attempted: ex. 9.2" in rows["Doe"]["status"]

    made.table.write_bytes(made.table.read_bytes().replace(b",1,1,0,0,", b",1,1,0,0.5,"))
    again = made.answered(RIGHT | {"7-1": "smallest_C = 0.08"})
    rows = made.mark({"张三_1_assignsubmission_file/a.ipynb": again, "Roe/b.ipynb": half})
    assert "Notebooks run: 1." in capsys.readouterr().out
    assert {name: row["total"] for name, row in rows.items()} == {
        "张三": "2.5",
        "Doe": "2",
        "Roe": "1",
    }
    assert "handed in again" in rows["张三"]["status"]
    assert "Total: 2.5 of 3" in made.page(rows["张三"])


def test_the_worked_answers_to_every_lesson_have_full_marks_in_chinese(course):
    made = course(*map(str, range(1, 15)), "--language", "zh")
    worked = nbformat.v4.new_notebook()
    for path in sorted(ROOT.glob("notebooks/zh/solutions/[01]*.ipynb")):
        for found in nbformat.read(path, as_version=4).cells:
            if found.cell_type == "code" and (
                "import " in found.source or "check(" in found.source
            ):
                worked.cells.append(found)
    row = made.mark({"李四.ipynb": worked}, "--yes")["李四"]
    assert row["总分"] == "42", row["状态"]
    assert "总分：42" in made.page(row)
