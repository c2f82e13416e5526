"""Live figures in real JupyterLab and Chromium, on loopback."""

import pytest
from browser import PANEL, command, jupyterlab, run_all, run_cell, wait_for_kernel
from playground_driver import Driver
from playwright.sync_api import expect

from svmlib import datasets, live, solve_dual

pytestmark = pytest.mark.browser

NOTEBOOK_HEIGHT = 599  # pixels, at 1280×720
IMPORTS = "import ipywidgets\nfrom svmlib import datasets, figures, live"
COUNT = "print(len(ipywidgets.widgets.widget._instances))"


def test_a_live_figure_moves_reruns_and_outlives_its_kernel(lab, page):
    path = lab.write(IMPORTS, "live.change_sigma(*datasets.moons(30))", COUNT)
    lab.open(page, path)
    run_all(page)
    picture, count = page.locator("img.widget-image"), page.locator(".jp-RenderedText")
    expect(picture).to_be_visible()
    source = picture.get_attribute("src")
    page.locator(".widget-slider .noUi-handle").press("ArrowRight")
    expect(page.locator(".widget-readout")).not_to_have_text("0.3")
    expect(picture).not_to_have_attribute("src", source)

    widgets = count.inner_text()
    run_cell(page, 1)
    run_cell(page, 2)
    expect(count).to_have_text(widgets)

    command(page, "docmanager:save")
    assert "vnd.jupyter.widget" not in (lab.root / path).read_text(encoding="utf-8")
    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    wait_for_kernel(page)
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth")
    message, handle = page.get_by_text("No answer yet"), page.locator(".noUi-handle")
    expect(message).to_be_hidden()
    handle.press("ArrowRight")
    expect(message).to_be_visible()
    expect(picture).to_have_css("opacity", "0.15")
    handle.press("ArrowLeft")  # back to what the picture shows
    expect(message).to_be_hidden()
    expect(picture).to_have_css("opacity", "1")

    lab.open(page, path)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


def test_widgets_work_on_a_server_that_has_no_save_hook(page):
    off = "--ServerApp.jpserver_extensions=svmlib.course.widgets.save_hook=False"
    shown = ["live.change_sigma(*datasets.moons(30))", "live.playground(*datasets.three_points())"]
    with jupyterlab(off) as lab:
        lab.open(page, path := lab.write(IMPORTS, *shown))
        run_all(page)
        picture = page.locator("img.widget-image")
        source = picture.get_attribute("src")
        page.locator(".noUi-handle").press("ArrowRight")
        expect(picture).not_to_have_attribute("src", source)
        X, y = datasets.three_points()
        driver = Driver(page, live.playground(X, y).start.view)
        driver.click(X[0])
        page.keyboard.press("ArrowLeft")
        X[0, 0] -= 0.1
        driver.assert_shows(solve_dual(X, y))

        command(page, "docmanager:save")
        assert "vnd.jupyter.widget" in (lab.root / path).read_text(encoding="utf-8")
        lab.open(page, path)  # the kernel still runs, so the widgets come back as they were left
        driver.assert_shows(solve_dual(X, y))
        lab.stop_kernels(page)


def test_any_live_figure_fits_a_projector_with_its_sliders(lab, page):
    tall = """
def tall(count):
    label = "a label as long as a teacher may write"
    sliders = {f"x{i}": live.Slider(label, [-0.001953125, 1], 0) for i in range(count)}
    return live.LiveFigure(lambda figure, **values: figure.set_size_inches(12, 9), **sliders)"""
    lab.open(page, lab.write(IMPORTS, tall, "tall(1)", "tall(2)", "tall(4)"))
    run_all(page)
    pictures = page.locator("img.widget-image")
    expect(pictures).to_have_count(3)
    pictures.evaluate_all("images => Promise.all(images.map(image => image.decode()))")
    for output, picture in zip(
        page.locator(".jp-OutputArea-child").all(), pictures.all(), strict=True
    ):
        assert 550 < output.bounding_box()["height"] <= NOTEBOOK_HEIGHT
        box = picture.bounding_box()
        assert box["width"] / box["height"] == pytest.approx(12 / 9, rel=0.01)
    words = page.locator(".widget-slider .widget-label, .widget-readout")
    assert not any(words.evaluate_all("all => all.map(e => e.scrollWidth > e.clientWidth)"))
