"""Bring the Chinese catalogue up to date with the messages in the code, and compile it."""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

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


def messages() -> Catalog:
    found = Catalog()
    for path in sources():
        for _line, message, *_rest in extract_from_file("python", path, KEYWORDS):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)])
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
