"""A rebuild removes only what a build wrote."""

import pytest

from svmteach import Refusal
from svmteach.site.folder import WRITTEN, replace

OWN = {"CNAME": "svm.example.org", ".git/HEAD": "ref", "en/syllabus.pdf": "mine"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != WRITTEN)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in files}


@pytest.mark.parametrize("kept_a_list", [True, False])
def test_the_teachers_files_stay_and_old_solutions_go(tmp_path, kept_a_list):
    site, new = tmp_path / "site", {"index.html": "new", "assets/pages.js": "new"}
    old = dict.fromkeys([*new, "en/solutions/01.html"], "old")
    replace(write(site, OWN), write(tmp_path / "old", old))
    if not kept_a_list:
        (site / WRITTEN).unlink()
    replace(site, write(tmp_path / "new", new))
    assert contents(site) == OWN | new and not (site / "en/solutions").exists()


def test_a_file_of_the_teachers_is_not_written_over(tmp_path):
    site = write(tmp_path / "site", {"index.html": "mine"})
    with pytest.raises(Refusal, match="index.html"):
        replace(site, write(tmp_path / "new", {"index.html": "new", "a.html": "new"}))
    assert contents(site) == {"index.html": "mine"}
