import ast
import io
import string

import pytest
from babel.messages.mofile import read_mo
from project import ROOT

from svmlib import NotSeparableError, datasets, exercises, set_language, show, solve_dual
from svmlib.common.formatting import text_width
from svmteach.authoring import catalogue

EACH_PACKAGE = pytest.mark.parametrize("package", catalogue.PACKAGES)


@pytest.fixture
def chinese():
    set_language("zh")
    yield
    set_language("en")


def fields(text):
    return sorted(part[1:] for part in string.Formatter().parse(text) if part[1] is not None)


def is_marked(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("_", "N_", "F_")


@EACH_PACKAGE
def test_every_message_has_a_translation_with_the_same_fields(package):
    stored = catalogue.stored(catalogue.po_file(ROOT, package))
    pairs = [(m.id, stored.get(m.id, m.context)) for m in catalogue.messages(ROOT, package) if m.id]
    missing = [id for id, found in pairs if not found or found.fuzzy or not found.string]
    assert not missing, "run svmteach refresh --catalogues, then translate these"
    assert [id for id, found in pairs if set(fields(id)) != set(fields(found.string))] == []


@EACH_PACKAGE
def test_no_message_hides_from_babel(package):
    """Babel does not look inside an f-string, and an f-string is no message."""
    for path in catalogue.sources(ROOT, package):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.FormattedValue):
                assert not any(map(is_marked, ast.walk(node))), f"{path}:{node.lineno}"
            elif is_marked(node):
                assert not isinstance(node.args[0], ast.JoinedStr), f"{path}:{node.lineno}"


@EACH_PACKAGE
def test_the_compiled_catalogue_is_up_to_date(package):
    def translations(compiled):
        return {m.id: m.string for m in read_mo(io.BytesIO(compiled)) if m.id}

    po = catalogue.po_file(ROOT, package)
    wanted = translations(catalogue.compiled(catalogue.stored(po)))
    assert translations(po.with_suffix(".mo").read_bytes()) == wanted, "refresh the catalogues"


def test_a_lesson_only_in_english_needs_no_translations(tmp_path):
    notebooks = ["notebooks/01_ours.ipynb", "notebooks/zh/01_ours.ipynb", "notebooks/02_own.ipynb"]
    for name in ["svmlib/course/checks/ours.py", "svmlib/course/checks/own.py", *notebooks]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert [path.name for path in catalogue.sources(tmp_path, "svmlib")] == ["ours.py"]


def test_svmlib_speaks_chinese(chinese):
    assert "支持向量" in repr(solve_dual(*datasets.three_points()))
    with pytest.raises(NotSeparableError, match="硬间隔"):
        solve_dual(*datasets.xor())
    verdict = exercises.check("2.1", [1, 2, 3, 4])
    assert verdict.status == "not right yet" and "。" in verdict.reason
    set_language("en")
    assert "support vectors" in repr(solve_dual(*datasets.three_points()))


def test_chinese_sentences_have_no_space_between_them(chinese):
    verdict = exercises.check("2.3", [1, 2])
    assert (
        repr(verdict)
        == "练习 2.3：无法识别这个答案，所以没有判定对错。答案应是一个数。你的答案有 2 个数。"
    )


def test_a_lessons_headings_are_translated_and_the_users_words_are_not(chinese):
    lesson = show.table({"problem": ["dual", "primal"], "all 40 points": [1, 2]})
    assert repr(lesson).split() == ["问题", "全部", "40", "个点", "对偶问题", "1", "原始问题", "2"]
    own = show.table({"my parts {0}": ["good", "faulty"], "weight": ["dual", "primal"]})
    assert all(word in repr(own) for word in ["my parts {0}", "good", "weight", "dual"])


def test_chinese_columns_line_up(chinese):
    lines = repr(show.table({"类别": ["猫", "dog", "长颈鹿"], "n": [1, 2, 3]})).splitlines()
    assert len({text_width(line) for line in lines}) == 1


@pytest.mark.parametrize("language", ["fr", "zh_TW", "", None])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(ValueError, match='"en".*"zh"'):
        set_language(language)
