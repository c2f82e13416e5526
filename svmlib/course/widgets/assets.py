"""The scripts and style sheets in static/. They are joined end to end, and never built."""

from importlib.resources import files


def source(*names: str, package: str = __package__) -> str:
    folder = files(package) / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)
