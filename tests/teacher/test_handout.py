import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import for_students
import handout
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from prose import linked_files, passages

STARTER = 'w = ...\nexercises.check("1.1", w)'
VERSION = tomllib.loads((handout.ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
WHEEL = f"svmlib-{VERSION}-py3-none-any.whl"


def unpacked(tmp_path, *arguments, **options):
    notes = handout.pack(tmp_path / "lessons.zip", *arguments, **options)
    zipfile.ZipFile(tmp_path / "lessons.zip").extractall(tmp_path / "unpacked")
    [folder] = (tmp_path / "unpacked").iterdir()
    return folder, "\n".join(notes)


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def dead_links(folder):
    pages = [*folder.rglob("*.md"), *folder.rglob("*.ipynb")]
    return [(page, file) for page in pages for file in linked_files(page) if not file.exists()]


def write(file, text, *code):
    file.parent.mkdir(parents=True, exist_ok=True)
    cells = [new_markdown_cell(text), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), file)


@pytest.fixture
def clone(tmp_path):
    """A course of one lesson, committed."""
    root = tmp_path / "clone"
    write(
        root / "notebooks/01_a.ipynb", "[中文](zh/01_a.ipynb) [it](solutions/01_a.ipynb)", STARTER
    )
    write(root / "notebooks/zh/01_a.ipynb", "[English](../01_a.ipynb)", STARTER)
    write(root / "notebooks/solutions/01_a.ipynb", "zugzwang", STARTER.replace("...", "1"))
    for name in ("Makefile", "pyproject.toml", "requirements.txt"):
        shutil.copy(handout.ROOT / name, root)
    shutil.copytree(handout.ROOT / "jupyter-config", root / "jupyter-config")
    texts = {"svmlib/__init__.py": "", "README.md": "", "README.zh.md": ""}
    texts |= {"docs/api.md": "[1](../notebooks/01_a.ipynb)", "docs/marking.md": "zugzwang"}
    for name, text in texts.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    author = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Start"]):
        subprocess.run(["git", *command], cwd=root, check=True)
    return root


@pytest.mark.slow
@pytest.mark.skipif(not (handout.ROOT / ".git").exists(), reason="it needs the last commit")
def test_the_handout_is_one_folder_with_no_answers_and_no_dead_links(tmp_path):
    folder, _notes = unpacked(tmp_path)
    names = names_in(folder)
    assert {"svmlib/solve.py", "notebooks/01_linear_svm.ipynb", f"notebooks/{WHEEL}"} <= names
    assert [name for name in names if re.search(r"solutions|teaching|tests|marking\.", name)] == []
    [readme] = passages(folder / "README.md")
    assert "01_linear_svm" in readme and not re.search("solution|worked", readme, re.IGNORECASE)
    assert dead_links(folder) == []


def test_uncommitted_work_goes_in_and_answers_from_class_do_not(clone, tmp_path):
    answered = STARTER.replace("...", "zugzwang")
    write(clone / "notebooks/01_a.ipynb", "Reworded.", answered)
    write(clone / "notebooks/01_a-Copy1.ipynb", "zugzwang")
    write(clone / "notebooks/20_mine.ipynb", "New.", "read('birds.csv')")
    write(clone / "notebooks/solutions/20_mine.ipynb", "zugzwang")
    (clone / "notebooks/birds.csv").write_text("a,b")
    (clone / "notebooks/marks.csv").write_text("zugzwang")
    folder, notes = unpacked(tmp_path, clone)
    lesson = nbformat.read(folder / "notebooks/01_a.ipynb", 4)
    assert [cell.source for cell in lesson.cells] == ["Reworded.", STARTER]
    assert {"notebooks/20_mine.ipynb", "notebooks/birds.csv"} <= names_in(folder)
    assert not [file for file in folder.rglob("*.*") if b"zugzwang" in file.read_bytes()]
    assert "marks.csv: left out" in notes and "exercise 1.1 as last committed" in notes


def test_a_new_exercise_that_holds_its_answer_is_refused(clone, tmp_path):
    write(clone / "notebooks/20_mine.ipynb", "New.", 'exercises.check("20.1", 7)')
    with pytest.raises(for_students.Refusal, match="20.1"):
        handout.pack(tmp_path / "lessons.zip", clone)


@pytest.mark.parametrize(("language", "inside"), [("en", "notebooks"), ("zh", "notebooks/zh")])
def test_one_language_for_hosted_kernels(clone, tmp_path, language, inside):
    folder, _notes = unpacked(tmp_path, clone, language, hosted=True)
    assert list(folder.rglob("*.ipynb")) == [folder / inside / "01_a.ipynb"]
    assert (folder / inside / WHEEL).exists() and dead_links(folder) == []
    assert [readme.name for readme in folder.glob("README*")] == ["README.md"]
    first = nbformat.read(folder / inside / "01_a.ipynb", 4).cells[0].source
    assert "svmlib[course]" in first and ("安装" in first) == (language == "zh")


@pytest.mark.skipif(not shutil.which("make"), reason="it needs make")
@pytest.mark.parametrize("language", [None, "en", "zh"])
def test_every_target_of_the_students_makefile_has_what_it_needs(tmp_path, language):
    makefile = handout.students_makefile((handout.ROOT / "Makefile").read_text("utf-8"), language)
    (tmp_path / "Makefile").write_text(makefile)
    for name in ("requirements.txt", "pyproject.toml"):
        (tmp_path / name).touch()
    for target in re.search(r"\.PHONY: (.*)", makefile)[1].split():
        steps = subprocess.check_output(["make", "-n", target], cwd=tmp_path, text=True)
        assert "pip install" in steps and not re.search("scripts/|-m pytest", steps)
        assert ("notebooks/zh/" in steps) == (language == "zh" or target == "lab-zh")


@pytest.mark.parametrize(
    ("address", "beside", "installed"),
    [
        ("https://example.org/svm/en/index.html", True, f"https://example.org/svm/{WHEEL}"),
        (None, True, f"/{WHEEL}"),
        (None, False, None),
    ],
)
def test_the_set_up_cell_installs_only_our_wheel(monkeypatch, tmp_path, address, beside, installed):
    address = address and for_students.site_address(address)
    code = for_students.with_set_up(new_notebook(), WHEEL, address).cells[0].source
    commands = []
    done = subprocess.CompletedProcess([], 0)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command) or done)
    monkeypatch.chdir(tmp_path)
    if beside:
        (tmp_path / WHEEL).touch()
    exec(code, {})
    assert commands == []  # svmlib is there already

    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    if installed:
        exec(code, {})
        [[python, *_pip, wanted]] = commands
        assert python == sys.executable
        assert wanted.startswith("svmlib[course] @ ") and wanted.endswith(installed)
    else:
        with pytest.raises(RuntimeError, match="Download svmlib"):
            exec(code, {})
