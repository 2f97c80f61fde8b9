"""A game as a state machine: who must act, what is legal, and applying it.

Inside, a step's options are plain values, and `Action` objects are made only at the API. With
`push` and a listener that builds no events, that is what makes `simulate` and resuming fast.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Final, cast

from companion.errors import IllegalActionError, InvalidActionError
from companion.rules.edition import Edition
from companion.rules.event_dicts import EventDict
from companion.rules.events import Event, plain
from companion.rules.steps import Action, Step

CHANCE: Final = -1
"""The actor when the spinner, a deck or Gin's fall decides."""


class Machine:
    """Waits at `step` for `actor` to pick one of `options`, then runs on to the next such step.

    `Step.SPIN` is carried out by the method `_on_spin`. Chance's options are equally likely and
    may repeat, like the cards of a deck; only a landing has `weights`.
    """

    __slots__ = ("actor", "edition", "events", "options", "step", "weights")

    handlers: ClassVar[dict[str, Callable[[Any, Any], None]]]  # by step
    step: Step
    actor: int
    options: tuple[Any, ...]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.handlers = {
            Step(name.removeprefix("_on_")): getattr(cls, name)
            for name in dir(cls)
            if name.startswith("_on_")
        }

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.events: list[Event] = []  # since they were last taken
        self.weights: tuple[float, ...] = ()

    @property
    def over(self) -> bool:
        return self.step is Step.OVER

    def legal_actions(self) -> list[Action]:
        """Return what `actor` may do now; nothing once the game is over."""
        return [Action(self.step, value) for value in dict.fromkeys(self.options)]

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Return each outcome with its probability, while `actor` is `CHANCE`."""
        chances: dict[Action, float] = {}
        for index, value in enumerate(self.options if self.actor == CHANCE else ()):
            action = Action(self.step, value)
            chance = self.weights[index] if self.weights else 1 / len(self.options)
            chances[action] = chances.get(action, 0) + chance
        return list(chances.items())

    def apply(self, action: Action) -> list[EventDict]:
        """Apply one action, and return the events that follow from it."""
        if not isinstance(action, Action) or action.step not in self.handlers:
            raise InvalidActionError(f"{action!r} is not an action of this game")
        self.push(self.option_for(action))
        return cast(list[EventDict], [plain(event) for event in self.take_events()])

    def option_for(self, action: Action) -> Any:
        """Return the one of `options` that an action stands for."""
        if action.step != self.step or action.value not in self.options:
            raise IllegalActionError(f"{action} is not legal: the game is at step {self.step!r}")
        return self.options[self.options.index(action.value)]

    def push(self, option: Any) -> None:
        """Carry out one of `options`. This is faster than `apply`, since it checks nothing."""
        self.handlers[self.step](self, option)

    def take_events(self) -> list[Event]:
        events = self.events
        self.events = []
        return events

    def _ask(self, step: Step, actor: int, options: tuple[Any, ...]) -> None:
        self.step = step
        self.actor = actor
        self.options = options
