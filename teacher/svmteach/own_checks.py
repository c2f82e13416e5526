"""A check that svmlib lacks travels in its notebook. It holds the answer, so it goes out packed."""

import ast
import base64
import textwrap
import zlib

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from . import notebooks, statements
from .language import _
from .notebooks import ROLE, id_of
from .statements import IMPORTS, Statement

PACKED = '''\
# {comment}
import base64
import zlib

packed = """
{packed}
"""
exec(zlib.decompress(base64.b64decode(packed)), {{"__name__": "teacher"}})'''


def pack(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Each check moves to a cell of its own, with whatever in its old cell only it uses."""
    parsed = [
        statements.statements(cell.source, f"<cell {place}>") if cell.cell_type == "code" else []
        for place, cell in enumerate(cells)
    ]
    body, made = [statement for own in parsed for statement in own], []
    for cell, own in zip(cells, parsed, strict=True):
        checks = {number: s for s in own if (number := _registers(s.node))}
        if not checks:
            made.append(cell)
            continue
        used, mentioned = set[Statement](), set[str]()
        for number, check in checks.items():
            needed = statements.needed(body[: body.index(check)], [check])
            made.append(_packed(number, [*needed, check]))
            used.update(needed)
            for place in (i for i, c in enumerate(cells) if number in notebooks.exercises_in(c)):
                mentioned |= notebooks.names_in(notebooks.question(cells[:place]))
        helpers = [s for s in own if s in used and not isinstance(s.node, IMPORTS)]
        later = [s for s in body[body.index(own[0]) :] if not (s in helpers or _registers(s.node))]
        hidden = {*checks.values(), *helpers} - {*statements.needed(helpers, later, mentioned)}
        if hidden != set(own):
            lines = cell.source.splitlines()
            gone = {line for s in hidden for line in range(len(lines))[s.lines]}
            code = "\n".join(line for at, line in enumerate(lines) if at not in gone)
            made.append(NotebookNode(cell, source=code.strip()))
    return made


def _packed(number: str, body: list[Statement]) -> NotebookNode:
    code = "\n".join(ast.unparse(statement.node) for statement in body)
    packed = textwrap.fill(base64.b64encode(zlib.compress(code.encode())).decode(), 88)
    comment = _("Run this cell. It is the check of exercise {number}, packed to spoil nothing.")
    source = PACKED.format(comment=comment.format(number=number), packed=packed)
    role = f"own-{id_of(number)}"
    metadata = {ROLE: role, "deletable": False, "editable": False}
    return new_code_cell(source, id=role, metadata=metadata)


def _registers(node: ast.stmt) -> str:
    """The number in `@exercises.exercise(number, hint)`, if the statement has that."""
    for decorator in getattr(node, "decorator_list", []):
        match decorator:
            case ast.Call(called, [ast.Constant(number), *_rest]):
                if ast.unparse(called).rpartition(".")[2] == "exercise":
                    return str(number)
    return ""
