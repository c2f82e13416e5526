"""The teacher's page: stage by stage, everyone's answer, with like failures together."""

import re
from collections import defaultdict
from typing import Any

from ...language import _
from ..folder import Folder
from ..issued import Assignment, Stage
from ..rows import status
from ..student import Student, shown
from ..work import STATES
from . import render

Written = dict[str, tuple[str, str]]  # the code and the text under each stage's name
LONGEST = 10_000  # characters of either


def mistakes(student: Student, folder: Folder) -> dict[str, str]:
    """A label such as 7.2/B for each failure. It stays, so that marks.csv can be filtered by it."""
    labels = {}
    for name, verdict in student.result.stages.items() if student.result else ():
        if verdict.state not in ("correct", "blank", "missing"):
            # A second line quotes the student's own code, and so does a syntax error.
            reason = "" if verdict.state == "syntax" else verdict.for_teacher.partition("\n")[0]
            if (kind := f"{verdict.state} {reason}") not in folder.mistakes.setdefault(name, []):
                folder.mistakes[name].append(kind)
            lap, letter = divmod(folder.mistakes[name].index(kind), 26)
            labels[name] = f"{name}/{lap or ''}{chr(ord('A') + letter)}"
    return labels


def page(folder: Folder) -> str:
    students, assignment = list(folder.students.values()), folder.assignment
    written = {student.key: _written(student, assignment) for student in students}
    alike = defaultdict(list)
    for student in students:
        if student.result and any(v.state != "blank" for v in student.result.stages.values()):
            alike[tuple(written[student.key].items())].append(_named(student))
    alike.pop((), None)
    same = _("{names}: their code and text are the same, down to the comments.")
    unmarked = [student for student in students if student.total(folder.stages) is None]
    lists = {
        _("Not marked"): [f"{_named(s)}: {status(s, folder.stages, [])}" for s in unmarked],
        _("The same text"): [same.format(names=", ".join(n)) for n in alike.values() if n[1:]],
    }
    return render(
        "review.html",
        title=_("Review of {title}").format(title=assignment.title),
        how=_(
            "Answers that fail in the same way stand together, under a label such as 7.2/A. To "
            "give them all part of the points, filter the status in marks.csv by that label, and "
            "fill in the stage's column. Then run the command again."
        ),
        lists=lists.items(),
        stages=[_stage(stage, folder, written) for stage in folder.stages],
    )


def _stage(stage: Stage, folder: Folder, written: dict[str, Written]) -> dict[str, Any]:
    groups: dict[tuple[str, str], list[Student]] = defaultdict(list)
    for student in folder.students.values():
        if student.result:
            label = mistakes(student, folder).get(stage.name, "")
            groups[label, student.result.stages[stage.name].state].append(student)
    shown_groups = []
    for (label, state), members in sorted(groups.items(), key=lambda g: (not g[0][0], -len(g[1]))):
        entries = defaultdict(list)
        for student in members:
            mark = f"{shown(student.mark(stage)) or '–'} / {shown(stage.points)}"
            entries[written[student.key].get(stage.name, ("", ""))].append(
                f"{_named(student)}: {mark}"
            )
        assert members[0].result
        reason = members[0].result.stages[stage.name].for_teacher.partition("\n")[0]
        shown_groups.append(
            {
                "heading": " ".join([label, _(STATES[state]), f"({len(members)})"]).strip(),
                "style": "right" if state == "correct" else "other",
                "is_open": bool(label) or any(text for _code, text in entries),
                "reason": reason if state != "syntax" or len(members) == 1 else "",
                "entries": [_entry(*answer, names, stage) for answer, names in entries.items()],
            }
        )
    return {"id": stage.id, "label": stage.label, "title": stage.title, "groups": shown_groups}


def _entry(code: str, text: str, names: list[str], stage: Stage) -> dict[str, Any]:
    is_telling = len(names) > 1 and (text or code.count("#") > stage.starter.count("#"))
    same = _("The same text, down to the comments.") if is_telling else ""
    return {"code": code[:LONGEST], "text": text[:LONGEST], "names": names, "same": same}


def _written(student: Student, assignment: Assignment) -> Written:
    """The student's own cells, each under the last question that stands above it."""
    if not (work := student.work) or not student.result:
        return {}
    code, text = defaultdict[str, set[int]](set), defaultdict[str, list[str]](list)
    issued = {line.strip() for cell in assignment.text for line in cell.splitlines()}
    is_twin, name = work.language != assignment.language, assignment.stages[0].name
    for cell in sorted([*work.code, *work.text]):
        place, role, source = cell
        for stage in assignment.stages:
            is_asked = re.search(rf"(?m)^#+ {re.escape(stage.title)}$", source)
            if is_asked or role in (f"answer-{stage.id}", f"check-{stage.id}"):
                name = stage.name
        if cell in work.text:
            if not (is_twin and role.startswith("cell-")):
                text[name] += [line for line in source.splitlines() if line.strip() not in issued]
        elif role.startswith("answer-") or not (role or source in assignment.given or is_twin):
            code[name].add(place)
    written = {}
    for stage in assignment.stages:
        places = code[stage.name] | set(student.result.stages[stage.name].cells)
        cells = [source.strip() for place, _role, source in work.code if place in places]
        written[stage.name] = "\n\n".join(filter(None, cells)), "\n".join(text[stage.name])
    return written


def _named(student: Student) -> str:
    return f"{student.name} ({student.id})" if student.id else student.name
