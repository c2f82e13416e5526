import re
import shutil
import subprocess
import zipfile

import pytest
from project import ROOT
from prose import linked_files, passages

from svmteach import notebooks
from svmteach.cli import main


@pytest.fixture
def unpacked(tmp_path):
    def unpack(root, *options):
        main(["handout", tmp_path / "lessons.zip", "--course", root, *options])
        zipfile.ZipFile(tmp_path / "lessons.zip").extractall(tmp_path / "unpacked")
        [folder] = (tmp_path / "unpacked").iterdir()
        pages = [*folder.rglob("*.md"), *folder.rglob("*.ipynb")]
        assert [(p, file) for p in pages for file in linked_files(p) if not file.exists()] == []
        return folder

    return unpack


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="it needs the last commit")
def test_the_course_goes_out_whole_with_no_answers(unpacked):
    folder = unpacked(ROOT, "--use", "committed")
    names = names_in(folder)
    lessons = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/zh/*.ipynb")]
    assert {"svmlib/solve.py", *(file.relative_to(ROOT).as_posix() for file in lessons)} <= names
    assert [name for name in names if re.search(r"solutions|teach|tests|changing", name)] == []
    [readme] = passages(folder / "README.md")
    assert "01_linear_svm.ipynb) | distance" in readme and "olution" not in readme


def test_a_file_is_withheld_for_where_it_is_and_not_for_its_name(clone, unpacked, capsys):
    clone.write("15_sparse_solutions", "New.", "read('high_resolution.csv')")
    clone.write("solutions/15_sparse_solutions", "zugzwang")
    (clone.root / "notebooks/high_resolution.csv").write_text("a,b")
    (clone.root / "notebooks/marks.csv").write_text("zugzwang")
    folder = unpacked(clone.root, "--use", "working")
    wanted = {"notebooks/15_sparse_solutions.ipynb", "notebooks/high_resolution.csv"}
    assert wanted <= names_in(folder)
    assert not [file for file in folder.rglob("*.*") if b"zugzwang" in file.read_bytes()]
    assert "marks.csv is left out" in capsys.readouterr().out


@pytest.mark.parametrize(("language", "inside"), [("en", "notebooks"), ("zh", "notebooks/zh")])
def test_one_lesson_in_one_language_for_hosted_kernels(clone, unpacked, language, inside):
    clone.write("02_b", "Changed in class, and not asked about.")
    folder = unpacked(clone.root, "--language", language, "--hosted", "--lessons", "01")
    assert list(folder.rglob("*.ipynb")) == [folder / inside / "01_a.ipynb"]
    assert len(list((folder / inside).glob("svmlib-*.whl"))) == 1
    assert [readme.name for readme in folder.glob("README*")] == ["README.md"]
    first = notebooks.read(folder / inside / "01_a.ipynb").cells[0].source
    assert "svmlib[course]" in first and ("安装" in first) == (language == "zh")


@pytest.mark.parametrize(("which", "unknown"), [("1-3", "3"), ("1,lab", "lab"), ("", "")])
def test_a_lesson_that_is_not_there_is_refused(clone, unpacked, which, unknown):
    with pytest.raises(SystemExit, match=f"no lesson '{unknown}'"):
        unpacked(clone.root, "--lessons", which)


@pytest.mark.skipif(not shutil.which("make"), reason="it needs make")
@pytest.mark.parametrize(
    ("options", "target", "opened"),
    [
        ([], "lab", "notebooks/01_a"),
        ([], "lab-zh", "notebooks/zh/01_a"),
        (["--language=zh"], "lab", "notebooks/zh/01_a"),
        (["--lessons=2"], "lab-zh", "notebooks/02_b"),
    ],
)
def test_the_students_makefile_opens_their_first_lesson(clone, unpacked, options, target, opened):
    folder = unpacked(clone.root, *options)
    steps = subprocess.check_output(["make", "-n", target], cwd=folder, text=True)
    assert "pip install" in steps and f'"{opened}.ipynb"' in steps
