"""The text of every notebook, in every language, as real JupyterLab shows it."""

import pytest
from browser import PANEL, command
from playwright.sync_api import expect
from project import NOTEBOOKS, ROOT
from prose import FORMULA, linked_files, passages

pytestmark = pytest.mark.browser

OLD_PROJECTOR = {"width": 1024, "height": 768}
TOO_WIDE = "+".join(["x"] * 30)
# For each displayed formula, the pixels that it lacks. Its number counts as part of it.
OVERFLOWS = """cells => cells.map(cell =>
  [...cell.querySelectorAll("mjx-container[display]")].map(formula => {
    const needed = Math.max(formula.scrollWidth, formula.getBoundingClientRect().width);
    const left = formula.getBoundingClientRect().left;
    return Math.round(left + needed - cell.getBoundingClientRect().right);
  }))"""


def test_no_equation_is_cut_off(lab, page):
    # One notebook holds them all, and a translation that has the same formulas adds nothing.
    cells = {(TOO_WIDE,): ("the control", f"$${TOO_WIDE}$$")}
    for path in NOTEBOOKS:
        for text in passages(path):
            if formulas := tuple(FORMULA.findall(text)):
                cells.setdefault(formulas, (str(path.relative_to(ROOT)), text))
    page.set_viewport_size(OLD_PROJECTOR)
    lab.open(page, lab.write(text=[text for _, text in cells.values()]))
    expect(page.locator("mjx-container[display]")).to_have_count(sum(map(len, cells)))
    page.evaluate("document.fonts.ready")

    overflows = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown").evaluate_all(OVERFLOWS)
    control, *cut_off = [
        f"{where} lacks {lacking} px for {formula}"
        for (formulas, (where, _)), pixels in zip(cells.items(), overflows, strict=True)
        for formula, lacking in zip(formulas, pixels, strict=True)
        if lacking > 0
    ]
    assert control.startswith("the control")
    assert not cut_off, "\n".join(cut_off)
    assert page.locator("mjx-merror").all_text_contents() == []


def test_links_to_the_docs_open_rendered(lab, page):
    targets = {target for path in NOTEBOOKS for target in linked_files(path)}
    docs = sorted(t.relative_to(ROOT).as_posix() for t in targets if t.suffix == ".md")
    assert docs
    path = lab.write(text=[f"[{doc}](../{doc})" for doc in docs])
    lab.open(page, path)
    for doc in docs:
        page.get_by_role("link", name=doc, exact=True).click()
        page.wait_for_function(f"doc => {PANEL}.context.path === doc", arg=doc)
        assert page.evaluate(f"{PANEL}.content.hasClass('jp-MarkdownViewer')"), doc
        command(page, "docmanager:open", path=path)
