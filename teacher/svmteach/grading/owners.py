"""Whose each file is. The layout is decided once, for the whole export."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from .exports import File

MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_.*")
# What follows the name, in NAME[_LATE]_USER_ATTACHMENT_FILE.
CANVAS = re.compile(
    r"(?P<late>late_)?(?:(?P<user>\d+)|anon_(?P<anonymous>[a-z0-9]{5}))_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?:text|link)\.html)",
    re.IGNORECASE,
)
NEAR = 3  # Canvas numbers files as they come, so one assignment's are within this factor


@dataclass
class Owner:
    name: str
    id: str = ""
    system: str = ""  # "canvas" or "moodle", which gave the id
    is_sure: bool = True  # that the id was read rightly
    files: list[File] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    """One way to read a name that Canvas gave."""

    name: str
    id: str
    attachment: str
    late: bool
    file: str


def owners(
    files: list[File], layout: str | None, users: Collection[str]
) -> tuple[str, list[Owner]]:
    """The layout, and the students. `users` holds Canvas's ids, if the teacher has given them."""
    top = _wrapping_folders([file.path for file in files])
    canvas = _canvas_parts([file.path for file in files], top)
    chosen = _chosen_readings(set(canvas.values()), users)
    if not layout:
        layout = "canvas" if _is_canvas(files, canvas, chosen, users) else "plain"
        if 2 * sum(any(map(MOODLE.fullmatch, file.path)) for file in files) >= len(files):
            layout = "moodle"
    found: dict[tuple[str, str], Owner] = {}
    for file in files:
        owner = Owner(_plain_name(file.path, top))
        if layout == "moodle" and (m := next(filter(None, map(MOODLE.fullmatch, file.path)), None)):
            owner = Owner(m["name"], m["id"] or "", layout)
        elif layout == "canvas" and file.path in canvas:
            reading, is_sure = chosen[canvas[file.path]]
            file.late, file.attachment = reading.late, reading.attachment
            owner = Owner(reading.name or reading.id, reading.id, layout, is_sure)
        first = found.setdefault((owner.id, "" if owner.id else owner.name), owner)
        first.is_sure &= owner.is_sure
        first.files.append(file)
    return layout, sorted(found.values(), key=lambda owner: (owner.name.casefold(), owner.id))


def readings(part: str) -> list[Reading]:
    """There are several if the student's name or the file's holds numbers too."""
    found = []
    for start in [0, *(gap.end() for gap in re.finditer("_", part))]:
        if match := CANVAS.fullmatch(part, start):
            name, number = part[:start].removesuffix("_"), match["user"] or match["anonymous"]
            name = name or "anon" * bool(match["anonymous"])
            attachment, file = match["attachment"] or "", match["file"] or ""
            found.append(Reading(name, number, attachment, bool(match["late"]), file))
            if match["late"] or match["anonymous"]:
                return found[-1:]
    # Canvas leaves out a name only if none of its letters can be used.
    return found[1:] if len(found) > 1 and not found[0].name else found


def _chosen_readings(parts: set[str], users: Collection[str]) -> dict[str, tuple[Reading, bool]]:
    """The likeliest reading of each, and whether it is the only one that fits."""
    possible = {part: readings(part) for part in parts}
    possible = {part: [r for r in rs if r.id in users] or rs for part, rs in possible.items()}
    uses = Counter(r.attachment for rs in possible.values() for r in rs if r.attachment)
    certain = [
        int(rs[0].attachment) for rs in possible.values() if len(rs) == 1 and rs[0].attachment
    ]

    def fits(reading: Reading) -> bool:
        number = int(reading.attachment or 0)
        is_near = not certain or min(certain) / NEAR <= number <= max(certain) * NEAR
        return is_near and uses[reading.attachment] == 1

    chosen = {}
    for part, found in possible.items():
        fitting = [r for r in found if fits(r)] if len(found) > 1 else found
        # A number as short as the 2 of team_2 is likelier part of a name than an id.
        best = next((r for r in fitting or found if len(r.id) > 2), (fitting or found)[-1])
        is_alone = best.id in users or not best.attachment or uses[best.attachment] == 1
        chosen[part] = best, len(fitting) == 1 and is_alone
    return chosen


def _is_canvas(
    files: list[File],
    parts: dict[tuple[str, ...], str],
    chosen: dict[str, tuple[Reading, bool]],
    users: Collection[str],
) -> bool:
    """There each user has one name, and each of their files has a number of its own."""
    found = [reading for reading, _is_sure in chosen.values()]
    names, numbers = {(r.id, r.name) for r in found}, {(r.id, r.attachment) for r in found}
    is_orderly = len(names) == len({r.id for r in found}) and len(numbers) == len(found)
    if len(names) == 1 and found[0].id not in users:
        # hw_3_1_ann and hw_3_2_bob are likelier two students, and lab and lab-1 two tries.
        is_orderly &= len({re.split(r"[\W\d_]", r.file)[0] for r in found if r.file}) <= 1
    return is_orderly and 2 * len(parts) > len(files)


def _wrapping_folders(paths: list[tuple[str, ...]]) -> int:
    top = 0
    while len(paths) > 1 and len({path[: top + 1] for path in paths}) == 1:
        if any(len(path) == top + 1 for path in paths) or readings(paths[0][top]):
            break
        top += 1
    return top


def _canvas_parts(paths: list[tuple[str, ...]], top: int) -> dict[tuple[str, ...], str]:
    """Within a student's own folder, lab_1_2_final.ipynb is not a name that Canvas gave."""
    ids: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for path in paths:
        for depth, part in enumerate(path):
            if found := readings(part):
                ids.setdefault(path[:depth], set()).add(tuple(reading.id for reading in found))
    parts: dict[tuple[str, ...], str] = {}
    for path in paths:
        for depth, part in enumerate(path):
            if readings(part) and (depth <= top or len(paths) == 1 or len(ids[path[:depth]]) > 1):
                parts.setdefault(path, part)
    return parts


def _plain_name(path: tuple[str, ...], top: int) -> str:
    """A file loses its ending, and a folder such as j.doe keeps all of its name."""
    is_a_file = len(path) == top + 1 or path[top].lower().endswith(".zip")
    return re.sub(r"(\.ipynb)?\.\w{1,5}$", "", path[top]) if is_a_file else path[top]
