"""What one player can see of a full game. Bots and screens get nothing else."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from companion.rules.edition import Edition
from companion.rules.pieces import Allies, Attack, Cards, Cell, less

if TYPE_CHECKING:
    from companion.rules.game import Game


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
    step: str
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


def view_of(game: "Game", seat: int | None) -> View:
    players = [
        PlayerView(p.square, p.allies, p.fighting, p.out, p.loses_turn, p.known_to(seat))
        for p in game.players
    ]
    challenge = None
    if duel := game.challenge:
        challenge = ChallengeView(
            (game.player.seat, duel.opponent),
            (duel.wins, duel.losses),
            (less(duel.hands[0], duel.mine), less(duel.hands[1], duel.theirs)),
        )
    return View(
        game.edition,
        seat,
        game.step,
        game.player.seat,
        () if seat is None else game.players[seat].hand,
        tuple(players),
        game.riki,
        game.tokens.copy(),
        game.in_pass,
        challenge,
        game.other if game.step in ("give", "take") else None,
        game.sent,
        game.cell if game.tally["drop"] else None,
        game.fight.turned,
        game.fight.deck,
        game.fight.hits if game.over else (),
    )
