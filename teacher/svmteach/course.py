"""Where the lessons are, which version of them goes out, and what is withheld from students."""

import difflib
import io
import re
import subprocess
import tomllib
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

import click
from nbformat import NotebookNode

from . import Refusal, editions, notebooks, own_checks
from .language import _, speaking

LESSON = re.compile(r"notebooks/(zh/)?(solutions/)?(\d\d|lab|appendix)_(?!.*-Copy\d)[^/]*\.ipynb")
TEACHERS_PAGES = {"docs/teaching.md", "docs/changing.md"}
PLACEHOLDER = re.compile(r"^[^#\n]*(\.\.\.|(=|return) None)", re.MULTILINE)


def language_of(name: str) -> str:
    """Here and below, a name is a file's path from the course's folder."""
    return "zh" if name.endswith(".zh.md") or name.startswith("notebooks/zh/") else "en"


def english_of(name: str) -> str:
    return name.replace(".zh.md", ".md").replace("notebooks/zh/", "notebooks/")


def is_withheld(name: str) -> bool:
    folders = PurePosixPath(name).parts[:-1]
    return "solutions" in folders or "tests" in folders[:1] or english_of(name) in TEACHERS_PAGES


def lesson_of(name: str) -> str:
    """As a teacher names it: "7", "lab" or "appendix"."""
    return plain(PurePosixPath(name).name.partition("_")[0])


def plain(lesson: str) -> str:
    return str(int(lesson)) if lesson.isdecimal() else lesson.lower()


def in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: (lesson_of(name) == "appendix", name))


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def find(cls, folder: Path) -> "Course":
        for root in [folder.resolve(), *folder.resolve().parents]:
            if any(root.glob("notebooks/[0-9][0-9]_*.ipynb")):
                return cls(root)
        message = _("There are no lessons in {folder}. Name the course's folder with --course.")
        raise Refusal(message.format(folder=folder.resolve()))

    def name(self, file: Path) -> str:
        return file.resolve().relative_to(self.root).as_posix()

    def notebook_files(self) -> list[Path]:
        """Every notebook in the working copy, in every language, with the solutions."""
        found = (self.root / "notebooks").rglob("*.ipynb")
        kept = [path for path in found if path.parent.name != ".ipynb_checkpoints"]
        return sorted(kept, key=lambda path: (path.parent, path.name))

    def topics(self, name: str, language: str) -> str:
        """A few words on a lesson, for a table of contents."""
        file = self.root / "notebooks/topics.toml"
        known = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
        return known.get(language, {}).get(PurePosixPath(name).stem, "")

    @cached_property
    def committed(self) -> dict[str, bytes]:
        """The files of the last commit. There are none outside a repository."""
        if not (self.root / ".git").exists():
            return {}
        command = ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", "-0", "HEAD"]
        done = subprocess.run(command, cwd=self.root, capture_output=True)
        if done.returncode:
            raise Refusal(done.stderr.decode(errors="replace"))
        with zipfile.ZipFile(io.BytesIO(done.stdout)) as archive:
            return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}

    def _versions(self, wanted: Callable[[str], bool], use: str | None) -> dict[str, NotebookNode]:
        """Class leaves answers in a lesson. So where one differs from the last commit in more than
        its outputs, the teacher sees the cells, and is asked unless `use` names a version.
        """
        working = {self.name(file): file for file in self.notebook_files()}
        chosen = {}
        for name in in_order({*working, *self.committed}):
            if not (name.startswith("notebooks/") and name.endswith(".ipynb") and wanted(name)):
                continue
            if name not in self.committed and not LESSON.fullmatch(name):
                click.echo(_("{name} is left out. Commit it, if it is a lesson.").format(name=name))
                continue
            new = _parsed(name, working[name].read_bytes()) if name in working else None
            old = _parsed(name, self.committed[name]) if name in self.committed else None
            if not self.committed and new and _is_as_stored(name, new):
                old = new
            if (changes := _changes(old, new)) and _wants_working(name, old, changes, use):
                old = new
            if old:
                chosen[name] = old
        return chosen

    def editions(self, wanted: Callable[[str], bool], use: str | None) -> dict[str, NotebookNode]:
        """The wanted notebooks as they are to go out, by name. No file is changed.

        The English stands in for a translation that has fallen behind, and checks are packed.
        """
        chosen = self._versions(wanted, use)
        for name in [name for name in chosen if name != english_of(name) in chosen]:
            faults = list(editions.behind(chosen[english_of(name)], chosen[name]))
            if faults and not _wants_stale(name, faults):
                click.echo("\n" + _("The English lesson goes out in its place."))
                del chosen[name]
        for name in (name for name in chosen if not is_withheld(name)):
            with speaking(language_of(name)):
                chosen[name].cells = own_checks.pack(chosen[name].cells)
        return chosen


def _wants_stale(name: str, faults: list[str]) -> bool:
    click.echo("\n  ".join([_("{name} no longer matches its twin:").format(name=name), *faults]))
    try:
        return click.confirm(_("Does it go out all the same?"))
    except click.Abort:
        return False


def _parsed(name: str, content: bytes) -> NotebookNode:
    try:
        return notebooks.parse(content)
    except ValueError as error:
        message = _("{name} cannot be read as a notebook: {error}")
        raise Refusal(message.format(name=name, error=error)) from None


def _is_as_stored(name: str, notebook: NotebookNode) -> bool:
    """With no commit to go by: Jupyter has not saved it since a refresh, and it holds no answer."""
    asking = [cell for cell in notebook.cells if notebooks.exercises_in(cell)]
    blank = is_withheld(name) or all(PLACEHOLDER.search(cell.source) for cell in asking)
    return blank and notebook.metadata == notebooks.METADATA


def _changes(old: NotebookNode | None, new: NotebookNode | None) -> list[str]:
    """Each cell that differs, whole, with + or - before the lines that do."""
    before, after = (
        [c.source for c in n.cells if c.source.strip()] if n else [] for n in (old, new)
    )
    shown = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
        if tag != "equal":
            was, now = ("\n\n".join(cells).splitlines() for cells in (before[a:b], after[c:d]))
            shown.append("\n".join(line for line in difflib.ndiff(was, now) if line[0] != "?"))
    return shown


def _wants_working(
    name: str, old: NotebookNode | None, changes: list[str], use: str | None
) -> bool:
    if use == "committed":
        done = _("{name} goes out as last committed.") if old else _("{name} is left out.")
        click.echo(done.format(name=name))
        return False
    heading = _("{name} differs from the last commit:") if old else _("{name} is not committed:")
    click.echo("\n\n".join(["\n" + heading.format(name=name), *changes]) + "\n")
    if use:
        return True
    question = _("Which goes out: your working version, with the lines marked +, or the committed?")
    if not old:
        question = _("Does it go out? Type working for yes, or committed to leave it out.")
    try:
        return click.prompt(question, type=click.Choice(["working", "committed"])) == "working"
    except click.Abort:
        message = _("Nothing was written. To choose without being asked, add --use.")
        raise Refusal(f"\n{message} (--use working, --use committed)") from None
