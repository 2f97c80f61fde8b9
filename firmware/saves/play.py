"""A game on the device, as the list of steps that it is saved as and rebuilt from."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from companion.records.write import with_setup
from companion.rules.chance import Chance
from companion.rules.edition import Edition
from companion.rules.events import Event
from companion.rules.machine import CHANCE, Action, Machine
from companion.rules.table import Table

Step = tuple[Action, ...]  # what one gesture set off; undo takes back one step
M = TypeVar("M", bound=Machine)
PERSON = "person"
TOLD = 99  # a page past any step's last


class Setup(NamedTuple):
    seed: int
    edition: Edition
    seats: tuple[str, ...] = ()  # PERSON or a bot's name for each; none in table mode
    drop_only: bool = False


@lru_cache(maxsize=1024)
def _shared(step: Step) -> Step:
    """One object for equal steps, so that a long game costs a pointer a press."""
    return step


class Play(Generic[M]):
    """`steps[:position]` have been applied. Step 0 is the set-up, which is never taken back."""

    machine: M

    def __init__(
        self,
        setup: Setup,
        steps: Iterable[Step] = (),
        position: int = 0,
        page: int = 0,
        landings: Sequence[Sequence[str | None]] = (),
    ) -> None:
        self.setup = setup
        self.steps = [*map(_shared, steps)]
        self.position = position
        self.page = page  # how far the last step has been told
        self.landings = [*landings]  # the aim and cell of every drop seen, undone or not
        self.number = 0  # in the store
        self.stored = 0  # how many of the steps the store has
        self._rebuild()
        if not self.steps:
            self._step()

    def _new_machine(self) -> M:
        raise NotImplementedError

    def _automatic(self) -> Action | None:
        """The next action of the step under way, or None where the step ends."""
        raise NotImplementedError

    def _rebuild(self) -> None:
        self.machine = self._new_machine()
        self._chance = Chance(self.setup.seed)
        self.drops = 0
        self.told = self.machine.events[:]  # the events of the last step
        self.machine.events.clear()
        for step in self.steps[: self.position]:
            self._redo(step)

    def _redo(self, step: Step) -> None:
        self.told = []
        for action in step:
            if self.machine.actor == CHANCE:
                self._chance[action.step]()  # keeps the stream in step
            self._apply(action)

    def _apply(self, action: Action) -> None:
        self.told += self.machine.apply(action)
        self.drops += action.step == "land"

    def _step(self, *given: Action) -> None:
        if self.steps:
            self.told = []
        step = [*given]
        for action in given:
            self._apply(action)
        while next_action := self._automatic():
            self._apply(next_action)
            step.append(next_action)
        self.steps.append(_shared(tuple(step)))
        self.position, self.page = len(self.steps), 0

    def _may_forget(self, step: Step) -> bool:
        return True

    @property
    def can_redecide(self) -> bool:
        """Whether the last step, once undone, may be taken differently."""
        return self.position == len(self.steps) and self._may_forget(self.steps[-1])

    def undo(self) -> None:
        if self.can_redecide:
            self.steps.pop()
            self.stored = min(self.stored, len(self.steps))
        self.position, self.page = self.position - 1, TOLD
        self._rebuild()

    def record(self) -> list[Event]:
        machine = self._new_machine()
        events = machine.events[:]
        machine.events.clear()
        for step in self.steps[: self.position]:
            for action in step:
                events += machine.apply(action)
        return with_setup(events, self.setup.edition, self.setup.seed)


class TablePlay(Play[Table]):
    def _new_machine(self) -> Table:
        return Table(self.setup.edition, drop_only=self.setup.drop_only)

    def _automatic(self) -> Action | None:
        step = self.machine.step
        if step not in ("hide", "spin", "land"):  # the attack waits for the neighbour's press
            return None
        action = self._chance.draw(self.machine)
        if step != "land":
            return action
        if self.drops == len(self.landings):
            self.landings.append((self.machine.aim, action.value))
        return Action(step, self.landings[self.drops][1])

    def choose(self, value: Any) -> None:
        if self.machine.step == "aim" and self.drops < len(self.landings):
            value = self.landings[self.drops][0]  # this drop has been seen, so it stands
        self._step(Action(self.machine.step, value))

    def draw_attack(self) -> None:
        self._step(self._chance.draw(self.machine))

    @property
    def untouched(self) -> bool:
        return self.position == 1 and not self.landings
