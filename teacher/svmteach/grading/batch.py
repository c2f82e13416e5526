"""Mark the notebooks that are new, one on each core."""

from concurrent.futures import ThreadPoolExecutor, wait

from tqdm import tqdm

from ..language import _
from .exports import Student
from .folder import Folder
from .kernel import Ended, cancelled, make_room
from .outcome import CAUSES, outcome
from .sitting import Sitting
from .steps import belongs, steps


def mark(students: list[Student], folder: Folder, jobs: int, memory: float) -> int:
    """Returns how many notebooks were run. Each result is saved as soon as it is known."""
    assignment, files = folder.assignment, [f for student in students for f in student.files]
    for file in files:
        if not file.problem and not belongs(file.cells, assignment):
            file.problem = _("is not this assignment")
    new = {f.digest: f.cells for f in files if not f.problem and f.digest not in folder.results}
    failures, waiting = {}, {}
    cancelled.clear()
    make_room(jobs)
    bar = tqdm(total=len(new), desc=_("Marking"), unit="", disable=not new)
    with bar, ThreadPoolExecutor(jobs) as pool:  # the work is in the kernels, so threads do
        try:
            for digest, cells in new.items():
                sitting = Sitting(steps(cells, assignment), assignment, folder.seed, memory)
                waiting[pool.submit(sitting.mark)] = digest
            while waiting:
                for job in wait(waiting, timeout=0.2).done:  # or Windows would not hear Ctrl-C
                    digest = waiting.pop(job)
                    if error := job.exception():
                        failures[digest] = _why(error)
                    else:
                        folder.results[digest] = job.result()
                        folder.remember()
                    bar.update()
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    for file in files:
        file.problem = file.problem or failures.get(file.digest, "")
    for student in students:
        earlier = folder.students.get(student.key)
        folder.students[student.key] = outcome(student, folder.results, assignment, earlier)
    return len(new)


def _why(error: BaseException) -> str:
    cause = _(CAUSES[error.args[0]]) if isinstance(error, Ended) else repr(error)[:200]
    return _("could not be run, and will be tried again next time ({cause})").format(cause=cause)
