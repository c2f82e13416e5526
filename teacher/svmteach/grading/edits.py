"""Find what the teacher has changed in marks.csv, or stop where that cannot be told.

The record holds every row that was ever written. A row that comes back is compared with the one
that it was made from, so a sheet that was left open undoes nothing that happened meanwhile.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

from .. import Refusal
from ..language import _
from .issued import Stage
from .rows import ID, KEY, NAME, STATUS, TOTAL, Row, headings
from .student import ADJUST, COMMENT, Student, listed, shown

NUMBER = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)"
ROUNDING = 0.03  # what the cells of a row may lack of its total, as they have two decimals


@dataclass
class Line:
    """A student's row as it came back, and as it was written, for the work of this identity."""

    number: int
    student: Student
    row: Row
    identity: str
    written: Row

    @property
    def place(self) -> str:
        return _place(self.number, self.row)

    @property
    def is_old(self) -> bool:
        """Release 0.2 wrote it, and put no limits on edits."""
        return ADJUST not in self.written

    def has_changed(self, column: str) -> bool:
        return column in self.row and not same(self.row[column], self.written.get(column, ""))


def take_edits(
    rows: dict[int, Row], students: dict[str, Student], stages: list[Stage]
) -> list[str]:
    """`rows` has the rows by their numbers in the sheet. Returns the kept edits that they lack.

    An older row may never have had such an edit, or may have had it undone: only the teacher knows.
    """
    lines, titles, lacking = _lines(rows, students), headings(stages), []
    for column, heading in titles.items():
        _demand_unsorted([line for line in lines if line.has_changed(column)], column, heading)
    for line, edits in [(line, _edits(line, stages)) for line in lines]:
        kept = line.student.edits.get(line.identity, {}) | edits
        line.student.edits[line.identity] = {c: v for c, v in kept.items() if v not in (None, "")}
        newest = line.student.rows[-1][1]
        lacking += [
            f"{line.student.name}: {titles[column]} = {newest[column]}"
            for column in line.student.edited
            if column not in {*edits, STATUS} and line.written.get(column) != newest.get(column)
        ]
    return lacking


def same(found: str, written: str) -> bool:
    """Apart from what saving does: 1 becomes 1.00, and an older encoding makes 张 a ?."""
    found, written = _plain(found), _plain(written)
    if re.fullmatch(NUMBER, written) and re.fullmatch(NUMBER, found):
        return _decimal(found) == _decimal(written)
    kept = (a == b or (a in "?_" and not b.isascii()) for a, b in zip(found, written, strict=False))
    return len(found) == len(written) and all(kept)


def _lines(rows: dict[int, Row], students: dict[str, Student]) -> list[Line]:
    lines: dict[str, Line] = {}
    keys = {row[KEY].strip() for row in rows.values()}
    for number, row in rows.items():
        key, place = row[KEY].strip(), _place(number, row)
        named = [s for s in students.values() if s.rows and _is_named(row, s.rows[-1][1])]
        if not key and all(student.key in keys for student in named):
            continue  # a row of the teacher's own
        if key not in students or key in lines or not students[key].rows:
            message = _("{place} has no key of its own. Put its key back, or delete the row.")
            raise Refusal(message.format(place=place))
        student = students[key]
        versions = [v for v in student.rows if same(row.get(STATUS, ""), v[1][STATUS])]
        if len(student.rows) == 1:
            versions = student.rows
        is_another = named and not any(_is_named(row, written) for _work, written in student.rows)
        if is_another or not any(same(row.get(ID, w[ID]), w[ID]) for _work, w in student.rows):
            message = _(
                "{place} has the key of {name}. Were only some columns sorted? Undo that, or "
                "delete marks.csv to have it written again with your earlier edits."
            )
            raise Refusal(message.format(place=place, name=student.name))
        if not versions:
            message = _(
                "{place} has another status than was written, so it is not known which work your "
                "edits are for. Undo that change, or delete the row to have it written again."
            )
            raise Refusal(message.format(place=place))
        lines[key] = Line(number, student, row, *versions[-1])
    return list(lines.values())


def _is_named(row: Row, written: Row) -> bool:
    return NAME in row and same(row[NAME], written[NAME])


