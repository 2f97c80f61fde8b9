"""The things in a full game that need a word of explanation, the first time that they matter."""

from collections.abc import Container, Iterator
from enum import StrEnum
from typing import NamedTuple

from companion.rules.allies import may_fight
from companion.rules.events import Event, FacedSquare, Redrew, RikiMoved, Showed, Started
from companion.rules.steps import Step
from companion.rules.view import View


class Topic(StrEnum):
    GOAL = "goal"
    SQUARE = "square"
    CHALLENGE = "challenge"
    HANDS = "hands"
    RIKI = "riki"
    PACK = "pack"
    GRID = "grid"
    RISK = "risk"


class Tip(NamedTuple):
    topic: Topic
    seat: int | None = None  # the person to tell, for a topic that each is told separately

    @property
    def key(self) -> str:
        """What a save knows it by."""
        return str(self.topic) if self.seat is None else f"{self.topic} {self.seat}"


def tips_due(told: list[Event], view: View, people: Container[int]) -> Iterator[Tip]:
    """Yield the tips that explain a step, or the one that follows it, to the people who play."""
    if view.step is Step.OVER:
        return
    if any(isinstance(event, Started) for event in told):
        yield Tip(Topic.GOAL)
    if any(isinstance(event, FacedSquare) and event.player in people for event in told):
        yield Tip(Topic.SQUARE)
    if any(seat in people for seat in _challenged_seats(told, view)):
        yield Tip(Topic.CHALLENGE)
    if any(isinstance(event, Redrew) and event.changed for event in told):
        yield Tip(Topic.HANDS)
    if any(isinstance(event, RikiMoved) for event in told):
        yield Tip(Topic.RIKI)
    if view.player not in people:
        return
    allies = view.players[view.player].allies
    if view.step is Step.SPIN and may_fight(view.edition, allies, view.players):
        yield Tip(Topic.PACK, view.player)
    if view.step in (Step.SEND, Step.AIM):
        yield Tip(Topic.GRID)
        yield Tip(Topic.RISK)


def _challenged_seats(told: list[Event], view: View) -> Iterator[int]:
    for event in told:
        if isinstance(event, Showed):
            yield from (event.player, event.opponent)
    if view.challenge:
        yield from view.challenge.seats
    elif view.step is Step.CHALLENGE:
        yield view.player
