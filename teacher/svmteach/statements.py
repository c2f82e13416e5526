"""A cell's code as statements: running them, and finding those that a name depends on.

This also runs under Pyodide, so it needs the standard library alone.
"""

import ast
import copy
import functools
import re
import symtable
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
IMPORTS = (ast.Import, ast.ImportFrom)
MAGIC = re.compile(r"(?P<indent>\s*)(?:[%!?].*|[\w.]+\?\??\s*)")


@dataclass(frozen=True)
class Statement:
    file: str
    node: ast.stmt
    reads: frozenset[str]
    changes: frozenset[str]
    replaces: frozenset[str]  # those of `changes` whose earlier value no longer matters

    @property
    def lines(self) -> slice:
        """Of its cell's."""
        parts = [self.node, *getattr(self.node, "decorator_list", [])]
        return slice(min(part.lineno for part in parts) - 1, self.node.end_lineno)


def parse(code: str, file: str = "<cell>") -> ast.Module:
    """A cell's code, with `pass` for each line that is IPython's own, such as `%pip` or `!ls`."""
    lines = code.split("\n")
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines), file)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (magic := MAGIC.fullmatch(lines[at])):
                raise
            lines[at] = magic["indent"] + "pass"


def run(code: str, file: str, names: dict[str, Any]) -> Any:
    """Run a cell, and return what Jupyter would show: the value of a last expression."""
    tree = parse(code, file)
    shown = tree.body[-1].value if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(ast.Module(tree.body[:-1], []) if shown else tree, file, "exec"), names)
    return shown and eval(compile(ast.Expression(shown), file, "eval"), names)


@functools.cache
def statements(code: str, file: str = "<cell>") -> list[Statement]:
    """A cell's statements, with one for each imported name. There are none if it does not parse."""
    try:
        nodes = [part for node in parse(code, file).body for part in _split(node)]
        return [_statement(file, node) for node in nodes]
    except SyntaxError:
        return []


def needed(
    earlier: Sequence[Statement], later: Sequence[Statement] = (), names: Iterable[str] = ()
) -> list[Statement]:
    """Those of `earlier` that the `later` statements and then these names depend on, in order."""
    everything = _with_hidden_effects([*earlier, *later])
    own = {s.node.name for s in later if isinstance(s.node, DEFINITIONS)}
    wanted = set(names)
    for statement in reversed(everything[len(earlier) :]):
        late = own if isinstance(statement.node, DEFINITIONS) else set()
        wanted = wanted - statement.replaces | statement.reads - late
    chosen = []
    for place in reversed(range(len(earlier))):
        if (statement := everything[place]).changes & wanted:
            chosen.append(statement)
            wanted = wanted - statement.replaces | statement.reads
    return chosen[::-1]


def provide(chosen: Iterable[Statement], names: dict[str, Any]) -> dict[str, Exception]:
    """Run them in `names`. A name that cannot be had is left out, never left stale.

    Returns why each missing name is so.
    """
    missing: dict[str, Exception] = {}
    for statement in chosen:
        try:
            exec(compile(ast.Module([statement.node], []), statement.file, "exec"), names)
        except Exception as error:
            cause = missing.get(error.name or "", error) if isinstance(error, NameError) else error
            for name in statement.changes:
                names.pop(name, None)
                missing[name] = cause
    return {name: cause for name, cause in missing.items() if name not in names}


def _split(node: ast.stmt) -> Iterator[ast.stmt]:
    if not isinstance(node, IMPORTS):
        yield node
        return
    for name in node.names:
        single = copy.copy(node)
        single.names = [name]
        yield single


def _statement(file: str, node: ast.stmt) -> Statement:
    bound, altered = set(), set()
    for part in _in_own_scope(node):
        if isinstance(part, DEFINITIONS):
            bound.add(part.name)
        elif isinstance(part, ast.alias):
            bound.add(part.asname or part.name.partition(".")[0])
        elif isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
            bound.add(part.id)
        elif isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            altered |= _owner(part)
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            altered |= _owner(part.value.func)  # as in steps.append(...)
    reads = frozenset(_globals_read(symtable.symtable(ast.unparse(node), file, "exec")))
    plain = isinstance(node, (ast.Assign, *DEFINITIONS, *IMPORTS))
    return Statement(
        file, node, reads, frozenset(bound | altered), frozenset(bound if plain else ())
    )


def _in_own_scope(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _in_own_scope(child)


def _owner(node: ast.expr) -> set[str]:
    """The X of X[0].flat. A bare name has no owner."""
    if not isinstance(node, ast.Subscript | ast.Attribute):
        return set()
    return {node.value.id} if isinstance(node.value, ast.Name) else _owner(node.value)


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child)


def _with_hidden_effects(statements: list[Statement]) -> list[Statement]:
    """To use a function is to read what it reads, and to draw from a generator is to change it."""
    inside: dict[str, frozenset[str]] = {}
    modules, generators, result = set[str](), set[str](), []
    for statement in statements:
        node, reads = statement.node, statement.reads
        while more := {name for read in reads for name in inside.get(read, ())} - reads:
            reads |= more
        changes = statement.changes - modules | statement.replaces
        if not isinstance(node, DEFINITIONS):
            changes |= reads & generators
        result.append(replace(statement, reads=reads, changes=changes))

        value = getattr(node, "value", None)
        is_function = isinstance(node, DEFINITIONS) or isinstance(value, ast.Lambda)
        inside |= dict.fromkeys(statement.replaces, statement.reads if is_function else frozenset())
        modules -= statement.replaces
        generators -= statement.replaces
        if isinstance(node, IMPORTS):
            modules |= statement.replaces  # plt.show() does not change plt
        elif isinstance(value, ast.Call) and ast.unparse(value.func).endswith("default_rng"):
            generators |= statement.replaces
    return result
