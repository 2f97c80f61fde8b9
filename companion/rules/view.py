"""What one player can see. Bots and screens get nothing else."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.edition import Edition
from companion.rules.events import Event
from companion.rules.pieces import Allies, Attack, Cards, Cell, Face
from companion.rules.player import Standing
from companion.rules.steps import Step


class PlayerView(NamedTuple):
    square: str
    allies: Allies
    fighting: bool
    out: bool
    loses_turn: bool
    known: Cards  # the cards that the viewer has seen to be in this hand


class ChallengeView(NamedTuple):
    """Each pair has the challenger first."""

    seats: tuple[int, int]
    score: tuple[int, int]
    set_aside: tuple[Cards, Cards]


class View(NamedTuple):
    edition: Edition
    seat: int | None
    step: Step
    player: int  # whose turn it is
    hand: Cards
    players: tuple[PlayerView, ...]
    riki: int
    tokens: Mapping[str, Allies]  # still in each territory, strongest first
    in_pass: Allies
    challenge: ChallengeView | None
    swapping_with: int | None
    sent: Allies  # in the attack under way
    landed: Cell | None  # where Gin last did
    turned: tuple[Cell, ...]
    attacks_left: tuple[Attack, ...]  # in no order: every card drawn was seen
    hits: tuple[Cell, ...]  # empty until the game is over

    def __hash__(self) -> int:
        """Leave out `tokens`, a dict, so that what is drawn from a view can be cached."""
        return hash((self.player, self.players, self.riki, self.turned))


class TableView(NamedTuple):
    """What everyone at the table can see in table mode."""

    edition: Edition
    step: Step
    claim: str  # the power that the fighter says they have, as a key of POWERS; or "drop"
    first_claim: str  # before any correction
    spins: tuple[Face, ...]  # the last three, newest first
    aim: Cell | None
    cell: Cell | None
    turns_card: bool  # Gin has landed on a card that the claimed power can turn
    last: Event  # the latest, not counting turns that passed by themselves
    turned: tuple[Cell, ...]
    hits: tuple[Cell, ...]  # empty until the game is over
    seat: int  # whose turn it is
    bear: int  # the neighbour who draws for Akakabuto
    standings: tuple[Standing, ...]  # empty if the box does not know the players
