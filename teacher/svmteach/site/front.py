"""An edition's front page: what the course is, a picture, and the lessons."""

import html
from pathlib import Path

from svmlib import live

from ..language import _
from ..notebooks import title as title_of
from .edition import Edition
from .outputs import Outputs, store_picture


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
    items = []
    for page in edition.lessons:
        title = title_of(notebooks[page].notebook)
        topics = edition.course.topics(edition.sources[page], edition.language)
        items.append(f"- [{title}]({page}.ipynb) <span>{topics}</span>")
    words, heading = cover(), _("Lessons")
    image = f'<img src="../assets/{picture}" alt="{html.escape(words["alt"])}">'
    figure = f'<figure class="picture">{image}</figure>'
    lessons = "\n".join(["````{container} lessons", *items, "````"])
    return "\n\n".join([f"# {words['course']}", words["about"], figure, f"## {heading}", lessons])
