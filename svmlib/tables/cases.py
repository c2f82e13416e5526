"""Split the rows so that no case is on both sides."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..common.language import _
from .leaks import in_blocks, runs
from .likeness import alike_rows, drift

FOLDS = 5
DRIFTING = 0.4  # features drift if the step to the next row is this small, beside a step to any row
Split = tuple[np.ndarray, np.ndarray]  # the rows to train on, and those to test


@dataclass(frozen=True)
class Cases:
    """Each row's class, its case and, in a series, its place in time."""

    y: np.ndarray
    case: np.ndarray
    description: str
    time: np.ndarray | None = None

    def splits(self, rows: np.ndarray, once: bool = False) -> list[Split]:
        """Folds of these rows, as positions among them. With `once`, one that tests a quarter."""
        y, case = self.y[rows], self.case[rows]
        if self.time is None:
            folds = min(4 if once else FOLDS, max(self.fewest(rows), 2))
            part = _dealt(y, case) % folds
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


def by_rows(y: np.ndarray) -> Cases:
    return Cases(y, np.arange(len(y)), _("Split by rows: each is taken as its own case."))


def by_groups(y: np.ndarray, groups: pd.Series) -> Cases:
    case = pd.factorize(groups)[0]
    case = np.where(case < 0, case.max() + np.cumsum(case < 0), case)  # a blank is its own case
    message = _("Split by {column!r}: none of its {count} cases is on both sides of a split.")
    return Cases(y, case, message.format(column=groups.name, count=case.max() + 1))


def by_time(X: pd.DataFrame, y: np.ndarray, times: pd.Series) -> Cases:
    """A run of one label counts as one case, unless it is most of its class."""
    time = times.reset_index(drop=True).rank(pct=True).ffill().bfill()
    order = np.argsort(time.to_numpy(), kind="stable")
    run = runs(y[order])[np.argsort(order)]
    whole = np.bincount(run)[run] < 0.8 * np.bincount(y)[y]
    case = np.where(whole, run, len(y) + np.arange(len(y)))
    message = _("Split by {column!r}: trained on earlier rows, and tested on later ones.")
    # A small class may miss the later half by chance, but it must be there to be learnt.
    early = (time <= 0.5).groupby(y).mean()
    apart = (early < 0.15) | (early > 0.85) & (np.bincount(y) >= 10)
    if apart.any() and np.sum(np.bincount(run) >= 10) <= len(early) + 1:  # and they do not return
        if drift(X.iloc[order], y[order]).mean() < DRIFTING:
            message = _("The features drift with {column!r}, so a run of one label is one case.")
            return Cases(y, run, message.format(column=times.name))
        time = time.groupby(y).rank(pct=True, method="first")
        message = _(
            "Split by {column!r} within each class, as the classes come from different times: "
            "trained on earlier rows, and tested on later ones. Whatever else changed with time "
            "may pass for the label."
        )
    return Cases(y, case, message.format(column=times.name), time.to_numpy())


def by_likeness(X: pd.DataFrame, y: np.ndarray, times: pd.Series | None) -> Cases:
    """For a table in which no column names the cases."""
    order = np.arange(len(y)) if times is None else times.rank().fillna(0).argsort().to_numpy()
    steps = drift(X.iloc[order], y[order])
    if times is None and steps.mean() < DRIFTING and in_blocks(y) > len(set(y)) + 1:
        times = pd.Series(order, name=_("row order"))
    # In a series, neighbours are alike as a matter of course. From case to case there are leaps.
    case = alike_rows(X, y) if times is None or steps.quantile(0.98) > 0.7 else None
    if case is None:
        return by_rows(y) if times is None else by_time(X, y, times)
    message = _(
        "Split by likeness: rows that are far more alike than chance allows were kept together, "
        "as {count} cases. If they are separate cases, give tables.assess independent=True."
    )
    return Cases(y, case, message.format(count=case.max() + 1))


def _dealt(y: np.ndarray, case: np.ndarray) -> np.ndarray:
    """For each row, its case's turn when the cases are shuffled and dealt out class by class."""
    case = pd.factorize(case)[0]
    rarity = np.argsort(np.argsort(np.bincount(y), kind="stable"))
    rarest = pd.Series(rarity[y]).groupby(case).min()
    return np.argsort(np.lexsort([np.random.default_rng(0).random(len(rarest)), rarest]))[case]
