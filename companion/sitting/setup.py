"""What a sitting starts from, and what it asks for."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from companion.rules.edition import Edition
from companion.rules.fight import open_aims
from companion.rules.pieces import NEEDS, Attack, Cell, Face, Outcome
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
    open_hands: bool = False  # in a full game: nothing is hidden, and the box plays the challenges

    def to_dict(self) -> dict[str, Any]:
        keys = self._asdict() | {"edition": self.edition.to_dict(), "seats": list(self.seats)}
        # The key is left out when false, so that the setup equals one stored by version 1.2.
        if not self.open_hands:
            del keys["open_hands"]
        return keys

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
            data.get("open_hands", False),
        )


class SeenDrop(NamedTuple):
    """A landing that was shown. If it is undone, its player's next drop repeats it.

    A save holds it as a list. Earlier releases stored only the first two, four or six fields.
    """

    aim: Cell | None
    cell: Cell
    drops_before: int  # the player's own, or everyone's if the player is not known
    spins_before: int
    player: int | None = None
    claim: str | None = None  # the power that was claimed before Gin landed
    attack: Attack | None = None  # Akakabuto's answer, if that too has been seen and undone


class Undone(NamedTuple):
    """Something that chance showed in table mode, and that was taken back. A save has a list."""

    position: int  # how many of the game's steps come before it
    step: Step  # SPIN, LAND for a landing, LANDED for a turned card, or ATTACK
    player: int
    cell: Cell | None
    outcome: Outcome | None = None  # of a turned card
    allies_lost: bool = False  # to an attack card
    points: Attack = ()  # of that card
    face: Face | None = None  # of a spin


class Doubt(NamedTuple):
    """A question for when the turn is given to whoever has just played.

    It may be an extra turn for that player, or all the others may have lost theirs.
    """

    extra_turn: Action  # one of the offers
    resting: tuple[int, ...]  # who have still to sit out after an extra turn
    otherwise: Action


class Prompt(NamedTuple):
    """The press that the game waits for. Screens offer what it lists, and nothing else."""

    step: Step
    seat: int
    offers: tuple[Action, ...] = ()
    # the default action: what a single tap does, or where the cursor starts
    usual: Action | None = None
    # offers that skip R17's lost turn or last chance, and so are confirmed
    irregular: tuple[Action, ...] = ()
    stands: bool = False  # It was chosen and undone, and what followed has been seen.
    distance: int = 0  # of a move
    seen_drop: SeenDrop | None = None  # in table mode, the drop that stands
    doubt: Doubt | None = None
    results: tuple[Action, ...] = ()  # with Drop only, what real cards may have done


def prompt_to_aim(seat: int, edition: Edition, turned: tuple[Cell, ...], power: int) -> Prompt:
    """Offer the face-down cards, starting from the first that this power can turn."""
    offers = tuple(Action(Step.AIM, aim) for aim in open_aims(edition.accuracy, turned))
    within_reach = (offer for offer in offers if offer.value and NEEDS[offer.value] <= power)
    return Prompt(Step.AIM, seat, offers, usual=next(within_reach, offers[0]))
