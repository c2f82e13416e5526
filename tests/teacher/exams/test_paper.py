"""The sheets, the key and the working."""

import re

import pytest
from bs4 import BeautifulSoup

from svmlib import practice
from svmlib.course.drills.base import Problem
from svmteach.exams import key, record, sheets
from svmteach.exams.versions import Exam, Version, points
from svmteach.language import speaking

NAMES = ['<script>alert("x")</script>', r"Ann \(x\) $y$ & {z}", "=1+1", "王小明"]


def soup(written, name):
    return BeautifulSoup(written.body(name), "html.parser")


def rows(table):
    return [[cell.text for cell in row("td")] for row in table("tr") if row.td]


def test_no_seed_is_in_what_a_student_may_see(whole):
    seeds = [whole.record["seed"], *(p["seed"] for v in whole.versions for p in v["problems"])]
    seen = whole.text("sheets.html") + whole.text("moodle.xml")
    assert not any(str(seed) in seen for seed in seeds)


def test_the_sheets_are_made_without_a_look_at_the_answers(whole, monkeypatch):
    monkeypatch.setattr(Problem, "solution", None)
    monkeypatch.setattr("svmlib.course.drills.parts.Part.written", None)
    exam = record.read(whole.folder / "seeds.json")
    with speaking(exam.language):
        assert sheets.sheets(exam).decode() == whole.text("sheets.html")
    grids = soup(whole, "sheets.html").select(".room svg")
    assert grids and not any(re.search("solid|dashed|ring|<g", str(grid)) for grid in grids)


def test_every_page_is_in_the_language_of_the_exam(whole):
    for name in ("sheets.html", "key.html", "working.html"):
        page = soup(whole, name)
        for code in page.select(".tex, pre"):
            code.decompose()
        english = re.findall("[a-z]{3,} [a-z]{2,}", page.text)
        assert bool(english) == (whole.record["language"] == "en"), english


def test_a_sheet_begins_with_the_time_the_total_and_boxes_for_the_marks(own):
    front = soup(own, "sheets.html").select_one(".front")
    assert "Time: 25 minutes. Total: 14.5 points." in front.text
    assert rows(front.table) == [
        ["Problem", "1", "2–7", "Total"],
        ["Worth", "5", "9.5", "14.5"],
        ["Earned", "", "", ""],
    ]


def test_the_key_has_a_line_for_each_version_which_its_own_check_accepts(whole):
    page = soup(whole, "key.html")
    assert len(page.select(".answers")) == len(practice.KINDS)
    for place, table in enumerate(page.select(".answers")):
        call = table.find_next("pre").text.partition(".check")[0]
        for version, (who, *answers, seed) in zip(whole.versions, rows(table), strict=True):
            problem = eval(call.replace("SEED", seed))
            assert who.strip() == version["code"]
            assert problem.answers == practice.problem(**version["problems"][place]).answers
            assert f"{points(problem)} " in table.find_previous("h2").small.text
            with speaking(whole.record["language"]):
                for part, text in zip(problem.parts, answers, strict=True):
                    text = re.sub(r"^.*= | ≈.*", "", text).replace("and", "").replace("和", "")
                    assert problem.check(**{part.name: text}), text
    parts = [part for place in range(len(practice.KINDS)) for part in whole.problem(0, place).parts]
    assert len(page.select(".method")) == sum(part.points >= 3 for part in parts)


def test_the_check_that_the_key_names_finds_what_follows_and_so_does_the_working():
    problem = practice.problem("dual", 1)
    # Half of α gives half of w, and then the point (−1, 1) gives b = 1 + 1/5.
    halved = [alpha / 2 for alpha in problem.answers["alpha"]]
    assert problem.check(alpha=halved, w="-1/10, -3/10", b="6/5").reason.count("follow") == 2
    working = key.working(Exam("", "en", 0, [Version("1", "", [problem])])).decode()
    follows = r"(b) \mathbf w = (-\tfrac{1}{10}, -\tfrac{3}{10}); (c) b = \tfrac{6}{5}."
    assert follows in re.sub("<.*?>", "", working)


def test_own_questions_are_shuffled_and_the_key_follows_each_sheet(own):
    right = {
        "Q1": {"Some of those with y_i f(x_i) = 1"},
        "Q2": {r"x^\top z", r"(1 + x^\top z)^2"},
    }
    lines, orders, letters = soup(own, "key.html").select(".answers")[-1]("tr")[1:], set(), set()
    for sheet, line in zip(soup(own, "sheets.html")("section"), lines, strict=True):
        entries = [entry.text.split(" ", 2) for entry in line.select(".entry")]
        orders.add(tuple(label for _number, label, _answer in entries))
        for item, (number, label, answer) in zip(sheet.select(".own"), entries, strict=True):
            assert item.b.text == number and (label == "Q3") == ("(3, 4)" in item.text)
            ticked = {tick.text[4:] for tick in item.select(".tick") if tick.text[:3] in answer}
            assert ticked == right.get(label, set())
            letters |= {answer} if label == "Q1" else set()
        assert not re.search("slackness|SMO|dearer|0.4|Good", sheet.text)
    assert len(orders) > 3 and len(letters) > 1


def test_own_words_stay_text(own):
    text = soup(own, "sheets.html").text
    for words in [r"<b>None</b> ~ #1 {at all} & \(so\) on", "$5 and a false alarm $10", "*one* `s"]:
        assert words in text


def pdf_pages(page, paper_size):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper_size)))


@pytest.mark.browser
def test_it_prints_offline_with_a_page_for_each_problem_and_a_short_key(whole, page):
    requests, pages = [], {}
    page.on("request", lambda request: requests.append(request.url))
    for name in ("key.html", "working.html", "sheets.html"):
        page.goto((whole.folder / name).as_uri())
        pages[name] = pdf_pages(page, "A4")
        assert page.locator(".tex, [data-mjx-error], [fill='red'], .long").count() == 0
    assert page.locator("mjx-container").count() > 100
    assert pages["sheets.html"] == pdf_pages(page, "Letter") == 2 * len(practice.KINDS)
    assert pages["key.html"] <= 3
    assert len([url for url in requests if not url.startswith("data:")]) == 3


@pytest.mark.browser
def test_names_stay_text_and_two_sided_sheets_do_not_share_a_leaf(write, tmp_path, page):
    (tmp_path / "class.txt").write_text("\n".join(NAMES), encoding="utf-8")
    essays = "".join(f"Points: 6\n1. Essay {k}\n____\n" for k in range(3))  # each fills a page
    (tmp_path / "own.txt").write_text(essays)
    files = ["--class-list", tmp_path / "class.txt", "--questions", tmp_path / "own.txt"]
    made = write("soft", "tube", *files, "--two-sided", "--title", NAMES[1])
    for name in ("key.html", "sheets.html"):
        page.goto((made.folder / name).as_uri())
        pages = pdf_pages(page, "Letter")
        assert list(dict.fromkeys(page.locator("bdi").all_text_contents())) == NAMES
        assert page.locator("h1, header b").first.text_content().startswith(NAMES[1])
    footers = [f"Page {number} of 6" for number in range(1, 7)] * len(NAMES)
    assert pages == len(footers) and page.locator("footer").all_text_contents() == footers
