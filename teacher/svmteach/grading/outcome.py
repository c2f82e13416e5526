"""What one student's files come to: which file counts, its marks, and the status in words."""

import re
from typing import Any

from ..language import N_, _
from .assignment import Assignment, Stage
from .exports import File, Student

CAUSES = {
    "correct": N_("correct"),
    "wrong": N_("not right"),
    "blank": N_("not attempted"),
    "missing": N_("no answer found (cell deleted, or name changed)"),
    "syntax": N_("syntax error"),
    "borrowed": N_("borrowed from a library"),
    "time": N_("ran out of time (endless loop?)"),
    "memory": N_("ran out of memory"),
    "crash": N_("crashed Python"),
    "unjudged": N_("could not be checked, and needs marking by hand"),
}
MOST_LISTED = 3

Record = dict[str, Any]


def marks(result: Record | None, stages: list[Stage]) -> list[int | None]:
    """None where nothing was judged, which is not the same as 0."""
    states = [result["stages"][stage.name]["state"] if result else "unjudged" for stage in stages]
    return [None if state == "unjudged" else int(state == "correct") for state in states]


def total(result: Record | None, stages: list[Stage]) -> int:
    return sum(filter(None, marks(result, [stage for stage in stages if not stage.optional])))


def outcome(
    student: Student, results: dict[str, Record], assignment: Assignment, earlier: Record | None
) -> Record:
    stages = assignment.stages

    def merit(file: File) -> tuple[int, int, bool]:
        result = results[file.digest]
        return total(result, stages), sum(filter(None, marks(result, stages))), not file.late

    notebooks = [file for file in student.files if not file.problem]
    best = max(reversed(notebooks), key=merit, default=None)
    result = results[best.digest] if best else None
    notes = [_("handed in late")] if (best or student.files[0]).late else []
    if len(notebooks) > 1:
        message = _("{count} notebooks, of which the best counts: {files}")
        files = [f"{file.name} ({total(results[file.digest], stages)})" for file in notebooks]
        notes.append(message.format(count=len(notebooks), files=_listed(files)))
    if others := [f"{file.name} {file.problem}" for file in student.files if file.problem]:
        notes.append(_listed(others))
    digest, before = best.digest if best else "", None
    if earlier and earlier["digest"] == digest:
        before = earlier["before"]
    elif earlier and earlier["result"]:
        before = total(earlier["result"], stages)
    if before is not None:
        notes.append(_("handed in again; the total was {total}").format(total=before))
    return {
        "name": student.name,
        "id": student.id,
        "file": best.name if best else "",
        "digest": digest,
        "before": before,
        "result": result,
        "notes": notes,
    }


def status(record: Record, stages: list[Stage]) -> str:
    if not (result := record["result"]):
        return _("NOT MARKED: {why}").format(why="; ".join(record["notes"]))
    parts = [_("marked"), *record["notes"]]
    for state, cause in CAUSES.items():
        named = [
            stage.label
            for stage in stages
            if result["stages"][stage.name]["state"] == state
            and not (stage.optional and state == "blank")
        ]
        if named and state != "correct":
            parts.append(_("{cause}: {names}").format(cause=_(cause), names=", ".join(named)))
    short = [incident(cell, re.sub("(?s):.*", "", why)) for cell, why, _c in result["incidents"]]
    return "; ".join(filter(None, [*parts, _listed(list(dict.fromkeys(short)))]))


def incident(cell: int, cause: str) -> str:
    cause = _(CAUSES[cause]) if cause in CAUSES else cause
    if cause.startswith("StdinNotImplementedError"):
        cause = _("input() has nobody to answer it")
    return _("cell {number}: {cause}").format(number=cell, cause=cause) if cell else cause


def _listed(items: list[str]) -> str:
    return ", ".join(items[:MOST_LISTED] + ["…"] * (len(items) > MOST_LISTED))
