"""The course's own exercises, judged in the browser."""

import pytest
from project import ROOT

from svmteach.site import answering
from svmteach.site.edition import Edition

pytestmark = pytest.mark.site
RUN = "async (request) => { await python.start(); return python.send(['run', request]); }"
UNTOUCHED = """() => [...document.querySelectorAll(".exercise")]
    .map((box) => [cellsDownTo(box), JSON.parse(box.dataset.numbers)])"""


def test_every_exercise_is_judged_as_in_the_notebook(reader, hosted):
    """Untouched, it is not yet attempted. Its solution is correct, or needs the solver."""
    edition, runner, page = Edition(ROOT, "en"), reader(hosted), reader(hosted)
    runner.goto(hosted + "en/practice.html")
    for lesson in edition.lessons:
        page.goto(f"{hosted}en/{lesson}.html")
        for cells, numbers in page.evaluate(UNTOUCHED):
            result = runner.evaluate(RUN, [cells, numbers])
            assert result["status"] == "not yet attempted", result

            code = [c for c in edition.notebook(f"solutions/{lesson}").cells if "outputs" in c]
            last = next(i for i, c in enumerate(code) if numbers[0] in answering.numbers_of(c))
            cells = [["", cell.source] for cell in code[: last + 1]]
            text = runner.evaluate(RUN, [cells, numbers])["text"]
            solved = f"Exercise {numbers[0]}: correct." in text
            assert solved or "which this page lacks" in text, text
