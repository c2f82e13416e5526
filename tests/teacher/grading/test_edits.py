"""marks.csv between the program and the teacher."""

import csv
import io
import stat

import pytest
from classroom import marks
from filelock import FileLock

from svmteach.grading import batch, folder


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/work.ipynb"


ANN, BOB, CY = moodle("Ann Lee", 11), moodle("Bob Roe", 12), moodle("Cy Poe", 13)


@pytest.fixture
def marked(quick):
    quick.mark({ANN: quick.right, BOB: quick.half, CY: quick.work("wrong", "wrong")})
    return quick


def totals(rows):
    return [row["total"] for row in rows.values()]


def test_points_adjust_and_comment_reach_the_student(marked):
    assert totals(marked.rows()) == ["4", "3", "0"]
    marked.edit("Bob Roe", {"ex. 7.1": "1/2", "adjust": "−1", "comment": "- late <b>"})
    marked.edit("Cy Poe", {"ex. 7.3": "50%", "total": "2"})
    for _run in range(2):
        rows = marked.mark()
        assert totals(rows) == ["4", "2.5", "2"] and rows["Cy Poe"]["adjust"] == "0.5"
    for said in (
        "Total: 2.5 of 4",
        "changed the total by -1",
        ">- late &lt;b&gt;",
        "set this mark",
    ):
        assert said in marked.page("Bob Roe")
    marked.edit("Bob Roe", {"ex. 7.1": "", "adjust": ""})
    assert marked.mark()["Bob Roe"]["total"] == "3"


@pytest.mark.parametrize(
    "cells",
    [{"ex. 7.1": "good"}, {"ex. 7.1": "02-Jan"}, {"ex. 7.1": "5"}, {"ex. 7.3": "1/2"}]
    + [{"adjust": "10%"}, {"adjust": "1 1/2"}, {"adjust": "1", "total": "9"}, {"key": ""}],
    ids=str,
)
def test_a_cell_that_cannot_be_read_stops_the_run_and_is_left_alone(marked, cells):
    marked.edit("Bob Roe", cells)
    before = marked.table.read_bytes()
    with pytest.raises(SystemExit, match=r"row 3 \(Bob Roe\)"):
        marked.mark()
    assert marked.table.read_bytes() == before


@pytest.mark.parametrize(
    "columns", [(0, 1), (0, 2), (0, 7), (2, 3), (2, 5), (4, 5), (2, 10), (7, 10)]
)
def test_sorting_only_some_columns_stops_the_run(marked, columns):
    rows = list(marked.rows().values())
    for column in list(rows[0])[slice(*columns)]:
        rows[0][column], rows[2][column] = rows[2][column], rows[0][column]
    marked.save(dict(enumerate(rows)))
    with pytest.raises(SystemExit, match="row 2.*only some columns"):
        marked.mark()


def test_a_sheet_left_open_undoes_neither_late_work_nor_later_edits(marked):
    first_export, stale = marked.last, marked.rows()
    marked.mark({CY: marked.right, moodle("Dee", 14): marked.half})
    marked.edit("Dee", {"adjust": "0.25"})
    marked.mark()
    stale["Bob Roe"]["adjust"], stale["Cy Poe"]["ex. 7.1"] = "0.5", "0.5"
    marked.save(stale)
    rows = marked.mark(first_export)
    assert totals(rows) == ["4", "3.5", "4", "3.25"]
    assert "no longer count: ex. 7.1 = 0.5" in rows["Cy Poe"]["status"]


def test_an_edit_that_an_open_sheet_lacks_is_kept_and_named(marked, capsys):
    window = marked.rows()
    window["Bob Roe"]["adjust"], window["Cy Poe"]["ex. 7.1"] = "-1", "0.5"
    for _run in range(2):
        marked.save(window)
        marked.mark()
    assert "earlier copy" not in capsys.readouterr().out
    window["Bob Roe"]["adjust"] = ""
    marked.save(window)
    assert totals(marked.mark()) == ["4", "2", "0.5"]
    assert "empty the cell.\n  Bob Roe: adjust = -1\nNotebooks" in capsys.readouterr().out


def test_an_edit_outlives_a_resubmission_only_where_the_answer_is_the_same(marked, capsys):
    marked.edit("Cy Poe", {"ex. 7.1": "0.5", "ex. 7.3": "1", "adjust": "0.5"})
    row = marked.mark({CY: marked.work("correct", "wrong")})["Cy Poe"]
    assert (marks(row), row["total"]) == ("11", "2")
    assert "the total was 2;" in row["status"]  # as the student was told, with the edits
    for said in (row["status"], capsys.readouterr().out):
        assert "no longer count: ex. 7.1 = 0.5, adjust = 0.5" in said


