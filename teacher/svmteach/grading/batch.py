"""Run the notebooks that have no result from today's checks, one on each core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click
import psutil

import svmlib

from .. import runtime
from ..language import N_, _
from .box import process
from .examiner import examine
from .folder import Folder
from .work import Result, Work, digest

FAILED = N_("could not be run, and will be tried again next time")
GAVE_UP = N_("crashed or ran out of time again and again")
Examine = Callable[[Work], Result]


def mark(folder: Folder, jobs: int, memory: float) -> int:
    """Returns how many notebooks were run. Each result is saved as soon as it is known."""
    assignment, rules = folder.assignment, _rules(folder, memory)
    files = [file for student in folder.students.values() for file in student.files]
    keys, works = {}, {}
    for file in files:
        if (work := file.work) and work.belongs_to(assignment):
            work.language, file.problem = work.language or folder.language, ""
            keys[file.stamp] = digest([rules, work.code, work.language, work.passed, work.kept])
            works[keys[file.stamp]] = work
        elif work:
            file.work, file.problem = None, N_("is not this assignment")
    folder.results = {key: result for key, result in folder.results.items() if key in works}
    new, problems = {key: work for key, work in works.items() if key not in folder.results}, {}
    if new:
        process.compiled()
        each = partial(
            examine, assignment=assignment, seed=folder.seed, memory=memory, teacher=folder.language
        )
        outcomes = _outcomes(each, new, jobs)
        bar = click.progressbar(outcomes, len(new), _("Marking"), show_pos=True, file=sys.stderr)
        with closing(outcomes), bar:
            for key, outcome in bar:
                if isinstance(outcome, Result):
                    folder.results[key] = outcome
                    folder.remember()
                elif isinstance(outcome, process.Ended):
                    problems[key] = GAVE_UP
                else:
                    problems[key] = FAILED
                    click.echo(repr(outcome)[:1000], err=True)
    for file in files:
        file.problem = problems.get(keys.get(file.stamp, ""), file.problem)
    results = {stamp: folder.results[key] for stamp, key in keys.items() if key in folder.results}
    for student in folder.students.values():
        if student.files:
            student.choose(results, assignment.stages)
    return len(new)


def _rules(folder: Folder, memory: float) -> str:
    """All but the notebook that a result depends on. When it changes, everyone is marked again."""
    course, here = Path(svmlib.__file__).parent / "course", Path(__file__).parent
    code = [*course.glob("check*/*.py"), here / "examiner.py", here / "right_stages.py"]
    texts = [path.read_text("utf-8") for path in sorted(code)]
    own = [folder.assignment.own_checks, folder.assignment.allows_libraries]
    return digest([texts, process.sources(), runtime.PYODIDE_VERSION, runtime.NUMPY, own, memory])


def _outcomes(
    each: Examine, works: dict[str, Work], jobs: int
) -> Generator[tuple[str, Result | BaseException], None, None]:
    if min(jobs, len(works)) == 1:
        yield from ((key, _outcome(each, work)) for key, work in works.items())
        return
    # Processes, since a check has the language and the standard output to itself.
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(jobs, len(works)), spawn, _begin_worker) as pool:
        waiting = {pool.submit(_outcome, each, work): key for key, work in works.items()}
        try:
            while waiting:
                for job in wait(waiting, timeout=0.2).done:  # or Windows would not hear Ctrl-C
                    yield waiting.pop(job), job.exception() or job.result()
        finally:
            for worker in multiprocessing.active_children() if waiting else ():
                _end(worker.pid)


def _outcome(each: Examine, work: Work) -> Result | BaseException:
    try:
        return each(work)
    except (Exception, process.Ended) as error:
        return error


def _begin_worker() -> None:
    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _end(os.getpid())

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # or Ctrl-C would look like a student's crash
    threading.Thread(target=follow_parent, daemon=True).start()


def _end(worker: int | None) -> None:
    with suppress(psutil.Error):
        for member in [*psutil.Process(worker).children(), psutil.Process(worker)]:
            member.kill()
