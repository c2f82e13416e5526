"""A test score, with what is needed to judge it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import norm, t
from sklearn.model_selection import GridSearchCV

from .. import show
from ..common.formatting import as_text, html_table
from ..common.language import _
from .words import plain

RARE = 0.2  # a class is rare if it has under this share of the rows of the largest


@dataclass(frozen=True, repr=False, eq=False)
class Assessment:
    """What `assess` found. `tested` has a row for each test row, with its case."""

    search: GridSearchCV
    tested: pd.DataFrame
    best_column: str | int
    split: str
    preparation: tuple[str, ...]

    @property
    def accuracy(self) -> float:
        return float(self._right.mean())

    @property
    def baseline(self) -> float:
        return float(self.tested["true"].value_counts(normalize=True).max())

    @property
    def best_column_accuracy(self) -> float:
        return float(self.tested["alone"].mean())

    @property
    def confusion(self) -> pd.DataFrame:
        """Counts, with a row for each true class."""
        classes = self.search.classes_
        counts = pd.crosstab(self.tested["true"], self.tested["predicted"])
        counts = counts.reindex(index=classes, columns=classes, fill_value=0)
        return counts.rename_axis(index="true", columns="predicted")

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the accuracy on new cases like these."""
        # Rows of one case tend to be right or wrong together, so they count as fewer. With few
        # cases that count is itself unsure, which Student's t allows for.
        p, rows = self.accuracy, len(self.tested)
        errors = (self._right - p).groupby(self.tested["case"]).sum()
        z = norm.ppf(0.975) if len(errors) == rows else t.ppf(0.975, max(len(errors) - 1, 1))
        variance = (errors**2).sum() / rows**2
        n = min(p * (1 - p) / variance, rows) if variance else len(errors)
        centre, half = p + z**2 / (2 * n), z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
        low, high = np.clip(np.array([centre - half, centre + half]) / (1 + z**2 / n), 0, 1)
        return float(low), float(high)

    @property
    def notes(self) -> list[str]:
        """What was done to the table, and every reason to doubt the score."""
        notes = [self.split, *self.preparation]
        if self.interval[0] <= self.baseline:
            doubt = _("The model may be no better than the baseline, which ignores the features.")
            notes.append(doubt)
        right = self._right.groupby(self.tested["true"])
        sizes, found = right.size(), right.sum()
        if sizes.min() < RARE * sizes.max():
            name, balanced = plain(sizes.idxmin()), (found / sizes).mean()
            doubt = _(
                "The class {name!r} is rare, so the accuracy says little about it. The model found "
                "{found} of its {size} test rows. With each class counted equally, the accuracy is "
                "{balanced:.3f}. Lesson 10 shows what to do about rare classes."
            ).format(name=name, found=found[name], size=sizes[name], balanced=balanced)
            notes.append(doubt)
        return [*notes, *filter(None, [self._edge("C", 0), self._edge("gamma", 1)])]

    @property
    def _right(self) -> pd.Series:
        return self.tested["true"] == self.tested["predicted"]

    def _edge(self, name: str, axis: int) -> str | None:
        """A note if a value on the edge of the grid did better than every other."""
        grid = self.search.param_grid
        values, best = grid[f"svm__{name}"], self.search.best_params_[f"svm__{name}"]
        if len(values) == 1 or best not in (values[0], values[-1]):
            return None
        scores = self.search.cv_results_["mean_test_score"].reshape(len(grid["svm__C"]), -1)
        lead = self.search.best_score_ - np.delete(scores, values.index(best), axis).max()
        wider = sorted([*values, best / 10 if best == values[0] else best * 10])
        note = _(
            "{name} = {best:g} is on the edge of the grid, and leads by {lead:.3f} in "
            "cross-validation. To look beyond it, give tables.assess {name}=[{wider}]."
        ).format(name=name, best=best, lead=lead, wider=", ".join(f"{v:g}" for v in wider))
        return note if lead > 1e-9 else None

    def _scores(self) -> dict[str, str]:
        low, high = self.interval
        best = self.search.best_params_
        alone = _("best single column: {column!r}").format(column=self.best_column)
        return {
            _("test accuracy"): f"{self.accuracy:.3f}",
            _("95% interval"): _("{low:.3f} to {high:.3f}").format(low=low, high=high),
            _("baseline: always the largest class"): f"{self.baseline:.3f}",
            alone: f"{self.best_column_accuracy:.3f}",
            _("test rows"): str(len(self.tested)),
            "C": f"{best['svm__C']:g}",
            "γ": f"{best['svm__gamma']:g}",
        }

    def _counts(self) -> dict[str, list[str]]:
        columns = {_("true class"): [str(name) for name in self.confusion.index]}
        for name, counts in self.confusion.items():
            columns[_("predicted {name}").format(name=name)] = [as_text(n) for n in counts]
        return columns

    def __repr__(self) -> str:
        parts = [repr(show.values(self._scores())), repr(show.table(self._counts()))]
        return "\n\n".join([*parts, "\n".join(self.notes)]).rstrip()

    def _repr_html_(self) -> str:
        counts = self._counts()
        notes = html_table(None, [[note] for note in self.notes])
        return (
            html_table(None, list(self._scores().items()))
            + html_table(list(counts), list(zip(*counts.values(), strict=True)))
            + notes.replace("<td>", '<td style="text-align: left">')
        )
