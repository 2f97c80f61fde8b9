"""What a sitting starts from, and what it asks for."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from companion.rules.edition import Edition
from companion.rules.steps import Action, Step

PERSON = "person"


class Mode(StrEnum):
    TABLE = "table"
    FULL = "full"


class Setup(NamedTuple):
    mode: Mode
    seed: int
    edition: Edition
    seats: tuple[str, ...] = ()  # PERSON or a bot's name for each
    drop_only: bool = False
    players: int = 0  # in table mode, if the box is to follow the turn

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"edition": self.edition.to_dict(), "seats": [*self.seats]}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Setup":
        # The first release stored no mode, and had seats only in a full game.
        mode = Mode(data.get("mode", "full" if data["seats"] else "table"))
        edition = Edition.from_dict(data["edition"])
        return cls(
            mode,
            data["seed"],
            edition,
            tuple(data["seats"]),
            data["drop_only"],
            data.get("players", 0),
        )


class Prompt(NamedTuple):
    """The press that the game waits for."""

    step: Step
    seat: int
    offers: tuple[Action, ...] = ()  # likeliest first
    stands: bool = False  # it was chosen and undone, and what followed has been seen
