import csv
import io

import pytest

from svmteach.grading.assignment import Stage
from svmteach.grading.table import Table

STAGES = [Stage(name, "", "", "") for name in ("7.1", "7.2", "lab.pegasos")]


def record(name, *states):
    stages = {s.name: {"state": state} for s, state in zip(STAGES, states, strict=True)}
    result = {"stages": stages, "incidents": []}
    return {"name": name, "id": "007", "file": "实验.ipynb", "notes": [], "result": result}


def write(path, memory, records):
    table = Table(path, STAGES, memory)
    rows = {key: table.update(key, record) for key, record in records.items()}
    path.write_bytes(table.content())
    return rows


def test_names_stay_text_and_the_optional_stage_is_not_counted(tmp_path):
    names = ["=1+1", "+A1", "-2", "@x", "\t=1"]
    records = {name: record(name, "correct", "wrong", "correct") for name in names}
    for row in write(tmp_path / "marks.csv", {}, records).values():
        assert (row["student"][0], row["id"], row["total"]) == ("'", "'007", "1")
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("encoding", "separator", "half"),
    [
        ("utf-8-sig", ",", "0.5"),
        ("gbk", ",", "0.5"),
        ("cp1252", ";", "0,5"),
        ("utf-16", "\t", "0.5"),
    ],
)
def test_edits_outlast_excel_and_later_runs(tmp_path, encoding, separator, half):
    path, memory = tmp_path / "marks.csv", {}
    before = {
        "k1": record("张三", "wrong", "wrong", "blank"),
        "k2": record("=Roe, Rick", "correct", "wrong", "blank"),
    }
    write(path, memory, before)
    head, first, second = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    first[1], first[2], second[2] = "7", half, "1.00"
    lines = [
        ["Week 3"],
        [*head, "remark"],
        second,
        [*first, "good,\nbut late"],
        ["On paper", "", "1"],
    ]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(lines)
    path.write_bytes(text.getvalue().encode(encoding, "replace"))

    for state, gained in [("wrong", 0), ("correct", 1), ("wrong", 0)]:
        after = {key: record(old["name"], state, state, "blank") for key, old in before.items()}
        rows = write(path, memory, after)
        assert rows["k1"]["ex. 7.1"] == half and rows["k1"]["total"] == f"{gained}{half[1:]}"
        assert (rows["k1"]["student"], rows["k1"]["remark"]) == ("张三", "good,\nbut late")
        assert "your edits kept: ex. 7.1" in rows["k1"]["status"]
        assert (rows["k2"]["student"], rows["k2"]["total"]) == ("'=Roe, Rick", str(2 * gained))
    text = path.read_text("utf-8-sig")
    assert 0 == text.index("Week 3") < text.index("k2") < text.index("k1") < text.index("On paper")


def test_a_table_without_its_keys_is_left_alone(tmp_path):
    (path := tmp_path / "marks.csv").write_text("student,ex. 7.1\nDoe,1\n")
    with pytest.raises(ValueError, match="has lost the column"):
        Table(path, STAGES, {})
