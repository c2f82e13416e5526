"""Bring the Chinese catalogue up to date with the messages in the code, and compile it."""

import ast
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from svmlib.common.language import NUMBER

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "svmlib" / "locale" / "zh" / "LC_MESSAGES" / "svmlib.po"
MO = PO.with_suffix(".mo")  # committed, so that a wheel and an install from git both have it
KEYWORDS = {**DEFAULT_KEYWORDS, "F_": None}  # F_ marks the words of figures


def sources(root: Path = ROOT) -> Iterator[Path]:
    """All code, but for the modules of lessons that exist only in English."""
    for path in sorted([*root.glob("svmlib/**/*.py"), *root.glob("scripts/**/*.py")]):
        twins = root.glob(f"notebooks/zh/*{path.stem}.ipynb")
        if any(twins) or not any(root.glob(f"notebooks/*_{path.stem}.ipynb")):
            yield path


def phrases(node: ast.AST) -> Iterator[str]:
    """The strings in a notebook's code that may become headings or labels."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not isinstance(node, ast.Compare) and not _takes_no_phrase(node):
        for child in ast.iter_child_nodes(node):
            is_a_key = child is getattr(node, "slice", None) and isinstance(node.ctx, ast.Load)
            is_an_option = isinstance(child, ast.keyword) and child.arg not in ("label", "name")
            is_a_docstring = isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant)
            if not (is_a_key or is_an_option or is_a_docstring):
                yield from phrases(child)


def _takes_no_phrase(node: ast.AST) -> bool:
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return bool(
        re.search(r"(^exercises|^practice|^np\.)|(query|panels|Pipeline|files|list)$", called)
    )


def lesson_words(root: Path = ROOT) -> Iterator[tuple[str, Path]]:
    """What `svmlib.common.language.lesson_words` looks up, from each translated notebook."""
    for path in sorted(root.glob("notebooks/zh/**/*.ipynb")):
        if ".ipynb_checkpoints" in path.parts:
            continue
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                code = re.sub(r"(?m)^[%!].*", "", "".join(cell["source"]))
                for text in phrases(ast.parse(code)):
                    if re.search("[a-z]{3}| [a-z]{2} ", text) and not re.search(r"\w_", text):
                        yield NUMBER.sub("{}", text), path


def messages() -> Catalog:
    found = Catalog()
    for path in sources():
        for _line, message, *_rest in extract_from_file("python", path, KEYWORDS):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
    for text, path in lesson_words():
        found.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)], context="lesson")
    return found


def stored() -> Catalog:
    return pofile.read_po(io.BytesIO(PO.read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(written := io.BytesIO(), catalogue)
    return written.getvalue()


def update() -> None:
    """A changed message keeps its old translation, marked fuzzy, and is not used until checked."""
    catalogue = stored()
    catalogue.update(messages(), update_creation_date=False)
    with PO.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    MO.write_bytes(compiled(stored()))


if __name__ == "__main__":
    update()
