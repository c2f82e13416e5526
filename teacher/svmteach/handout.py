"""Pack the lessons for students, without the answers and the teachers' pages."""

import posixpath
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import click
import jinja2
from nbformat import NotebookNode

from . import Refusal, notebooks, set_up
from .commands import PATH, course_option, subcommand, use_option
from .course import Course, english_of, in_order, is_withheld, language_of, lesson_of, plain
from .language import N_, _, speaking

FOLDER = "svm-lessons"
INCLUDED = ["notebooks", "svmlib", "docs", "jupyter-config", "pyproject.toml"]
PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "handout_pages"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)

Files = dict[str, bytes]
Lessons = dict[str, NotebookNode]


@subcommand(
    "handout",
    N_(
        "Pack the lessons for students, without the solutions.\n\n"
        "FILE is the zip file to write; by default, svm-lessons.zip."
    ),
    "week1.zip --lessons 0-2 --language en",
    language=N_("only this edition; by default, both"),
)
@click.argument("file", type=PATH, default=f"{FOLDER}.zip")
@click.option("--lessons", metavar="WHICH", help=N_("only these, such as 0-2 or 7,9,lab"))
@click.option("--hosted", is_flag=True, help=N_("begin with a cell that installs svmlib"))
@click.option(
    "--address", metavar="URL", help=N_("of your site, to install svmlib from; implies --hosted")
)
@course_option
@use_option
@click.pass_obj
def command(
    language: str,
    file: Path,
    lessons: str | None,
    hosted: bool,
    address: str | None,
    folder: Path,
    use: str | None,
) -> None:
    course, address = Course.find(folder), set_up.site_address(address)
    if file.exists() and not zipfile.is_zipfile(file):
        raise Refusal(_("{path} exists, and is not a zip file.").format(path=file))
    chosen = choose(course, lessons, language, use)
    files = pack(course, chosen, language, hosted or bool(address), address)
    file.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(files):
            archive.writestr(f"{FOLDER}/{name}", files[name])
    message = _("Wrote {path}. It has no solutions and no teachers' pages. Its lessons: {names}.")
    names = ", ".join(dict.fromkeys(map(lesson_of, chosen)))
    click.echo(message.format(path=file, names=names))


def choose(course: Course, which: str | None, language: str, use: str | None) -> Lessons:
    asked = None if which is None else named(which)

    def wanted(name: str) -> bool:
        is_asked = asked is None or lesson_of(name) in asked
        return is_asked and not is_withheld(name) and (language, language_of(name)) != ("en", "zh")

    chosen = course.editions(wanted, use)
    if (unknown := (asked or set()) - set(map(lesson_of, chosen))) or not chosen:
        message = _("There is no lesson {name!r}. Name lessons as in 0-2 or 7,9,lab.")
        raise Refusal(message.format(name=min(unknown, default=which)))
    return chosen


def named(which: str) -> set[str]:
    """ "1-3, lab" names the lessons 1, 2, 3 and lab."""

    def spelled_out(span: re.Match[str]) -> str:
        return " ".join(map(str, range(int(span[1]), int(span[2]) + 1))) or span[0]

    spans = re.sub(r"\b(\d\d?)\s*[-–]\s*(\d\d?)\b", spelled_out, which)
    return set(map(plain, re.findall(r"[^\s,;，、]+", spans)))


def pack(
    course: Course, chosen: Lessons, language: str, hosted: bool, address: str | None
) -> Files:
    files = {name: notebooks.stored(notebook) for name, notebook in chosen.items()}
    files |= other_files(course, chosen)
    files |= students_pages(course, chosen, language, hosted)
    files = keep_language(files, language)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_bytes(content)
        wheel = set_up.build_wheel(Path(folder), Path(folder) / "dist")
        for name in files.keys() & chosen.keys():
            files[posixpath.join(posixpath.dirname(name), wheel.name)] = wheel.read_bytes()
            if hosted:
                with speaking(language_of(name)):
                    notebook = set_up.with_set_up(notebooks.parse(files[name]), wheel.name, address)
                files[name] = notebooks.stored(notebook)
    return files


def other_files(course: Course, chosen: Lessons) -> Files:
    """The library, the students' pages and the data, as they stand in the working copy.

    A file that git does not know may be a list of marks, and goes in only if a lesson names it.
    """
    if not course.committed:
        raise Refusal(_("The hand-out needs a git clone, to tell the course from your own files."))
    listing = ["git", "ls-files", "-z", "--exclude-standard", "--cached", "--others", *INCLUDED]
    text = "\n".join(cell.source for notebook in chosen.values() for cell in notebook.cells)
    files = {}
    for name in sorted(subprocess.check_output(listing, cwd=course.root).decode().split("\0")):
        if not (file := course.root / name).is_file() or file.suffix == ".ipynb":
            continue
        is_named = re.search(rf"(?<![\w-]){re.escape(file.name)}", text)
        if is_withheld(name):
            continue
        if not (name in course.committed or name.startswith("svmlib/") or is_named):
            message = _("{name} is left out, since no lesson names it. Commit it to hand it out.")
            click.echo(message.format(name=name))
            continue
        files[name] = file.read_bytes()
        if files[name].splitlines() != course.committed.get(name, b"").splitlines():
            click.echo(_("{name} goes out as it stands, which is not committed.").format(name=name))
    return files


def students_pages(course: Course, chosen: Lessons, language: str, hosted: bool) -> Files:
    """The READMEs with their tables of lessons, and what opens JupyterLab."""
    rows = {}
    for edition in ("en", "zh"):
        twins = sorted(chosen, key=lambda name: language_of(name) == edition)
        names = {english_of(name): name for name in twins}
        rows[edition] = [
            (notebooks.title(chosen[name]) or Path(name).stem, name, course.topics(name, edition))
            for name in map(names.__getitem__, in_order(names))
        ]
    return {
        name: PAGES.get_template(name).render(rows=rows, language=language, hosted=hosted).encode()
        for name in PAGES.list_templates()
    }


def keep_language(files: Files, language: str) -> Files:
    """Drop each page whose twin is in the language, and mend the links to whatever is not here."""
    stands_for = {name: name for name in files}
    for name in files:
        if language and (english := english_of(name)) != name and english in files:
            stands_for[name] = stands_for[english] = name if language == "zh" else english
    place = {name: name for name in stands_for.values()}
    if language == "zh":
        place["README.zh.md"] = "README.md"

    def mended(name: str) -> bytes:
        folder = posixpath.dirname(name)

        def replace(link: notebooks.Link) -> str:
            target = posixpath.normpath(posixpath.join(folder, link.path))
            here = stands_for.get(target) or stands_for.get(english_of(target))
            if not link.path or place.get(target) == target:
                return link.written
            if here == name:
                return ""  # the link to its twin
            return link.to(posixpath.relpath(place[here], folder or ".")) if here else link.text

        return _edit_text(name, files[name], lambda text: notebooks.relink(text, replace))

    return {place[name]: mended(name) for name in place}


def _edit_text(name: str, content: bytes, edit: Callable[[str], str]) -> bytes:
    if name.endswith(".md"):
        return edit(content.decode()).encode()
    if not name.endswith(".ipynb"):
        return content
    notebook = notebooks.parse(content)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = edit(cell.source)
    return notebooks.stored(notebook)
