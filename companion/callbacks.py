"""The default for a callback that nobody has asked for."""


def do_nothing(*_arguments: object) -> None:
    """Accept any arguments, and ignore them."""
