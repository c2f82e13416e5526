"""The pages that marking writes: feedback for each student, and a review for the teacher."""

from pathlib import Path
from typing import Any

import jinja2

from ...language import present_language

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    page = _TEMPLATES.get_template(template).render(language=present_language(), **values)
    return page.encode(errors="replace").decode()
