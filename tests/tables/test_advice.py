"""What a message tells the user to pass is pasted back, and must do what the message says."""

import re

import numpy as np
import pytest
from example_tables import noise

from svmlib import datasets, tables

CLEAN = "length,mass,kind\n1.5,3750,Cat\n2.25,4100,Dog\n3,950,Cat\n"
VALUE = r"""(\[.*?\]|\{.*?\}|'.'|None|-?\d+)"""


def pasted(text, *options):
    """The first advice on each option, as Python reads it."""
    found = [re.search(rf"\b{option}={VALUE}", str(text))[0] for option in options]
    return eval(f"dict({', '.join(found)})")


def refusal(function, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        function(*arguments, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "option, given, shape",
    [
        ("na_values", {}, (3, 3)),
        ("na_values", {"na_values": {"age": [7]}}, (2, 3)),
        ("skiprows", {}, (3, 3)),
        ("exclude", {}, (5, 1)),
    ],
)
def test_a_second_piece_of_advice_keeps_the_first(saved, option, given, shape):
    path = saved("a,b,age,kind\n1.5,2,7,x\n2.5,3,8,z\n3,4,9,x\nlost,5,8,z\n4,gone,9,x\n")
    for _ in range(2):
        given = pasted(refusal(tables.read, path, "kind", **given), option)
    assert tables.read(path, "kind", **given)[0].shape == shape


@pytest.mark.parametrize(
    "text, options, first",
    [
        (CLEAN + "1,2,3,Dog\n4,5,6,Dog\n", ["skiprows"], 1.5),
        ("mass\tkind\n3,750\tCat\n950\tDog\n", ["decimal", "thousands"], 3.75),
        (CLEAN.partition("\n")[2], ["header", "label"], 1.5),
        ("Pets\n400,410,0\n1.5,2,0\n2,3,1\n", ["skiprows"], 1.5),
    ],
)
def test_advice_on_the_layout(saved, text, options, first):
    message = refusal(tables.read, saved(text), -1)
    header = {"header": 0} if "header=0" in message and "header" not in options else {}
    X, _ = tables.read(saved(text), **{"label": -1} | header | pasted(message, *options))
    assert X.iloc[0, 0] == first


@pytest.mark.slow
def test_the_calls_of_a_question_run_as_printed_and_keep_the_options(saved):
    table = noise(np.random.default_rng(0), 40, n=np.arange(40) ** 2)
    path, X, y = saved(table.to_csv(index=False)), table.drop(columns="y"), table["y"]
    question = refusal(tables.read, path, "y", exclude=["x0"], nrows=38)
    for call, width in zip(question.splitlines()[-2:], (4, 3), strict=True):
        exec(call.strip(), names := {"tables": tables})
        assert tables.assess(names["X"], names["y"], C=1, gamma=1).search.n_features_in_ == width
        assert len(names["y"]) == 38
    question = refusal(tables.assess, X, y, exclude=["x0"], independent=True)
    for call, width in zip(question.splitlines()[-2:], (4, 3), strict=True):
        assert eval(call).search.n_features_in_ == width and "independent=True" in call


def test_columns_that_were_left_out_come_back_one_by_one(saved, capsys):
    table = noise(np.random.default_rng(0), 40, n=range(40), place="home")
    path, given = saved(table.to_csv(index=False)), {}
    for width in (4, 5):
        assert tables.read(path, "y", **given)[0].shape[1] == width
        given = pasted(capsys.readouterr().out, "features")
    assert tables.read(path, "y", **given)[0].shape[1] == 6


def test_a_small_class_is_dropped_as_advised(saved):
    table = noise(np.random.default_rng(0), 40)
    table.loc[0, "y"] = 7
    X, y = tables.read(saved(table.to_csv(index=False)), "y")
    keep = eval(re.search(r"keep = (.*\]\)) and", refusal(tables.assess, X, y))[1])
    assert tables.assess(X[keep], y[keep], C=1, gamma=1).confusion.sum().sum() == 39


def test_a_wider_grid_and_more_rows():
    X, y = datasets.rings()
    notes = " ".join(tables.assess(X, y, C=1, gamma=[0.001, 0.1], max_rows=50).notes)
    result = tables.assess(X, y, C=1, **pasted(notes, "gamma", "max_rows"))
    assert result.search.param_grid["svm__gamma"] == [0.001, 0.1, 1]
    assert "To save time" in notes and "To save time" not in " ".join(result.notes)
