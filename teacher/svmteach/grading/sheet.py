"""marks.csv as a file, with whatever rows, columns and order the teacher has given it."""

import csv
import io
import locale
import re
from contextlib import suppress
from pathlib import Path

from svmlib.tables import files

from .. import Refusal
from ..language import _
from .issued import Stage
from .rows import KEY, TOTAL, Row, headings
from .student import ADJUST, COMMENT


class Sheet:
    """`is_old` if release 0.2 wrote it, when any ADJUST or COMMENT was a private column."""

    def __init__(self, path: Path, stages: list[Stage], is_old: bool) -> None:
        self.headings, self.numeric = headings(stages), [*(s.name for s in stages), TOTAL, ADJUST]
        self.columns, self.separator = list(self.headings), _list_separator()
        self.titles: list[list[str]] = []
        self.rows: dict[int, Row] = {}  # by their numbers in the sheet
        if path.exists():
            self._read(path, stages, is_old)

    def content(self, ours: dict[str, Row]) -> bytes:
        """With these rows, by key. It has a byte order mark, by which Excel knows UTF-8."""
        waiting = {key: self._for_excel(row) for key, row in ours.items()}
        rows = [row | waiting.pop(row[KEY].strip(), {}) for row in self.rows.values()]
        writer = csv.writer(text := io.StringIO(), delimiter=self.separator)
        writer.writerows([*self.titles, [self.headings[column] for column in self.columns]])
        writer.writerows(
            [row.get(c, "") for c in self.columns] for row in [*rows, *waiting.values()]
        )
        return text.getvalue().encode("utf-8-sig", "replace")

    def _for_excel(self, row: Row) -> Row:
        point = "," if self.separator == ";" else "."
        return {
            c: v.replace(".", point) if c in self.numeric else as_text(v) for c, v in row.items()
        }

    def _read(self, path: Path, stages: list[Stage], is_old: bool) -> None:
        lines, separator = read_rows(path, KEY)
        self.separator = separator if separator in (";", "\t") else ","
        top = next((i for i, line in enumerate(lines) if KEY in line), len(lines))
        found = [heading.strip() for heading in lines[top]] if lines[top:] else []
        for column in (*(stage.name for stage in stages), KEY):
            if self.headings[column] not in found:
                message = _(
                    "{path} has lost the column {name!r}, so your edits cannot be told from the "
                    "marks. Put that heading back, or move the file away to have it written anew."
                )
                raise Refusal(message.format(path=path, name=self.headings[column]))
        ours = {heading: column for column, heading in self.headings.items()}
        self.titles, self.columns = lines[:top], []
        for place, heading in enumerate(found + [""] * (max(map(len, lines)) - len(found))):
            if is_old and heading in (ADJUST, COMMENT):
                heading = _("{heading} (private)").format(heading=heading)
            # The teacher's own columns may share a heading, or have none.
            self.columns.append(ours.pop(heading, f"own {place}"))
            self.headings[self.columns[-1]] = heading
        self.rows = {
            number: dict(zip(self.columns, line + [""] * len(self.columns), strict=False))
            for number, line in enumerate(lines[top + 1 :], top + 2)
            if any(line)
        }
        for column in ours.values():  # each after the one that it follows in a new sheet
            order = list(self.headings)
            place = (
                self.columns.index(order[order.index(column) - 1]) + 1 if order[0] != column else 0
            )
            self.columns.insert(place, column)


def read_rows(path: Path, known: str) -> tuple[list[list[str]], str]:
    try:
        return files.read_rows(str(path), known)
    except ValueError as error:
        raise Refusal(f"{path}: {error}") from None


def as_text(cell: str) -> str:
    """A spreadsheet would run what begins as a formula does, and would spoil 007 or a long id."""
    cell = cell.strip()
    return "'" + cell if re.fullmatch(r"(?s)[-=+@].*|0\d+|\d{12,}", cell) else cell


def _list_separator() -> str:
    """Where a half is written 0,5, Excel expects semicolons."""
    before = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    point = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    return ";" if point == "," else ","
