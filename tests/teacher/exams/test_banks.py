"""Read both banks back with other parsers, and hold them against the solver and the formats."""

import base64
import re
import zipfile
from fractions import Fraction
from xml.dom import minidom

import numpy as np
import pytest
from bs4 import BeautifulSoup

from svmlib import practice, solve_dual
from svmlib.course.drills.exact import entries

# The syntax of Moodle's "Embedded Answers (Cloze)" questions.
GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):([^}]*)\}")
ALTERNATIVE = re.compile(r"(=|%0%)(-?\d+\.\d+):(\d+\.\d+)(#[^}#~/\"\\<&]+)?")


def within(node, *tags):
    for tag in tags[:-1]:
        node = node.getElementsByTagName(tag)[0]
    return node.getElementsByTagName(tags[-1])


def text(node, *tags):
    return within(node, *tags)[0].firstChild.data


def categories(written):
    assert written.text("moodle.xml").startswith("<?xml")
    found = {}
    for question in within(minidom.parseString(written.text("moodle.xml")), "quiz", "question"):
        if question.getAttribute("type") == "category":
            questions = found.setdefault(text(question, "category", "text"), [])
        else:
            assert question.getAttribute("type") == "cloze"
            questions.append(question)
    return found


def groups(written):
    with zipfile.ZipFile(written.folder / "canvas.zip") as archive:
        manifest = minidom.parseString(archive.read("imsmanifest.xml"))
        files = [file.getAttribute("href") for file in within(manifest, "file")]
        assert set(files) <= set(archive.namelist())
        assert within(manifest, "resource")[0].getAttribute("type") == "imsqti_xmlv1p2"
        return within(minidom.parseString(archive.read(files[0])), "section", "section")


def accepts(low, high, value):
    """The value to three digits passes, and one that is 2% off does not."""
    wrong = float(value) * 1.02 if value else 0.01
    return low <= float(f"{float(value):.3g}") <= high and not low <= wrong <= high


def test_moodle_has_a_category_for_each_problem_and_a_gap_for_each_number(whole):
    found = categories(whole)
    assert len(found) == 8 and all(name.startswith("$course$/top/") for name in found)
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


def test_moodles_feedback_is_the_working_with_its_picture(whole):
    for questions in categories(whole).values():
        feedback = BeautifulSoup(text(questions[0], "generalfeedback", "text"), "html.parser")
        file = within(questions[0], "generalfeedback", "file")[0]
        assert feedback.img["src"] == "@@PLUGINFILE@@/" + file.getAttribute("name")
        assert within(minidom.parseString(base64.b64decode(file.firstChild.data)), "svg")
        assert feedback.text.count(r"\(") == feedback.text.count(r"\)") > 10


def test_the_points_that_moodle_shows_give_the_answers_that_it_holds(whole):
    for question in list(categories(whole).values())[practice.KINDS.index("dual")]:
        shown = text(question, "questiontext", "text")
        rows = BeautifulSoup(shown, "html.parser").find_all("tr")[1:]
        X, y = ([eval(cell.text[2:-2]) for cell in row.find_all("td")[1:]] for row in rows)
        model = solve_dual(X, y)
        held = [float(ALTERNATIVE.match(gap[2])[2]) for gap in GAP.findall(shown)]
        assert held == pytest.approx([*model.alpha, *model.w, model.b], abs=1e-6)


def test_canvas_draws_one_version_of_each_problem(whole):
    asked = ["margin", "b", "fails", "b", "f", "b", "t", "b"]
    for place, (group, name) in enumerate(zip(groups(whole), asked, strict=True)):
        assert text(group, "selection_number") == "1" and len(within(group, "item")) == 2
        for version, item in enumerate(within(group, "item")):
            parts = {part.name: part for part in whole.problem(version, place).parts}
            assert float(text(group, "points_per_item")) == sum(p.points for p in parts.values())
            right = next(rule for rule in within(item, "respcondition") if within(rule, "setvar"))
            if name == "fails":
                choices = [label.getAttribute("ident") for label in within(item, "response_label")]
                chosen = list(parts[name].options)[choices.index(text(right, "varequal"))]
                assert chosen == parts[name].value
            else:
                low, high = float(text(right, "vargte")), float(text(right, "varlte"))
                assert accepts(low, high, parts[name].value)
            for field in ("presentation", "itemfeedback"):
                page = BeautifulSoup(text(item, field, "mattext"), "html.parser")
                formulas = [image["data-equation-content"] for image in page.find_all("img")]
                assert len(formulas) > 10 and not re.search(r"[$\\]", page.text)
                assert not any("&amp;" in formula or "&lt;" in formula for formula in formulas)
                assert not page.find("pre")


def test_a_title_stays_text_in_both_banks(write):
    title = "Test 1/2 <b> & $x$\nGROUP"
    made = write("tube", "--versions", 1, "--title", title)
    assert "Test 1//2 <b> & $x$ GROUP/1. " in next(iter(categories(made)))
    assert groups(made)[0].parentNode.parentNode.getAttribute("title") == title.replace("\n", " ")
