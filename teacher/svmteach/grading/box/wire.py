"""What passes between the box and the marker: plain data as JSON, and never a pickle.

A function crosses as a number, by which the other side asks for it to be called. Both sides run
this file, and the marker believes nothing about the form of what arrives.
"""

import base64
import builtins
import json
from collections.abc import Callable
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np

from svmlib.course.checking.watch import last_line

Function = Callable[..., Any]
COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set}
NUMERIC = "biufc"


class Garbled(BaseException):
    """The other side is gone, or sent something else than a message."""


class Opaque:
    """In place of an object that cannot cross."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __repr__(self) -> str:
        return f"<{self.kind}>"


class Wire:
    def __init__(self, send: Callable[[str], Any], receive: Callable[[], str]) -> None:
        self.send, self.receive = send, receive
        self.lent: list[Function] = []
        self.is_whole = True  # no object has been replaced by an Opaque

    def ask(self, handle: int, /, *arguments: Any, **named: Any) -> Any:
        """Call a function of the other side's."""
        self.say("call", (handle, arguments, named))
        return self.listen()

    def listen(self) -> Any:
        """Serve the other side's calls, until it replies to ours."""
        while True:
            try:
                kind, packed = json.loads(self.receive())
                content = self.unpack(packed)
                if kind == "result":
                    return content
                if kind == "error":
                    error = _error(*content)
                else:
                    handle, arguments, named = content
                    function = self.lent[handle]
            except Exception:
                raise Garbled from None
            if kind == "error":
                raise error
            try:
                self.say("result", self.serve(function, arguments, named))
            except (Exception, SystemExit) as error:
                kinds = [kind.__name__ for kind in type(error).__mro__]
                self.say("error", (kinds, str(error)[:500], last_line(error)[:200]))

    def serve(self, function: Function, arguments: Any, named: Any) -> Any:
        return function(*arguments, **named)

    def say(self, kind: str, content: Any) -> None:
        self.send(json.dumps([kind, self.pack(content)]) + "\n")

    def pack(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            array = np.asarray(value)
            if array.dtype.kind not in NUMERIC:
                return ["objects", self.pack(array.tolist())]
            if array.dtype.char in "gG":  # long doubles differ between machines
                array = array.astype(complex if array.dtype.kind == "c" else float)
            form = "array" if isinstance(value, np.ndarray) else "scalar"
            return [form, array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]
        if value is None or isinstance(value, int | float | str):
            return value
        if value is ...:
            return ["blank"]
        if isinstance(value, complex):
            return ["complex", value.real, value.imag]
        if hasattr(value, "as_integer_ratio"):
            return ["fraction", *value.as_integer_ratio()]
        for name, kind in COLLECTIONS.items():
            if isinstance(value, kind):
                return [name, *map(self.pack, value)]
        if isinstance(value, dict):
            return ["dict", *map(self.pack, value.items())]
        if isinstance(value, SimpleNamespace):
            return ["attributes", self.pack(vars(value))]
        if callable(value):
            self.lent.append(value)
            return ["function", len(self.lent) - 1]
        if isinstance(value, range):
            return self.pack(list(value))
        self.is_whole = False
        return ["opaque", type(value).__name__]

    def unpack(self, packed: Any) -> Any:
        match packed:
            case None | int() | float() | str():
                return packed
            case ["array" | "scalar" as form, str(kind), shape, data]:
                return _array(kind, shape, data)[... if form == "array" else ()]
            case ["objects", parts]:
                return np.array(self.unpack(parts), dtype=object)
            case ["blank"]:
                return ...
            case ["complex", real, imaginary]:
                return complex(real, imaginary)
            case ["fraction", int(above), int(below)]:
                return Fraction(above, below)
            case ["dict", *items]:
                return dict(map(self.unpack, items))
            case ["attributes", named]:
                return SimpleNamespace(**self.unpack(named))
            case ["function", int(handle)]:
                return self.proxy(handle)
            case ["opaque", str(kind)]:
                self.is_whole = False
                return Opaque(kind[:50])
        return COLLECTIONS[packed[0]](map(self.unpack, packed[1:]))

    def proxy(self, handle: int) -> Function:
        def function(*arguments: Any, **named: Any) -> Any:
            return self.ask(handle, *arguments, **named)

        return function


def _array(kind: str, shape: list[int], data: str) -> np.ndarray:
    if np.dtype(kind).kind not in NUMERIC or np.prod(np.maximum(shape, 1.0)) > len(data) + 1000:
        raise ValueError
    array = np.frombuffer(base64.b64decode(data), kind).reshape(shape)
    # The box is a 32-bit machine, where some of numpy refuses 64-bit integers.
    native = array.astype(int) if array.dtype.kind == "i" else array.copy()
    return native if array.dtype.kind != "i" or (native == array).all() else array.copy()


def _error(kinds: list[str], message: str, line: str) -> Exception:
    """One of the same name, which `except` takes for the same built-in kind."""
    known = (vars(builtins).get(kind) for kind in kinds)
    base = next((k for k in known if isinstance(k, type) and issubclass(k, Exception)), Exception)
    members = {"__str__": lambda self: str(message), "line_elsewhere": str(line)}
    kind: Any = type(kinds[0][:50], (base,), members)
    return kind.__new__(kind)
