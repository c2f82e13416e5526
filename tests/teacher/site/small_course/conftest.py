"""A course of one lesson with its Chinese twin, and a teacher's own lesson with no marks."""

import base64
import io
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from project import ROOT

from svmlib.course.widgets.save_hook import WIDGET
from svmteach.cli import main
from svmteach.notebooks import METADATA

Image.new("RGB", (90, 60)).save(buffer := io.BytesIO(), "png")
PNG = {"image/png": base64.b64encode(buffer.getvalue()).decode()}
SLIDER = """from svmlib.live import LiveFigure, Slider
LiveFigure(lambda figure, a: figure.suptitle(a), a=Slider("a", [1, 2, 3], 2))"""
LESSON = """# {title}

{twin}

<!-- slide: {title}
output
-->

{prose} See the [answers](solutions/01_a.ipynb), and [appendix A.3](appendix_a.ipynb).

<!-- alt: {title} -->"""
EXERCISES = [
    "import numpy as np\n\nfrom svmlib import datasets, exercises, live, practice, solve_primal",
    "X, y = datasets.xor()\nmodel = solve_primal(X, y, C=1)\nboard = live.playground(X, y)",
    "text: Kept.\n\nRun this again after each move. <!-- notebook -->",
    "board.model",
    'text: ## Exercises\n\nRun the cell.\nFor a nudge, run `exercises.hint("1.1")`.',
    "text: Predict, then try the solver. <!-- notebook -->",
    'w, b = [..., ...], ...\nexercises.check("1.1", (w, b))',
    'def margin(w, b, X, y):\n    return ...\n\n\nexercises.check("1.2", margin)',
    'exercises.check("8.2", ...)',
    'practice.problem("dual", 1)',
    "practice.claims(1)",
]
APPENDIX = "# Proofs\n\n" + "Filler.\n\n" * 50 + "## A.3 Duality\n\nA *slack* $\\xi_i$ is room."
GUIDE = "# {}\n\n| a | b |\n|---|---|\n| 1 | {} |\n"


def cell_of(source):
    if source.startswith("text: "):
        return source.removeprefix("text: ")
    return new_code_cell(source, metadata={"tags": ["needs-notebook"] * ('"8.2"' in source)})


def write(file, *cells):
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.suffix != ".ipynb":
        file.write_text(*cells, encoding="utf-8")
    else:
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells, metadata=METADATA), file)


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    still = new_output("execute_result", {**PNG, "text/plain": "<Live figure: a>"})
    code = [new_code_cell(SLIDER, outputs=[still]), *map(cell_of, EXERCISES)]
    english = LESSON.format(title="Margins", twin="[中文](zh/01_a.ipynb)", prose="Wide.")
    chinese = LESSON.format(
        title="间隔", twin="[English](../01_a.ipynb)", prose="用拉格朗日乘子求解。"
    )
    language = new_code_cell('import svmlib\n\nsvmlib.set_language("zh")')
    write(root / "notebooks/01_a.ipynb", english, *code)
    write(root / "notebooks/zh/01_a.ipynb", chinese, language, *code)
    write(root / "notebooks/solutions/01_a.ipynb", "# Solutions\n\n## Exercise 1.1\n\nzugzwang")
    write(root / "notebooks/zh/solutions/01_a.ipynb", "# 解答\n\n## 练习 1.1\n\nzugzwang")
    write(
        root / "notebooks/20_mine.ipynb",
        new_markdown_cell("### No title\n\n![mine](attachment:a.png)", attachments={"a.png": PNG}),
        "Here is [my table](mine.csv).",
        new_code_cell("%matplotlib inline"),
        new_code_cell("...", outputs=[new_output("display_data", {WIDGET: {}, "text/plain": "b"})]),
        new_code_cell(SLIDER, outputs=[still]),
        new_code_cell(
            '@exercises.exercise("20.1")\ndef mine(word):\n    return word == "zugzwang"'
        ),
        new_code_cell('exercises.check("20.1", ...)'),
    )
    write(root / "notebooks/appendix_a.ipynb", APPENDIX)
    write(root / "notebooks/zh/appendix_a.ipynb", APPENDIX)
    write(root / "notebooks/mine.csv", "a,b")
    write(root / "README.md", "# Course\n\n[中文](README.zh.md)\n\n[One](notebooks/01_a.ipynb)")
    write(root / "README.zh.md", "# 课程\n\n[English](README.md)\n\n[指南](docs/teaching.zh.md)")
    write(root / "docs/changing.md", "# Changing\n\nzugzwang")
    write(root / "docs/start.md", "# Start")
    write(root / "docs/teaching.md", GUIDE.format("Guide to zugzwang", "Why? *Because.*"))
    write(root / "docs/teaching.zh.md", GUIDE.format("指南", "为什么？*因为。*"))
    shutil.copy(ROOT / "pyproject.toml", root)
    for folder in ("svmlib", "jupyter-config"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    return root


@pytest.fixture(scope="session")
def built(course):
    main(["site", "--course", course])
    return course / "site"


@pytest.fixture(scope="session")
def served(built, host):
    return host(built)
