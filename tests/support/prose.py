"""The text of the notebooks and docs."""

import re

import nbformat

FORMULA = re.compile(r"\$\$(.+?)\$\$", re.DOTALL)
CODE_OR_MATHS = re.compile(r"```.*?```|`[^`\n]+`|\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)


def passages(path):
    """A notebook's text cells, or the whole of a page."""
    if path.suffix != ".ipynb":
        return [path.read_text(encoding="utf-8")]
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def linked_files(path):
    text = "\n".join(CODE_OR_MATHS.sub("", passage) for passage in passages(path))
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", text)
    return [(path.parent / target).resolve() for target in targets]
