"""A student's page of feedback. It is made from verdicts alone, so it can hold no solution."""

import re
from typing import Any

from ...language import _, speaking
from ..issued import Assignment, Stage
from ..student import ADJUST, COMMENT, Student, shown
from ..work import STATES, incident
from . import render

SIGNS = {"correct": "✓", "unjudged": "?"}


def file_name(student: Student) -> str:
    """One that every system allows. The key keeps apart two students of one name."""
    name = re.sub(r"[\W_]+", "_", f"{student.name[:40]} {student.id[:20]}").strip("_")
    return f"{name}_{student.key}.html".lstrip("_")


def page(student: Student, assignment: Assignment) -> str:
    """In the language of the student's notebook."""
    with speaking(student.work.language if student.work else assignment.language):
        title = _("Feedback for {name}").format(name=student.name)
        return render("feedback.html", title=title, **_contents(student, assignment))


def _contents(student: Student, assignment: Assignment) -> dict[str, Any]:
    total, edited, result = student.total(assignment.stages), student.edited, student.result
    above, below = [], []
    if edited.get(ADJUST) and result:
        message = _("Your teacher has changed the total by {points}.")
        above.append(message.format(points=f"{round(edited[ADJUST], 2):+g}"))
    if result:
        above.append(_("The file that was marked: {name}").format(name=student.file))
        for helper, names in result.shared_helpers().items():
            message = _("{names} all call your function {helper}, so look there first.")
            below.append(message.format(names=", ".join(names), helper=helper))
        below.append(
            _(
                "Functions were also tried on inputs that your own check did not use, so a verdict "
                "here may differ from the one that you saw."
            )
        )
    elif total is None:
        above.append(_("Your work could not be run. Ask your teacher about handing it in again."))
    else:
        above.append(_("Your teacher set this mark."))
    if total is None and result:
        above.insert(0, _("There is no total yet, since your teacher has still to mark a part."))
    sum_of = _("Total: {total} of {most}").format(total=shown(total), most=shown(assignment.most))
    return {
        "total": "" if total is None else sum_of,
        "above": above,
        "comment": COMMENT in edited and (_("Your teacher writes:"), edited[COMMENT]),
        "notes": student.notes(),
        "head": (_("Task"), _("Mark"), _("Verdict")),
        "rows": [_row(student, stage, assignment) for stage in assignment.stages] if result else [],
        "below": below,
        "unrun": (
            _("Code that did not run"),
            _("Marking went on without it. Cells are counted from the top, text cells too."),
        ),
        "incidents": result and [(incident(c, why), code) for c, why, code in result.incidents],
    }


def _row(student: Student, stage: Stage, assignment: Assignment) -> dict[str, Any]:
    assert student.result
    verdict, mark, title = student.result.stages[stage.name], student.mark(stage), stage.title
    if student.work and student.work.language != assignment.language:
        title = _("Exercise {number}").format(number=stage.name)
    lines = [verdict.reason] if verdict.reason else []
    if verdict.stand_ins:
        message = _("It was marked with a right {names} in place of yours.")
        lines.append(message.format(names=", ".join(verdict.stand_ins)))
    if mark != student.earned(stage):
        lines.append(_("Your teacher set this mark."))
    if stage.optional:
        lines.append(_("This mark is not in the total."))
    return {
        "title": title,
        "mark": f"{shown(mark) or '–'} / {shown(stage.points)}",
        "style": "right" if verdict else "other",
        "verdict": SIGNS.get(verdict.state, "✗") + " " + _(STATES[verdict.state]),
        "lines": lines,
    }
