"""Read a working as it is printed, and evaluate its equations with no help from the generator.

The points, labels, kernel and C come from the question. A line such as "α₁ = … = 1/4" gives a
symbol its value, and then every relation of that section must hold with those values.
"""

import ast
import re
from functools import cache

import numpy as np

RELATION = re.compile(r" (=|<|>|\\ge|\\le|\\ne|\\approx) ")
# A rule about every point, or about any x, has no numbers of this problem to check.
GENERAL = re.compile(r"_[ijl]\b|_\{[ijl]+\}|\\sum_j|\\varphi|k\(\\mathbf x, |Ax_1|4AC|c_1")
TRIES = np.pi * np.array([[0.1, -0.7], [0.9, 0.3], [-0.4, 1.6], [1.4, 0.5], [-1.1, -0.2]])


def formulas(markdown):
    """Each formula of a section. A table's cell becomes an equation with its row's name."""
    for line in markdown.splitlines():
        found = re.findall(r"\$\$?(.+?)\$\$?", line)
        if line.startswith("|"):
            name, *cells = found or ["i"]
            if name != "i":
                for i, cell in enumerate(cells, 1):
                    yield f"{name.replace('_i', f'_{i}')} = {cell}"
            continue
        for formula in found:
            if "aligned" in formula:
                formula = re.sub(r"\\(begin|end)\{aligned\}|&", "", formula)
                yield from (part.strip() for part in formula.split(r"\\"))
            else:
                yield from re.split(r", \\q?quad ", formula)


@cache
def python(tex):
    """One member of an equation, as a Python expression."""
    tex = re.sub(r"\\left|\\right", "", tex)
    tex = re.sub(
        r"\\begin\{pmatrix\}(.*)\\end\{pmatrix\}",
        lambda m: "((" + m[1].replace("&", ",").replace(r"\\", "),(") + "))",
        tex,
    )
    tex = tex.replace(r"\lVert \mathbf w \rVert", "norm").replace(r"\sum_i \alpha_i y_i", "balance")
    tex = re.sub(r"\\mathbf x_(\d)\^\\top \\mathbf x_(\d)", r"inner\1\2", tex)
    tex = re.sub(r"\\mathbf (\w)", r" V\1", tex).replace(r"\cdot", "*")
    tex = re.sub(r"_\{?(\d\d(?=\})|\d)(?:(?<=\d\d)\})?", r"\1 ", tex)
    for _ in range(3):
        tex = re.sub(r"\\sqrt\{([^{}]*)\}", r" sqrt(\1)", tex)
        tex = re.sub(r"\\t?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", tex)
    tokens = re.findall(r"[A-Za-z]+\d*|\d+\.?\d*|\S", tex.replace("\\", " "))
    code = ""
    for before, token in zip(["", *tokens], tokens, strict=False):
        ends_a_value = before[-1:].isalnum() or before == ")"
        if ends_a_value and before not in ("f", "k", "min", "sqrt") and re.match(r"[\w(]", token):
            code += "*"
        code += "**" if token == "^" else token
    return code


class Vectors(ast.NodeTransformer):
    """Brackets with commas are vectors."""

    def visit_Tuple(self, node):
        return ast.Call(ast.Name("array", ast.Load()), [self.generic_visit(node)], [])


@cache
def compiled(tex):
    tree = Vectors().visit(ast.parse(python(tex), mode="eval"))
    return compile(ast.fix_missing_locations(tree), tex, "eval")


def evaluate(tex, names):
    return eval(compiled(tex), {"array": np.array, "sqrt": np.sqrt, "min": min}, names)


def numeric(tex):
    try:
        return np.array(evaluate(tex, {}), dtype=float)
    except NameError:
        return None


