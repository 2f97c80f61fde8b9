"""What a bot is."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from companion.rules.steps import Action
from companion.rules.view import View


class Bot(Protocol):
    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        """Pick one of two or more `actions`. `luck()` gives seeded numbers in [0, 1)."""


class RandomBot:
    """Any legal action, all alike."""

    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        return actions[int(luck() * len(actions))]


class CostBot:
    """Takes the cheapest action; a method such as `_move` gives the cost of each at its step."""

    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        return self.rank(view, actions)[0]

    def rank(self, view: View, actions: Sequence[Action]) -> list[Action]:
        """The actions, best first."""
        cost: Callable[[Any], Any] = getattr(self, f"_{view.step}")(view)
        return sorted(actions, key=lambda action: cost(action.value))
