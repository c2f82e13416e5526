"""The slides: a reveal.js deck for each lesson, and one for each plan of 90 minutes."""

import re
from dataclasses import dataclass
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..language import N_, _
from ..notebooks import title as title_of
from . import SourceError, marks
from .edition import TAGS, Edition, up
from .outputs import Outputs, render, write

PLANS = {
    "core": N_("In 90 minutes: from the margin to the kernel trick"),
    "soft-margin": N_("In 90 minutes: as far as the soft margin"),
}
# The comma by which a displayed formula runs on into prose that the slide does not show.
LAST_COMMA = re.compile(r"(?<!\\)[,;，；](?=[\s}]*(\\end\{\w+\}\s*)*(\\tag\{[^}]*\}\s*)?\$\$\Z)")


@dataclass(frozen=True)
class Section:
    """One slide, with its text as HTML."""

    kind: str
    heading: str
    body: list[str]
    notes: str
    plans: list[str]


def questions(guide: str) -> dict[int, tuple[str, str]]:
    """From rows that start with a lesson's number and end with a question and *its answer*."""
    found = {}
    row: list[str] = []
    for token in marks.MARKDOWN.parse(guide):
        if token.type == "tr_open":
            row = []
        elif token.type == "inline":
            row.append(token.content)
        elif token.type == "tr_close":
            number = re.match(r"\[?(\d+)", row[0])
            asked = re.fullmatch(r"(.+?[?？.。])\s*([*_])(.+)\2", row[-1])
            if number and asked:
                found[int(number[1])] = asked[1], asked[3]
    return found


def sections(edition: Edition, page: str, outputs: Outputs) -> list[Section]:
    """A lesson's deck. It is empty if the lesson has no slide marks."""

    def prose(markdown: str) -> str:
        return marks.MARKDOWN.render(edition.relink(markdown, page, deck=True))

    def shown(block: marks.Block) -> str:
        if block.kind == "output":
            return outputs.everything(block.cell, up("slides/"))
        if block.kind == "code":
            return highlight(block.text, PythonLexer(), HtmlFormatter(noclasses=True))
        return prose(LAST_COMMA.sub("", block.text))

    slides = marks.slides(outputs.notebook)
    if not any(slide.shown for slide in slides):
        return []
    plans = sorted({plan for slide in slides for plan in slide.plans})
    if unknown := set(plans) - set(PLANS):
        raise SourceError(f'There is no plan "{unknown.pop()}". The plans are {", ".join(PLANS)}.')
    number = re.match(r"\d+", page)
    asked = number and questions(edition.guide()).get(int(number[0]))
    deck = []
    for slide in slides:
        heading = marks.MARKDOWN.renderInline(slide.heading)
        body, notes = list(map(shown, slide.shown)), prose("\n\n".join(slide.notes))
        if slide.kind == "question":
            if not asked:
                continue
            heading, (question, answer) = _("Question for the room"), asked
            body = [prose(question), f'<div class="fragment">{prose(answer)}</div>']
        belongs = slide.plans if slide.kind == "slide" else plans
        deck.append(Section(slide.kind, heading, body, notes, belongs))
    return deck


def write_decks(edition: Edition, lessons: dict[str, Outputs], site: Path) -> dict[str, str]:
    """Write every deck, and return the title of each by its name."""
    decks, titles = {}, {}
    for page, outputs in lessons.items():
        with edition.reading(page):
            if deck := sections(edition, page, outputs):
                decks[page], titles[page] = deck, title_of(outputs.notebook)
    everything = [section for deck in decks.values() for section in deck]
    for plan, title in PLANS.items():
        if chosen := [section for section in everything if plan in section.plans]:
            titles[plan] = _(title)
            decks[plan] = [Section("title", titles[plan], [], "", []), *chosen]
    for name, deck in decks.items():
        text = render(
            "deck.html",
            language=TAGS[edition.language],
            title=titles[name],
            course=_("Support vector machines"),
            keys=_("→ next slide · S speaker's notes · F full screen"),
            sections=deck,
        )
        write(site / edition.language / "slides" / f"{name}.html", text)
    return titles
