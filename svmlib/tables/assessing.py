"""Lesson 8 in one call: put cases aside, scale, search on the rest, and test each case once."""

import json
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
from . import cases, leaks
from .assessment import Assessment
from .features import Choice, Columns, as_numbers, find_cases, first_copies, why_no_classes
from .reading import ROW
from .spelling import Spelling
from .words import as_list, find_columns, listed

FEWEST_IN_A_CLASS = 4  # one to test, and three to cross-validate
# After scaling, ‖x − z‖² is about twice the number of features, so γ is divided by that number.
GAMMA_TIMES_FEATURES = (0.04, 0.4, 4)
# With no more rows or no more cases than this, one split would be a lottery.
FEW_ROWS, FEW_CASES = 1000, 200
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
    or a value for each row, or the rows are `independent`. Row numbers and copies of the label
    are left out unless `features` names them. `C` and `gamma` are the grid of the search, and at
    most about `max_rows` rows are used for training.
    """
    given = {k: v for k, v in {"groups": groups, "time": time}.items() if v is not None}
    if len(given) + bool(independent) > 1:
        raise ValueError(_("Give only one of groups, time and independent."))
    notes: list[str] = []
    earlier = getattr(X, "attrs", {})  # what read found and decided
    columns, aside, y = _columns(X, y)
    _refuse_small_classes(y, earlier.get("na_values"))
    every, settled = aside | columns, set(earlier.get("features", []))
    found = {how: _key(every, how, value, len(y)) for how, value in given.items()}
    if not (given or independent):
        new = {
            name: column
            for name, column in every.items()
            if not settled or name not in {*settled, *earlier["aside"]}
        }
        for how, name in (earlier.get("cases") or find_cases(new, y)).items():
            if name not in every:
                message = _(
                    "The rows were renumbered after tables.read, so {column!r} no longer tells "
                    "their cases. Leave out reset_index, or give tables.assess groups= or time=."
                )
                notes.append(message.format(column=name))
            found |= {how: every[name]} if name in every else {}

    named = {how: column.name for how, column in found.items()}
    asked = find_columns(columns, ... if features is None else features)
    # A category that names the cases is no feature, though read made 0/1 columns of it.
    unwanted = [name for name in settled if given and str(name).split("=")[0] in named.values()]
    choice = Choice("tables.assess", asked, find_columns(columns, exclude), settled)
    names = [name for name in choice.candidates(columns) if name in asked or name not in unwanted]
    used = choice.usable({name: columns[name] for name in names}, y, named, notes)
    X = as_numbers(used, y.index, notes)
    inputs.points(X)  # refuses a missing or infinite value
    if not keep_repeats:
        first = first_copies(X, y, notes)
        X, y = X[first], y[first]
        _refuse_small_classes(y, earlier.get("na_values"))

    found = {how: column.reindex(y.index) for how, column in found.items()}
    codes = pd.factorize(y, sort=True)[0]
    if independent:
        split = cases.by_rows(codes)
    elif "groups" in found:
        split = cases.by_groups(codes, found["groups"])
    elif given:
        split = cases.by_time(codes, found["time"])
    else:
        split = cases.by_likeness(X, codes, found.get("time"))
    if gamma is None:
        varying = max((X.nunique() > 1).sum(), 1)
        gamma = [float(f"{value / varying:.2g}") for value in GAMMA_TIMES_FEATURES]
    grid = {"svm__C": _grid("C", C), "svm__gamma": _grid("gamma", gamma)}
    return _test(X, y.to_numpy(), split, grid, inputs.number("max_rows", max_rows), notes)


def _test(
    X: pd.DataFrame, y: np.ndarray, split: cases.Cases, grid: Any, max_rows: float, notes: list[str]
) -> Assessment:
    everything, values, ranks = np.arange(len(y)), X.to_numpy(), X.rank().to_numpy()
    if not split.in_time and split.fewest(everything) < 3:
        message = _(
            "A class has fewer than 3 cases, too few to train on some and test on others. Collect "
            "more cases. If the rows are separate cases, give tables.assess independent=True."
        )
        raise ValueError(" ".join([split.description, message]))

    def search(svm: Any, table: Any, rows: np.ndarray) -> GridSearchCV:
        model = Pipeline([("scale", StandardScaler()), ("svm", svm)])
        folds = split.splits(rows) or cases.by_rows(split.y).splits(rows)
        return GridSearchCV(model, grid, cv=folds, error_score="raise").fit(table[rows], y[rows])

    once = len(y) > FEW_ROWS and len(set(split.units())) > FEW_CASES
    splits = split.splits(everything, once)
    pool = splits[0][0] if once else everything
    rows = _sample(pool, split.y, max_rows)
    if len(rows) < len(pool):
        message = _(
            "To save time, the model was trained on a random {taken} of the {rows} training rows. "
            "It may do better with all of them: give tables.assess max_rows={rows}, and expect to "
            "wait."
        )
        notes.append(message.format(taken=len(rows), rows=len(pool)))
    small = len(rows) <= SVMLIB_ROWS and len(set(y)) <= SVMLIB_CLASSES
    if not small:
        notes.append(
            _("The fits were made by scikit-learn's SVC, which solves the same dual faster.")
        )
    final = search(SVMClassifier() if small else SVC(), X.iloc, rows)

    results, chosen = [], []
    for train, test in splits:
        train = _sample(train, split.y, max_rows)
        if once:
            predicted = final.predict(X.iloc[test])
        else:
            predicted = search(SVC(), values, train).predict(values[test])
        column, tree = _best_column(ranks[train], split.y[train])
        chosen.append(X.columns.tolist()[column])
        alone = tree.predict(ranks[test][:, [column]]) == split.y[test]
        result = {"true": y[test], "predicted": predicted, "alone": alone}
        results.append(pd.DataFrame(result | {"unit": split.units()[test]}))
    return Assessment(
        final, pd.concat(results, ignore_index=True), mode(chosen), split.description, tuple(notes)
    )


def _best_column(X: np.ndarray, y: np.ndarray) -> tuple[int, DecisionTreeClassifier]:
    """The column that does best when it is cut into ranges, one more than there are classes."""
    between = pd.DataFrame(X).groupby(y).transform("mean").var()

    def fit(j: int) -> DecisionTreeClassifier:
        return DecisionTreeClassifier(max_leaf_nodes=len(set(y)) + 1).fit(X[:, [j]], y)

    trees = {j: fit(j) for j in between.nlargest(12).index}
    return max(trees.items(), key=lambda pair: pair[1].score(X[:, [pair[0]]], y))


def _columns(X: Any, y: Any) -> tuple[Columns, Columns, pd.Series]:
    """X's columns, those that are no features but may tell the cases, and the labels."""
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

    aside = {}
    if X.index.name == ROW:
        for name, text in X.attrs.get("aside", {}).items():
            ordered, codes = json.loads(text)
            column = pd.Series(np.array(codes)[X.index], name=name).loc[lambda code: code >= 0]
            aside[name] = column if ordered else column.astype(str)
    else:
        for i, name in enumerate(X.index.names):
            if name or X.index.dtype.kind in "MO":
                level = X.index.get_level_values(i).to_series(name=name or "index")
                aside[level.name] = _typed(level)
    return {name: _typed(column) for name, column in pd.DataFrame(X).items()}, aside, labels


