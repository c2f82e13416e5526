"""The playground in real JupyterLab, where svmlib solves."""

import ast
import base64
from dataclasses import replace

import nbformat
import numpy as np
import pytest
from browser import PANEL, command, run_all, run_cell
from live_figures import starting_points
from playground_driver import Driver
from playwright.sync_api import expect

from svmlib import Gaussian, Polynomial, datasets, live, solve_dual
from svmlib.course.widgets.playground import Playground

pytestmark = pytest.mark.browser

X, Y = [[1, 1], [4, 3], [3, 3], [0, 2], [4, 0]], [-1, 1, 1, -1, 1]
READ = "print([board.X.tolist(), board.y.tolist(), board.model and board.model.alpha.tolist()])"


def start(lab, page, arguments="", before=""):
    code = f"from svmlib import live\n{before}\nboard = live.playground({X}, {Y}{arguments})\nboard"
    path = lab.write(code, READ)
    lab.open(page, path)
    run_all(page)
    driver = Driver(page, live.playground(X, Y).start.view)
    driver.wait()
    return driver, path


def read_in_next_cell(page):
    run_cell(page, 1)
    return ast.literal_eval(
        page.locator(".jp-Cell").nth(1).locator(".jp-RenderedText").inner_text()
    )


def assert_all_agree(driver, *settings):
    """The picture, the next cell and solve_dual. Returns the points and their labels."""
    driver.wait()
    points, labels, alpha = read_in_next_cell(driver.page)
    model = solve_dual(points, labels, *settings)
    driver.assert_shows(model)
    assert alpha == pytest.approx(model.alpha)
    return np.array(points), labels


def test_every_lessons_points_are_drawn_truly_at_both_ends_of_every_slider(lab, page):
    for points, labels in starting_points():
        code = f"from svmlib import live\nlive.playground({points.tolist()}, {labels.tolist()})"
        lab.open(page, lab.write(code))
        run_all(page)
        driver = Driver(page, live.playground(points, labels).start.view)
        driver.wait()
        driver.assert_draws_both_ends_of_every_slider(points, labels)


def test_a_student_edits_reads_saves_and_reopens(lab, page):
    driver, path = start(lab, page)
    driver.assert_shows(solve_dual(X, Y))

    driver.drag(X[2], [2.2, 2.4])
    dragged, _ = assert_all_agree(driver)
    assert dragged[2] == pytest.approx([2.2, 2.4], abs=0.03)

    driver.click([3, 4])
    for key in ["l", "ArrowLeft", "ArrowLeft", "a", "Delete"]:
        page.keyboard.press(key)
    points, labels = assert_all_agree(driver)
    assert labels == [*Y, -1] and points[5] == pytest.approx([2.8, 4], abs=0.03)
    expect(page.locator(".jp-Cell")).to_have_count(2)  # to JupyterLab, A means "add a cell"

    driver.press("Reset")
    driver.drag(X[0], [3.6, 2.2])
    expect(driver.find(".svm-message")).to_contain_text("No hard margin exists")
    driver.wait()
    points, labels, alpha = read_in_next_cell(page)
    assert alpha is None and driver.find(".svm-field .svm-boundary").count() == 0
    proof = live.playground(points, labels).start.shared_point
    assert driver.places(".svm-picture .svm-star")[0] == pytest.approx(proof, abs=0.01)
    assert driver.find().bounding_box()["height"] <= 599

    driver.find().get_by_label("Kernel").select_option("gaussian")
    driver.find().get_by_label("C", exact=True).press("ArrowLeft")
    assert_all_agree(driver, Gaussian(1), 1000)
    driver.find().get_by_label("Kernel").select_option("polynomial")
    assert driver.find().bounding_box()["height"] <= 599
    for _ in range(4):
        driver.press("Undo")
    driver.assert_shows(solve_dual(X, Y))

    command(page, "docmanager:save")
    assert "vnd.jupyter.widget" not in (lab.root / path).read_text(encoding="utf-8")
    lab.stop_kernels(page)
    lab.open(page, path)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()


def test_the_saved_picture_is_of_the_points_as_they_were_left(lab, page):
    driver, path = start(lab, page)
    driver.click(X[2])
    for step in ["ArrowLeft", "ArrowDown"]:
        page.keyboard.press(step)
        points, _ = assert_all_agree(driver)
    left = replace(live.playground(X, Y).start, X=points)
    wanted = base64.b64encode(Playground(left).png()).decode()
    outputs = f"JSON.stringify({PANEL}.model.toJSON())"
    page.wait_for_function(f"png => {outputs}.includes(png)", arg=wanted)
    assert page.locator(".jp-OutputArea").first.bounding_box()["height"] <= 599
    command(page, "docmanager:save")
    (saved,) = nbformat.read(lab.root / path, as_version=4).cells[0].outputs
    assert saved.data["image/png"] == wanted and saved.metadata == {}
    lab.open(page, path)
    assert page.locator(".jp-RenderedImage img").get_attribute("src").endswith(wanted)
    assert read_in_next_cell(page)[0] == points.tolist()


def test_every_preset_with_every_kernel_is_drawn_as_f_says(lab, page):
    driver, _ = start(lab, page, ", Gaussian(0.7), C=10", "from svmlib import Gaussian")
    driver.assert_draws_every_preset(C=10)


def test_lesson_6s_xor_has_the_two_axes_as_its_boundary(lab, page):
    code = "live.playground(*datasets.xor(), Polynomial(2))"
    lab.open(page, lab.write("from svmlib import Polynomial, datasets, live", code))
    run_all(page)
    driver = Driver(page, live.playground(*datasets.xor()).start.view)
    driver.assert_shows(solve_dual(*datasets.xor(), Polynomial(2)))


def test_an_old_curve_is_taken_down_while_python_does_not_answer(lab, page):
    gate = lab.root / "closed"
    held_up = f"""
import os, time
def kernel(A, B):
    while os.path.exists({str(gate)!r}):
        time.sleep(0.05)
    return A @ B.T
"""
    driver, _ = start(lab, page, ", kernel", held_up)
    gate.touch()
    driver.drag(X[2], [2.2, 2.4])
    driver.wait("waiting")
    assert driver.find(".svm-field *").count() == 0 and driver.rows(".svm-ring") == []
    assert driver.readout("margin") == "–"
    expect(driver.find(".svm-message")).to_contain_text("No answer yet")
    gate.unlink()
    assert_all_agree(driver)
