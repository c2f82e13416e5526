"""An edition's front page: what the course is, a picture, and the lessons."""

import html
import re
from pathlib import Path

from svmlib import live
from svmlib.common.language import _

from . import marks
from .edition import ABOUT, Edition
from .outputs import Outputs, store_picture

ROW = re.compile(r"(?m)^\| \[.*\]\(notebooks/(?:zh/)?([^/]+)\.ipynb\) \|(.*)\|$")


def cover() -> dict[str, str]:
    """What the site says of itself, here and where the reader chooses a language."""
    return {
        "course": _("Support vector machines"),
        "about": _(
            "From the widest line between two classes to the kernel trick, with examples small "
            "enough to do by hand. Move the figures, and have your answers checked in the page. "
            "There is nothing to install. You need vectors, the dot product and a little Python."
        ),
        "alt": _(
            "XOR's boundary, the two axes, beside the cone of images in feature space, which a "
            "flat plane cuts in two rays."
        ),
    }


def picture(assets: Path) -> str:
    """Draw it in the present language. Returns its name among the assets."""
    return store_picture(assets, live.turn_the_cone().png())


def front_page(edition: Edition, notebooks: dict[str, Outputs], picture: str) -> str:
    """The topics come from the README's tables."""
    topics = dict(ROW.findall(edition.sources[ABOUT].read_text("utf-8")))
    items = []
    for page in edition.lessons:
        title = marks.title(notebooks[page].notebook)
        items.append(f"- [{title}]({page}.ipynb) <span>{topics.get(page, '').strip()}</span>")
    words, heading = cover(), _("Lessons")
    image = f'<img src="../assets/{picture}" alt="{html.escape(words["alt"])}">'
    figure = f'<figure class="picture">{image}</figure>'
    lessons = "\n".join(["````{container} lessons", *items, "````"])
    return "\n\n".join([f"# {words['course']}", words["about"], figure, f"## {heading}", lessons])
