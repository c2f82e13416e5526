"""Exercises and practice in the browser, as a reader does them."""

import itertools
import json
from fractions import Fraction
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from svmlib import practice
from svmteach.language import speaking

pytestmark = pytest.mark.site
RIGHT = 'w, b = [1 / 2, 1 / 2], -1\nexercises.check("1.1", (w, b))'
MARGIN = 'def margin(w, b, X, y):\n    return {}\n\nexercises.check("1.2", margin)'


def box_of(page, number):
    return page.locator(f'.exercise[data-number="{number}"]')


def type_in(page, number, code):
    box_of(page, number).get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def check(page, number, code):
    type_in(page, number, code)
    page.keyboard.press("Shift+Enter")
    expect(box_of(page, number)).to_have_attribute("data-busy", "false")
    return box_of(page, number).get_by_role("status").inner_text()


def test_an_answer_is_judged_and_kept(reader, served):
    page, asked = reader(served, phone=True), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(served + "en/01_a.html")
    type_in(page, "1.1", RIGHT)
    assert not any("assets/python/" in address for address in asked)
    assert "not right yet" in check(page, "1.1", RIGHT.replace("-1", "1"))
    assert check(page, "1.1", RIGHT) == "Exercise 1.1: correct."
    type_in(page, "1.2", "half done")

    page.get_by_role("link", name="中文").click()
    expect(box_of(page, "1.1").locator(".solved")).to_have_text("✓ 已做对")
    expect(box_of(page, "1.2").get_by_role("textbox")).to_have_text("half done")
    assert "正确" in check(page, "1.2", MARGIN.format("min(y * (X @ w + b)) / np.linalg.norm(w)"))
    box_of(page, "1.2").locator(".reset").click()
    expect(box_of(page, "1.2").get_by_role("status")).to_be_empty()
    expect(box_of(page, "1.2").locator(".solved")).not_to_contain_text("✓")
    box_of(page, "1.2").locator(".reset").click()
    page.reload()
    box_of(page, "1.2").locator(".undo").click()
    expect(box_of(page, "1.2").locator(".solved")).to_contain_text("✓")
    page.goto(served + "en/index.html")
    expect(page.locator(".lessons .done")).to_have_text(["✓ 2/2"])


def test_what_goes_wrong_is_explained_and_the_next_answer_still_works(reader, served):
    page = reader(served)
    page.goto(served + "en/01_a.html")
    for code, words in [
        ("X.shape", "(4, 2)"),
        ("a = 1\nb = (a,", "Line 2: b = (a,"),
        ("a = 0\n1 / a", "Line 2: 1 / a"),
        (MARGIN.format("w[7]"), "return w[7]"),
        (MARGIN.format("model.margin"), "model needs"),
        ("import sklearn", "no sklearn. For that, use the notebook"),
        ("print('<i>mine</i> $x$')", "<i>mine</i> $x$\nNothing was checked"),
        ("for i in range(10**5): print(i)\n1 / 0", "99999\nZeroDivisionError"),
    ]:
        assert words in check(page, "1.2", code)

    type_in(page, "1.1", "def half(v):\n    return v / 2")
    assert "21.0" in check(page, "1.2", "half(42)")
    assert "Line 2 of your answer to 1.1" in check(page, "1.2", "half('a')")
    type_in(page, "1.1", "def half(v)\n    return v / 2")
    assert "1.1 has a syntax error" in check(page, "1.2", "half(42)")

    type_in(page, "1.1", "while True: pass")
    box_of(page, "1.1").locator(".check").click()
    expect(box_of(page, "1.1").get_by_role("status")).to_have_text("Working…")
    buttons = box_of(page, "1.1").locator("button").all()
    places = [button.bounding_box() for button in buttons]
    box_of(page, "1.1").get_by_role("button", name="Stop").dblclick()
    assert [button.bounding_box() for button in buttons] == places
    expect(box_of(page, "1.1").get_by_role("status")).to_contain_text("Stopped")
    assert check(page, "1.1", RIGHT) == "Exercise 1.1: correct."


def test_the_editor_takes_every_key_and_traps_nobody(reader, served):
    page = reader(served)
    page.goto(served + "en/01_a.html")
    editor, button = (box_of(page, "1.1").locator(part) for part in (".cm-content", ".check"))
    editor.focus()
    page.keyboard.press("Tab")
    expect(button).to_be_focused()
    editor.press("ControlOrMeta+a")
    page.keyboard.type("1/2")
    page.keyboard.press("Tab")
    assert editor.inner_text() == "    1/2"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(button).to_be_focused()


