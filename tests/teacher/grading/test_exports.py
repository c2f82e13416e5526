import io
import json
import zipfile

import pytest

from svmteach.grading import exports, owners

NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": ["a = ", "1"]}]}).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def students(export, layout=None):
    return owners.owners(exports.files_in(export, []), layout, ())[1]


def read(tmp_path, content):
    (tmp_path / "export.zip").write_bytes(content)
    return students(tmp_path / "export.zip")


LAYOUTS = {
    "Canvas": {
        "doejane_12_345_lab.ipynb": ("doejane", "12"),
        "doejane_LATE_12_399_lab-1.ipynb": ("doejane", "12"),
        "doejane_13_346_lab_1_2_final.ipynb": ("doejane", "13"),
        "roe--rick_late_14_347_my lab.ipynb": ("roe--rick", "14"),
        "张三_15_348_实验.ipynb": ("张三", "15"),
        "16_349_lab.ipynb": ("16", "16"),
        "poe_17_text.html": ("poe", "17"),
        "20231234_11_351_lab.ipynb": ("20231234", "11"),
        "team_2_18_352_lab.ipynb": ("team_2", "18"),
        "li_19_353_20231235_lab.ipynb": ("li", "19"),
        "bob.ipynb": ("bob", ""),
    },
    "anonymous": {
        "anon_Qw9rT_901_lab.ipynb": ("anon", "Qw9rT"),
        "LATE_anon_12345_902_lab.ipynb": ("anon", "12345"),
    },
    "numbered": {
        "hw_3_2025_alice.ipynb": ("hw_3_2025_alice", ""),
        "hw_3_2025_bob.ipynb": ("hw_3_2025_bob", ""),
    },
    "dated": {
        "alice_2025_01_lab.ipynb": ("alice_2025_01_lab", ""),
        "bob_2025_02_lab.ipynb": ("bob_2025_02_lab", ""),
    },
    "Moodle": {
        "Jane Doe_12_assignsubmission_file_/lab.ipynb": ("Jane Doe", "12"),
        "Jane Doe_12_assignsubmission_onlinetext_/onlinetext.html": ("Jane Doe", "12"),
        "李四_13_assignsubmission_file/a/lab_1_2_b.ipynb": ("李四", "13"),
        "Rick Roe_14_assignsubmission_file_lab_1_2_b.ipynb": ("Rick Roe", "14"),
    },
    "folders": {
        "j.doe/lab_1_2_final.ipynb": ("j.doe", ""),
        "roe/lab_1_2_final.ipynb": ("roe", ""),
        "a.poe.ipynb": ("a.poe", ""),
        "a.poe.pdf": ("a.poe", ""),
    },
}


@pytest.mark.parametrize("wrapper", ["", "submissions/"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student_from_a_zip_or_a_folder(tmp_path, layout, wrapper):
    litter = ["__MACOSX/._lab.ipynb", ".DS_Store", "x/.ipynb_checkpoints/lab-checkpoint.ipynb"]
    content = zipped({wrapper + name: NOTEBOOK for name in [*LAYOUTS[layout], *litter]})
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "folder")
    for found in (read(tmp_path, content), students(tmp_path / "folder")):
        whose = {"/".join(f.path): (s.name, s.id) for s in found for f in s.files}
        assert whose == {wrapper + name: owner for name, owner in LAYOUTS[layout].items()}
        assert all(student.is_sure for student in found)
        assert len(found) == len(set(LAYOUTS[layout].values()))
        assert all(f.late == ("late_" in f.name.lower()) for s in found for f in s.files)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["张三", "王喆", "谢伟"], "gbk"),
        (["张三", "Müller"], "utf-8"),
        (["Müller", "Zoë"], "cp850"),
    ],
)
def test_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, names, encoding):
    spelt = {letter * len(n.encode(encoding)): n for letter, n in zip("XYZ", names, strict=False)}
    content = zipped({f"{stand_in}/lab.ipynb": NOTEBOOK for stand_in in spelt})
    for stand_in, name in spelt.items():
        content = content.replace(stand_in.encode() + b"/lab", name.encode(encoding) + b"/lab")
    assert {student.name for student in read(tmp_path, content)} == set(names)


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("lab.ipynb.txt", b"\xef\xbb\xbf" + NOTEBOOK, ""),
        ("lab.zip", zipped({"work/lab.ipynb": NOTEBOOK}), ""),
        ("lab.ipynb", b"", "is empty"),
        ("lab.ipynb", NOTEBOOK[:-9], "is corrupt"),
        ("lab.ipynb", b'{"cells": [3]}', "is corrupt"),
        ("lab.zip", b"PK\3\4", "is corrupt"),
        ("lab.ipynb", b"%PDF-1.7", "is a PDF"),
        ("lab.py", b"a = 1", "is not a notebook"),
        ("lab.ipynb", b" " * 1001, "is larger"),
    ],
    ids=range(9),
)
def test_a_file_is_known_by_its_content(tmp_path, monkeypatch, name, content, problem):
    monkeypatch.setattr(exports, "LARGEST", 1000)
    [student] = read(tmp_path, zipped({f"doe_1_2_{name}": content}))
    [file] = student.files
    assert student.name == "doe" and file.problem.startswith(problem)
    assert (file.work and file.work.code) == (None if problem else [(1, "", "a = 1")])


@pytest.mark.parametrize("content", [b"not a zip", zipped({})])
def test_an_export_with_nothing_to_mark_is_refused(tmp_path, content):
    with pytest.raises(ValueError, match="export.zip"):
        read(tmp_path, content)


def test_the_layout_can_be_named(tmp_path):
    for name in ("hw_3_1_alice.ipynb", "hw_3_2_bob.ipynb"):
        (tmp_path / name).write_bytes(NOTEBOOK)
    assert [len(students(tmp_path, layout)) for layout in ("canvas", "plain", None)] == [1, 2, 2]
