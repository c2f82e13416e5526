"""Split the rows so that no case is on both sides."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..common.language import _
from .likeness import alike_rows, drift

FOLDS = 5
DRIFTING = 0.4  # features drift if the step to the next row is this small, beside a step to any row
Fold = tuple[np.ndarray, np.ndarray]  # the rows to train on, and those to test


@dataclass(frozen=True)
class Split:
    """Each row's class, its case and, in a series, its place in time."""

    y: np.ndarray
    case: np.ndarray
    description: str
    time: np.ndarray | None = None

    @staticmethod
    def of_cases(y: np.ndarray, names: pd.Series | None = None) -> "Split":
        if names is None:
            return Split(y, np.arange(len(y)), _("Split by rows: each is taken as its own case."))
        case = pd.factorize(names, use_na_sentinel=False)[0]
        message = _("Split by {column!r}: none of its {count} cases is on both sides of a split.")
        return Split(y, case, message.format(column=names.name, count=case.max() + 1))

    def folds(self, rows: np.ndarray, once: bool = False, seed: int = 0) -> list[Fold]:
        """Folds of these rows, as positions among them. With `once`, one that tests a quarter."""
        y, case = self.y[rows], self.case[rows]
        if self.time is None:
            folds = min(4 if once else FOLDS, max(self.fewest(rows), 2))
            part = _dealt(y, case, seed) % folds
            sides = [(part != i, part == i) for i in range(1 if once else folds)]
        else:
            cuts = [0.75] if once else [0.5, 0.75] if len(y) < 200 else [0.25, 0.5, 0.75]
            part = np.digitize(pd.Series(self.time[rows]).rank(pct=True, method="min"), cuts, True)
            sides = [(part <= i, part == i + 1) for i in range(len(cuts))]
        usable = [(train, test) for train, test in sides if test.any() and len(set(y[train])) > 1]
        return [(np.flatnonzero(train), np.flatnonzero(test)) for train, test in usable]

    def fewest(self, rows: np.ndarray) -> int:
        """The number of cases in the class that has the fewest."""
        return int(pd.Series(self.case[rows]).groupby(self.y[rows]).nunique().min())


def by_time(X: pd.DataFrame, y: np.ndarray, times: Any) -> Split:
    """A run of one label counts as one case, unless it is most of its class."""
    time = times.reset_index(drop=True).rank(pct=True).ffill().bfill()
    order = np.argsort(time.to_numpy(), kind="stable")
    run = _runs(y[order])[np.argsort(order)]
    whole = np.bincount(run)[run] < 0.8 * np.bincount(y)[y]
    case = np.where(whole, run, len(y) + np.arange(len(y)))
    message = _("Split by {column!r}: trained on earlier rows, and tested on later ones.")
    # A small class may miss the later half by chance, but it must be there to be learnt.
    early = (time <= 0.5).groupby(y).mean()
    apart = (early < 0.15) | (early > 0.85) & (np.bincount(y) >= 10)
    if apart.any() and np.sum(np.bincount(run) >= 10) <= len(early) + 1:  # and they do not return
        if drift(X.iloc[order], y[order]).mean() < DRIFTING:
            message = _("The features drift with {column!r}, so a run of one label is one case.")
            return Split(y, run, message.format(column=times.name))
        time = time.groupby(y).rank(pct=True, method="first")
        message = _(
            "Split by {column!r} within each class, as the classes come from different times: "
            "trained on earlier rows, and tested on later ones. Whatever else changed with time "
            "may pass for the label."
        )
    return Split(y, case, message.format(column=times.name), time.to_numpy())


def by_likeness(X: pd.DataFrame, y: np.ndarray, times: pd.Series | None) -> Split:
    """For a table in which no column names the cases."""
    order = np.arange(len(y)) if times is None else times.rank().fillna(0).argsort().to_numpy()
    steps = drift(X.iloc[order], y[order])
    if times is None and steps.mean() < DRIFTING and blocks(y) > len(set(y)) + 1:
        times = pd.Series(order, name=_("row order"))
    # In a series, neighbours are alike as a matter of course. From case to case there are leaps.
    case = alike_rows(X, y) if times is None or steps.quantile(0.98) > 0.7 else None
    if case is None:
        return Split.of_cases(y) if times is None else by_time(X, y, times)
    message = _(
        "Split by likeness: rows that are far more alike than chance allows were kept together, "
        "as {count} cases. If they are separate cases, give tables.assess independent=True."
    )
    return Split(y, case, message.format(count=case.max() + 1))


def _dealt(y: np.ndarray, case: np.ndarray, seed: int) -> np.ndarray:
    """For each row, its case's turn when the cases are shuffled and dealt out class by class."""
    case = pd.factorize(case)[0]
    rarity = np.argsort(np.argsort(np.bincount(y), kind="stable"))
    rarest = pd.Series(rarity[y]).groupby(case).min()
    luck = np.random.default_rng(seed).random(len(rarest))
    return np.argsort(np.lexsort([luck, rarest]))[case]


def _runs(y: np.ndarray) -> np.ndarray:
    """For each row, how often the label has changed above it."""
    return np.r_[0, np.cumsum(y[1:] != y[:-1])]


def blocks(y: np.ndarray) -> int:
    """The number of runs of one label, or 0 if labels often change from row to row."""
    lengths = np.bincount(_runs(y))
    return len(lengths) if np.mean(lengths == 1) < 0.1 or lengths.mean() > 15 else 0
