"""Table mode: the spinner and the fight alone, beside a board that it knows nothing of."""

from typing import Final

from companion.rules.edition import Edition
from companion.rules.events import (
    NOBODY,
    Attacked,
    Counted,
    Dropped,
    Eliminated,
    Ended,
    Event,
    Landed,
    Skipped,
    Spun,
    Started,
    Turn,
    seen_by,
)
from companion.rules.fight import aims
from companion.rules.machine import CHANCE, Machine
from companion.rules.pieces import LAST_CHANCE, POWERS, Attack, Cell, Face, Outcome
from companion.rules.steps import Step
from companion.rules.view import Standing, TableView

ANYONE: Final = 0


class Table(Machine):
    """With `drop_only` the weakness and attack cards are real ones, so a drop ends as it lands.

    With `players` it also follows the turn, and how each stands with Akakabuto.
    """

    __slots__ = (
        "claim",
        "claims",
        "drop_only",
        "first_claim",
        "last",
        "seat",
        "spins",
        "standings",
    )

    def __init__(self, edition: Edition, *, drop_only: bool = False, players: int = 0) -> None:
        super().__init__(edition)
        self.drop_only = drop_only
        self.claims = ("drop",) if drop_only else tuple(POWERS)
        self.claim = self.first_claim = self.claims[0]
        self.spins: tuple[Face, ...] = ()
        self.last: Event = Started("table")
        self.seat, self.standings = NOBODY, [Standing.TRAVELLING] * players
        if players:
            self._ask(Step.FIRST, CHANCE, tuple(range(players)))
        else:
            self._on_first(NOBODY)

    def view(self) -> TableView:
        return TableView(
            self.edition,
            self.step,
            self.claims,
            self.claim,
            self.first_claim,
            self.spins,
            self.aim,
            self.cell,
            self.last,
            self.fight.turned,
            self.fight.hits if self.over else (),
            self.seat,
            tuple(self.standings),
        )

    def _tell(self, event: Event) -> None:
        self.events.append(event)
        self.last = seen_by(None, event)

    def _stand(self, standing: Standing) -> None:
        if self.standings:
            self.standings[self.seat] = standing

    def _wait(self) -> None:
        self._ask(Step.TURN, ANYONE, ("spin", *self.claims, *range(len(self.standings))))

    def _next_turn(self) -> None:
        """R2, R17: clockwise, past those who are out or have lost a turn."""
        while self.standings:
            self.seat = (self.seat + 1) % len(self.standings)
            if self.standings[self.seat] is Standing.RESTING:
                self._stand(Standing.LAST_CHANCE)
                self.events.append(Skipped(self.seat))
            elif self.standings[self.seat] is not Standing.OUT:
                self.events.append(Turn(self.seat))
                break
        self._wait()

    def _on_first(self, seat: int) -> None:
        self.seat = seat
        if self.drop_only:
            self._start()
        else:
            self._ask(Step.HIDE, CHANCE, self.fight.hiding_places())

    def _on_hide(self, cell: Cell) -> None:
        self.fight.hide(cell)
        self.options = self.fight.hiding_places()
        if len(self.fight.hits) == self.edition.hits:
            self._start()

    def _start(self) -> None:
        players, first = (len(self.standings), self.seat) if self.standings else (None, None)
        self._tell(
            Started("table", players, first, None, self.fight.hits or None, self.drop_only or None)
        )
        self._wait()

    def _on_turn(self, choice: str | int) -> None:
        if isinstance(choice, int):  # real cards can give the turn to anyone
            self.seat = choice
            if self.standings[choice] in (Standing.RESTING, Standing.OUT):
                self._stand(Standing.LAST_CHANCE)
            self._tell(Turn(choice, given=True))
        elif choice == "spin":
            self._stand(Standing.TRAVELLING)
            self._ask(Step.SPIN, CHANCE, self.edition.faces)
        else:
            self._stand(Standing.FIGHTING)
            self.claim = self.first_claim = choice
            self._ask(Step.AIM, ANYONE, aims(self.edition.accuracy))

    def _on_spin(self, face: Face) -> None:
        self.spins = (face, *self.spins[:2])
        self._tell(Spun(self.seat, face))
        self._next_turn()

    def _on_land(self, cell: Cell) -> None:
        super()._on_land(cell)
        if self.drop_only:
            self._tell(Landed(self.seat, self.aim, cell))
            self._next_turn()
        else:
            self._ask(Step.LANDED, ANYONE, ("turn_card", *POWERS))

    def _on_landed(self, choice: str) -> None:
        if choice in POWERS:  # the power is corrected, and the landing stands
            self.claim = choice
            return
        assert self.cell
        power, last_chance = POWERS[self.claim], self.claim == LAST_CHANCE
        outcome = self.fight.strike(self.cell, power)
        changed_from = self.first_claim if self.first_claim != self.claim else None
        self._tell(
            Dropped(self.seat, None, power, self.aim, self.cell, outcome, last_chance, changed_from)
        )
        if outcome is Outcome.HIT:
            self._end(self.seat)
        elif last_chance:
            self._stand(Standing.OUT)
            self._tell(Eliminated(self.seat, outcome))
            if {*self.standings} == {Standing.OUT}:
                self._end(None)
            else:
                self._next_turn()
        else:
            self._ask(Step.ATTACK, CHANCE, self.fight.deck)

    def _end(self, winner: int | None) -> None:
        self._tell(Ended(winner))
        self._ask(Step.OVER, CHANCE, ())

    def _on_attack(self, points: Attack) -> None:
        assert self.cell
        landed = self.fight.strike_back(points, self.cell)
        self._tell(Attacked(self.seat, points, landed))
        if landed and self.standings:
            self._ask(Step.COUNT, ANYONE, (True, False))
        else:
            self._next_turn()

    def _on_count(self, any_left: bool) -> None:
        """R17"""
        self._stand(Standing.FIGHTING if any_left else Standing.RESTING)
        self._tell(Counted(self.seat, any_left))
        self._next_turn()
