"""Time the marking of a class that has done the lab. Thirty should take under 5 minutes."""

import argparse
import copy
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat
from mark import cores
from nbformat import NotebookNode

from svmteach.grading.assignment import ROOT, Assignment

SECONDS_EACH = 10
FAULTS = {  # for one student in ten each
    3: ("lab-gram", "def gram(A, B, sigma):\n    return A @ B.T"),
    6: ("lab-fit", "def fit(K, y, C):\n    while True:\n        pass"),
    9: ("lab-vote", "def vote(*given):\n    return [np.ones(10**7) for _ in range(10**4)]"),
}


def solved(lab: NotebookNode, answers: dict[str, str]) -> NotebookNode:
    """The lab with these answers, and the worked ones for its other stages."""
    worked = nbformat.read(ROOT / "notebooks/solutions/lab_write_an_svm.ipynb", as_version=4)
    code = {f"lab-{cell.id}": cell.source.rpartition("\nstage_")[0] for cell in worked.cells}
    notebook = copy.deepcopy(lab)
    for cell in notebook.cells:
        if cell.id.startswith("answer-"):
            cell.source = (code | answers)[cell.id.removeprefix("answer-")]
    return notebook


def main(count: int) -> None:
    lab = Assignment(["lab"], "en").release()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        nbformat.write(lab, folder / "lab.ipynb")
        with zipfile.ZipFile(folder / "submissions.zip", "w") as export:
            for student in range(count):
                fault = FAULTS.get(student % 10)
                notebook = solved(lab, dict([fault] if fault else []))
                # No two are the same, since equal notebooks are run only once.
                notebook.cells.append(nbformat.v4.new_code_cell(f"student = {student}"))
                export.writestr(f"student_{student}_1_lab.ipynb", nbformat.writes(notebook))
        command = [
            sys.executable,
            ROOT / "scripts/mark.py",
            "lab.ipynb",
            "submissions.zip",
            "--yes",
        ]
        seconds = []
        for _run in range(2):
            started = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True)
            seconds.append(time.perf_counter() - started)
        rows = (folder / "lab-marks/marks.csv").read_text("utf-8-sig").splitlines()[1:]
    print(f"{count} submissions, {cores()} cores: {seconds[0]:.0f} s, and {seconds[1]:.0f} s again")
    full = sum("1,1,1,1,1,1,1,1,7" in row.replace(";", ",") for row in rows)
    if full != sum(student % 10 not in FAULTS for student in range(count)):
        sys.exit(f"{full} students have full marks, which is wrong.")
    if seconds[0] > SECONDS_EACH * count:
        sys.exit(f"That is more than {SECONDS_EACH} s for each.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=30)
    main(parser.parse_args().count)
