"""A game as the list of steps that it is saved as, and rebuilt from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter
from typing import Any, Generic, TypeVar

from companion.errors import IllegalActionError
from companion.records.write import with_setup
from companion.rules.chance import pick, stream
from companion.rules.events import Event, JsonObject, seen_by
from companion.rules.machine import Machine
from companion.rules.pieces import Cell
from companion.rules.steps import Action, Step
from companion.sitting.setup import SeenDrop, Setup, Undone

Actions = tuple[Action, ...]  # a step: what one gesture set off, and one undo takes back
M = TypeVar("M", bound=Machine)
ALL_TOLD = 99  # past the last passage of any step
PAGING = 2  # Raise this when a step's events are put into passages in another way.


@lru_cache(maxsize=4096)
def _interned(step: tuple[tuple[str, Any], ...]) -> Actions:
    """Return one shared object for equal steps, so that a long game costs a pointer a press."""
    return tuple(Action(*action) for action in step)


def replay(machine: Machine, steps: list[Actions]) -> None:
    push = machine.push
    for step, value in chain.from_iterable(steps):
        if step != machine.step:
            raise IllegalActionError(f"the game is at step {machine.step!r}, not {step!r}")
        push(machine.options[machine.options.index(value)])


class Sitting(Generic[M]):
    """A game as the steps that were taken in it, which can be saved and undone.

    `steps[:position]` have been applied. Step 0 is the set-up, which is never taken back.
    """

    def __init__(
        self,
        setup: Setup,
        steps: Iterable[tuple[tuple[str, Any], ...]] = (),
        position: int = 0,
        page: int = 0,
        landings: Sequence[Any] = (),
        firsts: Mapping[str, int] | None = None,
        undone: Sequence[Any] = (),
        paging: int = 1,
    ) -> None:
        self.setup = setup
        self.steps = list(map(_interned, steps))
        self.position = position
        # A save's `page` is the passage being told. With another paging, its step is told again.
        self.passage = page if paging == PAGING or page == ALL_TOLD else 0
        self._tip_positions = dict(firsts or {})
        self._rebuild()
        self._landings = [self._read_landing(n, stored) for n, stored in enumerate(landings)]
        as_stored = (Undone(*stored) for stored in undone)
        self._undone = [each._replace(points=tuple(map(Cell, each.points))) for each in as_stored]
        if not self.steps:
            self._step()

    def _read_landing(self, number: int, stored: Sequence[Any]) -> SeenDrop:
        aim, cell, *rest = stored
        if not rest:  # The first release stored only the aim and the cell.
            rest = [number, self._action_counts[Step.SPIN]]
        seen = SeenDrop(Cell(aim) if aim else None, Cell(cell), *rest)
        return seen._replace(attack=seen.attack and tuple(map(Cell, seen.attack)))

    def _new_machine(self) -> M:
        raise NotImplementedError

    def _next_automatic_action(self) -> Action | None:
        """Return the next action of the step under way, or None where the step ends."""
        raise NotImplementedError

    def _fast_forward(self, steps: list[Actions]) -> None:
        replay(self._machine, steps)

    def _rebuild(self) -> None:
        earlier = self.steps[: max(0, self.position - 1)]
        self._machine = self._new_machine()
        self._fast_forward(earlier)
        self._action_counts = Counter(map(attrgetter("step"), chain.from_iterable(earlier)))
        opening = self._machine.take_events()
        self._last_events = [] if earlier else opening  # the events of the last step
        if self.position:
            for action in self.steps[self.position - 1]:
                self._apply(action)

    def _draw(self, nth: int | None = None) -> Action:
        """Return chance's outcome: by default the next of its kind."""
        step = self._machine.step
        number = self._luck(self._action_counts[step] if nth is None else nth)
        return Action(step, pick(self._machine, number))

    def _luck(self, nth: int) -> float:
        """Return the n-th number for the step at hand. It depends only on the seed, step and n."""
        return next(islice(iter(stream(self.setup.seed, self._machine.step), None), nth, None))

    def _apply(self, action: Action) -> None:
        self._last_events += self._machine.apply(action)
        self._action_counts[action.step] += 1

    def _step(self, *given: Action) -> None:
        if self.steps:  # The first step keeps the events with which the game opened.
            self._last_events = []
        step = []
        for action in chain(given, iter(self._next_automatic_action, None)):
            self._apply(action)
            step.append(action)
        self.steps.append(_interned(tuple(step)))
        self.position = len(self.steps)
        self.passage = 0

    @property
    def at_start(self) -> bool:
        """Whether only the set-up has been applied, so that there is nothing to undo."""
        return self.position == 1

    @property
    def last_decision(self) -> Step | None:
        """The kind of choice with which the last step began, if it has any."""
        return next((Step(action.step) for action in self.steps[self.position - 1]), None)

    @property
    def can_redecide(self) -> bool:
        """Whether the last step, once undone, may be taken differently."""
        return True

    def undo(self) -> None:
        if self.can_redecide:
            self.steps.pop()
        self.position = self.position - 1
        self.passage = ALL_TOLD
        self._rebuild()

    def mark_read(self, tip_key: str) -> None:
        """Keep a tip from coming again."""
        self._tip_positions[tip_key] = 0

    def events_for(self, seat: int | None) -> list[Event]:
        """Return the last step's events, as `seat` may know them; with None, as everyone does."""
        return [seen_by(seat, event) for event in self._last_events]

    def progress(self) -> dict[str, Any]:
        """Return what a save needs besides the set-up and the steps."""
        progress = {
            "position": self.position,
            "page": self.passage,
            "landings": list(self._landings),
        }
        if self.passage not in (0, ALL_TOLD):
            progress["paging"] = PAGING
        if self._tip_positions:
            progress["firsts"] = dict(self._tip_positions)
        if self._undone:
            progress["undone"] = list(self._undone)
        return progress

    def _all_events(self) -> list[Event]:
        machine = self._new_machine()
        replay(machine, self.steps[: self.position])
        return machine.events

    def record(self) -> list[JsonObject]:
        """Return the whole game, secrets and all."""
        return with_setup(self._all_events(), self.setup.edition, self.setup.seed)

    def public_record(self) -> list[JsonObject]:
        """Return the game as everyone at the table has seen it."""
        seen = (seen_by(None, event) for event in self._all_events())
        start, *events = with_setup(seen, self.setup.edition, None)
        return [start | {"secrets": False}, *events]
