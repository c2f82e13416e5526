import re
from fractions import Fraction
from math import inf, pi, sqrt

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmlib import (
    Gaussian,
    Pairwise,
    Polynomial,
    Spectrum,
    datasets,
    show,
    solve_dual,
    solve_regression,
)
from svmlib.estimator import SVMClassifier

TABLE = pd.DataFrame({"a": [0, 2, 3], "b": [1, 1, 0]})


@pytest.mark.parametrize(
    "value, text",
    [
        (0.125, "1/8"),
        (0.125 + 1e-16, "1/8"),
        (0.12501, "0.1250"),
        (0.3333, "0.3333"),
        (22 / 3, "22/3"),
        (-sqrt(2) / 2, "−√2/2"),
        (2 * sqrt(2), "2√2"),
        (-0.0, "0"),
        (0.4, "0.4"),
        (18.5, "18.5"),
        (3000.0, "3000"),
        (pi, "3.1416"),
        (0.99999, "1.0000"),
        (4.0816e-20, "4.082×10⁻²⁰"),
        (1e10, "1×10¹⁰"),
        (-inf, "−∞"),
        (np.array(0.5), "1/2"),
        (np.array([1e-17, -0.5]), "(0, −1/2)"),
        (np.array([2e-20, 0]), "(2×10⁻²⁰, 0)"),
        (np.array([1e15, 2.5]), "(1×10¹⁵, 5/2)"),
        (np.True_, "yes"),
    ],
)
def test_numbers(value, text):
    assert repr(show.values({"v": value})) == f"v  {text}"


def test_rounding_does_not_flip_on_noise():
    near = [show.values({"v": 0.125 + e}, digits=2, exact=False) for e in (-1e-15, 1e-15)]
    assert near[0] == near[1]


def test_kkt_table():
    rows = show.kkt(solve_dual(*datasets.three_points())).rows
    assert rows[0] == ["1", "(3, 3)", "1", "1/4", "1", "on the margin"]
    assert rows[1] == ["2", "(4, 3)", "1", "0", "3/2", "beyond the margin"]


def test_kkt_table_of_a_soft_margin():
    rows = show.kkt(solve_dual([[0], [1], [2], [3]], [0, 1, 0, 1], C=1), [1]).rows
    assert rows == [["2", "(1)", "1", "1 = C", "−1/3", "on the wrong side"]]


def test_matrix():
    assert show.matrix(np.eye(2) / 4).rows == [["1", "1/4", "0"], ["2", "0", "1/4"]]


def test_text_stays_text():
    page = show.table({"<i>": ["<script>"]})._repr_html_()
    assert "<i>" not in page and "&lt;script&gt;" in page


def test_ragged_columns_are_refused():
    with pytest.raises(ValueError, match="same length"):
        show.table({"a": [1], "b": [1, 2]})


def test_a_dataframe_is_a_table():
    assert show.table(pd.DataFrame({"a": [0.5]})).rows == [["1/2"]]


@pytest.mark.parametrize("offset", [0, 1e6])
def test_kkt_table_of_a_regression(offset):
    y = np.array([0, 0.25, -1, 1, 5, -5]) + offset
    table = show.kkt(solve_regression(np.zeros((6, 1)), y, C=2, epsilon=1))
    assert table.header == ["i", "x", "y", "β", "y − f(x)", "position"]
    assert [row[3:] for row in table.rows] == [
        ["0", "0", "inside the tube"],
        ["0", "1/4", "inside the tube"],
        ["0", "−1", "on the tube"],
        ["0", "1", "on the tube"],
        ["2 = C", "5", "outside the tube"],
        ["−2 = −C", "−5", "outside the tube"],
    ]


def test_kkt_table_marks_each_points_own_bound():
    table = show.kkt(solve_dual([[0], [1], [5]], [0, 1, 0], C=0.5, weights=[1, 3, 0]))
    assert table.header[3:5] == ["Cᵢ", "α"]
    assert [row[3:5] for row in table.rows] == [["1/2", "1/2 = Cᵢ"], ["3/2", "1/2"], ["0", "0"]]
    assert table.rows[2][-1] == "left out: its weight is 0"


