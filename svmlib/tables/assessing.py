"""Lesson 8 in one call: put cases aside, scale, search on the rest, and test each case once."""

from collections.abc import Iterable
from contextlib import suppress
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from ..common import inputs
from ..common.language import _
from ..estimator import SVMClassifier
from .assessment import Assessment
from .choosing import Request, choose, named_as_id
from .features import ROW, Columns, as_numbers, filled_down, take_back, why_no_classes
from .spelling import Spelling
from .splits import FOLDS, Split, by_likeness, by_time
from .words import as_list, find_columns, listed, tidied

FEWEST_IN_A_CLASS = 4  # one to test, and three to cross-validate
# After scaling, ‖x − z‖² is about twice the number of features, so γ is divided by that number.
GAMMA_TIMES_FEATURES = (0.04, 0.4, 4)
FEW_ROWS, FEW_CASES = 1000, 200  # with no more than this, one split would be a lottery
# A search makes 46 fits for each pair of classes. Beyond this size, they are left to LIBSVM.
SVMLIB_ROWS, SVMLIB_CLASSES = 300, 3


def assess(
    X: Any,
    y: Any,
    *,
    features: Iterable[Any] | None = None,
    exclude: Iterable[str | int] = (),
    groups: Any = None,
    time: Any = None,
    independent: bool = False,
    keep_repeats: bool = True,
    C: Iterable[float] | float = (1, 10, 100),
    gamma: Iterable[float] | float | None = None,
    max_rows: int = 3000,
) -> Assessment:
    """How well a Gaussian SVM predicts y for cases that it has not seen.

    The cases are found from the table, unless `groups` or `time` gives them, as a column's name
    or a value for each row, or the rows are `independent`. Where the score depends on something
    that the table does not say, this stops and asks. `C` and `gamma` are the grid of the search,
    and at most about `max_rows` rows are used for training.
    """
    given = {k: v for k, v in {"groups": groups, "time": time}.items() if v is not None}
    if len(given) + bool(independent) > 1:
        raise ValueError(_("Give only one of groups, time and independent."))
    notes: list[str] = []
    earlier = getattr(X, "attrs", {})  # what read found and decided
    names, columns, y = _columns(X, y)
    _refuse_small_classes(y)
    found, kept = {} if independent else earlier.get("cases"), earlier.get("features", [])
    asked = find_columns(names, ... if features is None else features)
    exclude = find_columns(names, exclude)
    options: dict[str, Any] = {"independent": True} if independent else {}
    for how, value in given.items():
        key = _key(columns, how, value, len(y))
        columns[key.name], found = key, {how: key.name}
        options = {how: ... if np.ndim(value) else value}
        # What tells the cases is no feature, though read may have made 0/1 columns of it.
        own = [name for name in names if f"{name}=".startswith(f"{key.name}=")]
        exclude += [name for name in own if name not in asked]
    request = Request("tables.assess(X, y", options, asked, exclude, kept)
    used, found = choose(columns, request.candidates(names), y, request, found, notes)
    if "question" in found:
        raise ValueError(found["question"])
    keys = {how: filled_down(columns[name]) for how, name in found.items() if name in columns}
    if found and not keys:
        message = _("After reset_index, {column!r} no longer tells the cases. Leave that out.")
        notes.append(message.format(column=[*found.values()][0]))
    if "groups" in keys and (unknown := keys["groups"].isna()).any():
        message = _("Rows dropped since {column!r} does not name their case: {count}.")
        notes.append(message.format(column=found["groups"], count=unknown.sum()))
        y = y[~unknown]
    X, y = as_numbers(used, y, keep_repeats, notes)
    inputs.points(X)  # refuses a missing or infinite value

    keys = {how: key.reindex(y.index) for how, key in keys.items()}
    codes = pd.factorize(y, sort=True)[0]
    if independent or "groups" in keys:
        split = Split.of_cases(codes, keys.get("groups"))
    else:
        split = (by_time if given else by_likeness)(X, codes, keys.get("time"))
    if gamma is None:
        varying = max((X.nunique() > 1).sum(), 1)
        gamma = [float(f"{value / varying:.2g}") for value in GAMMA_TIMES_FEATURES]
    grid = {"svm__C": _grid("C", C), "svm__gamma": _grid("gamma", gamma)}
    return _test(X, y.to_numpy(), split, grid, inputs.number("max_rows", max_rows), notes)


def _test(
    X: pd.DataFrame, y: np.ndarray, split: Split, grid: Any, max_rows: float, notes: list[str]
) -> Assessment:
    everything, values, ranks = np.arange(len(y)), X.to_numpy(), X.rank().to_numpy()
    once = len(y) > FEW_ROWS and len(set(split.case)) > FEW_CASES
    splits = split.folds(everything, once)
    if not splits or split.time is None and split.fewest(everything) < 3:
        message = _(
            "A class has fewer than 3 cases, too few to train on some and test on others. Collect "
            "more cases. If the rows are separate cases, give tables.assess independent=True."
        )
        raise ValueError(" ".join([split.description, message]))

    def search(svm: Any, table: Any, rows: np.ndarray) -> GridSearchCV:
        model = Pipeline([("scale", StandardScaler()), ("svm", svm)])
        folds = split.folds(rows) or Split.of_cases(split.y).folds(rows)
        return GridSearchCV(model, grid, cv=folds, error_score="raise").fit(table[rows], y[rows])

    pool = splits[0][0] if once else everything
    if len(rows := _sample(pool, split.y, max_rows)) < len(pool):
        message = _("To save time, {taken} random rows were used. For all, give max_rows={rows}.")
        notes.append(message.format(taken=len(rows), rows=len(pool)))
    if large := len(rows) > SVMLIB_ROWS or len(set(y)) > SVMLIB_CLASSES:
        message = _("The fits were made by scikit-learn's SVC, which solves the same dual faster.")
        notes.append(message)
    final = search(SVC() if large else SVMClassifier(), X.iloc, rows)

    results, chosen = [], []
    for train, test in splits:
        train = _sample(train, split.y, max_rows)
        model, table = (final, X.iloc) if once else (search(SVC(), values, train), values)
        column, tree = _best_column(ranks[train], split.y[train])
        chosen.append(X.columns.tolist()[column])
        alone = tree.predict(ranks[test][:, [column]]) == split.y[test]
        result = {"true": y[test], "predicted": model.predict(table[test]), "alone": alone}
        results.append(pd.DataFrame(result | {"case": split.case[test]}))
    tested = pd.concat(results, ignore_index=True)
    return Assessment(final, tested, mode(chosen), split.description, tuple(notes))