@pytest.mark.parametrize("lost", ["**/worker.js", "**/numpy.zip.*"])
def test_a_cut_download_says_what_to_do(reader, served, lost):
    page = reader(served, without=lost)
    page.goto(served + "en/01_a.html")
    assert "Check your connection" in check(page, "1.1", RIGHT)


def test_a_page_from_disk_says_what_to_do(reader, built):
    page = reader(built.as_uri())
    page.goto(f"{built.as_uri()}/en/01_a.html")
    expect(box_of(page, "1.1").get_by_role("status")).to_contain_text("http.server")


def test_every_kind_of_problem_is_posed_judged_and_worked_out(reader, served):
    page = reader(served, phone=True)
    page.add_init_script("let draws = 209582.5; Math.random = () => ++draws / 1e6")
    page.goto(served + "zh/01_a.html")
    page.locator("a[href='practice.html#dual']").click()
    expect(page.locator(".practice .kinds")).to_have_value("dual")
    for kind, level in zip(practice.KINDS, itertools.cycle([1, 2]), strict=False):
        page.locator(".practice .kinds").select_option(kind)
        page.locator(".practice .levels").select_option(str(level))
        page.locator("button.new").click()
        page.wait_for_url(f"**#{kind}-*")
        problem = practice.problem(kind, int(page.url.partition("#")[2].split("-")[1]), level)
        with speaking("zh"):
            expect(page.locator(".question h2")).to_have_text(problem.title)
        for part, group in zip(problem.parts, page.locator("fieldset").all(), strict=True):
            values = np.ravel(np.array(problem.answers[part.name], dtype=object))
            for field, value in zip(group.locator("input, select").all(), values, strict=True):
                if part.options:
                    field.select_option(index=1 + list(part.options).index(value))
                else:
                    field.fill(str(value if isinstance(value, Fraction) else float(value)))
        page.locator("button.check").click()
        expect(page.locator(".verdict")).to_have_attribute("data-status", "correct")
        page.locator("button.show").click()
        expect(page.locator(".working p").first).to_be_visible()
        expect(page.locator(".working")).not_to_contain_text("\\(")
        expect(page.locator("mjx-merror")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def test_practice_outlasts_a_change_of_language_and_a_new_problem(reader, served):
    page = reader(served)
    page.goto(served + "zh/practice.html#soft-7")
    number, choice = (page.locator(f"fieldset {tag}").first for tag in ("input", "select"))
    number.fill("1/2")
    [chosen] = choice.select_option(index=2)
    page.get_by_role("link", name="English").click()
    expect(choice).to_have_value(chosen)
    page.locator("button.new").click()
    expect(number).to_have_value("")
    number.fill("3")
    page.go_back()
    expect(number).to_have_value("1/2")
    expect(choice).to_have_value(chosen)

    page.goto(served + "en/practice.html#dual-1")
    expect(choice).to_have_count(0)
    w = [part.name for part in practice.problem("dual", 1).parts].index("w")
    page.locator("fieldset").nth(w).locator("input").first.fill("(-1/5, -3/5)")
    page.locator("button.check").click()
    expect(page.locator(".verdict")).to_contain_text(f"({'abcde'[w]}) is right")

    page.goto(served + "en/01_a.html")
    page.get_by_role("link", name="Try the claims").click()
    expect(page.locator("fieldset")).to_have_count(len(practice.claims(1).parts))
    for field in page.locator("fieldset select").all():
        field.select_option("True")
    page.locator("button.check").click()
    expect(page.locator(".refuting img").first).to_be_visible()


def test_answers_that_version_0_2_kept_are_still_there(reader, served):
    page, parts = reader(served), practice.problem("soft", 7).parts
    with speaking("zh"):
        labels = [[*part.options.values(), "5"][0] for part in practice.problem("soft", 7).parts]
    typed = [label for label, p in zip(labels, parts, strict=True) for _ in np.ravel(p.value)]
    kept = {"practice": {"name": "soft-7", "typed": typed}, "exercise 1.1": {"code": "w = 7"}}
    page.goto(served + "en/index.html")
    for name, fields in kept.items():
        key = f"svm {urlsplit(served).path} {name}"
        page.evaluate("pair => localStorage.setItem(...pair)", [key, json.dumps(fields)])
    page.goto(served + "en/01_a.html")
    expect(box_of(page, "1.1").get_by_role("textbox")).to_have_text("w = 7")
    page.goto(served + "en/practice.html#soft-7")
    expect(page.locator("fieldset input").first).to_have_value("5")
    first = next(next(iter(part.options)) for part in parts if part.options)
    expect(page.locator("fieldset select").first).to_have_value(str(first))
