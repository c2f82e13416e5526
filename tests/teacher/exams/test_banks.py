"""Read both banks back with other parsers, and hold them against the solver and the formats."""

import base64
import html
import re
import zipfile
from fractions import Fraction
from xml.dom import minidom

import numpy as np
import pytest
from bs4 import BeautifulSoup

from svmlib import practice, solve_dual
from svmlib.course.drills.exact import entries
from svmlib.course.drills.page import Picture
from svmlib.course.drills.parts import Part
from svmteach.exams import moodle
from svmteach.language import speaking

# The syntax of Moodle's "Embedded Answers (Cloze)" questions.
GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):([^}]*)\}")
ALTERNATIVE = re.compile(r"(=|%0%)(-?[\d.]+):([\d.]+)(#(?:&#\d+;|[^}#~/\"\\<&])+)?")
ODD = r"<b>None</b> ~ #1 {at all} & \(so\) on"  # a choice in questions.txt


def within(node, *tags):
    for tag in tags[:-1]:
        node = node.getElementsByTagName(tag)[0]
    return node.getElementsByTagName(tags[-1])


def text(node, *tags):
    return within(node, *tags)[0].firstChild.data


def shown(node, *tags):
    return BeautifulSoup(text(node, *tags), "html.parser")


def categories(written):
    found = {}
    for path in sorted(written.folder.glob("moodle*.xml")):
        questions = None  # each file must say where its questions go
        for question in within(minidom.parseString(path.read_bytes()), "quiz", "question"):
            if question.getAttribute("type") == "category":
                questions = found.setdefault(text(question, "category", "text"), [])
            else:
                questions.append(question)
    return found


def quiz(written):
    with zipfile.ZipFile(written.folder / "canvas.zip") as archive:
        manifest = minidom.parseString(archive.read("imsmanifest.xml"))
        files = [file.getAttribute("href") for file in within(manifest, "file")]
        assert set(files) <= set(archive.namelist())
        assert within(manifest, "resource")[0].getAttribute("type") == "imsqti_xmlv1p2"
        xml = archive.read(files[0]).decode()
        assert set(re.findall(r"images/\w+\.svg", xml)) == {f for f in files if ".svg" in f}
        return minidom.parseString(xml)


def groups(written):
    return within(quiz(written), "section", "section")


def rule(item):
    return next(rule for rule in within(item, "respcondition") if within(rule, "setvar"))


def ticked(item):
    """For each choice, whether Canvas wants it."""
    tests = within(rule(item), "varequal")
    wanted = [test.firstChild.data for test in tests if test.parentNode.tagName != "not"]
    return [label.getAttribute("ident") in wanted for label in within(item, "response_label")]


def bounds(item):
    return float(text(rule(item), "vargte")), float(text(rule(item), "varlte"))


def accepts(low, high, value):
    """The value to three digits passes, and one that is 2% off does not."""
    wrong = float(value) * 1.02 if value else 0.01
    return low <= float(f"{float(value):.3g}") <= high and not low <= wrong <= high


def test_moodle_has_a_category_for_each_problem_and_a_gap_for_each_number(whole):
    found = categories(whole)
    assert len(found) == 11 and all(name.startswith("$course$/top/") for name in found)
    for place, questions in enumerate(found.values()):
        assert len(questions) == 2
        for version, question in enumerate(questions):
            problem = whole.problem(version, place)
            assert text(question, "name", "text").endswith(whole.versions[version]["code"])
            gaps, shares = GAP.findall(text(question, "questiontext", "text")), set()
            for part in problem.parts:
                values = list(entries(part.value))
                if part.name == "K":
                    values = np.array(part.value)[np.triu_indices(4)]
                for value in values:
                    weight, kind, answers = gaps.pop(0)
                    shares.add(Fraction(int(weight) * len(values), part.points))
                    check_gap(part, value, kind, answers.split("~"))
            assert not gaps and len(shares) == 1


def check_gap(part, value, kind, answers):
    if part.options:
        assert kind == "MULTICHOICE"
        assert [answer[0] == "=" for answer in answers] == [o == value for o in part.options]
    else:
        right, *slips = (ALTERNATIVE.fullmatch(answer) for answer in answers)
        centre, room = float(right[2]), float(right[3])
        assert right[1] == "=" and accepts(centre - room, centre + room, value)
        assert all(slip[1] == "%0%" and slip[4] for slip in slips)


def test_moodle_has_every_picture_of_the_question_and_of_the_working(whole):
    for place, (question, _other) in enumerate(categories(whole).values()):
        with speaking(whole.record["language"]):
            problem = whole.problem(0, place)
            pages = {"questiontext": problem.statement(), "generalfeedback": problem.solution()}
        for tag, page in pages.items():
            files = {
                "@@PLUGINFILE@@/" + file.getAttribute("name"): base64.b64decode(
                    file.firstChild.data
                )
                for file in within(question, tag, "file")
            }
            held = [files[image["src"]].decode() for image in shown(question, tag, "text")("img")]
            assert held == [block.svg for block in page.blocks if isinstance(block, Picture)]
        assert ("-0.667" in text(question, "questiontext", "text")) == (place < 8)


def test_no_words_can_end_a_gap():
    part = Part("a", "", "", 1, 1, options={1: "a}b~c", 2: "=d#e"})
    _weight, _kind, choices = GAP.fullmatch("{1:" + moodle._gap(part, 1) + "}").groups()
    assert not re.search("(?<!&)#|~=", choices)
    assert list(map(html.unescape, choices.split("~"))) == ["=a}b~c", "=d#e"]


