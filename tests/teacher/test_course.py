"""Which version of a lesson goes out: the one rule of assign, handout and site."""

import io
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_output

from svmlib import exercises
from svmlib.course.checking import EXERCISES
from svmteach import Refusal, notebooks
from svmteach.cli import main
from svmteach.course import Course, is_withheld

LESSON = "notebooks/01_a.ipynb"


@pytest.fixture
def chosen(clone, monkeypatch):
    def choose(use=None, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return Course.find(clone.root / "docs").editions(lambda name: not is_withheld(name), use)

    return choose


def in_class(clone, change):
    notebook = notebooks.read(clone.root / LESSON)
    change(notebook)
    notebooks.write(notebook, clone.root / LESSON)


def scratch(notebook):
    notebook.cells.append(new_code_cell("w = 'zugzwang'"))


def test_outputs_and_empty_cells_raise_no_question_and_do_not_go_out(clone, chosen, capsys):
    def run(notebook):
        notebook.cells[1].outputs = [new_output("stream", text="zugzwang")]
        notebook.cells.append(new_code_cell(""))

    in_class(clone, run)
    assert "zugzwang" not in str(chosen()) and capsys.readouterr().out == ""


@pytest.mark.parametrize("version", ["working", "committed"])
def test_a_changed_cell_is_shown_and_the_teacher_chooses(clone, chosen, capsys, version):
    in_class(clone, scratch)
    before = (clone.root / LESSON).read_bytes()
    assert ("zugzwang" in str(chosen(typed=version + "\n"))) == (version == "working")
    assert "+ w = 'zugzwang'" in capsys.readouterr().out
    assert ("zugzwang" in str(chosen(use=version))) == (version == "working")
    assert ("zugzwang" in capsys.readouterr().out) == (version == "working")
    assert (clone.root / LESSON).read_bytes() == before


def test_with_nobody_to_ask_nothing_goes_out(clone, chosen):
    in_class(clone, scratch)
    with pytest.raises(Refusal, match="--use"):
        chosen()


def test_a_new_or_deleted_lesson_is_a_change_and_a_stray_copy_is_no_lesson(clone, chosen, capsys):
    clone.write("20_mine", "Mine.")
    clone.write("01_a-Copy1", "zugzwang")
    (clone.root / "notebooks/02_b.ipynb").unlink()
    common = {LESSON, "notebooks/zh/01_a.ipynb"}
    assert set(chosen("working")) == common | {"notebooks/20_mine.ipynb"}
    assert set(chosen("committed")) == common | {"notebooks/02_b.ipynb"}
    assert "01_a-Copy1.ipynb is left out" in capsys.readouterr().out


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook.metadata.language_info.update(version="3.11"),  # Jupyter saved it
        lambda notebook: notebook.cells[1].update(source='exercises.check("1.1", 7)'),
    ],
)
def test_without_git_a_lesson_from_class_is_still_shown_first(clone, chosen, change):
    shutil.rmtree(clone.root / ".git")
    assert len(chosen()) == 3
    in_class(clone, change)
    with pytest.raises(Refusal, match="--use"):
        chosen()


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook.cells[0].update(source="# Reworded"),
        lambda notebook: notebook.cells[1].update(source="v = ..."),
        lambda notebook: notebook.cells.pop(0),
        scratch,
    ],
)
def test_a_translation_that_has_fallen_behind_goes_out_only_if_wanted(clone, chosen, change):
    in_class(clone, change)
    clone.commit()
    assert "notebooks/zh/01_a.ipynb" not in chosen()
    assert "notebooks/zh/01_a.ipynb" in chosen(typed="y\n")


OWN = """from svmlib import exercises

w = [3, 4]
zugzwang = 2 / sum(entry**2 for entry in w) ** 0.5


def right():
    return zugzwang


@exercises.exercise("2.9")
def margin(answer):
    exercises.compare(answer, right())
"""
ASKING = 'width = ...\nexercises.check("2.9", width)'


@pytest.mark.parametrize("code", [[OWN, ASKING], [OWN + ASKING]], ids=["apart", "in one cell"])
def test_a_teachers_check_goes_out_packed_with_what_only_it_uses(clone, chosen, code):
    clone.write("02_b", "### Exercise 2.9\n\nWhat is the margin for `w`?", *code)
    lesson, names = chosen("working")["notebooks/02_b.ipynb"], {}
    assert "zugzwang" not in str(lesson) and "compare" not in str(lesson)
    try:
        for cell in notebooks.code_cells(lesson):
            exec(cell.source, names)
        assert names["w"] == [3, 4]
        assert exercises.check("2.9", 0.4) and not exercises.check("2.9", 0.2)
    finally:
        del EXERCISES["2.9"]


def test_chinese_work_is_set_from_the_english_where_the_twin_is_behind_or_missing(
    clone, tmp_path, monkeypatch
):
    def assigned(*names):
        monkeypatch.setattr("sys.stdin", io.StringIO())
        options = ["--course", clone.root, "--out", tmp_path / "a.ipynb", "--overwrite"]
        main(["assign", *names, *options, "--language=zh"])
        return (tmp_path / "a.ipynb").read_text("utf-8")

    assert "# 一" in assigned("1.1")
    in_class(clone, lambda notebook: notebook.cells[0].update(source="# Other numbers"))
    clone.write("02_b", "# Two", OWN, ASKING)
    clone.commit()
    text = assigned("1.1", "2.9")
    assert "Other numbers" in text and "# 一" not in text
    assert "own-2-9" in text and "zugzwang" not in text


def test_a_folder_with_no_lessons_is_refused(tmp_path):
    with pytest.raises(Refusal, match="--course"):
        Course.find(tmp_path)
