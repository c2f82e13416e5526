"""The notebooks and docs as a reader finds them."""

import re

import nbformat
import pytest
from project import NOTEBOOKS, ROOT
from prose import linked_files, passages

from svmteach.course import Course

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def name(path):
    return str(path.relative_to(ROOT))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_notebook_is_stored_clean(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)
        if cell.source.startswith("live.") or "plt.show()" in cell.source:
            assert "image/png" in cell.outputs[-1].data
    text = nbformat.writes(notebook).lower()
    assert "vnd.jupyter.widget" not in text
    assert not re.search("nbval[-_]", text), "a cell is exempt from comparison"


@pytest.mark.parametrize("path", [*NOTEBOOKS, *PAGES], ids=name)
def test_links_lead_somewhere(path):
    assert [target for target in linked_files(path) if not target.exists()] == []


@pytest.mark.parametrize(("language", "readme"), [("en", "README.md"), ("zh", "README.zh.md")])
def test_the_readme_has_the_lessons_topics(language, readme):
    rows = re.findall(r"\((notebooks/\S+)\) \| (.*) \|", (ROOT / readme).read_text("utf-8"))
    assert rows and rows == [(file, Course(ROOT).topics(file, language)) for file, _topics in rows]


def test_the_readme_example_prints_what_it_says(capsys):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    exec(example, {})
    promised = re.findall(r"^print\(.*  # (.*)$", example, re.MULTILINE)
    assert promised and capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("path", [p for p in NOTEBOOKS if p.parent.name == "solutions"], ids=name)
def test_a_solution_quotes_the_exercise_as_it_is_set(path):
    lesson = "\n".join(passages(path.parent.parent / path.name))
    for passage in passages(path):
        if re.match(r"## \S+ \d+\.\d+\n", passage):
            assert passage.split("\n\n")[1] in lesson
