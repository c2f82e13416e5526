"""The pictures of the problems about ideas. Like those of practice.py, they are SVG."""

import html
import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from ...common.language import _
from .practice import BLUE, DASHED, GREEN, INK, RED, SOLID, Field, Frame

DOTTED = f'class="dotted" stroke="{INK}" stroke-width="2" stroke-dasharray="1.5 4"'
SHRUNK = 0.86  # two panels then fit the width of a page
TITLE = 22  # pixels above a panel


def paper(low: Sequence[int], high: Sequence[int], names: Sequence[str] = ("x₁", "x₂")) -> Frame:
    """Squared paper, from one corner to the other."""
    step = 1 if max(np.subtract(high, low)) <= 12 else 2
    across, up = (
        {k: "" if k % step else written(k) for k in range(a, b + 1)}
        for a, b in zip(low, high, strict=True)
    )
    return Frame(across, up, names)


def boundary(frame: Frame, f: Field, margins: bool = True) -> None:
    for level in (-1, 0, 1) if margins else (0,):
        frame.curve(lambda *x: f(*np.broadcast_arrays(*x)), level, DASHED if level else SOLID)


def scatter(
    frame: Frame,
    points: Sequence[Any],
    labels: Sequence[int],
    ringed: Collection[int] = (),
    names: Sequence[str] = (),
) -> None:
    for i, (point, label) in enumerate(zip(points, labels, strict=True)):
        frame.point(point, names[i] if names else "", RED if label > 0 else BLUE, i in ringed)


def cross(frame: Frame, at: Any) -> None:
    """A place that the text speaks of, and that is no training point."""
    x, y = frame.place(at)
    strokes = f"M{x - 6:.1f} {y - 6:.1f}l12 12m0 -12l-12 12"
    frame.path(strokes, 'stroke="white" stroke-width="7"')
    frame.path(strokes, f'class="cross" stroke="{GREEN}" stroke-width="3"')


def legend(frame: Frame, lines: bool, margins: bool = True) -> None:
    words = [f'<tspan fill="{RED}">▲</tspan> y = +1', f'<tspan fill="{BLUE}">●</tspan> y = −1']
    if lines:
        words.append(_("solid: {line}").format(line="f = 0"))
    if lines and margins:
        words.append(_("dashed: {line}").format(line="f = ±1"))
    frame.text(4, 16, "\u2003".join(words), 'font-size="13"')


def panels(titled: Sequence[tuple[str, str]]) -> str:
    """Pictures of one size under their titles, two to a row."""
    sizes = [re.findall(r'(?:width|height)="(\d+)"', svg)[:2] for _title, svg in titled]
    wide, tall = np.array(sizes, dtype=int).max(axis=0) + [0, TITLE]
    width, height = wide * min(len(titled), 2), tall * ((len(titled) + 1) // 2)
    scale = SHRUNK if len(titled) > 1 else 1
    groups = "".join(
        f'<g transform="translate({k % 2 * wide} {k // 2 * tall + TITLE})">{svg}'
        f'<text x="4" y="-4" font-weight="bold">{html.escape(title)}</text></g>'
        for k, (title, svg) in enumerate(titled)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" viewBox="0 0 {width} {height}" font-family="sans-serif" '
        f'font-size="16" fill="{INK}"><rect width="100%" height="100%" fill="white"/>{groups}</svg>'
    )


def written(number: float) -> str:
    return f"{number:g}".replace("-", "−")
