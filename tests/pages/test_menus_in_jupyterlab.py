"""The Makefile's two ways to open JupyterLab, one after the other, by the same user."""

import re
import shlex

import browser
import pytest
from playwright.sync_api import expect
from project import ROOT

pytestmark = pytest.mark.browser


def options_of(target):
    makefile = (ROOT / "Makefile").read_text(encoding="utf-8")
    recipe = re.search(rf"^{target}:.*\n\t\$\(LAB\)(.*)", makefile, re.MULTILINE)[1]
    words = shlex.split(recipe.replace("$(CURDIR)", ROOT.as_posix()))
    return [word for word in words if word.startswith("--")]


def test_lab_zh_has_chinese_menus_and_leaves_lab_english(page, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTERLAB_SETTINGS_DIR", str(tmp_path))  # what the first leaves behind
    for target, menus in [("lab-zh", ["文件", "运行", "内核"]), ("lab", ["File", "Run", "Kernel"])]:
        with browser.jupyterlab(*options_of(target)) as lab:
            lab.open(page, lab.write(text=["[the guide](../docs/teaching.md)"]))
            expect(page.locator(".lm-MenuBar-itemLabel")).to_contain_text(menus)
            page.get_by_role("link", name="the guide").click()
            page.wait_for_function(f"{browser.PANEL}.context.path === 'docs/teaching.md'")
            assert page.evaluate(f"{browser.PANEL}.content.hasClass('jp-MarkdownViewer')")
            lab.stop_kernels(page)
