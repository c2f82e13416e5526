"""Draw an exam's versions from one secret seed."""

import hashlib
import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from svmlib import practice
from svmlib.course.drills import LESSONS, Problem
from svmlib.course.drills.dice import Dice
from svmlib.course.drills.idea import IdeaProblem

from ..language import speaking
from . import questions
from .questions import Question

MOST_VERSIONS, MOST_PROBLEMS = 1000, 12
LETTERS = "BCDFGHJKMNPQRTVWXZ"  # these spell no words, and none looks like a digit
TRIALS = 30  # problems that are drawn to find the usual effort of a kind
REPEATS = 100  # after so many, a kind is taken to have no new question left
MINUTES_A_POINT = 2  # for the teacher's own questions

Recipe = Mapping[str, Any]  # the arguments of practice.problem, but for the seed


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
    versions: list[Version] = field(default_factory=list)
    two_sided: bool = False
    question_file: str = ""  # its text
    stated_minutes: int | None = None
    lesson: int = LESSONS[-1]  # the last that the class has had

    @cached_property
    def questions(self) -> list[Question]:
        return questions.read(self.question_file) if self.question_file else []

    @property
    def minutes(self) -> int:
        needed = sum(problem.minutes for problem in self.versions[0].problems)
        own = MINUTES_A_POINT * sum(question.points for question in self.questions)
        return self.stated_minutes or 5 * math.ceil((needed + own) / 5)

    def by_problem(self) -> list[list[tuple[Version, Problem]]]:
        """For each place on the sheet, every version and its problem."""
        rows = [[(v, problem) for problem in v.problems] for v in self.versions]
        return [list(column) for column in zip(*rows, strict=True)]

    def shuffled(self, version: Version) -> list[tuple[int, Question]]:
        """The teacher's questions as this version has them, each with its number on the sheet."""
        dice = Dice(f"{self.seed} {version.code}")
        mixed = [
            replace(question, choices=dice.shuffled(question.choices))
            if question.shuffle and question.offered
            else question
            for question in dice.shuffled(self.questions)
        ]
        return list(enumerate(mixed, len(version.problems) + 1))

    def with_versions_for(self, students: Sequence[str], recipes: Sequence[Recipe]) -> "Exam":
        """The versions so far stay. A place has the same effort in each new one."""
        versions = list(self.versions)
        asked = {_identity(problem) for version in versions for problem in version.problems}
        efforts = [self._usual_effort(*each) for each in enumerate(recipes)]
        for number, student in enumerate(students, len(versions) + 1):
            problems: list[Problem] = []
            for place, (recipe, effort) in enumerate(zip(recipes, efforts, strict=True)):
                drawn = (self._draw(recipe, number, place, k) for k in itertools.count())
                alike = (problem for problem in drawn if problem.effort == effort)
                problems.append(_new(alike, asked, problems))
                asked.add(_identity(problems[-1]))
            # The letters tie a sheet to its key, and tell no more than the sheet shows anyway.
            shown = list(map(_identity, problems))
            if self.question_file:
                shown.append(str(_hashed(self.seed, number, self.question_file)))
            versions.append(Version(f"{number}-{_letters(shown)}", student, problems))
        return replace(self, versions=versions)

    def _draw(self, recipe: Recipe, *which: int) -> Problem:
        # A hash, so that one problem's seed tells nothing of the exam's or of any other.
        return practice.problem(**recipe, seed=_hashed(self.seed, *which))

    def _usual_effort(self, place: int, recipe: Recipe) -> Hashable:
        problems = [version.problems[place] for version in self.versions]
        if not problems:
            drawn = (self._draw(recipe, 0, place, k) for k in itertools.count())
            taught = (problem for problem in drawn if problem.lesson <= self.lesson)
            problems = list(itertools.islice(taught, TRIALS))
        return Counter(problem.effort for problem in problems).most_common(1)[0][0]


def recipe_of(problem: Problem) -> Recipe:
    lesson = {"lesson": problem.lesson} if problem.kind == "concept" else {}
    return {"kind": problem.kind, "level": problem.level, **lesson}


def points(problem: Problem) -> int:
    return sum(part.points for part in problem.parts)


def _new(drawn: Iterable[Problem], asked: set[str], beside: Sequence[Problem]) -> Problem:
    """One that nobody has had, and with no claim whose twin is on the same sheet."""
    taken = {name for problem in beside for name in _topics(problem)}
    for problem in itertools.islice(drawn, REPEATS):
        if _identity(problem) not in asked and taken.isdisjoint(_topics(problem)):
            break
    return problem


def _topics(problem: Problem) -> list[str]:
    return [claim.topic.name for claim in getattr(problem, "claims", ())]


def _identity(problem: Problem) -> str:
    with speaking("en"):
        if isinstance(problem, IdeaProblem):  # whose statement is a picture, or always the same
            return repr((problem.points, problem.labels, [part.ask for part in problem.parts]))
        return repr(problem.statement())


def _hashed(*things: Any) -> int:
    return int.from_bytes(hashlib.sha256(repr(things).encode()).digest()[:8])


def _letters(shown: list[str]) -> str:
    number = _hashed(shown)
    return "".join(LETTERS[number // len(LETTERS) ** k % len(LETTERS)] for k in range(3))
