"""A Sphinx extension that writes what search.js looks through.

Sphinx's own search knows nothing of where a term is defined, or of Chinese, and quotes raw TeX.
"""

import json
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

PASSAGES = (nodes.paragraph, nodes.title, nodes.literal_block)
TERMS = (nodes.strong, nodes.emphasis)  # as a lesson sets a term where it defines it
_pages: dict[str, dict[str, Any]] = {}


def note_page(app: Sphinx, doctree: nodes.document, name: str) -> None:
    passages = []
    for node in doctree.findall(lambda node: isinstance(node, PASSAGES)):
        section = node
        while section.parent and not isinstance(section, nodes.section):
            section = section.parent
        parts = [""]  # words and formulas in turn
        for piece in _pieces(node):
            if isinstance(piece, nodes.math):
                parts += [piece.astext(), ""]
            else:
                parts[-1] += piece.astext()
        heading = isinstance(node, nodes.title)
        terms = [term.astext() for term in node.findall(lambda part: isinstance(part, TERMS))]
        anchor = next(iter(section["ids"]), "")
        passages.append({"parts": parts, "terms": terms, "anchor": anchor, "heading": heading})
    title = "".join(piece.astext() for piece in _pieces(app.env.titles[name]))
    lesson = "/" not in name and app.env.doc2path(name).suffix == ".ipynb"
    _pages[name] = {"name": name, "title": title, "lesson": lesson, "passages": passages}


def _pieces(node: nodes.Node) -> Iterator[nodes.Node]:
    if isinstance(node, nodes.Text | nodes.math):
        yield node
    elif not isinstance(node, nodes.raw | nodes.math_block):
        for child in node.children:
            yield from _pieces(child)


def write_passages(app: Sphinx, error: Exception | None) -> None:
    pages = json.dumps([_pages[name] for name in sorted(_pages)], ensure_ascii=False)
    (app.outdir / "searchindex.js").write_text(f"const PASSAGES = {pages};", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", note_page)
    app.connect("build-finished", write_passages)