def _demand_unsorted(changed: list[Line], column: str, heading: str) -> None:
    """Values that left some rows and turned up in others were moved, and not typed."""
    changed = [line for line in changed if not line.is_old]
    was = Counter(_value(line.written[column]) for line in changed)
    moved = (was & Counter(_value(line.row[column]) for line in changed)).total()
    if moved > 1 and (moved == len(changed) or column not in (TOTAL, ADJUST)):
        message = _(
            "Under {heading!r}, values have changed places: {places}. Were only some columns "
            "sorted? Undo that. If you meant it, change one row, run this, and then the next."
        )
        raise Refusal(message.format(heading=heading, places=listed([x.place for x in changed])))


def _edits(line: Line, stages: list[Stage]) -> dict[str, Any]:
    """An emptied cell gives None or "", which takes an edit back."""
    row, titles = line.row, headings(stages)
    edits: dict[str, Any] = {c: _text(row[c]) for c in (NAME, COMMENT) if line.has_changed(c)}
    if line.has_changed(STATUS):
        edits[STATUS] = _text(row[STATUS].replace(line.written[STATUS], "")).strip(";, ")
    marks = {s.name: _number(line, s.name, titles[s.name], s.points) for s in stages}
    for stage in (stage for stage in stages if line.has_changed(stage.name)):
        edits[stage.name] = marks[stage.name]
        if not (line.is_old or 0 <= (marks[stage.name] or 0) <= stage.points + 0.005):
            message = _("{place}: {heading!r} is worth 0 to {most}. For anything more, use adjust.")
            most = shown(stage.points)
            raise Refusal(message.format(place=line.place, heading=titles[stage.name], most=most))
    adjust = _number(line, ADJUST, ADJUST, None)
    if line.has_changed(ADJUST):
        edits[ADJUST] = adjust
    if line.has_changed(TOTAL) and (total := _number(line, TOTAL, titles[TOTAL], None)) is not None:
        counted = {stage.name: marks[stage.name] for stage in stages if not stage.optional}
        rest = total - sum(filter(None, counted.values()))
        if abs(rest - (adjust or 0)) > ROUNDING and ADJUST in edits:
            message = _("{place}: the total is not the marks plus adjust. Change only adjust.")
            raise Refusal(message.format(place=line.place))
        unmarked = [name for name, mark in counted.items() if mark is None and name not in edits]
        if abs(rest - (adjust or 0)) > ROUNDING or unmarked:
            edits[ADJUST] = rest
            edits |= dict.fromkeys(unmarked if line.identity else [], 0)
    return edits


def _number(line: Line, column: str, heading: str, points: float | None) -> float | None:
    """50% is a share of a stage's points. Of 2 points, 1/2 could be one point or half of one."""
    text = _plain(unicodedata.normalize("NFKC", line.row.get(column, "")))
    text = text.replace(" ", "").replace("−", "-").replace("⁄", "/")
    if not text or re.fullmatch(NUMBER, text):
        return _decimal(text) if text else None
    if (share := re.fullmatch(f"({NUMBER})%", text)) and points is not None:
        return _decimal(share[1]) / 100 * points
    is_plain = (points == 1 or column == ADJUST) and not re.search(
        r"\d\s+\d|\d[¼-¾]", line.row[column]
    )
    if (fraction := re.fullmatch(r"([-+]?\d+)/([1-9]\d*)", text)) and is_plain:
        return int(fraction[1]) / int(fraction[2])
    message = _("{place}: {cell!r} under {heading!r} is not a number of points. Write one, as 0.5.")
    raise Refusal(message.format(place=line.place, cell=line.row[column], heading=heading))


def _place(number: int, row: Row) -> str:
    return _("marks.csv, row {number} ({name})").format(number=number, name=row.get(NAME, ""))


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def _value(cell: str) -> float | str:
    return _decimal(_plain(cell)) if re.fullmatch(NUMBER, _plain(cell)) else _plain(cell)


def _text(cell: str) -> str:
    return cell.strip().removeprefix("'")


def _plain(cell: str) -> str:
    return " ".join(_text(cell).split())
