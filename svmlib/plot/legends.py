"""The legend of a figure, which grows as things are drawn, and the look that each class has."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ..common.formatting import text_width
from .lettering import SIZE, plain


class Ledger(Artist):
    """An unseen artist that remembers what has been drawn, and goes when its owner is cleared.

    A row of panels shares its figure's ledger. Axes that the user made have one each.
    """

    def __init__(self) -> None:
        super().__init__()
        self.set(visible=False, in_layout=False)
        self.panels: tuple[str, ...] = ()  # their kinds
        self.classes: dict[Any, int] = {}  # each label's place in style.CLASSES
        self.entries: dict[str, Any] = {}
        self.rows = 0  # of the legend
        self.waits = False

    @classmethod
    def of(cls, owner: Any) -> "Ledger":
        """The ledger of a figure or of axes, begun if there is none."""
        found = [artist for artist in owner.artists if isinstance(artist, cls)]
        return found[0] if found else owner.add_artist(cls())

    @classmethod
    def used_by(cls, ax: Any) -> "Ledger":
        shared = [artist for artist in ax.figure.artists if isinstance(artist, cls)]
        return shared[0] if shared and shared[0].panels else cls.of(ax)

    def write_legend(self) -> None:
        handles, blanks = list(self.entries.values()), [""] * len(self.entries)
        look: dict[str, Any] = {"fontsize": SIZE - 1, "columnspacing": 1.4}
        owner: Any = self.axes or self.figure
        if not self.axes:
            owner.legends.clear()
            columns = _columns(list(self.entries), owner.get_figwidth())
            self.rows = math.ceil(len(handles) / columns)
            look |= {"loc": "outside lower center", "ncols": columns, "frameon": False}
        # The labels go in afterwards, as a legend drops any that start with an underscore.
        legend = owner.legend(handles, blanks, **look)
        for text, words in zip(legend.get_texts(), self.entries, strict=True):
            text.set(text=words, **plain(SIZE - 1, words))


def key(ax: Any, handle: Any, label: str | None) -> None:
    """Add a legend entry. A figure from `panels` has one legend, below the data."""
    if label is None:
        return
    ledger = Ledger.used_by(ax)
    handles, labels = ax.get_legend_handles_labels()  # what the user has labelled
    ledger.entries.update(zip(labels, handles, strict=True))
    if label not in ledger.entries:
        ledger.entries[label] = handle
        if not ledger.waits:
            ledger.write_legend()


@contextmanager
def legend_at_the_end(figure: Figure) -> Iterator[None]:
    """Build the figure's legend once, and not anew for each entry."""
    ledger = Ledger.of(figure)
    ledger.waits = True
    try:
        yield
    finally:
        ledger.waits = False
        if ledger.panels and ledger.entries:
            ledger.write_legend()


def _columns(labels: list[str], room: float) -> int:
    """How many columns give a legend the fewest rows that fit into `room` inches."""
    inches = [0.75 + 0.1 * text_width(label) for label in labels]
    for rows in range(1, len(labels)):
        columns = np.array_split(inches, math.ceil(len(labels) / rows))
        if sum(map(max, columns)) <= room:
            return len(columns)
    return 1
