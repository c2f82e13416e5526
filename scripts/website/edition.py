"""The course in one language: which file each page is made from, and where its links lead."""

import contextlib
import posixpath
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

import for_students
import nbformat
from for_students import FOR_TEACHERS, LINK
from myst_parser.mdit_to_docutils.base import default_slugify

from . import SourceError, marks

NAMES = {"en": "English", "zh": "中文"}
TAGS = {"en": "en", "zh": "zh-CN"}
ABOUT = "about"  # the README's page
WITHHELD = re.compile(r"^tests/|\.(md|ipynb)$")  # answers, and what Sphinx would take for a page
NUMBERED_HEADING = re.compile(r"(?m)^#{2,} (?:Exercise |练习 )?(\w+\.\w+)")


def up(page: str) -> str:
    """The way from a page to the top of the site."""
    return "../" * (page.count("/") + 1)


@dataclass(frozen=True)
class Edition:
    root: Path
    language: str
    solutions: bool = True  # and the teachers' pages
    wheel: str = ""  # its file's name
    address: str | None = None  # of the published site

    @cached_property
    def sources(self) -> dict[str, Path]:
        """Each page's file. A page with no twin in this language takes the one that exists."""
        patterns = ["README*.md", "CHANGELOG.md", "docs/*.md"]
        patterns += [
            f"notebooks/{sub}*.ipynb" for sub in ("", "zh/", "solutions/", "zh/solutions/")
        ]
        files = [file for pattern in patterns for file in self.root.glob(pattern)]
        files = [file for file in files if not self.withholds(file)]
        files.sort(key=lambda file: self.language_of(file) == self.language)
        return dict(sorted({self.page_of(file): file for file in files}.items()))

    @property
    def notebooks(self) -> list[str]:
        return [page for page, file in self.sources.items() if file.suffix == ".ipynb"]

    @property
    def lessons(self) -> list[str]:
        lessons = [page for page in self.notebooks if "/" not in page]
        return sorted(lessons, key=lambda page: page.startswith("appendix"))

    @cached_property
    def starters(self) -> dict[str, set[str]]:
        return for_students.starters(for_students.last_commit(self.root, "notebooks"))

    def withholds(self, file: Path) -> bool:
        name = file.relative_to(self.root).as_posix()
        return not self.solutions and bool(FOR_TEACHERS.search(name))

    def language_of(self, file: Path) -> str:
        chinese = file.name.endswith(".zh.md") or file.is_relative_to(self.root / "notebooks/zh")
        return "zh" if chinese else "en"

    def page_of(self, file: Path) -> str:
        name = file.relative_to(self.root).as_posix()
        name = re.sub(r"^notebooks/(zh/)?|(\.zh)?\.(md|ipynb)$", "", name)
        return ABOUT if name == "README" else name

    def notebook(self, page: str) -> nbformat.NotebookNode:
        notebook = nbformat.read(self.sources[page], as_version=4)
        if not self.solutions and (
            numbers := for_students.take_out_answers(notebook, self.starters)
        ):
            name = self.sources[page].relative_to(self.root).as_posix()
            print(for_students.say_restored(name, numbers), file=sys.stderr)
        if not marks.title(notebook):
            notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {Path(page).name}"))
        return notebook

    def guide(self) -> str:
        """The teaching guide. Its questions are on the slides, even where it is itself withheld."""
        twins = [self.root / f"docs/teaching{part}.md" for part in (f".{self.language}", "")]
        return next((twin.read_text("utf-8") for twin in twins if twin.exists()), "")

    def section(self, page: str, words: str) -> str:
        """The anchor of the page's heading whose number, such as A.3, is among the words."""
        if page in self.lessons and (numbers := re.findall(r"[A-Z\d]+\.\d+", words)):
            cells = nbformat.read(self.sources[page], as_version=4).cells
            if any(numbers[0] in NUMBERED_HEADING.findall(cell.source) for cell in cells):
                return f"#section-{numbers[0]}"
        return ""

    @contextlib.contextmanager
    def reading(self, page: str) -> Iterator[None]:
        """Name the page's file in any fault that is found."""
        try:
            yield
        except (SourceError, for_students.Refusal) as error:
            raise SourceError(f"{self.sources[page].relative_to(self.root)}: {error}") from None

    def relink(self, markdown: str, page: str, deck: bool = False) -> str:
        """Point a page's links at pages, or at files to copy (/name). Any other becomes text."""
        source = self.sources[page]

        def link(found: re.Match[str]) -> str:
            if not found["target"] or re.match(r"[a-z]+:", found["target"]):
                return found[0]
            path, _hash, anchor = unquote(found["target"]).partition("#")
            file = (source.parent / path).resolve() if path else source
            if not file.is_relative_to(self.root) or not (file.exists() or "solutions" in path):
                if deck:  # the page reports it
                    return found["text"]
                raise SourceError(f"The link to {path} leads nowhere.")
            target = self.page_of(file)
            if target not in self.sources:
                name = file.relative_to(self.root).as_posix()
                if deck or not file.is_file() or WITHHELD.search(name) or self.withholds(file):
                    return found["text"]
                return f"{found['image']}[{found['text']}](/{name})"
            if target == page and file != source:
                return ""  # the link to the twin, which the page's own switch replaces
            section = self.section(target, found["text"])
            if deck:
                return f"[{found['text']}](../{target}.html{section})"
            address = posixpath.relpath(target, posixpath.dirname(page) or ".")
            if section:
                return f'<a href="{address}.html{section}">{found["text"]}</a>'
            address += self.sources[target].suffix
            if anchor and file == self.sources[target]:  # a twin's headings are not the same
                address += "#" + default_slugify(anchor)
            return f"[{found['text']}]({address})"

        return LINK.sub(link, markdown)
