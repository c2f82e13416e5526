"""marks.csv. A cell that differs from what was last written there is the teacher's, and stays."""

import csv
import io
import locale
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from svmlib.tables import files

from ..language import _
from .assignment import Stage
from .outcome import Record, marks, status

KEY = "key"  # the same in both languages, so that it is found whatever the encoding

Row = dict[str, str]


class Table:
    """`memory` lasts from run to run. It has each row as written, and what was edited."""

    def __init__(self, path: Path, stages: list[Stage], memory: dict[str, Any]) -> None:
        self.path, self.stages, self.memory = path, stages, memory
        self.marks = [s.label + (" " + _("(optional)") if s.optional else "") for s in stages]
        self.ours = [_("student"), _("id"), *self.marks, _("total"), _("status"), _("file"), KEY]
        self.header, self.rows, self.separator = list(self.ours), list[Row](), _list_separator()
        self.titles: list[list[str]] = []
        if path.exists():
            self._read()

    def update(self, key: str, record: Record) -> Row:
        """Put in the student's marks, around what the teacher has edited. Returns the row."""
        scores = ["" if m is None else str(m) for m in marks(record["result"], self.stages)]
        cells = [record["name"], record["id"], *scores, "", status(record, self.stages)]
        fresh = dict(zip(self.ours, map(_as_text, [*cells, record["file"], key]), strict=True))
        row = next((row for row in self.rows if row[KEY].strip() == key), None)
        last = self.memory.get(key, {"written": fresh, "edited": []})
        if row is None:
            self.rows.append(row := {})
        edited = [
            column
            for column in self.ours
            if column in row
            and column not in (_("id"), KEY)
            and (column in last["edited"] or not _same(row[column], last["written"][column]))
        ]
        row |= {column: cell for column, cell in fresh.items() if column not in edited}
        if _("total") not in edited:
            counted = [c for c, s in zip(self.marks, self.stages, strict=True) if not s.optional]
            numbers = [n for column in counted if (n := _number(row[column])) is not None]
            point = "," if self.separator == ";" else "."
            row[_("total")] = f"{sum(numbers):g}".replace(".", point) if numbers else ""
        kept = [column for column in edited if column in (*self.marks, _("total"))]
        if kept and _("status") not in edited:
            row[_("status")] += "; " + _("your edits kept: {names}").format(names=", ".join(kept))
        self.memory[key] = {"written": {c: row[c] for c in self.ours}, "edited": edited}
        return row

    def content(self) -> bytes:
        """With a byte order mark, by which Excel knows UTF-8."""
        writer = csv.writer(text := io.StringIO(), delimiter=self.separator)
        writer.writerows([*self.titles, [column.partition("\0")[0] for column in self.header]])
        writer.writerows([row.get(column, "") for column in self.header] for row in self.rows)
        return text.getvalue().encode("utf-8-sig", "replace")

    def _read(self) -> None:
        lines, separator = files.read_rows(str(self.path), KEY)
        self.separator = separator if separator in (";", "\t") else ","
        top = next((i for i, line in enumerate(lines) if KEY in line), len(lines))
        headings = lines[top] if lines[top:] else []
        if lost := [column for column in (*self.marks, KEY) if column not in headings]:
            message = _(
                "{path} has lost the column {name!r}, so your edits cannot be told from the marks. "
                "Put that heading back, or move the file away to have it written anew."
            )
            raise ValueError(message.format(path=self.path, name=lost[0]))
        self.titles, body = lines[:top], lines[top + 1 :]
        headings += [""] * (max(map(len, lines)) - len(headings))
        # The teacher's own columns may share a heading, or have none.
        self.header = [f"{h}\0{i}" if h in headings[:i] else h for i, h in enumerate(headings)]
        self.rows = [
            dict(zip(self.header, line + [""] * len(headings), strict=False))
            for line in body
            if any(line)
        ]
        self.header += [column for column in self.ours if column not in self.header]


def _as_text(cell: str) -> str:
    """A spreadsheet would run what begins as a formula does, and would spoil 007 or a long id."""
    cell = " ".join(cell.split())
    return "'" + cell if re.fullmatch(r"[-=+@].*|0\d+|\d{12,}", cell) else cell


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\s*-?\d*[.,]?\d+\s*", cell) else None


def _same(found: str, written: str) -> bool:
    """Apart from what saving does: 1 becomes 1.00, and an older encoding makes 张 a ?."""
    if _number(written) is not None:
        return _number(found) == _number(written)
    pattern = "".join(re.escape(c) if c.isascii() else f"[?_{c}]" for c in written.lstrip("'"))
    return bool(re.fullmatch(pattern, found.strip().lstrip("'")))


def _list_separator() -> str:
    """Where a half is written 0,5, Excel expects semicolons."""
    before = locale.setlocale(locale.LC_NUMERIC)
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    point = locale.localeconv()["decimal_point"]
    locale.setlocale(locale.LC_NUMERIC, before)
    return ";" if point == "," else ","
