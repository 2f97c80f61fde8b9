"""What the story is made of: the rules' events, and notes of what they have no event for."""

from enum import Enum, auto
from typing import NamedTuple

from companion.rules.events import NOBODY, Ended, Event, Started


class Remark(Enum):
    SPINS_NEXT = auto()  # A person's turn begins, and waits for their spin.
    PLAYS_NEXT = auto()
    CANNOT_MOVE = auto()
    HAS_ENOUGH_ALLIES = auto()  # This and the next two say why a territory has no challenge.
    HAS_ONE_FROM_HERE = auto()
    NONE_LEFT_HERE = auto()
    DRAWS_NEXT = auto()
    RIKI_IS_WELL = auto()  # so a card that would heal him does nothing
    RIKI_IS_IN_DANGER = auto()  # so a card that would hurt him does nothing
    IS_THERE_ALREADY = auto()  # where a card would send the pawn
    DANGER_COSTS = auto()
    CHALLENGES = auto()
    FIGHTS = auto()
    SITS_OUT = auto()  # for lack of allies
    HAS_NO_ALLIES = auto()
    HAS_LAST_CHANCE = auto()
    STILL_ANSWERS = auto()  # a challenge, though out of the game
    STILL_SWAPS = auto()


class Aside(NamedTuple):
    remark: Remark
    player: int
    other: int = 0  # whom the player challenges


Fact = Event | Aside


def seat_of(fact: Fact) -> int | None:
    """Return whom a fact is about, if that is a player whom the game knows."""
    if isinstance(fact, Started):
        return fact.first
    seat = fact.winner if isinstance(fact, Ended) else fact.player
    return None if seat == NOBODY else seat
