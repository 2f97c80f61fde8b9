"""Table mode at the table."""

from typing import Any

from companion.rules.steps import Action, Step
from companion.rules.table import Table
from companion.rules.view import TableView
from companion.sitting.sitting import Sitting


class TableSitting(Sitting[Table]):
    """`_landings` holds the aim and the cell of every drop that was seen, undone or not."""

    def _new_machine(self) -> Table:
        return Table(self.setup.edition, drop_only=self.setup.drop_only)

    def _automatic(self) -> Action | None:
        step, drops = self._machine.step, self._done[Step.LAND]
        if step in (Step.HIDE, Step.SPIN):
            return self._draw()
        if step is not Step.LAND:  # the attack waits for the neighbour's press
            return None
        if drops == len(self._landings):
            self._landings.append((self._machine.aim, self._draw().value))
        return Action(step, self._landings[drops][1])

    def view(self) -> TableView:
        return self._machine.view()

    def go_on(self, choice: Any = None) -> None:
        step, drops = self._machine.step, self._done[Step.LAND]
        if step is Step.AIM and drops < len(self._landings):
            choice = self._landings[drops][0]  # this drop has been seen, so it stands
        self._step(self._draw() if step is Step.ATTACK else Action(step, choice))

    @property
    def untouched(self) -> bool:
        return self.position == 1 and not self._landings
