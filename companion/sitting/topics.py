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
    event: int | None = None  # the index of the step's event that it comes before, if any

    @property
    def key(self) -> str:
        """What a save knows it by."""
        return str(self.topic) if self.seat is None else f"{self.topic} {self.seat}"


def tips_due(events: list[Event], view: View, people: Container[int]) -> Iterator[Tip]:
    """Yield the tips that people need for a step's events, or for the step that follows it."""
    if view.step is Step.OVER:
        return
    first: dict[Topic, int | None] = {}
    for index, event in enumerate(events):
        match event:
            case Started():
                first[Topic.GOAL] = None
            case FacedSquare(seat) if seat in people:
                first.setdefault(Topic.SQUARE, index)
            case Showed(seat, opponent) if seat in people or opponent in people:
                first.setdefault(Topic.CHALLENGE, index)
            case Redrew(changed=str()):
                first.setdefault(Topic.HANDS, index)
            case RikiMoved():
                first.setdefault(Topic.RIKI, index)
    to_meet = view.challenge.seats if view.challenge else (view.player,)
    if (view.challenge or view.step is Step.CHALLENGE) and any(it in people for it in to_meet):
        first.setdefault(Topic.CHALLENGE, None)
    yield from (Tip(topic, event=first[topic]) for topic in Topic if topic in first)
    if view.player not in people:
        return
    allies = view.players[view.player].allies
    if view.step is Step.SPIN and may_fight(view.edition, allies, view.players):
        yield Tip(Topic.PACK, view.player)
    if view.step in (Step.SEND, Step.AIM):
        yield Tip(Topic.GRID)
        yield Tip(Topic.RISK)
