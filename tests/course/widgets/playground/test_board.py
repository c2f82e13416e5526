"""The playground's Python side: what it takes, sends to be drawn, and gives back."""

import base64
import json
import math
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import chi2_kernel

from svmlib import Gaussian, Linear, Pairwise, Polynomial, Spectrum, datasets, live, solve_dual
from svmlib.course.widgets.playground import browser, page
from svmlib.course.widgets.playground.presets import PRESETS
from svmlib.course.widgets.playground.words import words

X3, Y3 = [[1, 1], [4, 3], [3, 3]], [-1, 1, 1]
X, Y = datasets.moons(20, noise=0.1)
POSITIVE = X - X.min(axis=0) + 0.05


def laplacian(A, B):
    return np.exp(-np.abs(A[:, None] - B).sum(axis=2))


def intersection(A, B):
    return np.minimum(A[:, None], B).sum(axis=2)


def result_of(board):
    return json.loads(json.dumps(board.widget().reply["result"], allow_nan=False))


def heights(result):
    return np.frombuffer(base64.b64decode(result["heights"]), "<f4")


def send(widget, **change):
    """What the browser does after an edit."""
    message = {"ticket": [0, 1], "position": widget.reply["position"] | change}
    widget._handle_custom_msg(message, [])
    return widget.reply["result"]


@pytest.mark.parametrize(
    ("points", "kernel", "C"),
    [
        (X, Linear(), 1),
        (X, Polynomial(3, 1, gamma=0.5), 10),
        (X, Gaussian(0.5), math.inf),
        (X, Linear() + 2 * Gaussian(0.5), 10),
        (X, laplacian, 10),
        pytest.param(X, Pairwise(lambda a, b: (1 + a @ b) ** 3), math.inf, marks=pytest.mark.slow),
        (POSITIVE, chi2_kernel, 10),
        (POSITIVE, intersection, 10),
        (X * 1e-6, Gaussian(5e-7), 10),
        (X * 1000 + 1e9, Gaussian(500), 10),
        (X * [1, 1000], Linear(), 1),
    ],
)
def test_the_result_is_solve_duals_answer(points, kernel, C):
    board, model = live.playground(points, Y, kernel, C), solve_dual(points, Y, kernel, C)
    result, view = result_of(board), board.start.view
    assert result["alpha"] == pytest.approx(model.alpha)
    assert result["margin"] == pytest.approx(model.margin)
    grid = np.stack(np.meshgrid(*map(np.linspace, view.low, view.high, (126, 101))), axis=-1)
    assert_allclose(heights(result), model.decision_function(grid.reshape(-1, 2)), rtol=1e-6)
    assert ((view.low <= points) & (points <= view.high)).all()
    assert board.png().startswith(b"\x89PNG")


def test_an_edit_reaches_the_next_cell_in_the_users_labels():
    table = pd.DataFrame(X3, columns=["bill", "$<b>$"])
    board = live.playground(table, pd.Series(["no", "yes", "yes"]))
    assert board.model.alpha == pytest.approx([0.25, 0, 0.25])
    widget = board.widget()
    assert widget.setup["classes"] == ["no", "yes"]
    assert widget.setup["start"]["view"]["names"] == ["bill", "$<b>$"]
    send(widget, points=[[1, 1, 1], [3, 1, -1]], C=0.1)
    assert board.X.tolist() == [[1, 1], [3, 1]] and board.y.tolist() == ["yes", "no"]
    assert board.model.alpha == pytest.approx([0.1, 0.1])
    assert board.model.predict([[0, 0]]) == ["yes"]


def test_it_shares_no_array_with_its_caller():
    given = np.array(X3, dtype=float)
    board = live.playground(given, Y3)
    given[0], board.X[1] = 9, 9
    assert board.X.tolist() == X3


def test_every_output_of_a_board_follows_an_edit():
    board = live.playground(X3, Y3)
    first, second = board.widget(), board.widget()
    send(first, points=[])
    assert second.reply["result"] == {"status": "empty"}


@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(3, 0.5, gamma=2), Gaussian(0.3), laplacian]
)
def test_a_position_comes_back_from_the_browser_unchanged(kernel):
    start = live.playground(X, Y, kernel, 3).start
    back = browser.decode(json.loads(json.dumps(browser.encode(start))), start)
    assert (back.X == X).all() and (back.y == Y).all() and (back.kernel, back.C) == (kernel, 3)


