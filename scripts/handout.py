"""Pack the lessons as they stand for students, without the answers and the teachers' pages."""

import argparse
import posixpath
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

import for_students
import nbformat
from for_students import FOR_TEACHERS, LINK, Refusal

from svmlib import set_language

ROOT = Path(__file__).resolve().parent.parent
PAGES = Path(__file__).parent / "handout_pages"
FOLDER = "svm-lessons"
INCLUDED = ["notebooks", "svmlib", "docs", "jupyter-config", "pyproject.toml", "requirements.txt"]
# Of the files that git does not know, these are plainly the course's. Any other may be a list of
# marks or a copy from class, and goes in only if a page names it.
OURS = re.compile(r"svmlib/.*|notebooks/(zh/)?(\d\d|lab|appendix)_(?!.*-Copy\d)[^/]*\.ipynb")
RULES = ("lab", "lab-zh", "$(READY)")

Files = dict[str, bytes]


def pack(
    target: Path,
    root: Path = ROOT,
    language: str | None = None,
    hosted: bool = False,
    address: str | None = None,
) -> list[str]:
    """Write the zip file. Returns what the teacher should know of its contents."""
    if not (committed := for_students.last_commit(root, *INCLUDED)):
        raise Refusal(
            "The hand-out needs a git clone, to tell the course from answers typed in it."
        )
    files, notes = gather(root, committed)
    files["Makefile"] = students_makefile((root / "Makefile").read_text("utf-8"), language).encode()
    for template in PAGES.glob("README*.md"):
        files[template.name] = students_readme(template, root, hosted).encode()
    files = keep_language(files, language)

    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_bytes(content)
        wheel = for_students.build_wheel(Path(folder), Path(folder) / "dist")
        for name in [name for name in files if name.endswith(".ipynb")]:
            files[posixpath.join(posixpath.dirname(name), wheel.name)] = wheel.read_bytes()
            if hosted:
                set_language(language_of(name))
                notebook = for_students.with_set_up(_read(files[name]), wheel.name, address)
                files[name] = nbformat.writes(notebook).encode()
    set_language("en")
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(files):
            archive.writestr(f"{FOLDER}/{name}", files[name])
    return notes


def gather(root: Path, committed: Files) -> tuple[Files, list[str]]:
    """The students' part of the working copy, and a note on each way it differs from the commit."""
    command = ["git", "ls-files", "-z", "--exclude-standard", "--cached", "--others", *INCLUDED]
    names = subprocess.check_output(command, cwd=root).decode().split("\0")
    present = sorted(n for n in names if (root / n).is_file() and not FOR_TEACHERS.search(n))
    files = {n: (root / n).read_bytes() for n in present if n in committed or OURS.fullmatch(n)}
    text = "\n".join(_sources(name, content) for name, content in files.items())
    starters, notes = for_students.starters(committed), []
    for name in present:
        if name not in files and not re.search(rf"(?<![\w-]){re.escape(Path(name).name)}", text):
            notes.append(f"{name}: left out, since no page names it. Commit it to hand it out.")
            continue
        files[name] = (root / name).read_bytes()
        if files[name] == committed.get(name):
            continue
        notes.append(f"{name}: packed as it stands, though that is not committed.")
        if name.endswith(".ipynb"):
            if restored := for_students.take_out_answers(notebook := _read(files[name]), starters):
                notes.append(for_students.say_restored(name, restored))
            files[name] = nbformat.writes(notebook).encode()
    return files, notes


def students_readme(template: Path, root: Path, hosted: bool) -> str:
    """The template with its steps, and the table of lessons from the README of the same name."""
    readme = (root / template.name).read_text("utf-8")
    rows = re.findall(r"^\| \[.*\]\(notebooks/.*\n", readme, re.MULTILINE)
    steps = PAGES / template.name.replace("README", "hosted" if hosted else "local")
    return template.read_text("utf-8").replace("STEPS\n", steps.read_text("utf-8")) + "".join(rows)


def students_makefile(makefile: str, language: str | None) -> str:
    """The variables, and the rules that need no script and no test."""
    rules = [rule for rule in RULES if (rule, language) not in [("lab", "zh"), ("lab-zh", "en")]]
    kept = []
    for block in makefile.strip().split("\n\n"):
        rule = re.search(r"^([^\s#:=]+):(?!=)", block, re.MULTILINE)
        if not rule or rule[1] in rules:
            kept.append(block)
        elif rule[1] == ".PHONY":
            kept.append(".PHONY: lab" if language == "en" else ".PHONY: lab lab-zh")
            kept += ["lab: lab-zh"] if language == "zh" else []
    return "\n\n".join(kept) + "\n"


def language_of(name: str) -> str:
    return "zh" if name.endswith(".zh.md") or name.startswith("notebooks/zh/") else "en"


def english_of(name: str) -> str:
    return name.replace(".zh.md", ".md").replace("notebooks/zh/", "notebooks/")


def keep_language(files: Files, language: str | None) -> Files:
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

        def link(found: re.Match[str]) -> str:
            path = unquote(found["target"] or "").partition("#")[0]
            if not path or re.match(r"[a-z]+:", path):
                return found[0]
            target = posixpath.normpath(posixpath.join(folder, path))
            if target not in stands_for:
                return found["text"]
            if place[stands_for[target]] == target == stands_for[target]:
                return found[0]
            if stands_for[target] == name:
                return ""  # the link to its twin
            return (
                f"[{found['text']}]({posixpath.relpath(place[stands_for[target]], folder or '.')})"
            )

        return _edit_text(name, files[name], lambda text: LINK.sub(link, text))

    return {place[name]: mended(name) for name in place}


def _edit_text(name: str, content: bytes, edit: Callable[[str], str]) -> bytes:
    if name.endswith(".md"):
        return edit(content.decode()).encode()
    if not name.endswith(".ipynb"):
        return content
    notebook = _read(content)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = edit(cell.source)
    return (nbformat.writes(notebook) + "\n").encode()


def _sources(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join(cell.source for cell in _read(content).cells)
    return content.decode() if name.endswith(".md") else ""


def _read(content: bytes) -> nbformat.NotebookNode:
    return nbformat.reads(content.decode(), as_version=4)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=f"{FOLDER}.zip")
    parser.add_argument("--language", choices=["en", "zh"], help="only this edition")
    parser.add_argument(
        "--hosted",
        action="store_true",
        help="each notebook starts with a cell that installs svmlib",
    )
    parser.add_argument(
        "--address",
        type=for_students.site_address,
        help="of your site, such as https://example.org/svm/, to install from; implies --hosted",
    )
    options = parser.parse_args()
    hosted = options.hosted or bool(options.address)
    try:
        notes = pack(options.file, ROOT, options.language, hosted, options.address)
    except Refusal as refusal:
        sys.exit(str(refusal))
    print(*notes, f"Wrote {options.file}", sep="\n")
