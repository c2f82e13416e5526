"""Split the rows so that no case is on both sides."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..common.language import _
from .leaks import in_blocks
from .likeness import alike_rows, drift

FOLDS = 5
Split = tuple[np.ndarray, np.ndarray]  # the rows to train on, and those to test


@dataclass(frozen=True)
class Cases:
    """Each row's class, and its case or its place in time."""

    y: np.ndarray
    key: np.ndarray
    in_time: bool
    description: str

    def splits(self, rows: np.ndarray, once: bool = False) -> list[Split]:
        """Folds of these rows, as positions among them. With `once`, one that tests a quarter."""
        y, key = self.y[rows], self.key[rows]
        if self.in_time:
            cuts = [0.75, 1] if once else [0.5, 2 / 3, 5 / 6, 1]
            part = np.digitize(_progress(y, key), cuts, right=True)
            sides = [(part < i, part == i) for i in range(1, len(cuts))]
        else:
            folds = min(4 if once else FOLDS, max(self.fewest(rows), 2))
            part = _dealt(y, key) % folds
            sides = [(part != i, part == i) for i in range(1 if once else folds)]
        usable = [(train, test) for train, test in sides if test.any() and len(set(y[train])) > 1]
        return [(np.flatnonzero(train), np.flatnonzero(test)) for train, test in usable]

    def fewest(self, rows: np.ndarray) -> int:
        """The number of cases in the class that has the fewest."""
        return int(pd.Series(self.key[rows]).groupby(self.y[rows]).nunique().min())

    def units(self) -> np.ndarray:
        """Rows that tend to be right or wrong together: a case, or in time a run of one label."""
        if not self.in_time:
            return self.key
        order = np.argsort(self.key, kind="stable")
        runs = np.cumsum(np.diff(self.y[order], prepend=0) != 0)
        return runs[np.argsort(order)] if runs[-1] > 2 * self.y.max() else np.arange(len(runs))


def by_rows(y: np.ndarray) -> Cases:
    return Cases(y, np.arange(len(y)), False, _("Split by rows: each is taken as its own case."))


def by_groups(y: np.ndarray, groups: pd.Series) -> Cases:
    key = pd.factorize(groups)[0]
    key = np.where(key < 0, key.max() + np.cumsum(key < 0), key)  # a blank is a case of its own
    message = _("Split by {column!r}: none of its {count} cases is on both sides of a split.")
    return Cases(y, key, False, message.format(column=groups.name, count=key.max() + 1))


def by_time(y: np.ndarray, times: pd.Series) -> Cases:
    key = times.rank().ffill().bfill().to_numpy()
    if _overlap(y, key):
        message = _("Split by {column!r}: trained on earlier rows, and tested on later ones.")
    else:
        message = _(
            "Split by {column!r} within each class, as the classes come from different times: "
            "trained on earlier rows, and tested on later ones. Whatever else changed with time "
            "may pass for the label."
        )
    return Cases(y, key, True, message.format(column=times.name))


def by_likeness(X: pd.DataFrame, y: np.ndarray, times: pd.Series | None) -> Cases:
    """For a table in which no column names the cases."""
    order = np.arange(len(y)) if times is None else times.rank().fillna(0).argsort().to_numpy()
    steps = drift(X.iloc[order], y[order])
    if times is None and steps.mean() < 0.4 and in_blocks(pd.Series(y)) > len(set(y)) + 1:
        times = pd.Series(order, name=_("row order"))
    # In a series, neighbours are alike as a matter of course. From case to case there are leaps.
    key = alike_rows(X, y) if times is None or steps.quantile(0.98) > 0.7 else None
    if key is None:
        return by_rows(y) if times is None else by_time(y, times)
    message = _(
        "Split by likeness: rows that are far more alike than chance allows were kept together, "
        "as {count} cases. If they are separate cases, give tables.assess independent=True."
    )
    return Cases(y, key, False, message.format(count=key.max() + 1))


def _dealt(y: np.ndarray, key: np.ndarray) -> np.ndarray:
    """For each row, its case's turn when the cases are shuffled and dealt out class by class."""
    key = pd.factorize(key)[0]
    rarity = np.argsort(np.argsort(np.bincount(y), kind="stable"))
    rarest = pd.Series(rarity[y]).groupby(key).min()
    return np.argsort(np.lexsort([np.random.default_rng(0).random(len(rarest)), rarest]))[key]


def _overlap(y: np.ndarray, times: np.ndarray) -> bool:
    """Whether every class has a fair part of its rows in each half of the time."""
    early = pd.Series(times).rank(pct=True) <= 0.5
    shares = early.groupby(y).agg(["mean", "size"])
    # A small class may miss the later half by chance, but it must be there to be learnt.
    return bool(
        ((shares["mean"] >= 0.15) & ((shares["mean"] <= 0.85) | (shares["size"] < 10))).all()
    )


def _progress(y: np.ndarray, times: np.ndarray) -> pd.Series:
    """How far through the time each row is, from 0 to 1. Rows of one date stay together."""
    if _overlap(y, times):
        return pd.Series(times).rank(pct=True)
    return pd.Series(times).groupby(y).rank(pct=True, method="first")