class Board(dict):
    """The symbols that have a value so far. The rest are worked out from their definitions."""

    def __init__(self, problem):
        self.kind, self.X, self.y, self.kernel = problem.kind, problem.X, problem.y, problem.kernel
        self.n, self.K = len(self.y), problem.kernel(problem.X, problem.X)
        self.phi = getattr(problem, "phi", lambda X: X)
        question = problem.question()._repr_markdown_()
        self.given = {"C": problem.C, "varepsilon": getattr(problem, "epsilon", None), "K": self.K}
        for i, (x, y) in enumerate(zip(self.X, self.y, strict=True), 1):
            self.given |= {f"Vx{i}": x, f"y{i}": y, f"Vz{i}": self.phi(x[None])[0]}
            self.given |= {f"K{i}{j + 1}": self.K[i - 1, j] for j in range(self.n)}
            self.given |= {f"inner{i}{j + 1}": x @ self.X[j] for j in range(self.n)}
            if self.kind == "tube":
                self.given[f"x{i}"] = x[0]
        for formula in formulas(question):
            left, _, right = formula.partition(" = ")
            if left != "K" and right and (value := numeric_or_none(right)) is not None:
                name = python(left) if not GENERAL.search(left) else ""
                if name in self.given:  # the question prints what the solver is given
                    assert np.allclose(self.given[name], value), formula
                elif name:
                    self[name] = value
            elif left == "K" and right:
                assert np.allclose(numeric(right), self.K)
        self.start = self.vector("alpha")

    def vector(self, letter):
        return np.array([self.get(f"{letter}{i + 1}", 0.0) for i in range(self.n)], dtype=float)

    def f(self, x):
        if self.kind == "tube":
            return self["w"] * x + self["b"]
        if self.kind == "kernel":
            return self.vector("alpha") * self.y @ self.kernel(self.X, [x])[:, 0] + self["b"]
        return self["Vw"] @ self.phi(np.array([x], dtype=float))[0] + self["b"]

    def __missing__(self, name):
        if name in self.given:
            return self.given[name]
        letter, i = name[:-1], int(name[-1]) - 1 if name[-1].isdigit() else None
        if name == "f":
            return self.f
        if name == "k":
            return lambda a, b: self.kernel([a], [b])[0, 0]
        if name == "norm":
            return np.linalg.norm(self["Vw"])
        if name == "balance":
            return self.vector("alpha") @ self.y
        if name == "Vw" and self.kind != "line":  # a guess that fails by its α never needs w
            return self.vector("alpha") * self.y @ self.phi(self.X)
        if name in ("alpha", "beta"):
            return self.vector(name)
        if name in ("g", "xi"):
            return np.array([self[f"{name}{k + 1}"] for k in range(self.n)])
        if i is None:
            raise KeyError(name)
        if letter == "w":
            return self["Vw"][i]
        if letter in ("alpha", "beta"):
            return 0.0
        if letter == "xi":
            return max(0, 1 - self.y[i] * self.f(self.X[i]))
        if letter == "g":
            return self.y[i] - self.K[i] @ (self.start * self.y)
        if letter in ("u", "v"):
            return (
                self["C"] - self.start[i] if (self.y[i] > 0) == (letter == "u") else self.start[i]
            )
        if letter == "d":
            squares = self.K[i, i] + self.K.diagonal() - 2 * self.K[i]
            return np.sqrt(squares[self.y != self.y[i]].min())
        raise KeyError(name)


def numeric_or_none(tex):
    return None if GENERAL.search(tex) or "mathbf" in tex else numeric(tex)


UNKNOWNS = re.compile(r"(alpha|beta)\d|Vw|w|b|t|eta")


def check_working(problem, markdown=None):
    """Raise unless every printed relation holds. Returns how many there were."""
    markdown = markdown or problem.solution()._repr_markdown_()
    board, count = Board(problem), 0
    stated = dict(board)
    for section in re.split(r"(?m)^(?=\*\*)", markdown):
        if re.match(r"\*\*(Guess [23]|第 [23] 次猜测)", section):
            board.clear()
            board.update(stated)
        lines = [line for line in formulas(section) if RELATION.search(line)]
        lines = [
            line for line in lines if not GENERAL.search(line.replace(r"\sum_i \alpha_i y_i", ""))
        ]
        assigned = set()
        for line in lines:
            members = RELATION.split(line)[::2]
            if UNKNOWNS.fullmatch(name := python(members[0])) and RELATION.search(line)[1] == "=":
                values = [value for member in members[1:] if (value := numeric(member)) is not None]
                # A symbol keeps its first value, so that a second one that differs is caught.
                fresh = name not in board or (problem.kind == "smo" and name.startswith("alpha"))
                if values and fresh and name not in assigned:
                    board[name] = values[0]
                    assigned.add(name)
        for line in lines:
            count += check_line(line, board)
    return count


def check_line(line, board):
    members, relations = RELATION.split(line)[::2], RELATION.split(line)[1::2]
    if len(lists := [m.replace(r"\min", "") for m in members if m.startswith(r"\min")]) == 2:
        check_line(" = ".join(lists), board)  # the entries that are not the least, too
    if members[0] in (r"f(\mathbf x)", "f(x)"):  # an identity, so try it at some points
        for x in TRIES:
            if board.kind == "tube":
                names, value = {"x": x[0]}, board.f(x[0])
            else:
                names = {f"z{k + 1}": z for k, z in enumerate(board.phi(x[None])[0])}
                names, value = names | {"x1": x[0], "x2": x[1]}, board.f(x)
            assert np.isclose(evaluate(members[1], names), value), line
    elif board.kind == "lift" and re.search(r"(?<!mathbf )x_\d", line):  # the curve f = 0
        sides = [evaluate(members[0], {"x1": a, "x2": b}) - float(members[1]) for a, b in TRIES]
        ratios = np.array(sides) / [board.f(x) for x in TRIES]
        assert ratios[0] and np.allclose(ratios, ratios[0]), line
    elif members[0] == r"y f(\mathbf x)":
        assert np.allclose(numeric(members[1]), [board.f(x) for x in board.X] * board.y), line
    elif members[0] == r"\mathbf c":
        assert np.allclose(numeric(members[1]), -board["Vw"] / board["b"]), line
    elif members[0] == "(i, j)":
        i, j = numeric(members[1]).astype(int) - 1
        moved = (board.vector("alpha") - board.start) * board.y
        assert np.allclose(moved[[i, j]], [board["t"], -board["t"]]), line
    else:
        values = [np.array(evaluate(member, board), dtype=float) for member in members]
        for left, relation, right in zip(values, relations, values[1:], strict=False):
            same = left.shape == right.shape and np.allclose(left, right, rtol=1e-9, atol=1e-9)
            holds = {
                "=": same,
                r"\ne": not same,
                r"\approx": np.allclose(left, right, rtol=0.005),
                "<": not same and np.all(left < right),
                ">": not same and np.all(left > right),
                r"\ge": same or np.all(left > right),
            }
            assert holds[relation], line
    return len(relations)
