from .commands import subcommand


@subcommand("handout", "x", "x")
def command() -> None: ...
