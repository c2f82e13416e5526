"""The files in a zip or folder of submissions.

Nothing is unpacked onto the disk, so a file's name cannot place it anywhere.
"""

import hashlib
import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from .. import Refusal
from ..language import N_, _
from .work import Work, digest

LARGEST = 50_000_000  # bytes
DEEPEST = 3  # zips within zips
LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")

Entry = tuple[str, Callable[[], IO[bytes]], object]  # a name, how to open it, and its time


@dataclass
class File:
    path: tuple[str, ...]
    work: Work | None = None
    problem: str = ""  # why it cannot be marked, in English until it is shown
    stamp: str = ""  # the same only for this very file, in this very download
    late: bool = False
    attachment: str = ""  # Canvas's number for it

    @property
    def name(self) -> str:
        return self.path[-1]


def files_in(export: Path, apart_from: list[Path]) -> list[File]:
    if export.is_dir() or export.suffix.lower() == ".ipynb":
        export, ours = export.resolve(), [path.resolve() for path in apart_from]
        top, found = (export, export.rglob("*")) if export.is_dir() else (export.parent, [export])
        paths = [p for p in sorted(found) if p.is_file() and not any(map(p.is_relative_to, ours))]
        names = _decoded([os.fsencode(path.relative_to(top)) for path in paths])
        entries: list[Entry] = [
            (name, partial(_opened, path), path.stat().st_mtime)
            for name, path in zip(names, paths, strict=True)
        ]
        files = list(_files((), entries, 0))
    else:
        try:
            files = list(_unzipped((), export, 1))
        except zipfile.BadZipFile:
            message = _("{path} is neither a folder nor a whole zip file. Download it again.")
            raise Refusal(message.format(path=export)) from None
    if not files:
        raise Refusal(_("{path} holds no submissions.").format(path=export))
    return files


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _unzipped(within: tuple[str, ...], source: Path | IO[bytes], depth: int) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        listed, said_utf_8 = archive.infolist(), 0x800
        names = [
            e.orig_filename.encode("utf-8" if e.flag_bits & said_utf_8 else "cp437") for e in listed
        ]
        entries: list[Entry] = [
            (name, partial(archive.open, entry), entry.date_time)
            for name, entry in zip(_decoded(names), listed, strict=True)
        ]
        yield from _files(within, entries, depth)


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


def _files(within: tuple[str, ...], entries: list[Entry], depth: int) -> Iterator[File]:
    for name, opener, time in entries:
        parts = [part for part in re.split(r"[/\\]", name) if part not in (".", "..", "")]
        if not parts or name.endswith(("/", "\\")) or any(map(LITTER.fullmatch, parts)):
            continue
        file = File((*within, *parts), stamp=digest([within, parts, time]))
        try:
            with opener() as stream:
                content = stream.read(LARGEST + 1)
            file.stamp = digest([file.stamp, hashlib.sha256(content).hexdigest()])
            if len(content) > LARGEST:
                file.problem = N_("is larger than 50 MB")
            elif not (name.lower().endswith(".zip") and depth < DEEPEST):
                _read(file, content)
            elif inner := list(_unzipped(file.path, io.BytesIO(content), depth + 1)):
                yield from inner
                continue
            else:
                file.problem = N_("is empty")
        except Exception:  # each compression has errors of its own, and so has a password
            file.problem = N_("is corrupt, and cannot be read")
        yield file


def _read(file: File, content: bytes) -> None:
    if not content.strip():
        file.problem = N_("is empty")
    elif content.startswith(b"%PDF"):
        file.problem = N_("is a PDF, not a notebook")
    else:
        try:
            file.work = Work.parse(content)
        except (ValueError, LookupError, TypeError, AttributeError):
            if file.name.lower().endswith(".ipynb"):
                raise
            file.problem = N_("is not a notebook")
