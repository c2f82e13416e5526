"""scripts/exam.py, and the sheets and the key that it writes."""

import html
import re
import subprocess
import sys

import exam
import pytest

from svmlib import practice
from svmlib.course.drills.base import Problem
from svmteach.exams import paper, versions

NAMES = ['<script>alert("x")</script>', r"Ann \(x\) $y$ & {z}", "=1+1", "王小明"]


def test_seeds_are_random_unless_given_and_the_key_records_them(write):
    first, other = (write("dual", "tube", "--versions", 2, out=out) for out in "ab")
    assert first.record["seed"] != other.record["seed"] and first.record["seed"] > 10**12
    seeds = [p["seed"] for version in first.versions for p in version["problems"]]
    assert all(str(seed) in first.body("key.html") for seed in [first.record["seed"], *seeds])
    again = write("dual,tube", "--versions", 3, "--seed", first.record["seed"], out="c")
    assert again.versions[:2] == first.versions
    assert again.body("sheets.html").startswith(first.body("sheets.html").rstrip())


def test_no_seed_is_in_what_a_student_may_see(whole):
    seeds = [whole.record["seed"], *(p["seed"] for v in whole.versions for p in v["problems"])]
    seen = whole.text("sheets.html") + whole.text("moodle.xml")
    assert not any(str(seed) in seen for seed in seeds)


def test_the_sheets_are_made_without_a_look_at_the_answers(monkeypatch):
    made = versions.Exam("Test", "en", 7, versions.draw(practice.KINDS, [""], 7))
    before = paper.sheets(made)
    monkeypatch.setattr(Problem, "solution", None)
    monkeypatch.setattr("svmlib.course.drills.parts.Part.written", None)
    for problem in made.versions[0].problems:
        problem.seed = None
    assert paper.sheets(made) == before
    grids = re.findall(rb"<svg.*?</svg>", before.partition(b"<script>")[0])
    assert len(grids) == 5 and not any(re.search(rb"solid|dashed|ring|<g", grid) for grid in grids)


def test_no_question_comes_twice(monkeypatch):
    real = practice.problem
    monkeypatch.setattr(practice, "problem", lambda kind, seed: real(kind, seed % 7))
    drawn = versions.draw(["tube", "tube"], [""] * 3, 1)
    assert len({p.seed for version in drawn for p in version.problems}) == 6


def test_the_key_has_each_sheets_question_with_points_slips_and_working(whole):
    sheets = re.findall(r"(?s)<article class='page'>.*?</article>", whole.body("sheets.html"))
    keys = re.findall(r"(?s)<article class='key'>.*?</article>", whole.body("key.html"))
    assert len(sheets) == len(keys) == 16
    for k, (sheet, key) in enumerate(zip(sheets, keys, strict=True)):
        problem, code = whole.problem(k // 8, k % 8), whole.versions[k // 8]["code"]
        assert re.search(r"(?s)<div class='given'>.*?</div>", sheet)[0] in key
        assert code in sheet and code in key and "<svg" in key
        rows = re.findall(r"<tr><td>\(.\)</td><td>(.*?)</td><td>(\d)</td><td>(.*?)</td>", key)
        for part, (answer, points, slips) in zip(problem.parts, rows, strict=True):
            assert int(points) == part.points and slips.count("<p>") == len(part.known_slips())
            assert part.options or html.escape(part.written(part.value).strip("$")) in answer


def test_the_key_says_what_follows_from_a_slip():
    version = versions.Version("1", "", [practice.problem("dual", 1)])
    key = re.sub("<.*?>", "", paper.key(versions.Exam("", "en", 0, [version])).decode())
    # Half of α gives half of w, and then the point (−1, 1) gives b = 1 + 1/5.
    assert r"(b) \mathbf w = (-\tfrac{1}{10}, -\tfrac{3}{10}); (c) b = \tfrac{6}{5}." in key


def test_nothing_is_overwritten_unasked(write):
    first = write("tube", "--versions", 1)
    (first.folder / "sheets.html").unlink()
    before = {path: path.read_bytes() for path in first.folder.iterdir()}
    with pytest.raises(SystemExit, match="key.html exists.*--overwrite"):
        write("tube", "--versions", 1)
    assert before == {path: path.read_bytes() for path in first.folder.iterdir()}
    assert write("tube", "--versions", 1, "--overwrite").record != first.record


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["duel", "--versions", 2], "no kind of problem 'duel'"),
        (["dual", "--versions", 0], "1 to 1000 versions"),
        (["dual", "--versions", 10**9], "1 to 1000 versions"),
        (["dual"] * 13 + ["--versions", 1], "1 to 12 problems"),
        (["dual", "--class-list", "nowhere.csv"], "nowhere.csv"),
        (["duel", "--versions", 2, "--language", "zh"], "题型"),
    ],
)
def test_a_refusal_writes_nothing(write, tmp_path, arguments, message):
    with pytest.raises(SystemExit, match=message):
        write(*arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_it_runs_as_a_script_from_any_folder(tmp_path):
    command = [sys.executable, exam.__file__, "soft", "--versions", "2"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert {path.name for path in (tmp_path / "exam").iterdir()} == set(exam.FILES)


def pdf_pages(page, paper_size):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper_size)))


@pytest.mark.browser
def test_it_prints_offline_with_a_page_for_each_problem(whole, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for name in ("key.html", "sheets.html"):
        page.goto((whole.folder / name).as_uri())
        assert pdf_pages(page, "A4") >= 16
        assert page.locator("mjx-container").count() > 100
        assert page.locator(".tex, [data-mjx-error], [fill='red']").count() == 0
    assert pdf_pages(page, "A4") == pdf_pages(page, "Letter") == 16
    assert len([url for url in requests if not url.startswith("data:")]) == 2


@pytest.mark.browser
def test_names_stay_text_and_two_sided_sheets_do_not_share_a_leaf(write, tmp_path, page):
    (tmp_path / "class.txt").write_text("\n".join(NAMES), encoding="utf-8")
    made = write("soft", "--class-list", tmp_path / "class.txt", "--two-sided", "--title", NAMES[1])
    for name in ("key.html", "sheets.html"):
        page.goto((made.folder / name).as_uri())
        pages = pdf_pages(page, "Letter")
        assert list(dict.fromkeys(page.locator(".who").all_text_contents())) == NAMES
        assert page.locator("header b").first.text_content().startswith(NAMES[1])
    assert pages == 2 * len(NAMES)
