"""Print requirements.txt with every version at its declared lower bound.

The library's own bounds win. They include Colab's ipywidgets and pandas.
"""

import re
import tomllib

from project import ROOT

if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    teacher = tomllib.loads((ROOT / "teacher/pyproject.toml").read_text("utf-8"))["project"]
    declared = [(ROOT / "requirements.txt").read_text("utf-8"), *extras["lab"]]
    declared += [*teacher["dependencies"], *project["dependencies"]]
    declared += [
        line for name in ("sklearn", "tables", "widgets", "course") for line in extras[name]
    ]
    bounds = dict(re.findall(r"([\w-]+)>=([\w.]+)", "\n".join(declared)))
    print(
        "-e .[course]",
        "-e ./teacher",
        *(f"{name}=={low}" for name, low in bounds.items()),
        sep="\n",
    )
