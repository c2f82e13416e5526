"""A student's page of feedback. It is made from verdicts alone, so it can hold no solution."""

import re
from html import escape

from ..language import _
from .assignment import Assignment
from .outcome import CAUSES, Record, incident

PAGE = """\
<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem;
  color: #1a1a1a; background: #fff; overflow-wrap: break-word; }}
table {{ border-collapse: collapse; width: 100%; table-layout: fixed; }}
th, td {{ text-align: left; vertical-align: top; padding: .5rem; border-bottom: 1px solid #ccc; }}
thead th:nth-child(1) {{ width: 30%; }}
thead th:nth-child(2) {{ width: 3rem; }}
tbody th {{ font-weight: normal; }}
td p {{ margin: .25rem 0 0; white-space: pre-wrap; }}
.right {{ color: #005a9c; }}
.other {{ color: #9c3d00; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
MOST_INCIDENTS = 20


def file_name(key: str, record: Record) -> str:
    """One that every system allows. The key keeps apart two students of one name."""
    name = re.sub(r"[\W_]+", "_", f"{record['name'][:40]} {record['id'][:20]}").strip("_")
    return f"{name}_{key}.html".lstrip("_")


def page(record: Record, assignment: Assignment, marks: list[str], total: str) -> str:
    """The marks are those of marks.csv, with the teacher's edits."""
    parts = []
    if total:
        most = sum(not stage.optional for stage in assignment.stages)
        message = _("Total: {total} of {most}").format(total=total, most=most)
        parts.append(f"<p><strong>{escape(message)}</strong></p>")
    if result := record["result"]:
        parts.append(_paragraph(_("The file that was marked: {name}").format(name=record["file"])))
    else:
        message = _("Your work could not be run. Ask your teacher about handing it in again.")
        parts.append(_paragraph(message))
    parts.append(_list([escape(note) for note in record["notes"]]))
    if result:
        parts.append(_table(result, assignment, marks))
        message = _(
            "Functions were also tried on inputs that your own check did not use, so a verdict "
            "here may differ from the one that you saw."
        )
        parts.append(_paragraph(message))
    if result and result["incidents"]:
        parts.append("<h2>" + _("Code that did not run") + "</h2>")
        message = _("Marking went on without it. Cells are counted from the top, text cells too.")
        items = [
            f"{escape(incident(cell, cause))}<br><code>{escape(code)}</code>"
            for cell, cause, code in result["incidents"][:MOST_INCIDENTS]
        ]
        parts += [_paragraph(message), _list(items)]
    title = escape(_("Feedback for {name}").format(name=record["name"]))
    return PAGE.format(language=assignment.language, title=title, body="\n".join(parts))


def _table(result: Record, assignment: Assignment, marks: list[str]) -> str:
    rows = []
    for stage, mark in zip(assignment.stages, marks, strict=True):
        verdict = result["stages"][stage.name]
        state, reason = verdict["state"], verdict.get("reason", "")
        style, sign = ("right", "✓") if state == "correct" else ("other", "✗")
        cause = escape(_(CAUSES[state]))
        said = f'<strong class="{style}">{sign} {cause}</strong>'
        said += _paragraph(reason) if reason else ""
        if mark != ("" if state == "unjudged" else str(int(state == "correct"))):
            said += _paragraph(_("Your teacher set this mark."))
        said += _paragraph(_("This mark is not in the total.")) if stage.optional else ""
        cells = f'<th scope="row">{escape(stage.title)}</th><td>{escape(mark)}</td><td>{said}</td>'
        rows.append(f"<tr>{cells}</tr>")
    head = "".join(f"<th>{word}</th>" for word in (_("Task"), _("Mark"), _("Verdict")))
    return "\n".join([f"<table><thead><tr>{head}</tr></thead><tbody>", *rows, "</tbody></table>"])


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _list(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>" if items else ""
