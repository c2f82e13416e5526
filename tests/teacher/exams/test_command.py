"""What `svmteach exam` draws, makes again, writes and refuses."""

import json
import math
from pathlib import Path

import pytest
from project import ROOT

from svmlib import practice

STORED = ROOT / "tests" / "stored" / "exam_seeds_1.json"
QUESTIONS = Path(__file__).with_name("questions.txt")


def seeds(versions):
    return [[(p["kind"], p["seed"]) for p in version["problems"]] for version in versions]


def names(written):
    return {path.name for path in written.folder.iterdir()}


def test_the_seed_is_random_unless_given_and_more_versions_change_no_earlier_one(write):
    first, other = (write("dual", "tube", "--versions", 2, out=out) for out in "ab")
    assert first.record["seed"] != other.record["seed"] and first.record["seed"] > 10**12
    assert str(first.record["seed"]) in first.body("key.html")
    again = write("dual,tube", "--versions", 3, "--seed", first.record["seed"], out="c")
    assert again.versions[:2] == first.versions
    assert names(first) == {"sheets.html", "key.html", "seeds.json"}


@pytest.mark.parametrize(("options", "level"), [([], 2), (["--level", 1], 1)])
def test_versions_take_the_same_effort_and_no_question_comes_twice(write, options, level):
    made = write("dual", "soft", "whatif", "--versions", 8, "--seed", 5, *options)
    for place in range(3):
        problems = [made.problem(version, place) for version in range(8)]
        assert len({p.effort for p in problems}) == 1 and {p.level for p in problems} == {level}
        assert len({repr(p.question()) for p in problems}) == 8


def test_a_question_comes_again_only_when_its_kind_has_run_out(write, monkeypatch):
    real = practice.problem
    monkeypatch.setattr(practice, "problem", lambda seed, **recipe: real(seed=seed % 5, **recipe))
    drawn = [row[0] for row in seeds(write("concept", "--versions", 7, "--seed", 1).versions)]
    assert len(drawn) == 7 and len(set(drawn[:5])) == 5


def test_two_sets_of_claims_on_a_sheet_share_no_topic(write):
    made = write("concept", "concept", "--lesson", 9, "--versions", 6, "--seed", 2)
    for version in range(6):
        claims = [claim for place in (0, 1) for claim in made.problem(version, place).claims]
        assert len({claim.topic.name for claim in claims}) == 10
        assert 6 < max(claim.topic.lesson for claim in claims) <= 9


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_asked_beyond_the_last_lesson(write, seed):
    made = write("kkt", "kkt", "concept", "--versions", 2, "--seed", seed)
    problems = [made.problem(version, place) for version in (0, 1) for place in range(3)]
    assert all(p.lesson <= 6 and p.level == 2 and math.inf == p.C for p in problems)
    assert write("concept", "smo", "--versions", 1, out="later").problem(0, 0).lesson == 9


def test_an_exam_is_made_again_from_its_seeds_alone(write):
    options = ["--language", "zh", "--two-sided", "--minutes", 77, "--title", "T", "--lesson", 3]
    first = write("concept", "kkt", "--versions", 2, "--questions", QUESTIONS, *options)
    again = write("--from", first.folder / "seeds.json", out="again")
    assert all(first.text(name) == again.text(name) for name in names(first))
    longer = write("--from", first.folder / "seeds.json", "--versions", 3, "--overwrite")
    assert longer.body("sheets.html").startswith(again.body("sheets.html").rstrip())
    assert longer.problem(2, 1).effort == first.problem(0, 1).effort
    assert longer.problem(2, 0).lesson == 3


@pytest.mark.parametrize("listed", ["Bo Late", "Emmy Noether\nBo Late\n王小明\nAda Lovelace"])
def test_a_released_exam_is_made_again_with_a_late_student(write, tmp_path, listed):
    stored = json.loads(STORED.read_bytes())
    (tmp_path / "class.txt").write_text(listed, encoding="utf-8")
    made = write("--from", STORED, "--class-list", tmp_path / "class.txt")
    assert seeds(made.versions[:3]) == seeds(stored["versions"])
    assert [(v["code"], v["student"]) for v in made.versions[:3]] == [
        (v["code"], v["student"]) for v in stored["versions"]
    ]
    assert [v["student"] for v in made.versions[3:]] == ["Bo Late"]
    assert {p["level"] for v in made.versions for p in v["problems"]} == {1}
    assert made.record["title"] == "Midterm"


def test_a_namesake_gets_a_version_of_their_own(write, tmp_path):
    (tmp_path / "class.txt").write_text("Ann Lee\nAnn Lee")
    first = write("tube", "--class-list", tmp_path / "class.txt")
    (tmp_path / "class.txt").write_text("Ann Lee\nAnn Lee\nAnn Lee")
    options = ["--class-list", tmp_path / "class.txt", "--overwrite"]
    assert len(write("--from", first.folder / "seeds.json", *options).versions) == 3


def test_nothing_is_overwritten_unasked_and_no_stale_file_is_left(write):
    first = write("tube", "--versions", 1, "--bank", "moodle", "--working")
    (first.folder / "notes.txt").write_text("mine")
    before = {path: path.read_bytes() for path in first.folder.iterdir()}
    with pytest.raises(SystemExit, match="key.html exists.*--overwrite"):
        write("tube", "--versions", 1)
    assert before == {path: path.read_bytes() for path in first.folder.iterdir()}
    assert write("tube", "--versions", 1, "--overwrite").record != first.record
    assert names(first) == {"sheets.html", "key.html", "seeds.json", "notes.txt"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["duel", "--versions", 2], "no kind of problem 'duel'"),
        (["soft", "--versions", 2, "--lesson", 6], "soft needs lesson 7"),
        (["dual"], "--versions or --class-list"),
        (["--versions", 2], "1 to 12 problems"),
        (["dual", "--versions", 0], "1 to 1000 versions"),
        (["dual", "--versions", 10**12], "1 to 1000 versions"),
        (["dual", "--versions", -(10**30)], "1 to 1000 versions"),
        (["dual"] * 13 + ["--versions", 1], "1 to 12 problems"),
        (["dual", "--class-list", "nowhere.csv"], "nowhere.csv"),
        (["dual", "--class-list", "a.csv", "--versions", 2], "cannot go together"),
        (["dual", "--from", STORED], "--from and KIND"),
        (["--from", STORED, "--seed", 0], "--from and --seed"),
        (["--from", STORED, "--versions", 2], "3 versions already"),
        (["--from", QUESTIONS], "not the seeds.json"),
        (["--versions", 1, "--questions", STORED], "Line 1 of your questions"),
        (["duel", "--versions", 2, "--language", "zh"], "题型"),
    ],
)
def test_a_refusal_writes_nothing(write, tmp_path, arguments, message):
    with pytest.raises(SystemExit, match=message):
        write(*arguments)
    assert not list(tmp_path.iterdir())
