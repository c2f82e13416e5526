"""The published folder, which may also hold the teacher's own files, such as CNAME or .git."""

import contextlib
import re
import shutil
from pathlib import Path

from .. import Refusal
from ..language import _

WRITTEN = ".written"  # lists the files of the last build
# Sites of version 0.2 kept no list. Beyond what every build writes, theirs wrote these.
UNLISTED = re.compile(r"assets/(figures|frames|python)/.*|(en|zh)/(solutions|docs)/.*|svmlib-.*whl")


def replace(site: Path, fresh: Path) -> None:
    """Put the fresh build in place of the last one."""
    new, present = _files(fresh), _files(site)
    if WRITTEN in present:
        old = present & set((site / WRITTEN).read_text("utf-8").splitlines())
    elif "assets/pages.js" in present:
        old = {name for name in present if name in new or UNLISTED.fullmatch(name)}
    else:
        old = set()
    for name in sorted(new & present - old):
        if (site / name).read_bytes() != (fresh / name).read_bytes():
            message = _("No build wrote {path}, and this one would replace it. Move it first.")
            raise Refusal(message.format(path=site / name))
    site.mkdir(parents=True, exist_ok=True)
    _record(site, old | new)  # so that a build that is cut short is cleared by the next
    for name in old - new:
        (site / name).unlink()
        with contextlib.suppress(OSError):  # up to the first folder that is not empty
            for parent in Path(name).parents[:-1]:
                (site / parent).rmdir()
    shutil.copytree(fresh, site, dirs_exist_ok=True)
    _record(site, new)


def _files(folder: Path) -> set[str]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def _record(site: Path, names: set[str]) -> None:
    (site / WRITTEN).write_text("\n".join(sorted(names)), encoding="utf-8")
