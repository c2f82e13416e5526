"""A borrowed answer and an endless loop each get a verdict, in every code exercise."""

import functools
import sys
import time

import cvxpy as cp
import numpy as np
import pytest
from scipy.special import expit
from sklearn.svm import SVC

import svmlib
from svmlib.course.checking import watch
from svmlib.exercises import check

IN_CODE = "1.2 2.2 3.2 4.2 5.2 6.1 6.2 7.2 8.2 9.2 10.2 11.2 12.2 13.2 14.2".split()  # noqa: SIM905
DATA = svmlib.datasets.three_points()


def bias(alpha, X, y):
    return (y - X @ ((alpha * y) @ X))[alpha.argmax()]


def hidden(alpha, X, y):
    try:  # noqa: SIM105
        np.vectorize(lambda C: svmlib.solve_primal(X, y, C).b)([1e6])
    except BaseException:
        pass
    return bias(alpha, X, y)


@pytest.mark.parametrize("number", IN_CODE)
@pytest.mark.parametrize(
    "borrow, name",
    [
        (functools.partial(svmlib.solve_dual, *DATA), "solve_dual"),
        (lambda: SVC().fit(*DATA), "scikit-learn"),
        (lambda: cp.Variable(2), "cvxpy"),
        (lambda: expit(0), "scipy"),
    ],
)
def test_a_borrowed_answer_is_refused(number, borrow, name):
    assert f"calls {name}. That is borrowed" in check(number, lambda *_: borrow()).reason


def test_a_loan_is_seen_through_helpers_and_handlers():
    assert "borrowed" in check("2.2", hidden).reason


def test_an_import_and_a_kernel_are_no_loan(monkeypatch):
    def with_a_kernel(alpha, X, y):
        from svmlib import Linear, solve_dual  # noqa: F401

        return (y - Linear()(X, X) @ (alpha * y))[alpha.argmax()]

    assert check("2.2", with_a_kernel)


def test_a_local_name_is_not_taken_for_a_library():
    def shadowing(alpha, X, y):
        return (cp := bias(alpha, X, y)) + 0 * cp

    assert check("2.2", shadowing)


def test_a_verdict_carries_its_cause():
    answers = {"": bias, "blank": ..., "wrong": lambda *_: 9, "error": lambda *_: 1 / 0}
    answers |= {"borrowed": hidden, "undefined": lambda *_: forgotten}  # noqa: F821
    assert [check("2.2", answer).cause for answer in answers.values()] == list(answers)


def spins(*_):
    while True:
        pass


def swallows(*_):
    while True:
        try:
            for _step in range(1000):
                np.ones(3).sum()
        except:  # noqa: E722
            continue


def sleeps(*_):
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize("endless", [spins, swallows, sleeps, lambda *_: [spins()]])
def test_an_endless_loop_gets_a_verdict(monkeypatch, endless):
    before = sys.gettrace()
    with monkeypatch.context() as patch:
        patch.setattr(watch, "SECONDS", 0.02)
        reason = check("2.2", endless).reason
    assert reason.startswith("Your function fails for alpha = ") and "every loop end" in reason
    assert sys.gettrace() is before and check("2.2", bias)


def test_leaving_python_gets_a_verdict():
    assert "SystemExit" in check("2.2", lambda *_: sys.exit()).reason