@pytest.mark.parametrize("failing", ["marks.csv", folder.SPARE, "review.html"])
def test_a_failure_between_two_files_freezes_no_mark(marked, monkeypatch, failing):
    write = folder.Folder.write

    def fail(self, name, *arguments, **named):
        if name == failing:
            raise OSError("The disk is full.")
        write(self, name, *arguments, **named)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="full"):
        patch.setattr(folder.Folder, "write", fail)
        marked.mark({CY: marked.half})
    row = marked.mark({CY: marked.right})["Cy Poe"]
    assert row["total"] == "4" and "edits" not in row["status"]


def test_a_damaged_record_is_restored_with_its_rights(marked, capsys):
    marked.edit("Bob Roe", {"adjust": "0.5"})
    marked.mark()
    (record := marked.marks / "record.json").write_text('{"format": 2, "poi')
    record.chmod(0o640)
    assert totals(marked.mark()) == ["4", "3.5", "0"] and "restored" in capsys.readouterr().out
    assert stat.S_IMODE(record.stat().st_mode) == 0o640
    for name in (folder.RECORD, folder.SPARE):
        (marked.marks / name).write_text("")
    with pytest.raises(SystemExit, match="--out"):
        marked.mark()


def test_a_second_run_on_the_folder_is_refused(marked):
    with FileLock(marked.marks / ".lock"), pytest.raises(SystemExit, match="Another run"):
        marked.mark()


def test_everyone_is_marked_again_after_a_check_changes(marked, monkeypatch, capsys):
    marked.mark({ANN: marked.right})
    assert "Notebooks run: 0." in capsys.readouterr().out.rpartition("Students found")[2]
    monkeypatch.setattr(batch, "_rules", lambda *arguments: "new")
    marked.mark()
    assert "Notebooks run: 3." in capsys.readouterr().out


def test_a_student_is_known_by_id_under_another_name(quick):
    quick.mark({moodle("Participant", 11): quick.half, moodle("Participant", 12): quick.right})
    rows = quick.mark({ANN: quick.half, BOB: quick.right})
    assert {name: row["total"] for name, row in rows.items()} == {"Ann Lee": "3", "Bob Roe": "4"}
    assert len(list(quick.marks.glob("feedback/*"))) == 2


def test_canvas_reveals_who_was_anonymous_without_a_new_row(quick):
    quick.mark({"anon_Qw9rT_901_work.ipynb": quick.half})
    assert not (quick.marks / "upload/grades.csv").exists()
    assert list(quick.mark({"leeann_11_901_work.ipynb": quick.half})) == ["leeann"]


def test_of_two_notebooks_the_better_counts(quick):
    row = quick.mark({"doe/a.ipynb": quick.right, "doe/b.ipynb": quick.half, "roe.pdf": b""})["doe"]
    assert (row["total"], row["file"]) == ("4", "a.ipynb") and "2 notebooks" in row["status"]


@pytest.mark.parametrize(
    ("encoding", "separator", "half"),
    [
        ("utf-8-sig", ",", "0.5"),
        ("gbk", ",", "0.5"),
        ("cp1252", ";", "0,5"),
        ("utf-16", "\t", "0.5"),
    ],
)
def test_edits_outlast_excel(quick, encoding, separator, half):
    quick.mark({moodle("张三", "007"): quick.half, moodle("=Roe, Rick", 12): quick.right})
    head, roe, zhang = csv.reader(io.StringIO(quick.table.read_text("utf-8-sig")))
    assert (roe[0], zhang[1]) == ("'=Roe, Rick", "'007")
    zhang[1], zhang[2], roe[2] = "7", half, "1.00"
    lines = [["Week 3"], [*head, "remark"], [*zhang, "good,\nbut late"], roe, ["On paper", "", "1"]]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(lines)
    quick.table.write_bytes(text.getvalue().encode(encoding, "replace"))
    for _run in range(2):
        quick.mark()
        text = quick.table.read_text("utf-8-sig")
        title, _head, zhang, roe, own = csv.reader(io.StringIO(text), delimiter=separator)
        assert [zhang[0], zhang[4], zhang[-1]] == ["张三", f"3{half[1:]}", "good,\nbut late"]
        assert (title[0], roe[7], own[:3]) == ("Week 3", "marked", ["On paper", "", "1"])
