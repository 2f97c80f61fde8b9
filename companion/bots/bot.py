"""What a bot is."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from companion.rules.fight import open_aims
from companion.rules.steps import Action, Step
from companion.rules.view import View


class Bot(Protocol):
    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        """Pick one of two or more `actions`. `luck()` gives seeded numbers in [0, 1)."""


def open_to_people(view: View, actions: Sequence[Action]) -> Sequence[Action]:
    """The rules accept an aim at a turned card, for old records' sake, but no person can aim so."""
    if view.step is not Step.AIM:
        return actions
    aims = open_aims(view.edition.accuracy, view.turned)
    return [action for action in actions if action.value in aims] or actions


class RandomBot:
    """Any action that a person could take, all alike."""

    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        actions = open_to_people(view, actions)
        return actions[int(luck() * len(actions))]


class CostBot:
    """Takes the cheapest action; a method such as `_move` gives the cost of each at its step."""

    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        return self.rank(view, open_to_people(view, actions))[0]

    def rank(self, view: View, actions: Sequence[Action]) -> list[Action]:
        """The actions, best first."""
        cost: Callable[[Any], Any] = getattr(self, f"_{view.step}")(view)
        return sorted(actions, key=lambda action: cost(action.value))
