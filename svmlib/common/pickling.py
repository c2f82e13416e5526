"""How a model is kept: its arrays are read-only, and its pickle opens in later releases."""

from dataclasses import fields
from typing import Any

import numpy as np


class Stored:
    def __post_init__(self: Any) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    # A pickle holds the fields by name, so a new field needs a default in __setstate__.
    def __getstate__(self: Any) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        format_1 = {"weights": np.ones(len(state["y"])), "columns": state.get("_columns")}
        vars(self).update({field.name: (format_1 | state)[field.name] for field in fields(self)})
        self.__post_init__()
