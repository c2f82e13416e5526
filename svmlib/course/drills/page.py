"""A question or a working, which can be written as Markdown, as HTML or as plain text."""

import base64
import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...common.formatting import text_width

SYMBOLS = {
    "alpha": "α", "beta": "β", "varepsilon": "ε", "eta": "η", "xi": "ξ", "varphi": "φ", "sum": "Σ",
    "ge": "≥", "le": "≤", "ne": "≠", "cdot": "·", "top": "ᵀ", "lVert": "‖", "rVert": "‖",
    "approx": "≈", "min": "min", "max": "max", "quad": " ", "qquad": " ", "sigma": "σ",
    "gamma": "γ", "lambda": "λ",
}  # fmt: skip
LOWERED = str.maketrans("0123456789ijl", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₗ")


@dataclass(frozen=True)
class Heading:
    words: str


@dataclass(frozen=True)
class Formula:
    tex: str


@dataclass(frozen=True)
class PointTable:
    """One column for each point. Each row is a name, which is TeX, and its cells, which are too."""

    rows: dict[str, Sequence[str]]

    def lines(self) -> list[list[str]]:
        count = len(next(iter(self.rows.values())))
        rows = {"i": [str(i + 1) for i in range(count)], **self.rows}
        return [[f"${cell}$" for cell in (name, *cells)] for name, cells in rows.items()]


@dataclass(frozen=True)
class Picture:
    svg: str
    description: str

    def address(self) -> str:
        """JupyterLab shows this even in an untrusted notebook, where it hides an SVG output."""
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode()).decode()


Block = str | Heading | Formula | PointTable | Picture  # a string is a paragraph, with $formulas$


class Page:
    """It displays itself at the end of a cell."""

    def __init__(self, *blocks: Block) -> None:
        self.blocks = blocks

    def html(self, address: Callable[[Picture], str] = Picture.address) -> str:
        """With the formulas marked for MathJax."""
        return "\n".join(_html(block, address) for block in self.blocks)

    def _repr_markdown_(self) -> str:
        return "\n\n".join(map(_markdown, self.blocks))

    def __repr__(self) -> str:
        return "\n\n".join(_text(block) for block in self.blocks if not isinstance(block, Picture))


def inline_html(words: str) -> str:
    return re.sub(r"\$(.+?)\$", r"\\(\1\\)", html.escape(words, quote=False))


def plain(words: str) -> str:
    """A paragraph with its formulas in ordinary characters."""
    return re.sub(r"\$(.+?)\$", lambda found: _plain_formula(found[1]), words)


def _html(block: Block, address: Callable[[Picture], str]) -> str:
    match block:
        case Heading(words):
            return f"<p><strong>{inline_html(words)}</strong></p>"
        case Formula(tex):
            return rf"<p>\[{html.escape(tex, quote=False)}\]</p>"
        case PointTable():
            # Moodle and Canvas have no style sheet of ours, so the cells bring their own.
            cell = '<td style="border: 1px solid #999; padding: 0.2em 0.6em">{}</td>'
            rows = ("".join(cell.format(inline_html(c)) for c in line) for line in block.lines())
            table = '<table style="border-collapse: collapse; text-align: center">{}</table>'
            return table.format("".join(f"<tr>{row}</tr>" for row in rows))
        case Picture():
            return f'<p><img src="{address(block)}" alt="{html.escape(block.description)}"></p>'
    return f"<p>{inline_html(block)}</p>"


def _markdown(block: Block) -> str:
    match block:
        case Heading(words):
            return f"**{words}**"
        case Formula(tex):
            return f"$${tex}$$"
        case PointTable():
            header, *rows = block.lines()
            lines = [header, [":-:"] * len(header), *rows]
            return "\n".join("| " + " | ".join(line) + " |" for line in lines)
        case Picture():
            return f"![{block.description}]({block.address()})"
    return block


def _text(block: Block) -> str:
    match block:
        case Heading(words):
            return plain(words)
        case Formula(tex):
            return "\n".join("    " + line.strip() for line in _plain_formula(tex).splitlines())
        case PointTable():
            lines = [[plain(cell) for cell in line] for line in block.lines()]
            widths = [max(map(text_width, column)) for column in zip(*lines, strict=True)]
            return "\n".join("   ".join(map(str.rjust, line, widths)) for line in lines)
    return plain(str(block))


def _plain_formula(tex: str) -> str:
    def fraction(found: re.Match[str]) -> str:
        top, bottom, next_factor = found.groups()
        top, bottom = (f"({s})" if " " in s and s[0] != "√" else s for s in (top, bottom))
        return f"({top}/{bottom})" if next_factor else f"{top}/{bottom}"

    def root(found: re.Match[str]) -> str:
        return f"√{found[1]}" if found[1].isdigit() else f"√({found[1]})"

    tex = re.sub(r"\\begin\{pmatrix\}.*?\\end\{pmatrix\}", _plain_matrix, tex)
    tex = re.sub(r"\\(begin|end)\{aligned\}|\\mathbf |\\left|\\right|&|\^(?=\\top)", "", tex)
    tex = re.sub(r"_(?:\{(\w+)\}|(\w))", lambda f: (f[1] or f[2]).translate(LOWERED), tex)
    tex = re.sub(r"\\([a-zA-Z]+)", lambda found: SYMBOLS.get(found[1], found[0]), tex)
    tex = tex.replace("‖ w ‖", "‖w‖").replace("ᵀ ", "ᵀ").replace("^2", "²").replace("-", "−")
    for _depth in range(2):  # from the inside out
        tex = re.sub(r"\\sqrt\{([^{}]+)\}", root, tex)
        tex = re.sub(r"\\t?frac\{([^{}]+)\}\{([^{}]+)\}(?=([\w(])?)", fraction, tex)
    return tex.replace(r" \\ ", "\n").strip()


def _plain_matrix(found: re.Match[str]) -> str:
    rows = found[0].removeprefix(r"\begin{pmatrix} ").removesuffix(r" \end{pmatrix}")
    return "[[" + rows.replace(" & ", ", ").replace(r" \\ ", "], [") + "]]"
