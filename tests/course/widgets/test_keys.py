"""keys.js, in JupyterLab and on a stand-in for a slide."""

import pytest
from browser import PANEL, run_all
from playground_driver import Driver
from playwright.sync_api import expect

from svmlib import live
from svmlib.course.widgets.playground.page import files, fragment

pytestmark = pytest.mark.browser

X, Y = [[1, 1], [4, 3], [3, 3]], [-1, 1, 1]
IMPORTS = "from svmlib import datasets, live"
BOARD = f"board = live.playground({X}, {Y})\nboard"
CELLS = f"{PANEL}.content.widgets.map(({{ model }}) => [model.type, model.sharedModel.source])"
ACTIVE = f"{PANEL}.content.activeCellIndex"
# As reveal.js does, it hears keys at the document, and none while an input has the focus.
SLIDES = """<script>heard = [];
document.addEventListener("keydown", (event) => {
  if (document.activeElement.matches("input") || event.key === "Tab") return;
  heard.push(event.key);
  event.preventDefault();
})</script>"""


def type_an_answer(page, index):
    page.locator(".jp-Cell .cm-content").nth(index).click()
    page.keyboard.type("answer = 12345")


def test_no_key_in_a_widget_changes_the_notebook(lab, page):
    shown = [BOARD, "live.change_sigma(*datasets.moons(30))", "live.turn_the_cone()"]
    lab.open(page, lab.write(IMPORTS, *shown, ""))
    run_all(page)
    driver = Driver(page, live.playground(X, Y).start.view)
    driver.wait()
    type_an_answer(page, 4)
    cells = page.evaluate(CELLS)
    for place, selector in [
        (1, ".svm-playground button:text('Clear')"),
        (1, ".svm-readouts"),
        (1, ".svm-slider input >> nth=0"),
        (2, ".noUi-handle"),
        (2, "img.widget-image"),
        (3, ".svm-scene button:text('side')"),
        (3, ".svm-scene #scene"),
    ]:
        page.locator(selector).click()
        for key in ["Control+z", "Control+z", "Control+Shift+z", *"ddxmb1", "ArrowUp"]:
            page.keyboard.press(key)
        assert (page.evaluate(CELLS), page.evaluate(ACTIVE)) == (cells, place), selector
        page.keyboard.press("Escape")
        page.keyboard.press("ArrowUp")
        page.wait_for_function(f"{ACTIVE} === {place - 1}")
    assert len(driver.places()) == 3  # Clear was undone


def test_undo_after_a_button_has_gone_still_undoes_the_board(lab, page):
    lab.open(page, lab.write(IMPORTS, BOARD, ""))
    run_all(page)
    driver = Driver(page, live.playground(X, Y).start.view)
    driver.wait()
    type_an_answer(page, 2)
    cells = page.evaluate(CELLS)
    driver.click([2, 2])
    driver.press("Delete")
    page.keyboard.press("Control+z")
    expect(driver.find(".svm-point")).to_have_count(4)
    driver.click([2, 2])
    driver.find(".svm-editor input").first.click()
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(driver.find(".svm-point")).to_have_count(3)
    assert page.evaluate(CELLS) == cells


def test_shift_enter_in_the_board_runs_the_cell_that_reads_it(lab, page):
    lab.open(page, lab.write(IMPORTS, BOARD, "# text", "print(len(board.X), 'points')", "board"))
    page.evaluate(f"({PANEL}).content.activeCellIndex = 2")
    page.evaluate("jupyterapp.commands.execute('notebook:change-cell-to-markdown')")
    run_all(page)
    pictures = page.locator(".svm-picture")
    expect(pictures).to_have_count(2)
    for count, picture in enumerate(pictures.all(), 4):
        picture.click(position={"x": 40 * count, "y": 60})
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_text("4 points")).to_be_attached()
    expect(page.locator(".svm-point")).to_have_count(2 * 5)  # the last cell was not run again


def test_on_a_slide_the_pointer_leaves_the_keys_with_the_slides(page, tmp_path):
    board = live.playground(X, Y)
    head = '<meta charset="utf-8"><link rel="stylesheet" href="playground.css">'
    text = f'{head}<script src="playground.js"></script><div class="reveal">{fragment(board)}</div>'
    for name, content in (files() | {"page.html": text + SLIDES}).items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    driver = Driver(page, board.start.view)
    driver.wait()
    for use in [
        lambda: driver.drag(X[2], [2.5, 2.5]),
        lambda: driver.find(".svm-slider input").first.click(),
        lambda: driver.press("Change label"),
    ]:
        use()
        before = driver.places().tolist()
        for key in ["ArrowRight", "Space", "s"]:
            page.keyboard.press(key)
        assert page.evaluate("heard.splice(0)") == ["ArrowRight", " ", "s"]
        assert driver.places().tolist() == before
    for _ in range(3):
        page.keyboard.press("Control+z")
    assert driver.places()[2] == pytest.approx(X[2], abs=0.01)

    page.evaluate("heard = []")
    driver.find().get_by_role("button", name="Clear").press("Tab")
    for key in ["ArrowRight", "Escape", "ArrowRight"]:
        page.keyboard.press(key)
    assert driver.places()[2] == pytest.approx([3.1, 3], abs=0.01)
    assert page.evaluate("heard") == ["ArrowRight"]
