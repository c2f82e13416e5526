"""What goes back, against readers that follow the import rules of Moodle and Canvas."""

import csv
import io
import re
import zipfile

import nbformat
import pytest

ENGLISH = (
    "Identifier,Full name,Email address,Status,{}Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
CHINESE = "标识符,全名,电子邮件,状态,{}成绩,最高成绩,可更改,上次修改（作业）,上次修改（评分）,评语"


def table(made):
    return list(csv.reader(io.StringIO((made.marks / "upload/grades.csv").read_text("utf-8"))))


def entries(made):
    archive = zipfile.ZipFile(made.marks / "upload/feedback.zip")
    return {name: archive.read(name).decode() for name in archive.namelist()}


def moodle_imports(made, header):
    head, *rows = table(made)
    assert head == header.split(",") and {len(row) for row in rows} == {len(head)}
    grade = len(head) - 6
    assert all(0 <= float(row[grade] or 0) <= float(row[grade + 1]) for row in rows)
    assert {row[-1] for row in rows} == {"kept"}  # a blank would overwrite the comment
    return {int(re.search(r"\d+$", row[0])[0]): float(row[grade]) for row in rows if row[grade]}


def canvas_imports(made, title):
    head, *rows = table(made)
    assert head == ["Student", "ID", "Section", title] and all(row[1] and row[3] for row in rows)
    return {int(row[1]): float(row[3]) for row in rows}


def worksheet(made, header, word, people):
    lines = [
        f"{word}{n},{name},a{n}@example.org,{rest},,50.00,Yes,-,-,kept" for n, name, rest in people
    ]
    (path := made.path.with_name("sheet.csv")).write_text("\n".join([header, *lines]), "utf-8-sig")
    return path


@pytest.mark.parametrize(("header", "word"), [(ENGLISH, "Participant "), (CHINESE, "参与人")])
def test_moodles_worksheet_is_filled_in_and_scaled(quick, header, word, capsys):
    files = {
        "Ann O_Lee_11_assignsubmission_file/a.ipynb": quick.right,
        "Bob Roe_12_assignsubmission_file_a.ipynb": quick.half,
        "Cy Poe_13_assignsubmission_file/a.pdf": b"%PDF",
    }
    quick.mark(files)
    assert "--gradebook" in capsys.readouterr().out
    assert not (quick.marks / "upload/grades.csv").exists()
    quick.edit("Ann O_Lee", {"adjust": "1"})
    people = [(11, "Ann O Lee", "Submitted for grading"), (12, "Bob Roe", "Draft (not submitted)")]
    people += [(13, "Cy Poe", "Submitted for grading"), (14, "Dee Foe", "No submission")]
    quick.mark(None, "--gradebook", worksheet(quick, header.format(""), word, people))
    rows = quick.mark()
    assert moodle_imports(quick, header.format("")) == {11: 50, 12: 37.5}
    assert "Draft" in rows["Bob Roe"]["status"] and "Bob Roe: Draft" in capsys.readouterr().out
    assert rows["Dee Foe"]["status"].startswith("NOT MARKED: handed in nothing")
    pages = {int(name.split("_")[1]): page for name, page in entries(quick).items()}
    assert set(pages) == {11, 12, 13} and "Total: 3 of 4" in pages[12]
    assert all(name.endswith("_assignsubmission_file_feedback.html") for name in entries(quick))


def test_a_groups_id_is_never_taken_for_a_participants(quick):
    files = {"Team A_12_assignsubmission_file/a.ipynb": quick.half}
    people = [(11, "Ann Lee", "Submitted,Team A"), (12, "Bob Roe", "No submission,Team B")]
    people += [(13, "Cy Poe", "Submitted,Team A")]
    header = ENGLISH.format("Group,")
    rows = quick.mark(files, "--gradebook", worksheet(quick, header, "Participant ", people))
    assert moodle_imports(quick, header) == {11: 37.5, 13: 37.5}
    assert list(rows) == ["Team A", "Team B"]
    people = [(number, name, "Submitted for grading") for number, name, _rest in people]
    quick.mark(files, "--gradebook", worksheet(quick, ENGLISH.format(""), "Participant ", people))
    assert not (quick.marks / "upload/grades.csv").exists()


def test_canvas_gets_only_whole_marks_under_its_own_title(quick):
    files = {
        "leeann_11_901_work.ipynb": quick.right,
        "20231234_LATE_12_902_work.ipynb": quick.half,
        "poecy_13_903_work.ipynb": quick.work("correct", "unjudged"),
    }
    quick.mark(files)
    assert canvas_imports(quick, "work") == {11: 4, 12: 3}
    (book := quick.path.with_name("book.csv")).write_text(
        "Student,ID,SIS User ID,Section,Quiz (7),Week 3 (8),Current Score\n"
        "    Points Possible,,,,5.00,20.00,(read only)\n"
        + "".join(f'"Doe, {n}",{n},s{n},A,1,,20\n' for n in (11, 12, 13, 14))
    )
    with pytest.raises(SystemExit, match=r"--column.*Quiz \(7\); Week 3 \(8\)"):
        quick.mark(None, "--gradebook", book)
    rows = quick.mark(None, "--gradebook", book, "--column", "week 3")
    assert canvas_imports(quick, "Week 3 (8)") == {11: 20, 12: 15}
    assert rows["Doe, 14"]["total"] == "" and "late" in rows["20231234"]["status"]
    for name, content in entries(quick).items():
        user, attachment = [part for part in name.split("_") if part.isdigit()][:2]
        nbformat.validate(notebook := nbformat.reads(content, as_version=4))
        assert int(attachment) == int(user) + 890
        assert ("Total: 4 of 4" in notebook.cells[0].source) == (user == "11")


def test_canvas_students_are_named_as_in_the_gradebook_and_keep_their_edits(quick):
    quick.mark({"oleeann_11_901_work.ipynb": quick.half})
    quick.edit("oleeann", {"adjust": "0.5"})
    (book := quick.path.with_name("book.csv")).write_text("Student,ID,W (8)\nAnn O'Lee,11,\n")
    for options in (["--gradebook", book], []):
        assert quick.mark(None, *options)["Ann O'Lee"]["total"] == "3.5"
    assert "Feedback for Ann" in entries(quick)["student_11_901_feedback.ipynb"]


def test_a_canvas_id_that_is_in_doubt_gets_no_mark_until_the_gradebook_settles_it(quick, capsys):
    quick.mark({"team_300_412_902_work.ipynb": quick.right})
    assert not (quick.marks / "upload/grades.csv").exists()
    assert "Left out of grades.csv" in capsys.readouterr().out
    (book := quick.path.with_name("book.csv")).write_text("Student,ID,Section,W (8)\nDoe,412,A,\n")
    assert list(quick.mark(None, "--gradebook", book)) == ["team_300"]
    assert canvas_imports(quick, "W (8)") == {412: 4}
