"""Table mode: the spinner and the fight alone, beside a board that it knows nothing of."""

from typing import Any, Final, NamedTuple

from companion.rules.edition import Edition
from companion.rules.events import Event, event
from companion.rules.fight import aims
from companion.rules.machine import CHANCE, OVER, Machine
from companion.rules.pieces import MAX_POWER, Attack, Cell, Face, Outcome

ANYONE: Final = 0
LAST_CHANCE: Final = "last_chance"
POWERS: Final = {"power_3": 3, "power_2": 2, "power_1": 1, LAST_CHANCE: MAX_POWER}


class TableView(NamedTuple):
    edition: Edition
    step: str
    claims: tuple[str, ...]  # the ways to start a drop
    claim: str
    spins: tuple[Face, ...]  # the last three, newest first
    cell: Cell
    last: Event
    turned: tuple[Cell, ...]
    hits: tuple[Cell, ...]  # empty until the game is over


class Table(Machine):
    """With `drop_only` the weakness and attack cards are real ones, so a drop ends as it lands."""

    __slots__ = ("claim", "claims", "drop_only", "last", "spins")

    def __init__(self, edition: Edition, *, drop_only: bool = False) -> None:
        super().__init__(edition)
        self.drop_only = drop_only
        self.claims = ("drop",) if drop_only else tuple(POWERS)
        self.claim = self.claims[0]
        self.spins: tuple[Face, ...] = ()
        self.last: Event = {}
        if drop_only:
            self._tell("start", mode="table", drop_only=True)
            self._wait()
        else:
            self._ask("hide", CHANCE, self.fight.hiding_places())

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

    def _tell(self, kind: str, **fields: Any) -> None:
        self.events.append(event(kind, **fields))
        self.last = self.events[-1] if kind != "start" else {"event": kind}

    def _wait(self) -> None:
        self._ask("turn", ANYONE, ("spin", *self.claims))

    def _on_hide(self, cell: Cell) -> None:
        self.fight.hide(cell)
        self.options = self.fight.hiding_places()
        if len(self.fight.hits) == self.edition.hits:
            self._tell("start", mode="table", hits=self.fight.hits)
            self._wait()

    def _on_turn(self, choice: str) -> None:
        if choice == "spin":
            self._ask("spin", CHANCE, self.edition.faces)
        else:
            self.claim = choice
            self._ask("aim", ANYONE, aims(self.edition.accuracy))

    def _on_spin(self, face: Face) -> None:
        self.spins = (face, *self.spins[:2])
        self._tell("spin", face=face)
        self._wait()

    def _on_land(self, cell: Cell) -> None:
        super()._on_land(cell)
        if self.drop_only:
            self._tell("drop", aim=self.aim, cell=cell)
            self._wait()
        else:
            self._ask("landed", ANYONE, ("turn_card", *POWERS))

    def _on_landed(self, choice: str) -> None:
        if choice in POWERS:  # the power is corrected, and the landing stands
            self.claim = choice
            return
        power, last_chance = POWERS[self.claim], self.claim == LAST_CHANCE
        outcome = self.fight.strike(self.cell, power)
        where = {"aim": self.aim, "cell": self.cell}
        self._tell("drop", power=power, **where, outcome=outcome, last_chance=last_chance)
        if outcome is Outcome.HIT:
            self._tell("end")
            self._ask(OVER, CHANCE, ())
        elif last_chance:
            self._tell("eliminated", outcome=outcome)
            self._wait()
        else:
            self._ask("attack", CHANCE, self.fight.deck)

    def _on_attack(self, points: Attack) -> None:
        self._tell("attack", points=points, landed=self.fight.strike_back(points, self.cell))
        self._wait()
