"""What `svmteach assign` is asked for, such as 2 7.2=5 lab=14."""

import re
from collections.abc import Iterable

from .. import Refusal
from ..course import plain
from ..language import _
from .issued import LAB, OPTIONAL

Asked = dict[str, float | None]  # the points of a lesson or an exercise, if they are given


def asked_in(arguments: Iterable[str]) -> Asked:
    asked: Asked = {}
    for word in re.sub(r"\s*=\s*", "=", " ".join(arguments)).split():
        for part in re.split(r"[,，](?!\d+$)" if "=" in word else "[,，]", word):
            name, is_given, points = part.partition("=")
            if is_given and not (re.fullmatch(r"\d*\.?\d+", points) and float(points) > 0):
                message = _("In {word}, the points must be a number above 0, as in 7.2=1.5.")
                raise Refusal(message.format(word=word))
            lesson, dot, exercise = name.partition(".")
            if name:
                asked[plain(lesson) + dot + exercise] = float(points) if is_given else None
    return asked


def lesson_in(name: str) -> str:
    return name.partition(".")[0]


def shared_out(asked: Asked, known: list[str]) -> dict[str, float]:
    """Each chosen exercise's points. A lesson's are shared by those that have none of their own."""
    for name in asked:
        is_part = lesson_in(name) == LAB and name != LAB and LAB not in asked
        if is_part or not any(name in (exercise, lesson_in(exercise)) for exercise in known):
            message = _(
                "There is no {name!r} to set. Name the lab as lab, a lesson as 7, or an exercise "
                "as 7.2."
            )
            raise Refusal(message.format(name=name))
    points = {}
    for name in (name for name in known if name in asked or lesson_in(name) in asked):
        share = 1.0
        if whole := asked.get(lesson := lesson_in(name)):
            own = [asked.get(n) for n in known if lesson_in(n) == lesson and n not in OPTIONAL]
            rest, sharing = whole - sum(filter(None, own)), own.count(None)
            if rest <= 0 if sharing else abs(rest) > 1e-9:
                message = _("The points of {lesson} and those of its parts do not fit together.")
                raise Refusal(message.format(lesson=lesson))
            share = rest / sharing if sharing else share
        points[name] = asked.get(name) or share
    return points
