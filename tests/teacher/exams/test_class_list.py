"""Class lists as people save them."""

import openpyxl
import pytest

from svmteach.exams.class_list import students

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77)
,,,,,Manual Posting
    Points Possible,,,,,10
"Lovelace, Ada",51,007,ada,A,9
"Noether, Emmy",52,008,emmy,A,10
"Student, Test",53,,f00,A,
"""
MOODLE = """"First name","Last name","ID number",Institution,"Email address"
Ada,Lovelace,007,,ada@example.org
Emmy,Noether,,,emmy@example.org
"""
CHINESE = (
    "机器学习课程名单\n\n序号,学号,姓 名,班级\n1,0021,王小明,计算机一班\n2,0022,李华,计算机一班\n"
)


@pytest.mark.parametrize(
    ("content", "encoding", "names"),
    [
        (CANVAS, "utf-8", ["Lovelace, Ada (007)", "Noether, Emmy (008)"]),
        (MOODLE, "utf-8-sig", ["Ada Lovelace (007)", "Emmy Noether"]),
        (MOODLE.replace(",", "\t"), "utf-16", ["Ada Lovelace (007)", "Emmy Noether"]),
        (CHINESE, "gbk", ["王小明 (0021)", "李华 (0022)"]),
        ("名字,姓氏,学号\n小明,王,21\n", "utf-8", ["王小明 (21)"]),
        (
            "Name;Vorname;Note\r\nMüller;Jörg;1,3\r\n;;\r\nWeiß;Zoë;2,0\r\n",
            "cp1252",
            ["Jörg Müller", "Zoë Weiß"],
        ),
        (
            "Ada Lovelace\n\nEmmy Noether\nAda Lovelace\n",
            "utf-8",
            ["Ada Lovelace", "Emmy Noether", "Ada Lovelace"],
        ),
        ("Lovelace, Ada\nvon Neumann, John\n", "utf-8", ["Lovelace, Ada", "von Neumann, John"]),
        ("Student Name\nAda King Lovelace\nPlato\n", "utf-8", ["Ada King Lovelace", "Plato"]),
        ("王小明\n李华\n欧阳修\n", "gbk", ["王小明", "李华", "欧阳修"]),
        ("学号 姓名\n21 王小明\n22 李华\n", "utf-8", ["21 王小明", "22 李华"]),
        ("NAME\nNA\nNull\n007\nTrue\n", "utf-8", ["NA", "Null", "007", "True"]),
        ("Ada", "utf-8", ["Ada"]),
    ],
)
def test_text_files(tmp_path, content, encoding, names):
    (path := tmp_path / "class.csv").write_bytes(content.encode(encoding))
    assert students(str(path)) == names


def test_a_workbook_with_a_title(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Students"], [], ["Student ID", "Full name"], [20260001, "Ada Lovelace"]):
        book.active.append(row)
    book.save(path := tmp_path / "class.xlsx")
    assert students(str(path)) == ["Ada Lovelace (20260001)"]


def test_unknown_headings_are_asked_about(tmp_path):
    (path := tmp_path / "class.csv").write_text("Nr,Alumno,Grupo\n1,Ana,A\n", encoding="utf-8")
    for column in (None, "Pupil"):
        with pytest.raises(ValueError, match=r"--name-column.*Nr \| Alumno \| Grupo"):
            students(str(path), column)
    assert students(str(path), "alumno") == ["Ana"]


@pytest.mark.parametrize("content", ["", "\n\n", "Name,Email\n"])
def test_a_list_without_names(tmp_path, content):
    (path := tmp_path / "class.csv").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match="class.csv"):
        students(str(path))
