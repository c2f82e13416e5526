import shutil
import subprocess

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from project import ROOT

from svmteach import editions, notebooks


class Clone:
    """A committed course of two lessons, the first with a Chinese twin and a solution."""

    STARTER = 'w = ...\nexercises.check("1.1", w)'

    def __init__(self, root):
        self.root = root
        links = "[中文](zh/01_a.ipynb) [it](solutions/01_a.ipynb) [next](02_b.ipynb)"
        english = self.write("01_a", f"# One\n\n{links}", self.STARTER)
        chinese = self.write("zh/01_a", "# 一\n\n[English](../01_a.ipynb)", self.STARTER)
        editions.carry_across(english, chinese)
        editions.accept(english, chinese)
        notebooks.write(chinese, root / "notebooks/zh/01_a.ipynb")
        self.write("02_b", "# Two", "1 + 1")
        self.write("solutions/01_a", "zugzwang", self.STARTER.replace("...", "1"))
        shutil.copy(ROOT / "pyproject.toml", root)
        shutil.copytree(ROOT / "jupyter-config", root / "jupyter-config")
        texts = {"svmlib/__init__.py": "", "notebooks/topics.toml": "en.01_a = 'margins'"}
        texts |= {"docs/api.md": "[1](../notebooks/01_a.ipynb)", "docs/teaching.zh.md": "zugzwang"}
        for name, text in texts.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(text)
        subprocess.run(["git", "init", "-q"], cwd=root, check=True)
        self.commit()

    def write(self, name, text, *code):
        file = self.root / f"notebooks/{name}.ipynb"
        file.parent.mkdir(parents=True, exist_ok=True)
        cells = [new_markdown_cell(text), *map(new_code_cell, code)]
        for place, cell in enumerate(cells):
            cell.id = f"cell-{place}"
        nbformat.write(notebook := new_notebook(cells=cells, metadata=notebooks.METADATA), file)
        return notebook

    def commit(self):
        author = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=no"]
        for command in (["add", "."], [*author, "commit", "-qm", "Change"]):
            subprocess.run(["git", *command], cwd=self.root, check=True)


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "clone")
