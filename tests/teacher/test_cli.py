import re

import pytest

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
