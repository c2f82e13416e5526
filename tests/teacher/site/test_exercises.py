"""The course's own exercises, judged in the browser."""

import pytest
from editions_of_site import edition_in

from svmlib.course.checking import EXERCISES
from svmteach.notebooks import exercises_in

pytestmark = pytest.mark.site
# Its worked solution runs scikit-learn. A reader can still check the number.
SOLVED_BY_THE_SOLVER = {"8.3"}
RUN = "async (request) => { await python.start(); return python.send(['run', request]); }"
UNTOUCHED = """() => [...document.querySelectorAll(".exercise")]
    .map((box) => [cellsDownTo(box), JSON.parse(box.dataset.numbers)])"""


def test_every_exercise_is_judged_as_in_the_notebook(reader, hosted):
    """Untouched, it is not yet attempted. Its solution is correct, or needs the solver."""
    edition, runner, page = edition_in("en"), reader(hosted), reader(hosted)
    runner.goto(hosted + "en/practice.html")
    asked, correct = set(), set()
    for lesson in edition.lessons:
        page.goto(f"{hosted}en/{lesson}.html")
        for cells, numbers in page.evaluate(UNTOUCHED):
            result = runner.evaluate(RUN, [cells, numbers])
            assert result["status"] == "not yet attempted", result

            code = [c for c in edition.notebook(f"solutions/{lesson}").cells if "outputs" in c]
            last = next(i for i, c in enumerate(code) if numbers[0] in exercises_in(c))
            cells = [["", cell.source] for cell in code[: last + 1]]
            text = runner.evaluate(RUN, [cells, numbers])["text"]
            asked.add(numbers[0])
            if f"Exercise {numbers[0]}: correct." in text:
                correct.add(numbers[0])
            else:
                assert "which this page lacks" in text, text
    assert asked == set(EXERCISES)
    assert asked - correct == SOLVED_BY_THE_SOLVER
