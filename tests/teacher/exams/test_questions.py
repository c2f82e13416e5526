"""The teacher's own questions, as people type them."""

from pathlib import Path

import pytest
from text2qti.config import Config
from text2qti.quiz import Quiz

from svmteach import Refusal
from svmteach.exams.questions import as_html, read

SAMPLE = Path(__file__).with_name("questions.txt").read_text(encoding="utf-8")


def test_it_reads_the_sample_as_text2qti_does():
    text = SAMPLE.replace("=   0\n", "=   7\n")
    theirs = Quiz(text, config=Config()).questions_and_delims
    for ours, other in zip(read(text), theirs, strict=True):
        assert (ours.text, ours.points) == (other.question_raw, other.points_possible)
        assert [(c.text, c.right, c.feedback or None) for c in ours.choices] == [
            (c.choice_raw, c.correct, c.feedback_raw) for c in other.choices
        ]
        assert ours.interval == (other.numerical_min or 0, other.numerical_max or 0)
        assert ours.notes.get("feedback") == other.feedback_raw
        assert ours.notes.get("solution") == other.solution


@pytest.mark.parametrize(
    "text",
    [
        "1. Why?\na) so\n*b) thus",
        "\n\n  1. Why?  \n\n  a) so\n\n  *b) thus\n",
        "1.\tWhy?\n\ta) so\n\t*b) thus",
        "1、Why?\nA．so\n*B）thus",
        "1.Why?\nA. so\n* B. thus",
    ],
)
def test_the_ways_to_type_a_choice_agree(text):
    (question,) = read(text)
    assert question.text == "Why?"
    assert [(c.text, c.right) for c in question.choices] == [("so", False), ("thus", True)]


@pytest.mark.parametrize(
    ("answer", "interval"),
    [
        ("0", (0, 0)),
        ("−3", (-3, -3)),
        ("0.5", (0.497, 0.503)),
        ("-2 +- 10%", (-2.2, -1.8)),
        ("1 ± 0.5", (0.5, 1.5)),
        ("[0, 1.5]", (0, 1.5)),
    ],
)
def test_a_number_has_its_tolerance(answer, interval):
    assert read(f"1. How much?\n= {answer}")[0].interval == pytest.approx(interval)


@pytest.mark.parametrize(
    ("text", "line", "why"),
    [
        ("My questions\n1. Why?\n____", 1, "no question, choice or answer"),
        ("1. Why?\n\n2. How?\n____", 1, "has no answer"),
        ("1. Why?\n____\n\n2. Which?\na) this\nb) that\n\n3. How?\n____", 4, "just one"),
        ("1. Which?\n*a) this\n*b) that", 1, "just one"),
        ("1. Which?\n[ ] this\n[ ] that", 1, "each right choice"),
        ("1. Which?\n*a) this", 1, "2 to 26"),
        ("1. Which?\n*a) this\nb) this", 3, "twice"),
        ("1. Which?\n*a) this\nb)", 3, "Text must follow"),
        ("1. Which?\n*a) this\nb) that\n= 3", 4, "already has an answer"),
        ("1. How much?\n= 0,5", 2, "'0,5' is no number"),
        ("1. How much?\n= nan", 2, "no number"),
        ("1. How much?\n= 1 +- -1", 2, "No number lies"),
        ("Points: 0.3\n1. Why?\n____", 1, "steps of 0.5"),
        ("1. Why?\n____\nPoints: 2", 3, "above their question"),
        ("a) this", 1, "must come first"),
        ("1. Why\a?\n____", 1, "control character"),
        ("GROUP\n1. Why?\n____\nEND_GROUP", 1, "no question, choice or answer"),
    ],
)
def test_a_fault_is_refused_with_its_line(text, line, why):
    with pytest.raises(Refusal, match=f"^Line {line} .*{why}"):
        read(text)


def test_only_formulas_are_more_than_text():
    written = as_html(r"$a<b$ <i> $$c$$ \$d$ or $1, $2", lambda tex: f"[{tex}]")
    dollar = "<span>&#36;</span>"
    assert written == f"[a<b] &lt;i&gt; [c] {dollar}d{dollar} or {dollar}1, {dollar}2"
