"""Who handed in what: the zip or folder from Canvas or Moodle, or a plain folder of notebooks.

Nothing is unpacked onto the disk, so a file's name cannot place it anywhere.
"""

import hashlib
import io
import json
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from ..language import _

LARGEST = 50_000_000  # bytes
DEEPEST = 3  # zips within zips
CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?P<late>late_)?(?P<id>\d+|(?<=anon_)[a-z0-9]{5})_"
    r"(?:\d+_.+|(?:text|link)\.html)",
    re.IGNORECASE,
)
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_.*")
LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")

Cell = tuple[int, str, str]  # its place in the notebook from 1, nbgrader's name for it, its code


@dataclass
class File:
    path: tuple[str, ...]
    cells: list[Cell] = field(default_factory=list)
    problem: str = ""  # why it is no notebook
    late: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def digest(self) -> str:
        return digest(self.cells)


@dataclass
class Student:
    name: str
    id: str
    files: list[File] = field(default_factory=list)

    @property
    def key(self) -> str:
        """Letters and digits, which no spreadsheet alters."""
        return "k" + digest([self.name, self.id])[:10]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def students(export: Path, apart_from: list[Path]) -> list[Student]:
    if export.is_dir():
        ours = [path.resolve() for path in apart_from]
        paths = [
            path
            for path in sorted(export.resolve().rglob("*"))
            if path.is_file() and not any(path.is_relative_to(own) for own in ours)
        ]
        names = _decoded([os.fsencode(path.relative_to(export.resolve())) for path in paths])
        files = list(_files((), names, [partial(path.open, "rb") for path in paths], 0))
    elif export.suffix.lower() == ".ipynb" and export.exists():
        files = list(_files((), [export.name], [partial(export.open, "rb")], 0))
    else:
        try:
            files = list(_unzipped((), export, 1))
        except zipfile.BadZipFile:
            message = _("{path} is neither a folder nor a whole zip file. Download it again.")
            raise ValueError(message.format(path=export)) from None
    if not files:
        raise ValueError(_("{path} holds no submissions.").format(path=export))
    found: dict[tuple[str, str], Student] = {}
    for file, (name, number, late) in zip(files, _owners([f.path for f in files]), strict=True):
        file.late = late
        found.setdefault((name, number), Student(name, number)).files.append(file)
    return sorted(found.values(), key=lambda student: (student.name.casefold(), student.id))


def _owners(paths: list[tuple[str, ...]]) -> Iterator[tuple[str, str, bool]]:
    top = 0  # how many folders merely wrap the whole export
    while len(paths) > 1 and len({p[: top + 1] for p in paths}) == 1:
        if any(len(p) == top + 1 for p in paths) or CANVAS.fullmatch(paths[0][top]):
            break
        top += 1
    ids: dict[tuple[str, ...], set[str]] = {}
    for path in paths:
        for depth, part in enumerate(path):
            if found := CANVAS.fullmatch(part):
                ids.setdefault(path[:depth], set()).add(found["id"])

    for path in paths:
        # Within a student's own folder, lab_1_2_final.ipynb is not a name that Canvas gave.
        canvas = [
            CANVAS.fullmatch(part)
            for depth, part in enumerate(path)
            if depth <= top or len(paths) == 1 or len(ids.get(path[:depth], ())) > 1
        ]
        if found := next(filter(None, [*map(MOODLE.fullmatch, path), *canvas]), None):
            late = bool(found.groupdict().get("late"))
            yield found["name"] or found["id"], found["id"] or "", late
        else:
            yield (
                re.sub(r"(\.[A-Za-z]\w{0,4})?(\.\w{1,5})$", _stem(path, top), path[top]),
                "",
                False,
            )


def _stem(path: tuple[str, ...], top: int) -> Callable[[re.Match[str]], str]:
    """A file loses its ending, and a folder such as j.doe keeps all of its name."""
    is_a_file = len(path) == top + 1 or path[top].lower().endswith(".zip")
    return lambda end: ("" if end[1] == ".ipynb" else end[1] or "") if is_a_file else end[0]


def _unzipped(within: tuple[str, ...], source: Path | IO[bytes], depth: int) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        entries = archive.infolist()
        said_utf_8 = 0x800
        names = [
            e.orig_filename.encode("utf-8" if e.flag_bits & said_utf_8 else "cp437")
            for e in entries
        ]
        yield from _files(
            within, _decoded(names), [partial(archive.open, e) for e in entries], depth
        )


def _decoded(names: list[bytes]) -> list[str]:
    """A zip need not say how its names are spelt. Chinese Windows uses GBK, and others cp850."""
    text = {}
    for name in names:
        with suppress(UnicodeDecodeError):
            text[name] = name.decode()
    others = [name for name in names if name not in text]
    is_chinese = any(re.search(rb"[\xb0-\xf7][\xa1-\xfe]", name) for name in others)
    if is_chinese:  # a short name in GBK may be valid UTF-8 by chance, as other letters
        others += [name for name in text if re.search("[\u0080-\u07ff]", text[name])]
    for name in others:
        text[name] = name.decode("gb18030" if is_chinese else "cp850", "replace")
    return [unicodedata.normalize("NFC", text[name]) for name in names]


def _files(
    within: tuple[str, ...], names: list[str], openers: list[Callable[[], IO[bytes]]], depth: int
) -> Iterator[File]:
    for name, opener in zip(names, openers, strict=True):
        parts = [part for part in re.split(r"[/\\]", name) if part not in (".", "..", "")]
        if not parts or name.endswith(("/", "\\")) or any(map(LITTER.fullmatch, parts)):
            continue
        path = (*within, *parts)
        try:
            with opener() as stream:
                content = stream.read(LARGEST + 1)
            if len(content) > LARGEST:
                message = _("is larger than {size} MB")
                yield File(path, problem=message.format(size=LARGEST // 10**6))
            elif name.lower().endswith(".zip") and depth < DEEPEST:
                inner = list(_unzipped(path, io.BytesIO(content), depth + 1))
                yield from inner or [File(path, problem=_("is empty"))]
            else:
                yield _notebook(path, content)
        except Exception:  # each compression has errors of its own, and so has a password
            yield File(path, problem=_("is corrupt, and cannot be read"))


def _notebook(path: tuple[str, ...], content: bytes) -> File:
    """Only the code is taken, so outputs that are stored, or are invalid, make no difference."""
    if not content.strip():
        return File(path, problem=_("is empty"))
    if content.startswith(b"%PDF"):
        return File(path, problem=_("is a PDF, not a notebook"))
    try:
        cells = []
        for place, cell in enumerate(json.loads(content)["cells"], 1):
            role = str(((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id", ""))
            if cell["cell_type"] == "code" or role.startswith("answer-"):  # turned to text by a key
                code = "".join(cell.get("source") or "").encode(errors="replace").decode()
                cells.append((place, role, code))
        return File(path, cells)
    except (ValueError, LookupError, TypeError, AttributeError):
        if path[-1].lower().endswith(".ipynb"):
            raise
        return File(path, problem=_("is not a notebook"))