def _typed(column: pd.Series) -> pd.Series:
    """Numbers, dates or words by row number, without the missing ones."""
    column = column.reset_index(drop=True).dropna()
    with suppress(TypeError, ValueError):
        return column if column.dtype.kind == "M" else column.astype(float)
    numbers = pd.to_numeric(column.astype(str), errors="coerce")
    if numbers.notna().mean() > 0.9 and not leaks.named(column, leaks.ID_NAME, leaks.CASE_NAME):
        inputs.points(column.to_frame())  # names the word that stands among the numbers
    return Spelling().column(column.astype(str).astype(object), [], strict=False)


def _key(columns: Columns, how: str, value: Any, rows: int) -> pd.Series:
    if not np.ndim(value):
        key = columns[find_columns(columns, value)[0]]
    elif np.shape(value) == (rows,):
        key = _typed(pd.Series(value, name=how))
    else:
        message = _("{name} must be a column's name, or have a value for each of the {rows} rows.")
        raise ValueError(message.format(name=how, rows=rows))
    if how == "time" and (key.dtype.kind == "O" or key.empty):
        raise ValueError(_("time must hold dates or numbers, which can be put in order."))
    return key


def _refuse_small_classes(y: pd.Series, marks: dict[Any, list[Any]] | None) -> None:
    """`marks` are the na_values that read used, if the table came from there."""
    sizes = y.value_counts().sort_index()
    small = sizes.index[sizes < FEWEST_IN_A_CLASS].tolist()
    if len(sizes) == 1:
        message = _("Every row has the label {names}. A classifier needs two classes or more.")
        raise ValueError(message.format(names=listed(sizes.index)))
    if reason := why_no_classes(y):
        raise ValueError(reason)
    if small:
        message = _(
            "Too few rows in the class {small}: each class needs {fewest} or more, to train and "
            "to test. Correct the label if it is misspelt. Otherwise collect more rows, join the "
            "class to another, or drop its rows."
        ).format(small=listed(small), fewest=FEWEST_IN_A_CLASS)
        if marks is not None and y.name is not None:
            marks = marks | {y.name: marks.get(y.name, []) + small}
            message += " " + _("To drop them, give tables.read na_values={marks}.").format(
                marks=marks
            )
        raise ValueError(message)


def _sample(rows: np.ndarray, y: np.ndarray, most: float) -> np.ndarray:
    """The same share of each class, but enough of a rare one for every fold."""
    if len(rows) <= most:
        return rows
    labels = pd.Series(y[rows], rows).sample(frac=1, random_state=0)
    quota = np.maximum(labels.map(labels.value_counts()) * most // len(rows), cases.FOLDS)
    return np.sort(labels.index[labels.groupby(labels).cumcount() < quota])


def _grid(name: str, values: Any) -> list[float]:
    return sorted({inputs.number(name, value) for value in as_list(values) or [values]})
