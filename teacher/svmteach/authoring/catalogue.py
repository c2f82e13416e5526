"""Bring the Chinese catalogues up to date with the messages in the code, and compile them."""

import ast
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from svmlib.common.language import NUMBER

from .. import statements

PACKAGES = ("svmlib", "teacher/svmteach")  # each has its own, so students get only svmlib's
KEYWORDS = {**DEFAULT_KEYWORDS, "F_": None}  # F_ marks the words of figures


def po_file(root: Path, package: str) -> Path:
    """The .mo beside it is committed too, so that a wheel and an install from git both have it."""
    return root / package / "locale/zh/LC_MESSAGES" / f"{Path(package).name}.po"


def sources(root: Path, package: str) -> Iterator[Path]:
    """All its code, but for the modules of lessons that exist only in English."""
    for path in sorted(root.glob(f"{package}/**/*.py")):
        twins = root.glob(f"notebooks/zh/*{path.stem}.ipynb")
        if any(twins) or not any(root.glob(f"notebooks/*_{path.stem}.ipynb")):
            yield path


def phrases(node: ast.AST) -> Iterator[str]:
    """The strings in a notebook's code that may become headings or labels."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not isinstance(node, ast.Compare) and not _takes_no_phrase(node):
        for child in ast.iter_child_nodes(node):
            is_a_key = (
                isinstance(node, ast.Subscript)
                and child is node.slice
                and isinstance(node.ctx, ast.Load)
            )
            is_an_option = isinstance(child, ast.keyword) and child.arg not in ("label", "name")
            is_a_docstring = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
            if not (is_a_key or is_an_option or is_a_docstring):
                yield from phrases(child)


def _takes_no_phrase(node: ast.AST) -> bool:
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return bool(
        re.search(r"(^exercises|^practice|^np\.)|(query|panels|Pipeline|files|list)$", called)
    )


def lesson_words(root: Path) -> Iterator[tuple[str, Path]]:
    """What `svmlib.common.language.lesson_words` looks up, from each translated notebook."""
    for path in sorted(root.glob("notebooks/zh/**/*.ipynb")):
        if ".ipynb_checkpoints" in path.parts:
            continue
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                for text in phrases(statements.parse("".join(cell["source"]))):
                    if re.search("[a-z]{3}| [a-z]{2} ", text) and not re.search(r"\w_", text):
                        yield NUMBER.sub("{}", text), path


def messages(root: Path, package: str) -> Catalog:
    found = Catalog()
    for path in sources(root, package):
        for _line, message, *_rest in extract_from_file("python", path, KEYWORDS):
            found.add(message, locations=[(path.relative_to(root).as_posix(), 0)])
    for text, path in lesson_words(root) if package == "svmlib" else ():
        found.add(text, locations=[(path.relative_to(root).as_posix(), 0)], context="lesson")
    return found


def stored(po: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(po.read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(written := io.BytesIO(), catalogue)
    return written.getvalue()


def store(catalogue: Catalog, po: Path) -> None:
    with po.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    po.with_suffix(".mo").write_bytes(compiled(stored(po)))


def update(root: Path) -> None:
    """A changed message keeps its old translation, marked fuzzy, and is not used until checked."""
    for package in PACKAGES:
        catalogue = stored(po := po_file(root, package))
        catalogue.update(messages(root, package), update_creation_date=False)
        store(catalogue, po)
