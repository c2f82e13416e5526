"""A cell's code as statements, and which of them give a name its value."""

import ast
import re
import warnings
from collections.abc import Iterable

from IPython.core.inputtransformer2 import TransformerManager

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def python(source: str) -> str:
    """With IPython's `%` and `!` lines as calls."""
    return TransformerManager().transform_cell(source)


def statements(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(python(source)).body


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", text))


def bound(node: ast.AST) -> set[str]:
    """The global names that it sets, or whose entries it sets."""
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, SCOPES):
        return set()
    if isinstance(node, ast.Name | ast.Subscript | ast.Attribute):
        stored = isinstance(node.ctx, ast.Store)
        while isinstance(node, ast.Subscript | ast.Attribute):
            node = node.value
        return {node.id} if stored and isinstance(node, ast.Name) else set()
    return set().union(*map(bound, ast.iter_child_nodes(node)))


def used(node: ast.AST) -> set[str]:
    """The global names that it reads."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    if isinstance(node, ast.AugAssign):
        return bound(node.target) | used(node.target) | used(node.value)
    names = set().union(*map(used, ast.iter_child_nodes(node)))
    if isinstance(node, SCOPES):
        for inner in ast.walk(node):
            if isinstance(inner, ast.arg):
                names.discard(inner.arg)
            elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                names.discard(inner.id)
    return names


def needed(body: list[ast.stmt], names: Iterable[str]) -> list[ast.stmt]:
    """The statements that give these names the values that they have at the end."""
    wanted, kept = set(names), []
    for statement in reversed(body):
        if bound(statement) & wanted:
            kept.append(statement)
            if not isinstance(statement, ast.For | ast.While | ast.If):  # which may set nothing
                wanted -= bound(statement)
            wanted |= used(statement)
    return kept[::-1]