def _best_column(X: np.ndarray, y: np.ndarray) -> tuple[int, DecisionTreeClassifier]:
    """The column that does best when it is cut into ranges, one more than there are classes."""
    likely = pd.DataFrame(X).groupby(y).transform("mean").var().nlargest(12).index
    trees = {j: DecisionTreeClassifier(max_leaf_nodes=len(set(y)) + 1) for j in likely}
    best = max(trees, key=lambda j: trees[j].fit(X[:, [j]], y).score(X[:, [j]], y))
    return best, trees[best]


def _columns(X: Any, y: Any) -> tuple[list[Any], Columns, pd.Series]:
    """X's names, its columns with those that may only tell the cases, and the labels."""
    indexed = isinstance(X, pd.DataFrame) and isinstance(y, pd.Series)
    if indexed and not X.index.equals(y.index) and set(X.index) == set(y.index):
        raise ValueError(_("X and y have their rows in different orders. Pass y.loc[X.index]."))
    if not isinstance(X, pd.DataFrame) or X.empty:
        values = inputs.points(X.toarray() if issparse(X) else X)
        X = pd.DataFrame(values, columns=inputs.column_names(X))
    if len(twice := X.columns[X.columns.duplicated()].unique()):
        message = _("X has more than one column named {names}. Rename them.")
        raise ValueError(message.format(names=listed(twice)))
    classes, index = inputs.labels(y, len(X))
    if classes.dtype.kind == "f" and (classes % 1).any():
        classes = classes.astype(str)  # scikit-learn takes 1.5 for a quantity, and refuses it
    labels = pd.Series(classes[index], name=getattr(y, "name", None)).infer_objects()
    aside = take_back(X)
    if X.index.name != ROW and (any(X.index.names) or X.index.dtype.kind in "MO"):
        aside = {name: _typed(name, level) for name, level in X[[]].reset_index().items()}
    columns = {name: _typed(name, X[name]) for name in X.columns.tolist()}
    return list(columns), aside | columns, labels


def _typed(name: Any, column: pd.Series) -> pd.Series:
    """Numbers, dates or words, by row number."""
    column = column.reset_index(drop=True).rename(name)
    with suppress(TypeError, ValueError):
        return column if column.dtype.kind == "M" else column.astype(float)
    typed = Spelling().column(tidied(column))
    if typed.dtype == object and not named_as_id(typed) and len(Spelling().strays(typed)):
        inputs.points(column.dropna().to_frame())  # names the word that stands among the numbers
    return typed.reindex(column.index)


def _key(columns: Columns, how: str, value: Any, rows: int) -> pd.Series:
    if np.shape(value) not in ((), (rows,)):
        message = _("{name} must be a column's name, or have a value for each of the {rows} rows.")
        raise ValueError(message.format(name=how, rows=rows))
    is_name = not np.ndim(value)
    key = columns[find_columns(columns, value)[0]] if is_name else _typed(how, pd.Series(value))
    if how == "time" and (key.dtype == object or not key.count()):
        raise ValueError(_("time must hold dates or numbers, which can be put in order."))
    return key


def _refuse_small_classes(y: pd.Series) -> None:
    sizes = y.value_counts().sort_index()
    if len(sizes) == 1:
        message = _("Every row has the label {names}. A classifier needs two classes or more.")
        raise ValueError(message.format(names=listed(sizes.index)))
    if reason := why_no_classes(y):
        raise ValueError(reason)
    if small := sizes.index[sizes < FEWEST_IN_A_CLASS].tolist():
        message = _(
            "Too few rows in the class {small}: each class needs {fewest} or more. Correct the "
            "label if it is misspelt, or collect more rows, or drop these with keep = {keep} and "
            "tables.assess(X[keep], y[keep])."
        )
        keep = f"~np.isin(y, {small})"
        raise ValueError(message.format(small=listed(small), fewest=FEWEST_IN_A_CLASS, keep=keep))


def _sample(rows: np.ndarray, y: np.ndarray, most: float) -> np.ndarray:
    """The same share of each class, but enough of a rare one for every fold."""
    labels = pd.Series(y[rows], rows).sample(frac=1, random_state=0)
    quota = np.maximum(labels.map(labels.value_counts()) * most // len(rows), FOLDS)
    return np.sort(labels.index[labels.groupby(labels).cumcount() < quota])


def _grid(name: str, values: Any) -> list[float]:
    return sorted({inputs.number(name, value) for value in as_list(values) or [values]})
