"""What the story of a full game is made of."""

from typing import NamedTuple

from companion.rules.pieces import Cards
from companion.rules.view import View
from companion.words.facts import Fact


class PawnMove(NamedTuple):
    seat: int
    start: str
    end: str
    distance: int  # 0 if a card put the pawn there


class Moment(NamedTuple):
    """How the table looks at one point of the story. It holds no secret."""

    seat: int  # whom the story is about
    view: View  # an onlooker's
    hands: tuple[Cards, ...]  # by seat, and empty where not everyone may see it
    moves: tuple[PawnMove, ...]  # of this step, so far


class Beat(NamedTuple):
    """One fact, with the table before it and just after it."""

    fact: Fact
    before: View
    moment: Moment


class Passage(NamedTuple):
    """The beats that one screen tells."""

    kind: str  # the id of its screen
    beats: tuple[Beat, ...]
    start: int  # how many of the step's events came before it
    events: int  # how many of the step's events have been told by its end
    waits: bool = False  # It is meant for a person, so it waits for a press even in a bot's turn.

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(beat.fact for beat in self.beats)

    @property
    def moment(self) -> Moment:
        return self.beats[-1].moment
