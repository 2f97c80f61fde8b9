"""Every error that the project raises on purpose."""

from collections.abc import Iterable
from typing import NamedTuple


class AkakabutoError(Exception):
    """The root: its message is fit to show to a user as it is."""


class InvalidActionError(AkakabutoError):
    """What was applied is not an action at all."""


class IllegalActionError(AkakabutoError):
    """The rules do not allow this action now. The game is unchanged."""


class Fault(NamedTuple):
    """One thing wrong in a file. `where` is a key, a line, or empty for the whole file."""

    where: str
    problem: str

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}" if self.where else self.problem


class FileError(AkakabutoError):
    """An edition, config or record is wrong. `faults` lists all that was found."""

    def __init__(self, file: object, faults: Iterable[Fault]) -> None:
        self.file = str(file)
        self.faults = tuple(faults)
        super().__init__("\n".join(f"{self.file}: {fault}" for fault in self.faults))
