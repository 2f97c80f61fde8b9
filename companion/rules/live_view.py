"""Working out what one seat can see of a game."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from companion.rules.edition import Edition
from companion.rules.fight import Fight
from companion.rules.pieces import Allies, Attack, Cards, Cell, without_all
from companion.rules.player import Player
from companion.rules.spirit import Challenge
from companion.rules.steps import Step
from companion.rules.view import ChallengeView, PlayerView, View


class _GameState(Protocol):
    edition: Edition
    step: Step
    player: Player
    players: list[Player]
    riki: int
    tokens: dict[str, Allies]
    in_pass: Allies
    challenge: Challenge | None
    other: int
    sent: Allies
    cell: Cell | None
    fight: Fight


class _LivePlayers:
    def __init__(self, players: list[Player], viewer: int | None) -> None:
        self._players = players
        self._viewer = viewer

    def __getitem__(self, seat: int) -> PlayerView:
        player = self._players[seat]
        known = player.known_to(self._viewer)
        return PlayerView(
            player.square, player.allies, player.fighting, player.out, player.loses_turn, known
        )

    def __iter__(self) -> Iterator[PlayerView]:
        return map(self.__getitem__, range(len(self._players)))


class LiveView:
    """The fields of a `View`, each worked out only when it is read, from the game as it is then.

    Most choices of the built-in bots need one field or none, and a whole `View` costs more than
    the rest of a step. Everyone else gets a `frozen` one.
    """

    def __init__(self, game: _GameState, seat: int | None) -> None:
        self._game = game
        self.edition = game.edition
        self.seat = seat
        self.players = _LivePlayers(game.players, seat)

    def frozen(self) -> View:
        return View(
            self.edition,
            self.seat,
            self.step,
            self.player,
            self.hand,
            tuple(self.players),
            self.riki,
            dict(self.tokens),
            self.in_pass,
            self.challenge,
            self.swapping_with,
            self.sent,
            self.landed,
            self.turned,
            self.attacks_left,
            self.hits,
        )

    @property
    def step(self) -> Step:
        return self._game.step

    @property
    def player(self) -> int:
        return self._game.player.seat

    @property
    def hand(self) -> Cards:
        return () if self.seat is None else self._game.players[self.seat].hand

    @property
    def riki(self) -> int:
        return self._game.riki

    @property
    def tokens(self) -> Mapping[str, Allies]:
        return self._game.tokens

    @property
    def in_pass(self) -> Allies:
        return self._game.in_pass

    @property
    def challenge(self) -> ChallengeView | None:
        if not (challenge := self._game.challenge):
            return None
        set_aside = (
            without_all(challenge.hands[0], challenge.mine),
            without_all(challenge.hands[1], challenge.theirs),
        )
        return ChallengeView(
            (self.player, challenge.opponent), (challenge.wins, challenge.losses), set_aside
        )

    @property
    def swapping_with(self) -> int | None:
        return self._game.other if self._game.step in ("give", "take") else None

    @property
    def sent(self) -> Allies:
        return self._game.sent

    @property
    def landed(self) -> Cell | None:
        return self._game.cell

    @property
    def turned(self) -> tuple[Cell, ...]:
        return self._game.fight.turned

    @property
    def attacks_left(self) -> tuple[Attack, ...]:
        return self._game.fight.deck

    @property
    def hits(self) -> tuple[Cell, ...]:
        return self._game.fight.hits if self._game.step == "over" else ()