def test_a_large_bank_is_cut_into_files_that_stand_alone(write, monkeypatch):
    monkeypatch.setattr(moodle, "LARGEST", 30_000)
    made = write("tube", "dual", "--versions", 5, "--bank", "moodle")
    sizes = [path.stat().st_size for path in made.folder.glob("moodle-*.xml")]
    assert len(sizes) > 2 and max(sizes) < 30_500
    assert list(map(len, categories(made).values())) == [5, 5]


def test_the_points_that_moodle_shows_give_the_answers_that_it_holds(whole):
    for question in list(categories(whole).values())[practice.KINDS.index("dual")]:
        source = text(question, "questiontext", "text")
        rows = BeautifulSoup(source, "html.parser").find_all("tr")[1:]
        X, y = ([eval(cell.text[2:-2]) for cell in row.find_all("td")[1:]] for row in rows)
        model = solve_dual(X, y)
        held = [float(ALTERNATIVE.match(gap[2])[2]) for gap in GAP.findall(source)]
        assert held == pytest.approx([*model.alpha, *model.w, model.b], abs=1e-6)


def test_canvas_draws_one_version_of_each_problem(whole):
    asked = ["margin", "b", "fails", "b", "f", "b", "t", "b", "claims", "support", "pictures"]
    for place, (group, name) in enumerate(zip(groups(whole), asked, strict=True)):
        assert text(group, "selection_number") == "1" and len(within(group, "item")) == 2
        for version, item in enumerate(within(group, "item")):
            problem = whole.problem(version, place)
            parts, answers = {part.name: part for part in problem.parts}, problem.answers
            assert float(text(group, "points_per_item")) == sum(p.points for p in parts.values())
            if name == "fails":
                assert ticked(item) == [option == answers[name] for option in parts[name].options]
            elif name == "claims":
                assert ticked(item) == list(answers.values())
            elif name == "support":
                assert ticked(item) == [k in answers[name] for k in range(1, 11)]
            elif name == "pictures":
                assert text(rule(item), "varequal") == "".join(map(str, answers.values()))
            else:
                assert accepts(*bounds(item), answers[name])
            page = shown(item, "presentation", "mattext")
            formulas = [image["data-equation-content"] for image in page(class_="equation_image")]
            assert (formulas or name == "claims") and not re.search(r"[$\\]", page.text)
            assert not any("&amp;" in formula or "&lt;" in formula for formula in formulas)
            assert len(text(item, "itemfeedback", "mattext")) <= 5120
            with speaking(whole.record["language"]):
                assert shown(item, "itemfeedback", "mattext").pre.text == repr(problem.solution())


def test_own_questions_are_in_moodle(own):
    one, several, margin, zero, word, essay = questions = list(categories(own).values())[-1]
    kinds = ["multichoice"] * 2 + ["numerical"] * 2 + ["shortanswer", "essay"]
    assert [question.getAttribute("type") for question in questions] == kinds
    assert [float(text(q, "defaultgrade")) for q in questions] == [2, 1, 1.5, 1, 1, 3]
    shares = [[a.getAttribute("fraction") for a in within(q, "answer")] for q in (one, several)]
    assert shares == [["0", "100", "0", "0"], ["50", "-100", "50"]]
    assert shown(within(one, "answer")[3], "text").text == ODD
    assert r"\(\alpha_i &gt; 0\)" in text(one, "questiontext", "text")
    numbers = [(text(q, "answer", "text"), text(q, "tolerance")) for q in (margin, zero)]
    assert numbers == [("0.4", "0.01"), ("0", "0")]
    assert [text(answer, "text") for answer in within(word, "answer")] == ["SMO", "序列最小最优化"]
    assert "Slack is dearer" in text(essay, "graderinfo", "text")


def test_own_questions_are_in_canvas(own):
    one, several, margin, zero, word, essay = within(quiz(own), "item")[-6:]
    assert (ticked(one), ticked(several)) == ([False, True, False, False], [True, False, True])
    assert shown(within(one, "response_label")[3], "mattext").text == ODD
    assert shown(one, "presentation", "mattext").img["data-equation-content"] == r"\alpha_i > 0"
    assert (bounds(margin), bounds(zero)) == ((0.39, 0.41), (0, 0))
    assert "$5 and a false alarm $10" in shown(zero, "presentation", "mattext").text
    assert text(rule(word), "varequal") == "SMO"
    assert "*one* `sentence`" in shown(essay, "presentation", "mattext").text


def test_feedback_that_canvas_would_not_save_is_refused(write, tmp_path):
    (tmp_path / "own.txt").write_text("\n1. Why?\n... " + "$x$ " * 60 + "\n____")
    with pytest.raises(SystemExit, match="Line 2 .*too long"):
        write("--questions", tmp_path / "own.txt", "--versions", 1, "--bank", "canvas")


def test_a_title_stays_text_in_both_banks(write):
    title = "Test 1/2 <b> & $x$\nGROUP"
    made = write("tube", "--versions", 1, "--title", title, "--bank", "moodle", "--bank", "canvas")
    assert "Test 1//2 <b> & $x$ GROUP/1. " in next(iter(categories(made)))
    assert groups(made)[0].parentNode.parentNode.getAttribute("title") == title.replace("\n", " ")
