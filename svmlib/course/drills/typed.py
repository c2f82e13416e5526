"""Read numbers as a student types them: 1/4, (1, -2), 2√5. The text is parsed, and never run."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from ...common.language import _
from ..checking import Mistake

LONGEST = 300  # characters; a 4 × 4 matrix needs about 80
OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
SPELLINGS = str.maketrans("−–⁄÷×·、。【】[]", "--//**,.()()")


def read(answer: Any) -> Any:
    """The answer, with any text in it turned into numbers."""
    if isinstance(answer, tuple | list):
        return [read(entry) for entry in answer]
    if not isinstance(answer, str):
        return answer
    try:
        if len(answer) > LONGEST:
            raise ValueError
        rows = [row for row in re.split(r"[;\n]", _tidied(answer)) if row.strip()]
        if any(row.count("(") != row.count(")") for row in rows):  # brackets around all the rows
            rows = [row.replace("(", "").replace(")", "") for row in rows]
        values = [_value(ast.parse(_with_commas(row), mode="eval").body) for row in rows]
    except (SyntaxError, ValueError, TypeError, ArithmeticError, KeyError):
        raise Mistake(
            _("That cannot be read as numbers. Write them like 1/4, -0.25, sqrt(2) or (1, -2).")
        ) from None
    return values[0] if len(values) == 1 else values


def words(answer: Any) -> list[Any]:
    """An answer that is one choice or several, as a list."""
    if isinstance(answer, str):
        found = re.split(r"[,;\n]", _tidied(answer).strip("() "))
        return [word.strip("'\" ") for word in found if word.strip()]
    return list(np.array(answer, dtype=object).flat)


def _tidied(text: str) -> str:
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "?", text)  # or 1½ would be read as 11/2
    return unicodedata.normalize("NFKC", text.replace("²", "^2")).translate(SPELLINGS).lower()


def _with_commas(row: str) -> str:
    """Python's way to write the row."""
    row = re.sub(r"(?:√|sqrt) *(\d+\.?\d*)", r"sqrt(\1)", row).replace("√", "sqrt")
    row = re.sub(r"(?<=[\d)]) *sqrt", "*sqrt", row.replace("^", "**"))
    # A space parts two entries, unless an operator stands beside it: "1 -2", but not "1 - 2".
    return re.sub(r"(?<=[\d.)])\s+(?=[-+]?[\d.(s])", ",", row).strip()


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.UnaryOp(sign, operand):
            return OPERATORS[type(sign)](float(_value(operand)))
        case ast.BinOp(left, sign, right):
            return OPERATORS[type(sign)](float(_value(left)), float(_value(right)))
        case ast.Call(ast.Name("sqrt"), [square]):
            return math.sqrt(_value(square))
    raise ValueError
