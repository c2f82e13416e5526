"""Find the cases from the features alone: rows that are far more alike than chance allows."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import StandardScaler

RADII = np.r_[1e-6, 0.002 * 1.25 ** np.arange(24)]  # as a share of a column's ranks
LARGEST_CASE = 0.15  # of the rows
FEWEST_ROWS, TRIAL_ROWS = 20, 4000


def alike_rows(X: pd.DataFrame, y: np.ndarray) -> np.ndarray | None:
    """A case number for each row, or None if the rows are as far apart as chance has them."""
    if len(y) < FEWEST_ROWS:
        return None
    # A total repeats whenever its parts do, so columns that follow from earlier ones are left out.
    triangle = np.asarray(np.linalg.qr(StandardScaler().fit_transform(X.to_numpy()), mode="r"))
    X = X.iloc[:, np.flatnonzero(np.abs(triangle.diagonal()) > 1e-6)]
    ranks = X.rank(pct=True).to_numpy()  # so that a long tail does not crowd the rest together
    fine = X.nunique().to_numpy() > 10
    # Copies may differ in a coarse column, such as "visit", so the finer ones are tried alone.
    # Beside those, categories make clusters of their own, so then only exact copies count.
    trials = [(fine, len(RADII))] if fine.any() else []
    trials += [] if fine.all() else [(np.ones_like(fine), 1 if fine.any() else len(RADII))]
    for used, radii in trials:
        points = ranks[:, used]
        near = np.argsort(((points - np.median(points, 0)) ** 2).sum(1))[:TRIAL_ROWS]
        if len(near) < len(y) and _cases(points[near], y[near], radii) is None:
            continue
        if (cases := _cases(points, y, radii)) is not None:
            return cases
    return None


def drift(X: pd.DataFrame, y: np.ndarray) -> pd.Series:
    """The step from each row to the next, where 1 is a step between any two rows of a class."""
    ranks = X.loc[:, X.nunique() > 10].rank(pct=True)
    ranks = ranks.loc[:, (ranks.diff() > 0).mean().between(0.2, 0.8)]  # not just sorted
    spread = 1.4 * (ranks - ranks.groupby(y).transform("mean")).abs().mean()
    return (ranks.diff().abs() / spread).iloc[1:].median(axis=1).fillna(1)


def _cases(points: np.ndarray, y: np.ndarray, radii: int) -> np.ndarray | None:
    (found, links), (chance, _) = _clusters(points), _clusters(_shuffled(points, y))
    fit = [i for i in range(radii) if np.bincount(found[i]).max() <= LARGEST_CASE * len(y)]
    # A dense region also joins more than chance would. Cases either stand apart from all other
    # rows, or have labels that agree within them and change from one to the next.
    apart = _joined_and_apart(found) - 1.5 * _joined_and_apart(chance)
    differ, anyhow = np.not_equal(*y[links]), 1 - np.sum((np.bincount(y) / len(y)) ** 2)

    def convincing(i: int) -> bool:
        inner = np.equal(*found[i][links])
        within, between = (differ[side].sum() / (side.sum() + 2) for side in (inner, ~inner))
        more = chance[i].max() - found[i].max() > 0.15 * len(y) + 5
        return apart[i] > 0.08 * len(y) + 3 or more and between > 2 * within + 0.35 * anyhow

    if not any(map(convincing, fit)):
        return None
    return found[max(fit, key=lambda i: chance[i].max() / found[i].max())]


def _clusters(points: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """The clusters that form when rows within each radius are joined, and the pairs that join."""
    distinct, first, places = np.unique(points, True, True, axis=0)
    graph = kneighbors_graph(distinct, min(10, len(first)), mode="distance", include_self=True)
    tree = minimum_spanning_tree(graph) / np.sqrt(points.shape[1])
    joined = (tree - tree.multiply(tree > radius) != 0 for radius in RADII)
    clusters = [connected_components(edges, directed=False)[1][places.ravel()] for edges in joined]
    return clusters, first[np.array(tree.nonzero())]


def _joined_and_apart(clusters: list[np.ndarray]) -> np.ndarray:
    """For each radius, the rows that joined a small cluster which is the same two radii on."""
    sizes = np.array([np.bincount(cases)[cases] for cases in clusters])
    later = np.r_[sizes[2:], 0 * sizes[:2]]
    joined = (1 - 1 / sizes) * (sizes == later) * (sizes <= LARGEST_CASE * sizes.shape[1])
    return np.maximum.accumulate(joined).sum(1)


def _shuffled(points: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each column shuffled within each class. The 0/1 columns of one category move together."""
    random, shuffled = np.random.default_rng(0), np.empty_like(points)
    rows, taken = np.argsort(y, kind="stable"), np.ones(len(y), bool)
    for j, column in enumerate(points.T):
        ones = column > column.min() if len(np.unique(column)) == 2 else np.ones(len(y), bool)
        if (ones & taken).any():
            order, taken = np.lexsort([random.random(len(y)), y]), ones
        taken = taken | ones
        shuffled[rows, j] = column[order]
    return shuffled
