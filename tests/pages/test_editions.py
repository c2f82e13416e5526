"""The Chinese edition says what the English one says."""

import copy
import re

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from project import NOTEBOOKS, ROOT
from prose import CODE_OR_MATHS, linked_files, passages

from svmteach import editions, notebooks
from svmteach.authoring import catalogue

NOTEBOOKS = {path: editions.original_of(path) for path in NOTEBOOKS if editions.original_of(path)}
PAGES = {
    path: path.with_name(path.name.replace(".zh", ""))
    for path in [*ROOT.glob("*.zh.md"), *ROOT.glob("docs/*.zh.md")]
}
ENGLISH_OF = NOTEBOOKS | PAGES


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(ROOT)))


@each(NOTEBOOKS)
def test_the_editions_agree(path):
    faults = list(editions.differences(notebooks.read(NOTEBOOKS[path]), notebooks.read(path)))
    assert not faults, "\n".join(faults)


@each(ENGLISH_OF)
def test_twins_link_to_each_other_and_other_links_stay_in_their_edition(path):
    english = ENGLISH_OF[path]
    assert set(linked_files(path)) & set(ENGLISH_OF.values()) == {english}
    assert set(linked_files(english)) & set(ENGLISH_OF) == {path}


@each(ENGLISH_OF)
def test_chinese_is_written_and_rendered_as_chinese(path):
    for passage in passages(path):
        text = re.sub(r"<!--.*?-->", "", CODE_OR_MATHS.sub("$x$", passage), flags=re.DOTALL)
        rendered = MarkdownIt().enable("table").render(text)
        assert not re.findall(r".{0,12}\*.{0,12}", rendered), "emphasis is left as asterisks"
        assert not re.findall(r".{0,12}[一-鿿][,.;:?!]", rendered), "half-width punctuation"


def test_no_stored_chinese_output_has_a_lessons_english_phrase():
    known = catalogue.stored(catalogue.po_file(ROOT, "svmlib"))
    phrases = {m.id for m in known if m.context and " " in m.id and m.id not in m.string}
    for path in NOTEBOOKS:
        outputs = [o for cell in notebooks.read(path).cells for o in cell.get("outputs", [])]
        text = "\n".join(o.get("text") or o.data.get("text/plain", "") for o in outputs)
        assert phrases.isdisjoint(re.split(r"\n|  +", text)), path


@pytest.fixture
def pair():
    text = "### Exercise 1.1\n\nUse (1.2).\n\n$$a = b \\tag{1.2}$$"
    english = new_notebook(cells=[new_markdown_cell(text, id="text"), new_code_cell("1", id="c")])
    chinese = copy.deepcopy(english)
    chinese.cells[0].source = "### 练习 1.1\n\n利用式 (1.2)。\n\n$$a = b \\tag{1.2}$$"
    editions.carry_across(english, chinese)
    editions.accept(english, chinese)
    assert list(editions.differences(english, chinese)) == []
    return english, chinese


@pytest.mark.parametrize(
    "edition, cell, old, new, fault",
    [
        (0, 0, "Use", "Now use", "cell text .* has changed since"),
        (0, 1, "1", "2", "cell c .* other code"),
        (1, 0, "a = b", "a = c", "other displayed formulas"),
        (1, 0, "(1.2)", "(1.3)", "other equation numbers"),
        (1, 0, "练习 1.1", "练习 1.2", "other headings or exercises"),
        (1, 1, "zh", "en", "other code"),
        (1, 0, "a = b", "a = b\\text{if}", "English words"),
    ],
)
def test_drift_is_named(pair, edition, cell, old, new, fault):
    changed = pair[edition].cells[cell]
    changed.source = changed.source.replace(old, new)
    [found] = editions.differences(*pair)
    assert re.search(fault, found)


def test_code_is_carried_across_and_new_text_asks_for_its_translation(pair):
    english, chinese = pair
    english.cells[1].source = "2"
    english.cells[2:2] = [new_code_cell("3", id="new-code"), new_markdown_cell("New", id="new")]
    editions.carry_across(english, chinese)
    nbformat.validate(chinese)
    assert [cell.source for cell in chinese.cells[1:]] == [editions.SET_UP + "2", "3", "New"]
    [found] = editions.differences(english, chinese)
    assert found.startswith("cell new ")
