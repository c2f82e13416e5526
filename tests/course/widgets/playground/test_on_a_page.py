"""The playground on a page opened from disk, where SMO solves in the browser."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from live_figures import starting_points
from playground_driver import Driver
from playwright.sync_api import expect

from svmlib import Gaussian, Linear, Polynomial, datasets, live, solve_dual
from svmlib.course.widgets.playground import browser
from svmlib.course.widgets.playground.page import files, fragment

pytestmark = pytest.mark.browser

X, Y = [[1, 1], [4, 3], [3, 3], [0, 2], [4, 0]], [-1, 1, 1, -1, 1]
HEAD = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="playground.css"><script src="playground.js"></script>"""
F_BY_SMO = """([position, places]) => {
    const steps = fit(position);
    for (;;) {
        const { done, value } = steps.next();
        if (done) return places.map(value.f);
    }
}"""


@pytest.fixture
def show(tmp_path):
    def show(page, board, link=""):
        text = f'{HEAD}{fragment(board, link=True)}<p id="end" style="height: 200vh">'
        for name, content in (files() | {"page.html": text}).items():
            (tmp_path / name).write_text(content, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri() + link)
        driver = Driver(page, board.start.view)
        driver.wait()
        return driver

    return show


def points_in_link(page, count):
    page.wait_for_url(f"**/*&n={count}")
    points = parse_qs(urlsplit(page.url).fragment)["points"][0].split("_")
    table = np.array([point.split(",") for point in points], dtype=float)
    return table[:, :2], table[:, 2]


@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(2), Polynomial(3, 1, gamma=0.5), Gaussian(0.3), Gaussian(1)]
)
def test_smo_finds_svmlibs_f(page, kernel):
    page.add_script_tag(content=browser.source("smo.js"))
    for seed, C in enumerate([0.01, 0.1, 1, 10, 100, 1000]):
        sets = [datasets.blobs(30, noise=1, seed=seed), datasets.moons(40, noise=0.2, seed=seed)]
        for points, labels in [*sets, datasets.rings(20, seed=seed)]:
            board = live.playground(points, labels, kernel, C)
            view = board.start.view
            places = np.random.default_rng(seed).uniform(view.low, view.high, (50, 2))
            places = np.vstack([points, places])
            f = page.evaluate(F_BY_SMO, [browser.encode(board.start), places.tolist()])
            assert f == pytest.approx(board.model.decision_function(places), abs=1e-2)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 1), Gaussian(0.5)])
def test_it_draws_svmlibs_model(show, page, kernel):
    board = live.playground(*datasets.moons(40, noise=0.2), kernel, C=5)
    driver = show(page, board)
    driver.assert_shows(board.model)
    expect(driver.find(".svm-note")).to_contain_text("for finite C only")


def test_every_preset_with_every_kernel_is_drawn_as_f_says(show, page):
    show(page, live.playground(X, Y, Gaussian(0.7), C=10)).assert_draws_every_preset(C=10)


def test_every_lessons_points_are_drawn_truly_at_both_ends_of_every_slider(show, page):
    for points, labels in starting_points():
        driver = show(page, live.playground(points, labels))
        driver.assert_draws_both_ends_of_every_slider(points, labels)


def test_a_finger_drags_adds_and_scrolls_on_a_phone(show, chromium):
    phone = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
    with chromium.new_context(**phone) as context:
        page = context.new_page()
        driver, device = show(page, live.playground(X, Y)), context.new_cdp_session(page)

        def swipe(start, end):
            path = np.linspace(driver.to_screen(start), driver.to_screen(end), 8)
            for k, (x, y) in enumerate(path):
                touch = {"type": "touchMove" if k else "touchStart"}
                device.send("Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]})
            device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        swipe(X[4], [3, 1.5])
        page.touchscreen.tap(*driver.to_screen([2, 4]))
        driver.find().get_by_role("button", name="Change label").tap()
        page.wait_for_url("**/*,-1&n=6")
        points, labels = points_in_link(page, 6)
        assert points[4:] == pytest.approx(np.array([[3, 1.5], [2, 4]]), abs=0.05)
        driver.assert_shows(solve_dual(points, labels))
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]

        swipe([2, -0.5], [2, 2.5])
        page.wait_for_function("scrollY > 0")
        assert len(driver.places()) == 6


def test_a_link_carries_the_position(show, page):
    driver = show(page, live.playground(X, Y, C=2))
    driver.find().get_by_label("Kernel").select_option("gaussian")
    driver.click([2, 4])
    model = solve_dual(*points_in_link(page, 6), Gaussian(1), C=2)
    page.reload()
    driver.assert_shows(model)
    page.evaluate("location.hash = 'end'")
    driver.assert_shows(model)


def test_a_broken_link_gets_a_message(show, page):
    link = "#kernel=linear&C=1&view=0,0,5,4&points=1,1,-1_3,3,1&n=2"
    board = live.playground(X, Y)
    assert len(show(page, board, link).places()) == 2
    slips = [
        ("C=1", "C=inf"),
        ("C=1", "C=-1"),
        ("linear", "rbf"),
        ("3,3,1", "3,x,1"),
        (",-1", ",0"),
    ]
    for broken in [link[:-4], link[:9], "#%%%", *(link.replace(*slip) for slip in slips)]:
        page.goto("about:blank")
        driver = show(page, board, broken)
        expect(driver.find(".svm-message")).to_contain_text("This link is broken")
        driver.assert_shows(board.model)


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (([], []), "There are no points"),
        ((X, [1] * 5), "All the points are in one class"),
        (([*X, X[0]], [*Y, 1], Linear(), 1), "Points 1 and 6 coincide and have different labels"),
        (([*X, X[0]], [*Y, -1]), "Points 1 and 6 coincide."),
        (datasets.xor(), "f is constant"),
        ((*datasets.blobs(20, noise=2), Linear(), 1e12), "SMO has not converged"),
    ],
)
def test_an_odd_position_gets_a_sentence(show, page, arguments, sentence):
    driver = show(page, live.playground(*arguments))
    expect(driver.find(".svm-message")).to_contain_text(sentence)
    if "coincide" not in sentence:
        assert driver.field().min() > 190  # no line is drawn


def test_the_keyboard_alone_can_edit(show, page):
    driver = show(page, live.playground(X, Y))
    driver.find().get_by_role("button", name="Clear").press("Tab")
    for key in ["n", "ArrowUp", "Shift+ArrowLeft", "p", "Delete", "a", "l", "Control+z"]:
        page.keyboard.press(key)
    points = [[0.99, 1.1], *X[1:4], [2, 1.5]]
    driver.assert_shows(solve_dual(points, Y))
    alpha = solve_dual(points, Y).alpha[4]
    assert driver.readout("point") == f"α = {alpha:.4g}, y·f = 1"


def test_a_full_board_refuses_another_point(show, page):
    driver = show(page, live.playground(*datasets.blobs(300), C=1))
    driver.find(".svm-picture").press("a")
    expect(driver.find(".svm-message")).to_contain_text("at most 300 points")
    assert len(driver.places()) == 300


def test_a_users_words_stay_text(show, page):
    driver = show(page, live.playground(X[:2], ['<b>"a', "{b}"]))
    expect(driver.find("[aria-pressed]")).to_have_text(['<b>"a', "{b}"])