def test_kkt_table_of_strings_and_objects():
    rows = show.kkt(solve_dual(["abab", "b" * 99], [0, 1], Spectrum(2))).rows
    assert [row[1] for row in rows] == ["abab", "b" * 39 + "…"]
    rows = show.kkt(solve_dual([{"b", "a"}, {"c"}], [0, 1], Pairwise(lambda a, b: len(a & b)))).rows
    assert rows[0][1:4] == ["{'a', 'b'}", "−1", "2/3"]


def test_chinese_columns_line_up():
    assert repr(show.values({"间隔": 1, "abcd": 2})) == "间隔  1\nabcd  2"


def test_terms_of_xor_add_up_to_f():
    model = solve_dual(*datasets.xor(), Polynomial(2))
    rows = [(row[0], row[-1]) for row in show.terms(model, [2, 3]).rows]
    assert rows[:4] == [("1", "−3.125"), ("4", "−3.125"), ("2", "1/8"), ("3", "1/8")]
    assert rows[4:] == [("b", "0"), ("f(x)", "−6")]


@pytest.mark.parametrize(
    "model, x",
    [
        (solve_dual(*datasets.moons(30), Gaussian(0.5), 1), np.array([[0.3, 0.2]])),
        (solve_dual(["banana", "bandana"], [1, -1], Spectrum(2)), "band"),
        (solve_dual(TABLE, [0, 1, 1], C=1), TABLE.iloc[1]),
        (solve_dual([[0], [2]], ["a", "b"]), 5),
        (solve_regression([[0], [1], [3]], [0, 2, 1], Gaussian(1)), [2]),
        (solve_regression([[0], [1]], [1, 2], epsilon=5), [2]),
        (SVMClassifier().fit(*datasets.moons(30)), [0, 0]),
    ],
)
def test_terms_are_sorted_and_add_up(model, x):
    cells = [row[-1].replace("−", "-") for row in show.terms(model, x, digits=9).rows]
    *terms, b, f = [float(Fraction(cell)) for cell in cells]
    assert sum(terms) + b == pytest.approx(f, abs=1e-7)
    assert list(map(abs, terms)) == sorted(map(abs, terms), reverse=True)
    assert len(terms) == len(getattr(model, "model_", model).support)


def test_terms_takes_one_point():
    with pytest.raises(ValueError, match="one point; got 3"):
        show.terms(solve_dual(*datasets.three_points()), datasets.three_points()[0])


@pytest.mark.parametrize("scale", [[], [StandardScaler()]])
def test_kkt_shows_how_near_libsvm_comes(scale):
    X, y = datasets.moons(40, noise=0.3)
    names, options = np.where(y > 0, "b", "a"), {"C": 3, "gamma": 2, "class_weight": {"a": 2}}
    ours = make_pipeline(*scale, SVMClassifier(**options)).fit(X, names)[-1]
    worst = []
    for tol in (0.3, 1e-7):
        svc = make_pipeline(*scale, SVC(tol=tol, **options)).fit(X, names)
        rows = show.kkt(svc if scale else svc[-1], X=X, y=names).rows
        worst.append(max(float(re.sub("×10.*", "e-4", row[-1])) for row in rows))
    assert 0.01 < worst[0] <= 0.3 and worst[1] < 1e-3
    assert [(row[3], row[-2]) for row in rows] == [(row[3], row[-1]) for row in show.kkt(ours).rows]


def test_kkt_of_an_svc_asks_for_its_own_data():
    X, y = datasets.moons(20)
    svc = SVC().fit(X, y)
    for data in [{}, {"X": X[1:], "y": y[1:]}, {"X": X + 1, "y": y}, {"X": X, "y": -y}]:
        with pytest.raises(ValueError, match=r"show.kkt\(svc, X=X, y=y\)"):
            show.kkt(svc, **data)
    with pytest.raises(ValueError, match="two classes"):
        show.kkt(SVC().fit(X, np.arange(20) % 3), X=X, y=y)
