"""The rules that the full game and table mode share: the turn (R2), and the fight (R14 to R17)."""

from collections.abc import Callable
from typing import Generic, ParamSpec, Protocol, TypeVar

from companion.rules.edition import Edition
from companion.rules.events import Attacked, Eliminated, Ended, Event, Skipped, Turn
from companion.rules.fight import Fight, aims, landings
from companion.rules.machine import CHANCE, Machine
from companion.rules.pieces import Attack, Cell, Outcome
from companion.rules.player import Seat
from companion.rules.steps import Step

Fields = ParamSpec("Fields")
AnyPlayer = TypeVar("AnyPlayer", bound=Seat)


class Listener(Protocol):
    """Receives each event as its type and its fields, so that the event need not be built."""

    def __call__(
        self, kind: Callable[Fields, Event], /, *fields: Fields.args, **named: Fields.kwargs
    ) -> None: ...


class CommonRules(Machine, Generic[AnyPlayer]):
    """Passes the turn, and plays a drop and Akakabuto's answer to it.

    The two modes differ only in how they learn a fighter's power, and whether any allies are
    left. A mode fills in the methods that raise `NotImplementedError`.
    """

    __slots__ = ("_emit", "aim", "cell", "fight", "player", "players", "winner")

    def __init__(self, edition: Edition, players: list[AnyPlayer], player: AnyPlayer) -> None:
        super().__init__(edition)
        self._emit: Listener = self._keep_event
        self.players = players
        self.player = player  # whose turn it is
        self.winner: int | None = None
        self.fight = Fight(edition.attacks)
        self.aim: Cell | None = None
        self.cell: Cell | None = None  # where Gin last landed

    def listen_with(self, listener: Listener | None) -> None:
        """Send events to `listener` instead of keeping them in `events`. None keeps them again."""
        self._emit = listener or self._keep_event

    def _keep_event(
        self, kind: Callable[Fields, Event], /, *fields: Fields.args, **named: Fields.kwargs
    ) -> None:
        self.events.append(kind(*fields, **named))

    # The turn

    def _begin_turn(self) -> None:
        """Ask for whatever `player` does first."""
        raise NotImplementedError

    def _next_turn(self) -> None:
        """Pass the turn clockwise, past those who are out or have lost a turn (R2, R17)."""
        player = self.player = self.players[self.player.left]
        while player.out or player.loses_turn:
            if player.loses_turn:
                player.loses_turn = False
                self._emit(Skipped, player.seat)
            player = self.player = self.players[player.left]
        self._emit(Turn, player.seat)
        self._begin_turn()

    def _end(self, winner: int | None) -> None:
        self.winner = winner
        self._emit(Ended, winner)
        self._ask(Step.OVER, CHANCE, ())

    # The fight

    def _start(self) -> None:
        """Begin play, now that the Hits are hidden."""
        raise NotImplementedError

    def _after_landing(self, cell: Cell) -> None:
        """Go on from a landing. It leads to `_strike`, unless real cards decide the rest."""
        raise NotImplementedError

    def _emit_drop(self, cell: Cell, power: int, outcome: Outcome) -> None:
        raise NotImplementedError

    def _emit_out(self, outcome: Outcome) -> None:
        self._emit(Eliminated, self.player.seat)

    def _lose_sent_allies(self) -> None:
        """Go on from an attack that has landed. It leads to `_end_attack`."""
        raise NotImplementedError

    def _ask_to_hide(self) -> None:
        self._ask(Step.HIDE, CHANCE, self.fight.hiding_places())

    def _on_hide(self, cell: Cell) -> None:
        """Hide one Hit, and start the game once all are hidden (R1)."""
        self.fight.hide(cell)
        if len(self.fight.hits) < self.edition.hits:
            self._ask_to_hide()
        else:
            self._start()

    def _ask_to_aim(self, actor: int) -> None:
        self._ask(Step.AIM, actor, aims(self.edition.accuracy))

    def _on_aim(self, aim: Cell | None) -> None:
        """Take the aim, and leave it to chance where Gin lands (J14)."""
        self.aim = aim
        cells, self.weights = landings(aim, self.edition.accuracy, self.edition.scatter)
        self._ask(Step.LAND, CHANCE, cells)

    def _on_land(self, cell: Cell) -> None:
        self.cell = cell
        self.weights = ()
        self._after_landing(cell)

    def _strike(self, cell: Cell, power: int, *, last_chance: bool) -> None:
        """Strike a cell.

        That wins, or draws an attack card, or puts the player out (R14, R15, R17, J16).
        """
        outcome = self.fight.strike(cell, power)
        self._emit_drop(cell, power, outcome)
        if outcome is Outcome.HIT:
            self._end(self.player.seat)
        elif not last_chance:
            self._ask_for_an_attack()
        else:
            self._go_out(outcome)

    def _go_out(self, outcome: Outcome) -> None:
        self.player.out = True
        self._emit_out(outcome)
        if self.players and all(player.out for player in self.players):
            self._end(None)
        else:
            self._next_turn()

    def _ask_for_an_attack(self) -> None:
        self._ask(Step.ATTACK, CHANCE, self.fight.deck)

    def _on_attack(self, points: Attack) -> None:
        """Play Akakabuto's attack card against the allies that were sent (R16)."""
        self.fight.discard(points)
        self._emit(Attacked, self.player.seat, points, self.cell in points)
        self._suffer(points)

    def _suffer(self, points: Attack) -> None:
        """Take the allies that were sent, if the attack marks Gin's cell (R16, J14)."""
        if self.cell in points:
            self._lose_sent_allies()
        else:
            self._end_attack(any_allies_left=True)

    def _end_attack(self, *, any_allies_left: bool) -> None:
        if not any_allies_left:
            self.player.run_out_of_allies()
        self._next_turn()


def ignore_event(
    kind: Callable[Fields, Event], /, *fields: Fields.args, **named: Fields.kwargs
) -> None:
    """Listen to a game whose events nobody will read."""
