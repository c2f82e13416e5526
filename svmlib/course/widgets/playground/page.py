"""The playground for a page with no kernel, where SMO solves it in the browser."""

import html
import json
import math
from dataclasses import replace

from ....common.formatting import sentences
from ....common.language import _
from ....model import Model
from . import browser
from .board import Playground
from .position import Position

LARGE_C = 1000.0


def files() -> dict[str, str]:
    """The script and the style sheet that a page must load, by name. They hold no words."""
    script = browser.script("smo.js", "link.js", "page.js")
    return {
        "playground.js": f'(() => {{\n"use strict";\n{script}}})();\n',
        "playground.css": browser.source("playground.css"),
    }


def fragment(board: Playground, *, link: bool = False) -> str:
    """HTML for the board's position, in the present language. `link` keeps it in the address."""
    position = board.position
    if type(position.kernel) not in browser.EDITABLE:
        message = _("Without Python, the playground has no such kernel as {kernel!r}.")
        raise ValueError(message.format(kernel=position.kernel))
    notes = [_("Here lesson 9's SMO solves it in your browser, for finite C only.")]
    if math.isinf(position.C):
        position = replace(position, C=_large_penalty(position))
        note = _("C = {C:g} stands in for the hard margin, and equals it while no α reaches C.")
        notes.append(note.format(C=position.C))
    if link:
        notes.append(_("The address of this page holds your position: copy it to share it."))
    setup = browser.setup(position)
    setup.update(hard=False, link=link, note=sentences(*notes))
    setup["words"]["waiting"] = setup["words"]["solving"]  # there is no Python to wait for
    data = html.escape(json.dumps(setup, ensure_ascii=False, separators=(",", ":")))
    instead = html.escape(_("The playground needs JavaScript."))
    return f'<div data-svm-playground="{data}">{instead}</div>'


def _large_penalty(position: Position) -> float:
    """A round C above every α of the hard margin, so that it gives the same model."""
    largest = position.answer.alpha.max() if isinstance(position.answer, Model) else 1
    return max(LARGE_C, 10.0 ** math.ceil(math.log10(2 * largest)))
