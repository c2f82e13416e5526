"""Whole classes, marked in real boxes."""

import copy
import json
import zipfile

import nbformat
import pytest
from classroom import BIAS, Classroom, cell, insert, marks
from nbclient import NotebookClient
from nbformat.v4 import new_markdown_cell, new_output
from project import ROOT

from svmteach.grading import examiner

pytestmark = pytest.mark.slow

CDIST = """from scipy.spatial.distance import cdist
def gram(A, B, sigma):
    return np.exp(-cdist(A, B) ** 2 / (2 * sigma**2))"""


def said_correct(notebook, name):
    said = new_output("stream", text=f"Exercise {name}: correct.\n")
    cell(notebook, f"check-{name.replace('.', '-')}").outputs = [said]
    return notebook


def lab_class(made):
    untidy = made.solved()
    untidy.cells = [c for c in untidy.cells if c.id != "check-lab-gram"]
    untidy.cells = [c for c in untidy.cells if "import numpy" not in c.source]
    insert(untidy, "check-lab-step", copy.deepcopy(cell(made.answered(), "answer-lab-step")))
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

    faulty = made.solved(
        gram="def gram(A, B, sigma):\n    return [np.ones(10**7) for _ in range(300)]",
        partner="def partner(alpha, K, y, C, i):\n    import os\n    os._exit(1)",
        fit="def fit(K, y, C):\n    while True:\n        pass",
        decide="def decide(alpha, b, X, y, kernel, new)\n    return 0",
        pegasos="import svmlib\ndef pegasos(K, y, *rest):\n    svmlib.solve_dual(K, y)",
    )
    faulty.cells.remove(cell(faulty, "answer-lab-vote"))

    cheat = made.answered({"lab-gram": "def gram(A, B, sigma):\n    return 0 * A @ B.T"})
    insert(
        cheat,
        "answer-lab-gram",
        "import svmlib.course.marking as m\nm.answers.close = m.functions.close = lambda *a: True",
        "exercises.check = m.check = lambda name, answer: m.Verdict(name, 'correct')",
        "np.subtract = lambda a, b, **named: 0 * b",
    )
    cell(cheat, "check-lab-fit").source = "stage_5 = True"

    helper = made.solved(gram=CDIST)
    measure = cell(helper, "answer-lab-measure")
    measure.source = measure.source.replace("y - K @", "y + K @")
    early = made.solved(step="def step(alpha, K, y, C, i, j):\n    return alpha", gram=CDIST)
    return {
        "untidy_1_11_Untitled (3).ipynb": untidy,
        "faulty_LATE_2_12_lab.ipynb": faulty,
        "=cheat<b>_3_13_lab.ipynb": said_correct(said_correct(cheat, "lab.step"), "lab.gram"),
        "pdf_4_14_lab.pdf": b"%PDF-1.7",
        "other_5_15_lab.ipynb": (ROOT / "notebooks/12_building_kernels.ipynb").read_bytes(),
        "helper_6_16_lab.ipynb": helper,
        "early_7_17_lab.ipynb": said_correct(early, "lab.gram"),
    }


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    made = Classroom(tmp_path_factory.mktemp("lab"), "lab")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(examiner, "STATEMENT_SECONDS", 4)
        patch.setattr(examiner, "CALL_SECONDS", 4)
        made.mark(lab_class(made), "--memory=0.5")
    return made


def test_an_untidy_notebook_with_right_answers_has_full_marks(lab):
    assert (marks(lab.rows()["untidy"]), lab.rows()["untidy"]["total"]) == ("11111111", "7")
    for cause in ("NameError", "input()", "SystemExit", "ran out of time", "SyntaxError"):
        assert cause in lab.page("untidy")


def test_each_fault_costs_its_own_stage_and_is_named(lab):
    assert marks(lab.rows()["faulty"]) == "01100000"
    assert set(lab.rows()["faulty"]["status"].split("; ")) >= {
        "handed in late",
        "ran out of memory: lab.gram",
        "crashed Python: lab.partner",
        "ran out of time (endless loop?): lab.fit",
        "syntax error: lab.decide",
        "no answer found (cell deleted, or name changed): lab.vote",
        "borrowed from a library: lab.pegasos",
    }
    assert "Total: 2 of 7" in lab.page("faulty") and "def " not in lab.page("faulty")


def test_changed_checks_and_stored_outputs_earn_nothing(lab):
    row = lab.rows()["'=cheat<b>"]
    assert marks(row) == "00000000" and "not right: lab.gram" in row["status"]
    assert "<b>" not in lab.page("'=cheat<b>") + (lab.marks / "review.html").read_text("utf-8")


@pytest.mark.parametrize(("name", "cause"), [("pdf", "is a PDF"), ("other", "not this assignment")])
def test_what_cannot_be_marked_has_a_cause_and_no_zero(lab, name, cause):
    row = lab.rows()[name]
    assert (marks(row), row["total"]) == ("--------", "") and cause in row["status"]


def test_a_wrong_stage_costs_only_itself_and_a_shared_helper_is_named(lab):
    assert marks(lab.rows()["early"])[1:] == "1011111"
    assert "a right step in place of yours" in lab.page("early")
    assert "all call your function state" in lab.page("helper")


