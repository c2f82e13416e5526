import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest
from project import ROOT

from svmteach.cli import COMMANDS, main


@pytest.mark.parametrize("name", [None, *(command.name for command in COMMANDS)])
def test_help_has_an_example_in_either_language(name, capsys):
    main([*filter(None, [name]), "--help"])
    assert f"Example: svmteach {name or ''}" in capsys.readouterr().out
    main([*filter(None, [name]), "--help", "--language", "zh"])
    chinese = capsys.readouterr().out
    assert "示例：svmteach" in chinese and not re.search(r"Usage|Options|\b(the|and|of)\b", chinese)


def test_a_refusal_is_one_plain_message(tmp_path):
    with pytest.raises(SystemExit, match="^There are no lessons in"):
        main(["handout", "--course", tmp_path])


def test_imports_run_one_way():
    """Between the package's top-level modules and folders."""
    package, needs = ROOT / "teacher/svmteach", defaultdict(set)
    for file in package.rglob("*.py"):
        top, *below = file.relative_to(package).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(below) + 1:
                names = [node.module] if node.module else [alias.name for alias in node.names]
                needs[top] |= {name.partition(".")[0] for name in names}
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("notebooks") < order.index("course") < order.index("cli")
