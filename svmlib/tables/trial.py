"""Try two readings of a table, and see whether the score depends on which one is meant."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.svm import SVC

from ..common.language import _
from .features import Columns, standardised
from .splits import Split

SMALL = 0.05  # scores that differ by less are the same
LARGE = 0.15  # with few cases no test is sure, so such a fall counts by itself
ROWS = 1000  # a larger table is sampled, and a smaller one is dealt into folds several times
Reading = tuple[Columns, pd.Series | None]  # the features, and the column that names the cases


class Scores(NamedTuple):
    first: float
    second: float
    falls: bool  # the second is lower, and not by chance

    def question(self, doubt: str, first: str, second: str) -> str:
        """`first` and `second` are the calls that give each reading."""
        choose = _("The score depends on that, so choose one of these calls.")
        line = _("  {call}  # scores about {score:.2f}").format
        calls = line(call=first, score=self.first), line(call=second, score=self.second)
        return "\n".join([doubt, choose, *calls])


def compare(labels: pd.Series, first: Reading, second: Reading) -> Scores:
    """The cross-validated accuracy of one fixed SVM under each reading."""
    y = pd.factorize(labels)[0]
    case = pd.Series(Split.of_cases(y, second[1]).case).sample(frac=1, random_state=0)
    if len(y) > ROWS:  # the cases must still repeat in the sample
        case = case.groupby(case).head(max(ROWS // case.nunique(), 5))
        case = case.iloc[np.argsort(pd.factorize(case)[0])[:ROWS]]
    high, low = (_right(*reading, y, case.index.to_numpy()) for reading in (first, second))
    fall = high - low
    standard_error = np.linalg.norm((fall - fall.mean()).groupby(case).sum()) / len(case)
    size = max(fall.mean(), fall.groupby(y[case.index]).mean().mean())  # a rare class counts too
    by_chance = fall.mean() < min(2.5 * standard_error, LARGE)
    useful = high.mean() > np.bincount(y[case.index]).max() / len(case) + fall.mean() / 3
    return Scores(high.mean(), low.mean(), size > SMALL and useful and not by_chance)


def _right(
    features: Columns, cases: pd.Series | None, y: np.ndarray, rows: np.ndarray
) -> pd.Series:
    """For each of the rows, how often it is classified rightly when it is held out."""
    X, split = standardised(features, rows), Split.of_cases(y, cases)
    y, right = y[rows], np.zeros((min(ROWS // len(rows), 4), len(rows)))
    for seed, hits in enumerate(right):
        for train, test in split.folds(rows, seed=seed):
            hits[test] = SVC(C=10).fit(X[train], y[train]).predict(X[test]) == y[test]
    return pd.Series(right.mean(0), rows)
