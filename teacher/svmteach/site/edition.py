"""The course in one language: which file each page is made from, and where its links lead."""

import contextlib
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from myst_parser.mdit_to_docutils.base import default_slugify

from .. import notebooks
from ..course import Course, is_withheld, language_of
from . import SourceError

NAMES = {"en": "English", "zh": "中文"}
TAGS = {"en": "en", "zh": "zh-CN"}
ABOUT = "about"  # the README's page
NUMBERED_HEADING = re.compile(r"(?m)^#{2,} (?:Exercise |练习 )?(\w+\.\w+)")


def up(page: str) -> str:
    """The way from a page to the top of the site."""
    return "../" * (page.count("/") + 1)


def page_of(name: str) -> str:
    page = re.sub(r"^notebooks/(zh/)?|(\.zh)?\.(md|ipynb)$", "", name)
    return ABOUT if page == "README" else page


@dataclass(frozen=True)
class Edition:
    course: Course
    chosen: dict[str, nbformat.NotebookNode]  # the notebooks that go out, in every language
    language: str
    solutions: bool = False  # and the teachers' pages
    wheel: str = ""  # its file's name
    address: str | None = None  # of the published site

    @cached_property
    def sources(self) -> dict[str, str]:
        """Each page's file. A page with no twin in this language takes the one that exists."""
        patterns = ["README*.md", "CHANGELOG.md", "docs/*.md"]
        texts = [self.course.name(file) for p in patterns for file in self.course.root.glob(p)]
        names = [name for name in [*texts, *self.chosen] if not self.withholds(name)]
        names.sort(key=lambda name: language_of(name) == self.language)
        return dict(sorted({page_of(name): name for name in names}.items()))

    @property
    def notebooks(self) -> list[str]:
        return [page for page, name in self.sources.items() if name in self.chosen]

    @property
    def lessons(self) -> list[str]:
        lessons = [page for page in self.notebooks if "/" not in page]
        return sorted(lessons, key=lambda page: page.startswith("appendix"))

    def withholds(self, name: str) -> bool:
        return not self.solutions and is_withheld(name)

    def notebook(self, page: str) -> nbformat.NotebookNode:
        notebook = nbformat.from_dict(self.chosen[self.sources[page]])
        if not notebooks.title(notebook):
            notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {Path(page).name}"))
        return notebook

    def guide(self) -> str:
        """The teaching guide. Its questions are on the slides, even where it is itself withheld."""
        twins = [self.course.root / f"docs/teaching{part}.md" for part in (f".{self.language}", "")]
        return next((twin.read_text("utf-8") for twin in twins if twin.exists()), "")

    def section(self, page: str, words: str) -> str:
        """The anchor of the page's heading whose number, such as A.3, is among the words."""
        if page in self.lessons and (numbers := re.findall(r"[A-Z\d]+\.\d+", words)):
            cells = self.chosen[self.sources[page]].cells
            if any(numbers[0] in NUMBERED_HEADING.findall(cell.source) for cell in cells):
                return f"#section-{numbers[0]}"
        return ""

    @contextlib.contextmanager
    def reading(self, page: str) -> Iterator[None]:
        """Name the page's file in any fault that is found."""
        try:
            yield
        except SourceError as error:
            raise SourceError(f"{self.sources[page]}: {error}") from None

    def relink(self, markdown: str, page: str, deck: bool = False) -> str:
        """Point a page's links at pages, or at files to copy (/name). Any other becomes text."""
        source = self.sources[page]

        def replace(link: notebooks.Link) -> str:
            name = posixpath.normpath(posixpath.join(posixpath.dirname(source), link.path))
            name = name if link.path else source
            file, target = self.course.root / name, page_of(name)
            if target not in self.sources:
                is_page = name.endswith((".md", ".ipynb"))  # one that does not go out
                expected = file.exists() or name in self.course.committed or is_withheld(name)
                if not deck and (name.startswith("..") or not expected):  # the page reports it
                    raise SourceError(f"The link to {link.path} leads nowhere.")
                if deck or is_page or not file.is_file() or is_withheld(name):
                    return link.text
                return link.to(f"/{name}")
            if target == page and name != source:
                return ""  # the link to the twin, which the page's own switch replaces
            section = self.section(target, link.text)
            if deck:
                return link.to(f"../{target}.html{section}")
            address = posixpath.relpath(target, posixpath.dirname(page) or ".")
            if section:
                return f'<a href="{address}.html{section}">{link.text}</a>'
            address += Path(self.sources[target]).suffix
            if link.anchor and name == self.sources[target]:  # a twin's headings are not the same
                address += "#" + default_slugify(link.anchor)
            return link.to(address)

        return notebooks.relink(markdown, replace)
