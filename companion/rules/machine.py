"""A game as a state machine: who must act, what is legal, and applying it.

Inside, a step's options are plain values, and `Action` objects are made only at the API. With
`push` and a listener that builds no events, that is what makes `simulate` and resuming fast.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import repeat
from typing import Any, ClassVar, Final

from companion.errors import IllegalActionError, InvalidActionError
from companion.rules.edition import Edition
from companion.rules.events import Event
from companion.rules.steps import Action, Step

CHANCE: Final = -1
"""The actor when the spinner, a deck or Gin's fall decides."""

_OF_ALLIES = frozenset((Step.SEND, Step.LEAVE))


@lru_cache(maxsize=4096)
def _actions(step: Step, options: tuple[Any, ...]) -> list[Action]:
    return [Action(step, value) for value in dict.fromkeys(options)]


@lru_cache(maxsize=4096)
def _chances(
    step: Step, options: tuple[Any, ...], weights: tuple[float, ...]
) -> list[tuple[Action, float]]:
    chances = dict.fromkeys(options, 0.0)
    for value, chance in zip(options, weights or repeat(1 / len(options)), strict=False):
        chances[value] += chance
    return [(Action(step, value), chance) for value, chance in chances.items()]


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
        # Allies with different names are equal, so one may not be remembered for another.
        actions = _actions.__wrapped__ if self.step in _OF_ALLIES else _actions
        return [*actions(self.step, self.options)]

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Return each outcome with its probability, while `actor` is `CHANCE`."""
        return [*_chances(self.step, self.options, self.weights)] if self.actor == CHANCE else []

    def apply(self, action: Action) -> list[Event]:
        """Apply one action, and return the events that are kept of it."""
        if not isinstance(action, Action) or (step := action[0]) not in self.handlers:
            raise InvalidActionError(f"{action!r} is not an action of this game")
        value, options = action[1], self.options
        if step != self.step or value not in options:
            raise IllegalActionError(f"{action} is not legal: the game is at step {self.step!r}")
        self.handlers[step](self, options[options.index(value)])
        events, self.events = self.events, []
        return events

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
