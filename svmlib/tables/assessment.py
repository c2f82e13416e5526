"""A test score, with what is needed to judge it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.model_selection import GridSearchCV

from .. import show
from ..common.formatting import as_text, html_table
from ..common.language import _

RARE = 0.2  # a class is rare if it has under this share of the rows of the largest


@dataclass(frozen=True, repr=False, eq=False)
class Assessment:
    """What `assess` found. `confusion` has a row for each true class."""

    search: GridSearchCV
    confusion: pd.DataFrame
    baseline: float
    preparation: tuple[str, ...]

    @property
    def accuracy(self) -> float:
        return self._right / self._tested

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% confidence interval for the accuracy on new rows like these."""
        low, high = binomtest(self._right, self._tested).proportion_ci(method="wilson")
        return float(low), float(high)

    @property
    def notes(self) -> list[str]:
        """What was done to the table, and every reason to doubt the score."""
        edges = [self._edge("C", 0), self._edge("gamma", 1)]
        return [*self.preparation, *filter(None, [self._no_better(), self._rare(), *edges])]

    @property
    def _right(self) -> int:
        return int(np.trace(self.confusion))

    @property
    def _tested(self) -> int:
        return int(self.confusion.to_numpy().sum())

    def _no_better(self) -> str | None:
        if self.interval[0] > self.baseline:
            return None
        return _(
            "This test does not show that the model beats the baseline, which always says the "
            "largest class. The features may say little about the label, or the rows be too few."
        )

    def _rare(self) -> str | None:
        sizes = self.confusion.sum(axis=1)
        if sizes.min() >= RARE * sizes.max():
            return None
        found = np.diag(self.confusion)
        return _(
            "The class {name!r} is rare, so the accuracy says little about it. The model found "
            "{found} of its {size} test rows. With each class counted equally, the accuracy is "
            "{balanced:.3f}. Lesson 10 shows what to do about rare classes."
        ).format(
            name=sizes.index.tolist()[sizes.argmin()],
            found=found[sizes.argmin()],
            size=sizes.min(),
            balanced=np.mean(found / sizes),
        )

    def _edge(self, name: str, axis: int) -> str | None:
        grid = self.search.param_grid
        values, best = grid[f"svm__{name}"], self.search.best_params_[f"svm__{name}"]
        if len(values) == 1 or best not in (values[0], values[-1]):
            return None
        scores = self.search.cv_results_["mean_test_score"].reshape(len(grid["svm__C"]), -1)
        others = np.delete(scores, values.index(best), axis).max()
        if self.search.best_score_ <= others + 1e-9:
            message = _("{name} = {best:g} is on the edge of the grid, but another does as well.")
        else:
            message = _(
                "{name} = {best:g} is on the edge of the grid, and leads by {lead:.3f} in "
                "cross-validation. To look beyond it, pass {name}=[{wider}]."
            )
        wider = sorted([*values, best / 10 if best == values[0] else best * 10])
        return message.format(
            name=name,
            best=best,
            lead=self.search.best_score_ - others,
            wider=", ".join(f"{value:g}" for value in wider),
        )

    def _scores(self) -> dict[str, str]:
        low, high = self.interval
        best = self.search.best_params_
        return {
            _("test accuracy"): f"{self.accuracy:.3f}",
            _("95% interval"): _("{low:.3f} to {high:.3f}").format(low=low, high=high),
            _("baseline: always the largest class"): f"{self.baseline:.3f}",
            _("test rows"): str(self._tested),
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
