"""Lesson 8 in one call: put a test set aside, scale, search on the rest, and test once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ..common import inputs
from ..common.language import _
from ..estimator import SVMClassifier
from . import leaks
from .assessment import Assessment
from .reading import find_columns
from .words import listed

FOLDS = 5
FEWEST_IN_A_CLASS = 4  # one row to test, and three to cross-validate
# After scaling, ‖x − z‖² is about twice the number of features, so γ is divided by that number.
GAMMA_TIMES_FEATURES = (0.04, 0.4, 4)
# The search makes 46 fits for each pair of classes. Beyond this size, they are left to LIBSVM.
SVMLIB_ROWS, SVMLIB_CLASSES = 300, 3


def assess(
    X: Any,
    y: Any,
    *,
    features: Iterable[str | int] | None = None,
    keep_repeats: bool = False,
    C: Iterable[float] | float = (1, 10, 100),
    gamma: Iterable[float] | float | None = None,
    max_rows: int = 3000,
) -> Assessment:
    """How well a Gaussian SVM predicts y for rows that it has not seen.

    Repeated rows are dropped unless `keep_repeats` is set. Row numbers and copies of the label
    are left out unless `features` names them. `C` and `gamma` are the grid of the search, and at
    most about `max_rows` rows are used for training.
    """
    settled = getattr(X, "attrs", {})  # by `read`
    keep_repeats = keep_repeats or settled.get("keep_repeats", False)
    notes: list[str] = []
    X, y = _table(X, y)
    X = _honest_columns(X, y, features, settled.get("features", []), notes)
    X, y = leaks.without_repeats(X, y, keep_repeats, notes)
    _refuse_small_classes(y, notes)
    notes += leaks.too_good(X, y)

    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    X_train, y_train = _at_most(inputs.number("max_rows", max_rows), X_train, y_train, notes)
    notes += leaks.near_repeats(X_train, y_train)
    if gamma is None:
        varying = max((X_train.nunique() > 1).sum(), 1)
        gamma = [float(f"{value / varying:.2g}") for value in GAMMA_TIMES_FEATURES]
    search = GridSearchCV(
        Pipeline([("scale", StandardScaler()), ("svm", _svm(y_train, notes))]),
        {"svm__C": _grid("C", C), "svm__gamma": _grid("gamma", gamma)},
        cv=min(FOLDS, int(y_train.value_counts().min())),
        error_score="raise",
    ).fit(X_train, y_train)

    classes = search.classes_
    confusion = pd.crosstab(y_test.to_numpy(), search.predict(X_test))
    confusion = confusion.reindex(index=classes, columns=classes, fill_value=0)
    return Assessment(
        search,
        confusion.rename_axis(index="true", columns="predicted"),
        baseline=float(y_test.value_counts(normalize=True).max()),
        preparation=tuple(notes),
    )


def _table(X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    indexed = isinstance(X, pd.DataFrame) and isinstance(y, pd.Series)
    if indexed and not X.index.equals(y.index) and set(X.index) == set(y.index):
        raise ValueError(_("X and y have their rows in different orders. Pass y.loc[X.index]."))
    values = inputs.points(X.toarray() if issparse(X) else X)
    classes, index = inputs.labels(y, len(values))
    if classes.dtype.kind == "f" and (classes % 1).any():
        classes = classes.astype(str)  # scikit-learn takes 1.5 for a quantity, and refuses it
    names = inputs.column_names(X)
    if names and len(set(names)) < len(names):
        twice = dict.fromkeys(name for name in names if names.count(name) > 1)
        raise ValueError(
            _("X has more than one column named {names}. Rename them.").format(names=listed(twice))
        )
    return pd.DataFrame(values, columns=names), pd.Series(classes[index]).infer_objects()


def _honest_columns(
    X: pd.DataFrame, y: pd.Series, features: Any, settled: list[Any], notes: list[str]
) -> pd.DataFrame:
    once, used = ~leaks.repeats(X, y), []
    for name in X if features is None else find_columns(X, features):
        reason = leaks.why_suspect(X[name][once], y[once])
        if not reason:
            used.append(name)
        elif features is None and name not in settled:
            notes.append(leaks.left_out(reason))
        else:
            used.append(name)
            if leaks.numbers_the_rows(X[name][once]):  # too_good speaks of the label's copies
                notes.append(leaks.kept_anyway(reason))
    if not used:
        raise ValueError("\n".join([_("No column is left to use as a feature."), *notes]))
    return X[used]


def _refuse_small_classes(y: pd.Series, notes: list[str]) -> None:
    sizes = y.value_counts().sort_index()
    small = sizes.index[sizes < FEWEST_IN_A_CLASS]
    if len(sizes) == 1:
        message = _("Every row has the label {names}. A classifier needs two classes or more.")
    elif len(small) > max(len(sizes) / 2, 5):
        message = _(
            "The label has {count} different values in {rows} rows, so it is a quantity or a name "
            "and not a class. Choose another label, or see lesson 11 for predicting a quantity."
        )
    elif len(small):
        message = _(
            "Too few rows in the class {small}: each class needs {fewest} or more, to train and "
            "to test. Correct the label if it is misspelt. Otherwise collect more rows, join the "
            "class to another, or drop its rows by passing tables.read the option "
            "na_values={{'the label column': [{small}]}}."
        )
    else:
        return
    facts = {"count": len(sizes), "rows": len(y), "fewest": FEWEST_IN_A_CLASS}
    message = message.format(names=listed(sizes.index), small=listed(small), **facts)
    raise ValueError("\n".join([message, *notes]))


def _at_most(
    rows: float, X: pd.DataFrame, y: pd.Series, notes: list[str]
) -> tuple[pd.DataFrame, pd.Series]:
    """The same share of each class, but enough of a rare one for every fold. X is shuffled."""
    if len(y) <= rows:
        return X, y
    quota = np.maximum(y.map(y.value_counts()) * rows // len(y), FOLDS)
    taken = y.groupby(y).cumcount() < quota
    notes.append(
        _(
            "To save time, the model was trained on a random {taken} of the {rows} training rows. "
            "It may do better with all of them: pass max_rows={rows}, and expect to wait."
        ).format(taken=taken.sum(), rows=len(y))
    )
    return X[taken], y[taken]


def _svm(y: pd.Series, notes: list[str]) -> Any:
    if len(y) <= SVMLIB_ROWS and y.nunique() <= SVMLIB_CLASSES:
        return SVMClassifier()
    notes.append(_("The fits were made by scikit-learn's SVC, which solves the same dual faster."))
    return SVC(break_ties=True)


def _grid(name: str, values: Any) -> list[float]:
    return sorted({inputs.number(name, v) for v in (values if np.iterable(values) else [values])})
