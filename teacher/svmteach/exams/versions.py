"""Draw an exam's problems from one secret seed."""

import hashlib
import itertools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from svmlib import practice
from svmlib.common.language import in_english
from svmlib.course.checking import DIGITS
from svmlib.course.drills import Problem
from svmlib.course.drills.page import Page

MOST_VERSIONS, MOST_PROBLEMS = 1000, 12
LETTERS = "BCDFGHJKMNPQRTVWXZ"  # these spell no words, and none looks like a digit


@dataclass(frozen=True)
class Version:
    code: str
    student: str
    problems: list[Problem]


@dataclass(frozen=True)
class Exam:
    title: str
    language: str
    seed: int
    versions: list[Version]
    two_sided: bool = False

    def by_problem(self) -> list[list[tuple[str, Problem]]]:
        """For each place on the sheet, every version's code and problem."""
        rows = [[(v.code, problem) for problem in v.problems] for v in self.versions]
        return [list(column) for column in zip(*rows, strict=True)]


def draw(kinds: Sequence[str], students: Sequence[str], seed: int) -> list[Version]:
    """No question comes twice. More students at the end of the list change no earlier version."""
    versions, asked = [], set()
    for number, student in enumerate(students, 1):
        problems, questions = [], []
        for place, kind in enumerate(kinds):
            for attempt in itertools.count():
                # A hash, so that one problem's seed tells nothing of the exam's or of any other.
                problem = practice.problem(kind, _hashed(seed, number, place, attempt))
                with in_english():
                    question = repr(problem.statement())
                if question not in asked:
                    break
            asked.add(question)
            problems.append(problem)
            questions.append(question)
        versions.append(Version(f"{number}-{_letters(questions)}", student, problems))
    return versions


def record(exam: Exam) -> bytes:
    """The seeds, for a program. `practice.problem(kind, seed)` gives each problem again."""
    versions = [
        {
            "code": version.code,
            "student": version.student,
            "problems": [{"kind": p.kind, "seed": p.seed} for p in version.problems],
        }
        for version in exam.versions
    ]
    content = {"title": exam.title, "seed": exam.seed, "versions": versions}
    return json.dumps(content, ensure_ascii=False, indent=1).encode()


@cache
def working(problem: Problem) -> Page:
    """The key and both banks hold it, and its picture takes a while to draw."""
    return problem.solution()


def points(problem: Problem) -> int:
    return sum(part.points for part in problem.parts)


def with_tolerance(value: Any) -> tuple[str, str]:
    """A number in decimals, and how far off a bank lets an answer be: three significant digits."""
    return f"{float(value):.6f}", f"{DIGITS * abs(float(value)) or 0.001:.6f}"


def _hashed(*things: Any) -> int:
    return int.from_bytes(hashlib.sha256(repr(things).encode()).digest()[:8])


def _letters(questions: Any) -> str:
    """They tie a sheet to its key, and are made only from what the sheet shows anyway."""
    number = _hashed(questions)
    return "".join(LETTERS[number // len(LETTERS) ** k % len(LETTERS)] for k in range(3))
