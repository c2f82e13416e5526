"""Time the marking of a class that has done the lab. Thirty should take under 3 minutes."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from classroom import Classroom, insert, marks

from svmteach.grading.box.process import compiled
from svmteach.grading.command import cores

SECONDS_EACH = 6
FAULTS = {  # for one student in ten each
    3: {"gram": "def gram(A, B, sigma):\n    return A @ B.T"},
    6: {"fit": "def fit(K, y, C):\n    while True:\n        pass"},
    9: {"vote": "def vote(*given):\n    return [np.ones(10**7) for _ in range(10**4)]"},
}


def main(count: int) -> None:
    compiled()  # which is done once on a machine
    with tempfile.TemporaryDirectory() as folder:
        room, files, seconds = Classroom(Path(folder), "lab"), {}, []
        for student in range(count):
            notebook = room.solved(**FAULTS.get(student % 10, {}))
            # No two are the same, since equal notebooks are run only once.
            insert(notebook, None, f"student = {student}")
            files[f"student{student}_{100 + student}_{900 + student}_lab.ipynb"] = notebook
        command = [sys.executable, "-m", "svmteach", "mark", room.path, room.export(files)]
        for _run in range(2):
            started = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            seconds.append(time.perf_counter() - started)
        right = [marks(row).count("1") for row in room.rows().values()]
    print(
        f"{count} submissions, {cores()} cores: {seconds[0]:.0f} s, and {seconds[1]:.0f} s again; "
        f"{sum(os.times()[2:4]):.0f} s of the processor's time in all"
    )
    if sorted(right) != sorted(8 - (student % 10 in FAULTS) for student in range(count)):
        sys.exit(f"The numbers of right stages are {right}, which is wrong.")
    if seconds[0] > SECONDS_EACH * count:
        sys.exit(f"That is more than {SECONDS_EACH} s for each.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=30)
    main(parser.parse_args().count)