@pytest.mark.parametrize(
    ("points", "labels", "kernel", "status"),
    [
        ([], [], Linear(), "empty"),
        (np.zeros((0, 2)), np.zeros(0), laplacian, "empty"),
        ([[1, 2]], [1], Linear(), "one_class"),
        (X3, ["a"] * 3, Linear(), "one_class"),
        (X3, [True] * 3, Linear(), "one_class"),
        (X3, [0] * 3, Linear(), "one_class"),
        ([[1, 1], [1, 1]], [-1, 1], Linear(), "hulls_meet"),
        ([[1, 1], [1, 1]], [-1, 1], Gaussian(1), "images_meet"),
        ([[0, 0], [1, 0], [2, 0], [3, 0]], [1, -1, 1, 1], Linear(), "hulls_meet"),
    ],
)
def test_a_position_without_a_model_has_a_sentence_and_no_curve(points, labels, kernel, status):
    board = live.playground(points, labels, kernel)
    result = result_of(board)
    assert result["status"] == status and status in words() and "heights" not in result
    assert board.model is None and board.y.tolist() == list(labels)
    assert board.png().startswith(b"\x89PNG")


def test_the_proof_for_xor_is_where_the_diagonals_cross():
    square = [[0, 0], [2, 2], [0, 2], [2, 0]]
    board = live.playground(square, [1, 1, -1, -1])
    result = result_of(board)
    assert result["shared"] == pytest.approx([1, 1])
    assert result["hulls"] == [square[2:], square[:2]]


def test_a_constant_f_gets_no_curve():
    board = live.playground(*datasets.xor(), C=1)
    result = result_of(board)
    assert result["status"] == "constant" and result["margin"] is None
    assert set(heights(result)) == {-0.5}


def test_a_kernel_that_fails_after_an_edit_gives_the_reason():
    board = live.playground(POSITIVE, Y, intersection, 1)
    result = send(board.widget(), points=[[-1, -1, 1], [1, 1, -1]])
    assert result["status"] == "failed" and "not positive semidefinite" in result["reason"]
    assert board.model is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((X3,), "both X and y"),
        ((np.eye(3), Y3), "2 columns; got 3"),
        ((X3, [1, 2, 3]), "two classes, and y has 3"),
        ((X3, [1, 2]), "3 rows but y has 2"),
        (([[1, math.nan], [0, 0]], [0, 1]), "row 0"),
        (datasets.blobs(302), "at most 300 points, and X has 302"),
        ((X3, Y3, "rbf"), "kernel must be"),
        ((X3, Y3, Spectrum(2)), "not on strings"),
        ((X3, Y3, lambda A, B: -A @ B.T), "not positive semidefinite"),
        ((X3, Y3, Linear(), 0), "C must be"),
    ],
)
def test_what_it_cannot_show_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        live.playground(*arguments)


def test_it_takes_300_points():
    assert len(result_of(live.playground(*datasets.blobs(300), C=1))["alpha"]) == 300


def test_the_presets_show_what_their_names_promise():
    models = {name: live.playground(*data).model for name, data in PRESETS.items()}
    assert [name for name, model in models.items() if model] == ["Two clouds", "An outlier"]
    assert models["An outlier"].margin < models["Two clouds"].margin / 2
    assert all(live.playground(*PRESETS[name], Polynomial(2)).model for name in ("XOR", "Rings"))


def test_the_scripts_use_no_word_that_is_missing():
    used = set(re.findall(r"\bwords\.(\w+)", page.files()["playground.js"]))
    assert used and used <= set(words())


@pytest.mark.parametrize("scale", [1, 1e-3])
def test_a_pages_finite_C_gives_the_hard_margin(scale):
    points = scale * np.array(X3)
    C = float(re.search(r"C = (\S+) stands in", page.fragment(live.playground(points, Y3)))[1])
    assert solve_dual(points, Y3, C=C).alpha == pytest.approx(solve_dual(points, Y3).alpha)


def test_a_page_refuses_a_kernel_that_needs_python():
    with pytest.raises(ValueError, match="no such kernel"):
        page.fragment(live.playground(X, Y, laplacian))
