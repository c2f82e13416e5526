import builtins
import re
import shutil
import subprocess

import nbformat
import pytest
from for_students import Refusal

from svmlib import set_language
from svmlib.course.marking import EXERCISES
from svmteach.grading.assignment import ROOT, Assignment
from svmteach.grading.statements import bound, statements, used

LESSONS = sorted({name.partition(".")[0] for name in EXERCISES if name[0].isdigit()}, key=int)


@pytest.fixture(scope="module", params=["en", "zh"])
def everything(request):
    set_language(request.param)
    return Assignment(["lab", *LESSONS], request.param)


def test_every_exercise_can_be_set_and_no_test_or_local_link_goes_out(everything):
    assert sum(stage.name[0].isdigit() for stage in everything.stages) == 3 * len(LESSONS)
    release = everything.release()
    text = "\n".join(cell.source for cell in release.cells)
    assert "_examiner" in str(everything.source) and "_examiner" not in str(release)
    assert not re.search(r"`solutions`|\.ipynb\)|<!--", text)
    assert all("..." in stage.starter for stage in everything.stages)
    assert not any(cell.get("outputs") for cell in release.cells)
    checks = [cell for cell in release.cells if cell.id.startswith("check-")]
    assert [cell.metadata.editable for cell in checks] == [False] * len(everything.stages)


def test_each_lesson_brings_the_code_and_the_formulas_that_its_questions_mention(everything):
    lessons = [[]]
    for cell in everything.source.cells:
        if re.match(r"## (Lesson|第 \d+ 课)", cell.source):
            lessons.append([])
        lessons[-1].append(cell)
    assert len(lessons) == 1 + len(LESSONS)
    known = {}
    for number, cells in zip(LESSONS, lessons[1:], strict=True):
        body = [s for c in cells if c.cell_type == "code" for s in statements(c.source)]
        known[number] = set().union(*map(bound, body))
        assert set().union(*map(used, body)) <= known[number] | set(vars(builtins))
    assert {"phi", "X", "y"} <= known["3"] and {"hard", "soft"} <= known["7"]
    assert {"scaled", "X_train", "y_test"} <= known["8"] and {"smo", "room"} <= known["9"]
    assert any(r"\tag{1.5}" in cell.source for cell in lessons[1])


def test_the_command_refuses_an_unknown_exercise_and_keeps_an_existing_file(course):
    with pytest.raises(SystemExit, match="no '7.9'"):
        course("7.9")
    made = course("7.1,7.2", "--address", "https://example.org/svm/")
    first, preface, *_rest = made.blank().cells
    assert "https://example.org/svm/svmlib-" in first.source
    assert "no unseen inputs" in preface.source
    with pytest.raises(SystemExit, match="--overwrite"):
        type(made)(made.path.parent, "lab")


def test_answers_typed_in_class_do_not_go_out(tmp_path):
    (tmp_path / "notebooks").mkdir()
    path = shutil.copy(ROOT / "notebooks/lab_write_an_svm.ipynb", tmp_path / "notebooks")
    for command in ("init", "add .", "-c user.name=T -c user.email=t@example.org commit -m lab"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    lab = nbformat.read(path, as_version=4)
    for cell in lab.cells:
        cell.source = cell.source.replace("return ...", "return secret()")
    lab.cells.append(nbformat.v4.new_code_cell("def secret():\n    return 1"))
    nbformat.write(lab, path)
    assignment = Assignment(["lab"], "en", tmp_path)
    assert "secret" not in str(assignment.release()) and "last committed" in assignment.notes[0]
    (tmp_path / ".git").rename(tmp_path / "no-longer")
    with pytest.raises(Refusal):
        Assignment(["lab"], "en", tmp_path)
