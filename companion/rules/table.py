"""Table mode: the spinner and the fight alone, beside a board that it knows nothing of."""

from typing import Final

from companion.rules.edition import Edition
from companion.rules.events import (
    NOBODY,
    Attacked,
    Dropped,
    Eliminated,
    Ended,
    Event,
    Landed,
    Spun,
    Started,
    seen_by,
)
from companion.rules.fight import aims
from companion.rules.machine import CHANCE, Machine
from companion.rules.pieces import LAST_CHANCE, POWERS, Attack, Cell, Face, Outcome
from companion.rules.steps import Step
from companion.rules.view import TableView

ANYONE: Final = 0


class Table(Machine):
    """With `drop_only` the weakness and attack cards are real ones, so a drop ends as it lands."""

    __slots__ = ("claim", "claims", "drop_only", "last", "spins")

    def __init__(self, edition: Edition, *, drop_only: bool = False) -> None:
        super().__init__(edition)
        self.drop_only = drop_only
        self.claims = ("drop",) if drop_only else tuple(POWERS)
        self.claim = self.claims[0]
        self.spins: tuple[Face, ...] = ()
        self.last: Event = Started("table")
        if drop_only:
            self._tell(Started("table", drop_only=True))
            self._wait()
        else:
            self._ask(Step.HIDE, CHANCE, self.fight.hiding_places())

    def view(self) -> TableView:
        return TableView(
            self.edition,
            self.step,
            self.claims,
            self.claim,
            self.spins,
            self.cell,
            self.last,
            self.fight.turned,
            self.fight.hits if self.over else (),
        )

    def _tell(self, event: Event) -> None:
        self.events.append(event)
        self.last = seen_by(None, event)

    def _wait(self) -> None:
        self._ask(Step.TURN, ANYONE, ("spin", *self.claims))

    def _on_hide(self, cell: Cell) -> None:
        self.fight.hide(cell)
        self.options = self.fight.hiding_places()
        if len(self.fight.hits) == self.edition.hits:
            self._tell(Started("table", hits=self.fight.hits))
            self._wait()

    def _on_turn(self, choice: str) -> None:
        if choice == "spin":
            self._ask(Step.SPIN, CHANCE, self.edition.faces)
        else:
            self.claim = choice
            self._ask(Step.AIM, ANYONE, aims(self.edition.accuracy))

    def _on_spin(self, face: Face) -> None:
        self.spins = (face, *self.spins[:2])
        self._tell(Spun(NOBODY, face))
        self._wait()

    def _on_land(self, cell: Cell) -> None:
        super()._on_land(cell)
        if self.drop_only:
            self._tell(Landed(NOBODY, self.aim, cell))
            self._wait()
        else:
            self._ask(Step.LANDED, ANYONE, ("turn_card", *POWERS))

    def _on_landed(self, choice: str) -> None:
        if choice in POWERS:  # the power is corrected, and the landing stands
            self.claim = choice
            return
        power, last_chance = POWERS[self.claim], self.claim == LAST_CHANCE
        assert self.cell
        outcome = self.fight.strike(self.cell, power)
        self._tell(Dropped(NOBODY, None, power, self.aim, self.cell, outcome, last_chance))
        if outcome is Outcome.HIT:
            self._tell(Ended(NOBODY))
            self._ask(Step.OVER, CHANCE, ())
        elif last_chance:
            self._tell(Eliminated(NOBODY, outcome))
            self._wait()
        else:
            self._ask(Step.ATTACK, CHANCE, self.fight.deck)

    def _on_attack(self, points: Attack) -> None:
        assert self.cell
        self._tell(Attacked(NOBODY, points, self.fight.strike_back(points, self.cell)))
        self._wait()
