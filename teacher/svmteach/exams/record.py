"""seeds.json, which holds all that is needed to make an exam again."""

import json
from pathlib import Path

from svmlib import practice

from .. import Refusal
from ..language import LANGUAGES, _
from .versions import MOST_PROBLEMS, MOST_VERSIONS, Exam, Version, recipe_of


def write(exam: Exam) -> bytes:
    """`practice.problem(**entry)` gives each problem again."""
    versions = [
        {
            "code": version.code,
            "student": version.student,
            "problems": [{**recipe_of(p), "seed": p.seed} for p in version.problems],
        }
        for version in exam.versions
    ]
    content = {
        "title": exam.title,
        "seed": exam.seed,
        "language": exam.language,
        "two_sided": exam.two_sided,
        "minutes": exam.stated_minutes,
        "questions": exam.question_file,
        "versions": versions,
    }
    return json.dumps(content, ensure_ascii=False, indent=1).encode()


def read(path: Path) -> Exam:
    """The first release stored only the title, the seed and the versions, all at level 1."""
    try:
        content = json.loads(path.read_bytes())
        rows = content["versions"]
        (count,) = {len(row["problems"]) for row in rows}
        language = content.get("language", "en")
        if len(rows) > MOST_VERSIONS or count > MOST_PROBLEMS or language not in LANGUAGES:
            raise ValueError
        versions = [
            Version(
                str(row["code"]),
                str(row["student"]),
                [practice.problem(**entry) for entry in row["problems"]],
            )
            for row in rows
        ]
        return Exam(
            str(content["title"]),
            language,
            int(content["seed"]),
            versions,
            bool(content.get("two_sided")),
            str(content.get("questions", "")),
            int(content.get("minutes") or 0) or None,
        )
    except (ValueError, TypeError, KeyError):
        message = _("{file} is not the seeds.json of an exam, or it has been damaged.")
        raise Refusal(message.format(file=path)) from None
