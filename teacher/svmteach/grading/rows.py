"""A student's row in marks.csv, as the program writes it."""

import re

from ..language import _
from .issued import Stage
from .student import ADJUST, COMMENT, Student, listed, shown
from .work import STATES, incident

NAME, ID, TOTAL, STATUS, FILE, KEY = "student", "id", "total", "status", "file", "key"
Row = dict[str, str]  # by those names and the stages', whatever the language


def headings(stages: list[Stage]) -> Row:
    """ADJUST, COMMENT and KEY are the same in both languages, and so survive any encoding."""
    marks = {s.name: s.label + (" " + _("(optional)") if s.optional else "") for s in stages}
    first = {NAME: _("student"), ID: _("id"), **marks, TOTAL: _("total")}
    return first | {
        ADJUST: ADJUST,
        COMMENT: COMMENT,
        STATUS: _("status"),
        FILE: _("file"),
        KEY: KEY,
    }


def row_of(student: Student, stages: list[Stage], mistakes: list[str]) -> Row:
    """It is noted in `student.rows`. Its status tells it from the earlier ones there."""
    edited = student.edited
    row = {NAME: edited.get(NAME, student.name), ID: student.id, KEY: student.key}
    row |= {stage.name: shown(student.mark(stage)) for stage in stages}
    row |= {TOTAL: shown(student.total(stages)), ADJUST: shown(edited.get(ADJUST))}
    row |= {COMMENT: edited.get(COMMENT, ""), FILE: student.file}
    row[STATUS] = status(student, stages, mistakes)

    def version(number: int) -> tuple[str, Row]:
        return student.identity, row | {STATUS: row[STATUS] + f" [v{number}]" * (number > 1)}

    if not student.rows or tuple(student.rows[-1]) != version(len(student.rows)):
        student.rows.append(version(len(student.rows) + 1))
    return student.rows[-1][1]


def status(student: Student, stages: list[Stage], mistakes: list[str]) -> str:
    parts = student.notes() + [f"Moodle: {student.said}"] * bool(student.said)
    if result := student.result:
        for state, cause in STATES.items():
            found = [stage for stage in stages if result.stages[stage.name].state == state]
            named = [s.label for s in found if not (s.optional and state == "blank")]
            if named and state != "correct":
                parts.append(_("{cause}: {names}").format(cause=_(cause), names=", ".join(named)))
        parts += [
            v.for_teacher.rstrip(".。") for v in result.stages.values() if v.state == "unjudged"
        ]
        for helper, names in result.shared_helpers().items():
            message = _("{names} all call the student's {helper}")
            parts.append(message.format(names=", ".join(names), helper=helper))
        if mistakes:
            parts.append(_("in review.html: {names}").format(names=", ".join(mistakes)))
        short = [incident(cell, re.sub("(?s):.*", "", why)) for cell, why, _c in result.incidents]
        parts.append(listed(list(dict.fromkeys(short))))
    if kept := [stage.label for stage in stages if student.mark(stage) != student.earned(stage)]:
        parts.append(_("your edits kept: {names}").format(names=", ".join(kept)))
    parts += [set_aside(student, stages), student.edited.get(STATUS, "")]
    text = "; ".join(filter(None, parts))
    if student.total(stages) is None:
        return _("NOT MARKED: {why}").format(why=text)
    return "; ".join(filter(None, [_("marked"), text]))


def set_aside(student: Student, stages: list[Stage]) -> str:
    titles = headings(stages)
    edits = [
        f"{titles[column]} = {value if isinstance(value, str) else shown(value)}"
        for column, value in student.set_aside.items()
    ]
    message = _("your edits for the earlier work no longer count: {edits}")
    return message.format(edits=", ".join(edits)) if edits else ""
