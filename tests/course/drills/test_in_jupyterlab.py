"""A problem and its working, as JupyterLab shows them."""

import browser
import nbformat
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
CELLS = [
    'from svmlib import practice\nproblem = practice.problem("dual", seed=1)\nproblem',
    "problem.check(alpha=[1/5, 1/5, 0, 0], w=[1/5, 3/5], b=...)",
    "problem.solution()",
]


def expect_the_working(page):
    outputs = page.locator(".jp-OutputArea-output")
    expect(outputs).to_have_count(3)
    expect(outputs.nth(0).locator("table mjx-container")).to_have_count(15)
    expect(outputs.nth(1)).to_contain_text("(b) is not right. The sign is flipped")
    expect(outputs.nth(2).locator("img")).to_have_js_property("naturalWidth", 392)
    expect(outputs.nth(2)).not_to_contain_text("$")
    assert page.locator("mjx-merror").count() == 0


def test_the_picture_shows_even_when_the_notebook_is_not_trusted(lab, page):
    lab.open(page, path := lab.write(*CELLS))
    browser.run_all(page)
    expect_the_working(page)
    browser.command(page, "docmanager:save")

    notebook = nbformat.read(lab.root / path, 4)
    notebook.cells[0].source += "  # changed, so that its signature no longer fits"
    nbformat.write(notebook, lab.root / (path := path.replace("scratch", "received")))
    lab.open(page, path)
    expect_the_working(page)
    assert page.evaluate(f"{browser.PANEL}.content.widgets[2].model.trusted") is False