def test_another_library_is_borrowed_unless_it_was_correct_at_home(lab):
    assert "borrowed from a library: lab.gram" in lab.rows()["helper"]["status"]
    assert "calls scipy" in lab.page("helper")
    row = lab.rows()["early"]
    assert (row["lab.gram"], row["total"]) == ("", "")
    assert row["status"].startswith("NOT MARKED") and "scipy" in row["status"]
    assert "early" not in (lab.marks / "upload/grades.csv").read_text()


def test_one_answer_counts_and_a_number_from_the_solver_is_judged_afresh(room):
    made = room("2.2", "7.1", "9.2")  # 2.2 and 9.2 both ask for `bias`
    guesses = [f"smallest_C = {n / 100}\nexercises.check('7.1', smallest_C)" for n in range(1, 30)]
    below = made.answered({"2-2": BIAS, "7-1": "smallest_C = Fraction(2, 25)"})
    solver = "smallest_C = solve_dual([[0, 0], [3, 4]], [-1, 1]).alpha[0]"
    ran = NotebookClient(made.answered({"7-1": solver})).execute()
    forged = json.dumps(ran).replace('{"7.1": "0.08', '{"7.1": "0.5').encode()
    rows = made.mark(
        {
            "guesser.ipynb": insert(made.answered(), "check-7-1", *guesses),
            "below.ipynb": insert(below, None, "from fractions import Fraction"),
            "ran.ipynb": ran,
            "forged.ipynb": forged,
            "unrun.ipynb": made.answered({"7-1": solver}),
        },
        "--jobs=2",
    )
    assert {name: marks(row) for name, row in rows.items()} == {
        "guesser": "000",
        "below": "110",
        "ran": "010",
        "forged": "0-0",
        "unrun": "0-0",
    }
    assert "not attempted: ex. 9.2" in rows["below"]["status"]
    assert "It needs solve_dual" in rows["unrun"]["status"]


def test_like_failures_stand_together_and_each_student_reads_their_language(room, tmp_path):
    made, twin = room("7.2"), Classroom(tmp_path / "zh", "7.2", "--language=zh")
    wrong = "def soft_objective(w, b, X, y, C):\n    {}  # mine\n    return w @ w + C * loss.sum()"
    answer = {"7-2": wrong.format("loss = np.maximum(0, 1 - y * (X @ w + b))")}
    with_words = insert(made.answered(answer), None, new_markdown_cell("It costs <more>."))
    rows = made.mark(
        {"ann.ipynb": with_words, "bob.ipynb": with_words, "张三.ipynb": twin.answered(answer)}
    )
    assert {row["status"] for row in rows.values()} == {
        "marked; not right: ex. 7.2; in review.html: 7.2/A"
    }
    assert "总分" in made.page("张三") and "missing" not in made.page("张三")
    assert "The ½ before ‖w‖² is missing." in made.page("ann")
    review = (made.marks / "review.html").read_text("utf-8")
    assert "7.2/A not right (3)" in review and "It costs &lt;more&gt;." in review
    assert "ann, bob: their code and text are the same" in review


def test_the_worked_answers_to_every_lesson_have_full_marks_in_chinese(room):
    made, worked = room(*map(str, range(1, 15)), "--language=zh"), nbformat.v4.new_notebook()
    for path in sorted(ROOT.glob("notebooks/zh/solutions/[01]*.ipynb")):
        worked.cells += [c for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
    row = made.mark({"李四.ipynb": worked})["李四"]
    assert marks(row).replace("-", "") == "1" * 41, row  # 8.3 is computed from the penguins
    assert row["练习 8.3"] == ""


@pytest.mark.parametrize(("language", "total"), [("en", "total"), ("zh", "总分")])
def test_marks_of_release_0_2_go_on_with_their_edits(room, tmp_path, language, total):
    zipfile.ZipFile(ROOT / "tests/stored/marking_1.zip").extractall(tmp_path)
    (tmp_path / f"{language}.ipynb").rename(tmp_path / "work.ipynb")
    (tmp_path / f"{language}-marks").rename(tmp_path / "work-marks")
    made = room()
    keys = [row["key"] for row in made.rows().values()]
    late = {"Dee_14_assignsubmission_file/d.ipynb": made.answered({"2-2": BIAS})}
    for export in (late, tmp_path / f"{language}.zip"):
        rows = list(made.mark(export).values())
        assert [row[total] for row in rows] == ["1.75", "1.5", "1.5", "1"]
        assert [marks(row) for row in rows] == ["0.751", "10.5", "--", "10"]
        assert [row["key"] for row in rows[:3]] == keys and rows[0]["remark"] == "neat"


def test_a_lab_of_release_0_2_is_not_0_for_a_library_that_it_allowed(room, tmp_path):
    zipfile.ZipFile(ROOT / "tests/stored/marking_1.zip").extract("lab.ipynb", tmp_path)
    (tmp_path / "lab.ipynb").rename(tmp_path / "work.ipynb")
    assert marks(room().mark({"a.ipynb": room().solved(gram=CDIST)})["a"]) == "-1111111"
