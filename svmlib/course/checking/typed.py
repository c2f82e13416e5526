"""Read numbers as a student types them: 1/4, b = 1,4, (1, -2)ᵀ, 2√5. The text is never run.

A comma may part two entries or mark the decimals, and a space may part them or join them, as in
1 2/5. So every convention is tried, and a text is read if just one result has the wanted form.
"""

import ast
import math
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np

LONGEST = 400  # characters; a 4 × 4 matrix in TeX needs about 150
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
SCALINGS = {(ast.Mult, True, False), (ast.Mult, False, True), (ast.Div, True, False)}  # of a list
SPELLINGS = str.maketrans("−–—⁄∕÷×·⋅、。≈【】[]{}⟨⟩<>", "---///***,.=()()()()()")
GROUP = r"\s*(\{[^{}]*\}|\d)"  # an argument in TeX
DECIMAL_COMMA = r"(?<![\d./,])(\d+),(\d+)(?![\d./]|,\d)"  # but not in 1/5,3/5 or in 1,2,3
THOUSANDS = r"-?[1-9]\d?\d?(,\d{3})+"


def readings(text: str, fitted: Callable[[Any], Any], names: Sequence[str] = ()) -> list[Any]:
    """The different things that the text may mean.

    `fitted` turns a number or nested lists into an array of the wanted form, or raises ValueError.
    The entries may be labelled by these `names` in order, or by numbers as in α₁ = 1, α₂ = 0.
    """
    if len(text) > LONGEST:
        return []
    members = _unlabelled(tidied(_without_tex(text)), names).split("=")
    found = [_meanings(member.strip(" ,;\n"), fitted) for member in members]
    first, *others = found if found[0] or len(found) == 1 else found[1:]  # a name may come first
    return [  # as in √10 ≈ 3.16
        value
        for value in first
        if all(any(np.allclose(value, same, rtol=0.05) for same in other) for other in others)
    ]


def tidied(text: str) -> str:
    """With one spelling for each sign, in lower case, and with no full stop at the end."""
    text = re.sub(r"(\d?)([¼-¾⅐-⅞])", lambda found: f"{found[1]} {found[2]}".lstrip(), text)
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    return unicodedata.normalize("NFKC", text).translate(SPELLINGS).lower().strip().rstrip(". ")


def _without_tex(text: str) -> str:
    text = re.sub(r"\\begin\{\w+\}", "(", re.sub(r"\\end\{\w+\}", ")", text))
    text = text.replace("\\\\", ";").replace("&", ",").replace("{,}", ",")
    text = re.sub(r"\$|\\left|\\right|\\math\w+|\\[][(),;! ]", "", text).replace(r"\approx", "=")
    text = re.sub(r"\\cdot|\\times", "*", text)
    text = re.sub(r"(?<=\d)\s*\\[td]?frac\{(\d+)\}\{(\d+)\}", r" \1/\2", text)  # a mixed number
    for _depth in range(3):  # from the inside out
        text = re.sub(rf"\\sqrt{GROUP}", lambda found: f"√({found[1].strip('{}')})", text)
        text = re.sub(
            rf"\\[td]?frac{GROUP}{GROUP}",
            lambda found: "(({})/({}))".format(*(group.strip("{}") for group in found.groups())),
            text,
        )
    return text


def _unlabelled(text: str, names: Sequence[str]) -> str:
    label = r"\\?([^\W\d_]+)_?\(?(\d?)\)?\s*="
    found = re.findall(label, text)
    numbered = [number for _name, number in found] == [str(k + 1) for k in range(len(found))]
    if numbered or [name for name, _number in found] == list(names):
        return re.sub(label, "", text)
    return text


def _meanings(text: str, fitted: Callable[[Any], Any]) -> list[Any]:
    text = re.sub(r"(?<=\))\s*(\^?\(?(t|\\top|⊤)\)?|')$", "", text)  # a row is as good as a column
    spellings = {text}
    if not re.fullmatch(r"\(-?\d+,\d+\)", text):  # which is a pair
        spellings.add(re.sub(DECIMAL_COMMA, r"\1.\2", text))
    if re.fullmatch(THOUSANDS, text):
        spellings.add(text.replace(",", ""))
    found: list[Any] = []
    for spelling, spaces_join in product(sorted(spellings), (False, True)):
        try:
            with np.errstate(all="raise"), warnings.catch_warnings(action="ignore"):
                value = fitted(_parsed(spelling, spaces_join))
        except (SyntaxError, ValueError, TypeError, ArithmeticError, KeyError):
            continue
        if not any(np.array_equal(value, other) for other in found):
            found.append(value)
    return found


def _parsed(text: str, spaces_join: bool) -> Any:
    rows = [row for row in re.split(r"[;\n]", text) if row.strip()]
    if rows[1:] and any(row.count("(") != row.count(")") for row in rows):
        if text.startswith("(") and text.endswith(")"):  # brackets around all the rows
            return _parsed(text[1:-1], spaces_join)
        rows = [",".join(rows)]
    values = [_value(ast.parse(_python(row, spaces_join), mode="eval").body) for row in rows]
    return values[0] if len(values) == 1 else values


def _python(row: str, spaces_join: bool) -> str:
    """Python's way to write the row."""
    row = re.sub(r"(np\.|math\.)?sqrt|根号", "√", row).replace("^", "**").replace("%", "/100")
    row = re.sub(r"√ *(\d+\.?\d*)", r"√(\1)", row).strip(" ,")
    if re.search(r"/ *[\d.]+√", row):  # 1/2√5 has two readings
        raise ValueError
    if spaces_join:
        row = re.sub(r"(?<![\d./])([1-9]\d*) +(\d+)/(\d+)", _mixed_number, row)
        row = re.sub(r"(?<=[\d)]) +(?=[√(])", "", row)
    row = re.sub(r"(?<=[\d)])(?=[√(])", "*", row)
    # A space parts two entries, unless an operator stands beside it: "1 -2", but not "1 - 2".
    return re.sub(r"(?<=[\w.)])\s+(?=[-+]?[\w.(√])", ",", row).replace("√", "sqrt")


def _mixed_number(found: re.Match[str]) -> str:
    whole, top, bottom = map(int, found.groups())
    return f"({whole}+{top}/{bottom})" if top < bottom else found[0]


def _value(node: ast.expr) -> Any:
    """A number, or a list of such values."""
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name("true" | "false" as word):
            return float(word == "true")
        case ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.UnaryOp(sign, operand):
            return OPERATORS[type(sign)](np.array(_value(operand))).tolist()
        case ast.BinOp(left, sign, right):
            a, b = np.array(_value(left)), np.array(_value(right))
            lists = a.ndim > 0, b.ndim > 0
            if not any(lists) or (type(sign), *lists) in SCALINGS:
                return np.array(OPERATORS[type(sign)](a, b)).tolist()
        case ast.Call(ast.Name("sqrt"), [square], []):
            return math.sqrt(_value(square))
    raise ValueError
