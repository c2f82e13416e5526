import builtins
import re
import shutil

import nbformat
import pytest
from classroom import Classroom, marks
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell
from project import ROOT

from svmlib.course.checking import EXERCISES
from svmteach import cli
from svmteach.grading.issued import Assignment
from svmteach.statements import statements

LESSONS = [str(lesson) for lesson in range(1, 15)]
OWN = """width = 2 / 5


@exercises.exercise("7.4", "The margin is 2/‖w‖.")
def own_margin(answer):
    exercises.compare(answer, width, {"That is half the margin.": width / 2})


@exercises.exercise("7.5")
def own_norm(function):
    return abs(function(np.array([3.0, 4.0]), squared=True) - 25) < 1e-9"""


@pytest.fixture(scope="module", params=["en", "zh"])
def everything(request, tmp_path_factory):
    return Classroom(tmp_path_factory.mktemp("all"), "lab", *LESSONS, f"--language={request.param}")


def test_every_exercise_can_be_set_and_no_local_link_goes_out(everything):
    stages, cells = Assignment.read(everything.path).stages, everything.answered().cells
    assert len(stages) == 8 + 3 * len(LESSONS)
    assert not re.search(r"`solutions`|\.ipynb\)|<!--", "\n".join(cell.source for cell in cells))
    assert all("..." in stage.starter for stage in stages)
    assert not any(cell.get("outputs") for cell in cells)
    checks = [cell for cell in cells if cell.id.startswith("check-")]
    assert [cell.metadata.editable for cell in checks] == [False] * len(stages)


def test_each_lesson_brings_the_code_and_the_formulas_that_its_questions_mention(everything):
    lessons = [[]]
    for cell in everything.answered().cells:
        if re.match(r"## (Lesson|第 \d+ 课)", cell.source):
            lessons.append([])
        lessons[-1].append(cell)
    known = {}
    for number, cells in zip(LESSONS, lessons[1:], strict=True):
        body = [s for c in cells if c.cell_type == "code" for s in statements(c.source)]
        known[number] = {name for statement in body for name in statement.changes}
        assert {name for s in body for name in s.reads} <= known[number] | set(vars(builtins))
    assert {"phi", "X", "y"} <= known["3"] and {"hard", "soft"} <= known["7"]
    assert {"scaled", "X_train", "y_test"} <= known["8"] and {"smo", "room"} <= known["9"]
    assert any(r"\tag{1." in cell.source for cell in lessons[1])


def test_points_are_shared_out_and_shown(room):
    made = room("2=10", "2.2=4", "7.1,7.2=0.5", "lab=14")
    points = {stage.name: stage.points for stage in Assignment.read(made.path).stages}
    assert list(points.values()) == [2] * 8 + [3, 4, 3, 1, 0.5]
    text = "\n".join(cell.source for cell in made.answered().cells)
    assert "25.5 points in all" in text and "*Points: 0.5*" in text


@pytest.mark.parametrize(
    ("asked", "said"),
    [("7.9", "no '7.9'"), ("7=0", "above 0"), ("7.2=1,5", "above 0"), ("7=2 7.1=2", "do not fit")],
)
def test_what_cannot_be_set_is_refused(room, asked, said):
    with pytest.raises(SystemExit, match=said):
        room(*asked.split())


def test_a_hosted_assignment_installs_svmlib_and_no_file_is_overwritten(room):
    first, preface, *_rest = room("7.1", "--address", "https://example.org/svm/").answered().cells
    assert "https://example.org/svm/svmlib-" in first.source
    assert "no unseen inputs" in preface.source
    with pytest.raises(SystemExit, match="--overwrite"):
        room("lab")


@pytest.mark.slow
def test_a_teachers_own_exercise_is_refreshed_set_and_marked(tmp_path):
    (folder := tmp_path / "course/notebooks").mkdir(parents=True)
    lesson = nbformat.read(ROOT / "notebooks/07_soft_margin.ipynb", 4)
    first = next(cell for cell in lesson.cells if cell.cell_type == "code")
    lesson.cells = [
        lesson.cells[0],
        first,
        new_markdown_cell("### Exercise 7.4\n\nWhat is the margin for w = (3, 4)?"),
        new_code_cell(OWN),
        new_code_cell('exercises.check("7.4", ...)'),
        new_markdown_cell("### Exercise 7.5\n\nWrite a norm."),
        new_code_cell('def norm(w, squared):\n    return ...\n\n\nexercises.check("7.5", norm)'),
    ]
    nbformat.write(lesson, path := folder / "07_soft_margin.ipynb")
    cli.main(["refresh", path])
    assert "Exercise 7.4: not yet attempted" in path.read_text("utf-8")
    made = Classroom(tmp_path, "7.4=2", "7.5", course=folder.parent)
    shutil.rmtree(folder.parent)
    assert not re.search("2 / 5|half the margin|- 25", made.path.read_text("utf-8"))

    norm = "def norm(w, squared):\n    return w @ w"
    right = NotebookClient(made.answered({"7-4": "answer_7_4 = 0.4", "7-5": norm})).execute()
    assert nbformat.writes(right).count(": correct.") == 2
    wrong = made.answered({"7-4": "answer_7_4 = 0.2", "7-5": norm + "[5]"})
    try:
        rows = made.mark({"ann.ipynb": right, "bob.ipynb": wrong})
    finally:
        del EXERCISES["7.4"], EXERCISES["7.5"]
    assert (marks(rows["ann"]), marks(rows["bob"])) == ("21", "00")
    assert "half the margin" in made.page("bob") and "IndexError" in made.page("bob")
