"""Table mode at the table."""

from typing import Any

from companion.rules.pieces import Cell
from companion.rules.steps import Action, Step
from companion.rules.table import Table
from companion.rules.view import TableView
from companion.sitting.sitting import Sitting


class TableSitting(Sitting[Table]):
    """`_landings` has each drop seen: its aim, its cell, and the drops and spins before it.

    One that was undone stands until a spin has followed it, and again if that spin is undone.
    """

    def _new_machine(self) -> Table:
        return Table(self.setup.edition, drop_only=self.setup.drop_only, players=self.setup.players)

    def _rebuild(self) -> None:
        super()._rebuild()
        spins = self._done[Step.SPIN]  # the first release stored only the aim and the cell
        self._landings = [[*seen, n, spins][:4] for n, seen in enumerate(self._landings)]

    def _seen(self) -> list[Any] | None:
        drops, spins = self._done[Step.LAND], self._done[Step.SPIN]
        standing = (seen for seen in self._landings if seen[2] == drops and seen[3] >= spins)
        return min(standing, key=lambda seen: seen[3], default=None)

    @property
    def standing_drop(self) -> tuple[Cell | None, Cell] | None:
        """The aim and the cell of the next drop, if they have been seen."""
        seen = self._seen()
        return (seen[0] and Cell(seen[0]), Cell(seen[1])) if seen else None

    def _automatic(self) -> Action | None:
        step = self._machine.step
        if step in (Step.FIRST, Step.HIDE, Step.SPIN):
            return self._draw()
        if step is not Step.LAND:  # the attack waits for the neighbour's press
            return None
        if not (seen := self._seen()):
            cell = self._draw(len(self._landings)).value
            seen = [self._machine.aim, cell, self._done[Step.LAND], self._done[Step.SPIN]]
            self._landings.append(seen)
        return Action(step, seen[1])

    def view(self) -> TableView:
        return self._machine.view()

    def go_on(self, choice: Any = None) -> None:
        step = self._machine.step
        if step is Step.AIM and (seen := self._seen()):
            choice = seen[0]
        self._step(self._draw() if step is Step.ATTACK else Action(step, choice))

    @property
    def untouched(self) -> bool:
        return self.position == 1 and not self._landings
