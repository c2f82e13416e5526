"""Find the column that names the cases: the score falls when its rows are kept on one side."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from . import dates
from .features import Columns, filled_down, is_whole, standardised, without
from .trial import compare

NAME = r"(?i)(patient|subject|participant|患者|病人|受试者)[\W_]*(id|no\.?|number|name|编?号|姓名)?"
FEW_VALUES, MANY_VALUES = 10, 25  # cases are seldom few, and categories seldom many
FEWEST_REPEATS = 20  # with fewer, a category may seem to decide the label by chance
MOST_TRIALS = 4


def find(
    columns: Columns, features: Columns, y: pd.Series, asked: Collection[Any]
) -> dict[str, Any]:
    """{"groups": name}, {"time": name} or nothing, with a "question" if a column leaves a doubt."""
    found, doubt, cases = dates.find(columns), dict[str, str](), None
    for name in _candidates(without(columns, *found.values()), features, y):
        column, others = filled_down(columns[name]), without(features, name)
        scores = compare(y, (others, cases), (others, column))
        # A category that decides the label makes the score fall too. Two of these signs settle
        # it: the other columns alone give a case away, the values are many, and the name says so.
        signs = int(scores.falls) + (column.nunique() >= MANY_VALUES) + named(name)
        if name in features and not scores.falls and column.nunique() >= FEW_VALUES:
            scores = compare(y, (features, cases), (features, column))
        if signs >= 2 if scores.falls else named(name) and cases is None:
            found, doubt, cases, features = {"groups": name}, {}, column, others
        elif scores.falls and name not in asked and not doubt:
            text = _(
                "Is {column!r} a category, such as a job, whose values will come again? Or does it "
                "name cases, such as patients, and new rows will be of new cases?"
            )
            so_far = "".join(f"{how}={key!r}" for how, key in found.items()) or "independent=True"
            calls = (f"tables.assess(X, y, {option})" for option in (so_far, f"groups={name!r}"))
            doubt = {"question": scores.question(text.format(column=name), *calls)}
    return found | doubt


def named(name: Any) -> bool:
    return bool(re.fullmatch(NAME, str(name)))


def _candidates(columns: Columns, features: Columns, y: pd.Series) -> list[Any]:
    """The columns that are most worth a trial, with the likeliest first."""
    some, ranks = list(features)[:: 1 + len(features) // 12], {}
    parts = {name: standardised({name: features[name]}, np.arange(len(y))) for name in some}
    for X in parts.values():  # rows of one class are alike as a matter of course
        X -= pd.DataFrame(X).groupby(y.to_numpy()).transform("mean").to_numpy()
    copied = pd.DataFrame(features, y.index).duplicated().any()  # then measurements repeat too
    for name, column in columns.items():
        sizes = (column := filled_down(column)).value_counts()
        if sizes.sum() < 0.7 * len(y) or copied and column.dtype == float and not is_whole(column):
            continue
        repeats = len(sizes) <= min(0.9 * len(y), sizes.sum() - FEWEST_REPEATS)
        if named(name) and 5 <= len(sizes) < sizes.sum():
            ranks[name] = 0.0
        elif repeats and sizes.max() <= 0.2 * len(y):
            others = [X for other, X in parts.items() if other != name] or [np.zeros((len(y), 1))]
            labels = y.to_numpy() * (len(sizes) >= FEW_VALUES)  # a few categories often decide it
            ranks[name] = _unlikeness(column, np.hstack(others), labels)
    likely = [name for name in ranks if ranks[name] < 0.95]
    return sorted(likely, key=ranks.__getitem__)[:MOST_TRIALS]


def _unlikeness(column: pd.Series, X: np.ndarray, y: np.ndarray) -> float:
    """How far apart rows of one value are, in X or y, beside rows of neighbouring values."""
    shuffled = column.reset_index(drop=True).dropna().sample(frac=1, random_state=0)
    codes = pd.factorize(shuffled, sort=column.dtype != object)[0]
    order = np.argsort(codes, kind="stable")
    same = np.random.default_rng(0).choice(np.flatnonzero(np.diff(codes[order]) == 0), 2000)
    size = np.bincount(codes)[codes[order[same]]]
    near = np.where(same + size < len(order), same + size, same - size)
    rows = shuffled.index.to_numpy()[[order[same], order[same + 1], order[near], same]]
    gaps = np.abs(X[rows[1:]] - X[rows[0]]).mean((1, 2)), (y[rows[1:]] != y[rows[0]]).mean(1)
    # Along a quantity, rows change slowly. From case to case they leap as far as any two do.
    return min([same / near for same, near, any_two in gaps if near > 0.6 * any_two], default=1)
