"""What the pages ask of Python. This runs in the reader's browser, under Pyodide."""

import contextlib
import functools
import io
import json
import linecache
import re
import traceback
from collections.abc import Iterator
from typing import Any

import statements

from svmlib import exercises
from svmlib.common.language import LANGUAGES, _, present_language, set_language
from svmlib.course.checking import Verdict, check

LONGEST_OUTPUT = 10_000  # characters
WORST_FIRST = ["error", "not right yet", "unreadable", "not yet attempted", "correct"]


class Output(io.StringIO):
    """Keeps the end of what is printed, where the verdict is, however much there is."""

    def write(self, text: str) -> int:
        if self.tell() > 10 * LONGEST_OUTPUT:
            kept = self.text()
            self.truncate(self.seek(0))
            super().write(kept)
        return super().write(text)

    def text(self) -> str:
        text = self.getvalue()
        return text if len(text) <= LONGEST_OUTPUT else "…" + text[-LONGEST_OUTPUT:]


def reply(request: str) -> str:
    name, arguments = json.loads(request)
    return json.dumps(REQUESTS[name](*arguments))


def run(cells: list[list[str]], numbers: list[str]) -> dict[str, str]:
    """Run the last of the page's [name, code] cells, which should check these exercises.

    A cell's name is its exercise's number, or "" for one of the lesson's own.
    """
    files = [(_file(name, place), code) for place, (name, code) in enumerate(cells)]
    for file, code in files:
        linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    readers = {
        file: name for (file, _code), (name, _code) in zip(files, cells, strict=True) if name
    }
    verdicts: dict[str, Verdict] = {}

    def check_and_note(exercise: str, answer: Any, *, keep: bool = False) -> Verdict:
        verdicts[str(exercise)] = check(exercise, answer)
        return verdicts[str(exercise)]

    exercises.check = check_and_note
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    with _printing_to(Output()):
        *above, own = (statements.statements(code, file) for file, code in files)
        missing = statements.provide(statements.needed(sum(above, []), own), names)
    with _printing_to(Output()) as output:
        try:
            value = statements.run(files[-1][1], files[-1][0], names)
            if value is not None and not isinstance(value, Verdict):
                print(repr(value))
        except BaseException as error:
            message = error.msg if isinstance(error, SyntaxError) else error
            print(f"{type(error).__name__}: {message}".removesuffix(": "))
            print(*_place(error, readers, files[-1][0]))
            verdicts.clear()
        else:
            for number in set(numbers) - set(verdicts):
                words = _('Nothing was checked. Keep the line with exercises.check("{number}", …).')
                print(words.format(number=number))
    statuses = {verdicts[number].status if number in verdicts else "error" for number in numbers}
    lines = [text := output.text().strip(), *_causes(text, readers, missing, files)]
    return {"status": min(statuses, key=WORST_FIRST.index), "text": "\n".join(lines)}


def _file(name: str, place: int) -> str:
    return f"<exercise {name}>" if name else f"<cell {place}>"


@contextlib.contextmanager
def _printing_to(output: Output) -> Iterator[Output]:
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        yield output


def _causes(
    text: str, readers: dict[str, str], missing: dict[str, Exception], files: list[tuple[str, str]]
) -> Iterator[str]:
    """Why a module or a name is missing, if that lies with this page or with another answer.

    It goes by the text, since a check catches the errors of the reader's function.
    """
    for module in re.findall(r"No module named '(\w+)", text)[:1]:
        words = _("This page has Python and numpy, but no {module}. For that, use the notebook.")
        yield words.format(module=module)
    for name in re.findall(r"name '(\w+)' is not defined", text)[:1]:
        if isinstance(cause := missing.get(name), ModuleNotFoundError):
            words = _("{name} needs {module}, which this page lacks. For that, use the notebook.")
            yield words.format(name=name, module=cause.name)
        elif cause:
            words = _("{name} comes from a cell above, which fails here with {error}")
            yield words.format(name=name, error=f"{type(cause).__name__}: {cause}")
            yield from _place(cause, readers, files[-1][0])
        for file, code in files[:-1]:
            if file in readers and name in code and not statements.statements(code, file):
                words = _("Your answer to {number} has a syntax error, so its names are missing.")
                yield words.format(number=readers[file])


def _place(error: BaseException, readers: dict[str, str], own: str) -> list[str]:
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    for file, line in reversed(places):
        if file in readers:
            words = _("Line {line}: {code}")
            if file != own:
                words = _("Line {line} of your answer to {number}: {code}")
            code = linecache.getline(file, line).strip()
            return [words.format(line=line, number=readers[file], code=code)]
    return []


def pose(kind: str, seed: int, level: int) -> dict[str, Any]:
    problem, language = _problem(kind, seed, level), present_language()
    editions = []
    for each in LANGUAGES:
        set_language(each)
        editions.append({part.name: part.options for part in problem.parts})
    set_language(language)
    parts = [
        {
            "name": part.name,
            "prompt": part.prompt().html(),
            "shape": part.shape,
            "options": [
                {"value": str(v), "label": label, "names": [e[part.name][v] for e in editions]}
                for v, label in part.options.items()
            ],
        }
        for part in problem.parts
    ]
    return {"title": problem.title, "statement": problem.statement().html(), "parts": parts}


def judge(kind: str, seed: int, level: int, answers: dict[str, Any]) -> dict[str, str]:
    problem = _problem(kind, seed, level)
    with _printing_to(Output()):
        verdict = problem.check(**answers)
    pictures = problem.counterexamples(**answers).html() if kind in ("concept", "claims") else ""
    return {"status": verdict.status, "text": repr(verdict), "pictures": pictures}


def work_out(kind: str, seed: int, level: int) -> str:
    return _problem(kind, seed, level).solution().html()


@functools.lru_cache(maxsize=1)
def _problem(kind: str, seed: int, level: int) -> Any:
    from svmlib import practice  # a lesson's page need not wait for it

    return practice.claims(seed) if kind == "claims" else practice.problem(kind, seed, level)


REQUESTS: dict[str, Any] = {f.__name__: f for f in (run, pose, judge, work_out)}
