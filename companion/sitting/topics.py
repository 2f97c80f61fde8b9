"""The things in a full game that need a word of explanation, the first time that they happen."""

from collections.abc import Iterator
from enum import StrEnum

from companion.rules.events import Dropped, Event, FacedSquare, RikiMoved, Showed, Started
from companion.rules.pieces import FULL_PACK
from companion.rules.steps import Step
from companion.rules.view import View


class Topic(StrEnum):
    GOAL = "goal"
    SQUARE = "square"
    CHALLENGE = "challenge"
    RIKI = "riki"
    PACK = "pack"
    RISK = "risk"


def topics(told: list[Event], view: View) -> Iterator[Topic]:
    """Those that a step has touched on, or has led up to."""
    kinds = {*map(type, told)}
    happened = {
        Topic.GOAL: Started in kinds,
        Topic.SQUARE: FacedSquare in kinds,
        Topic.CHALLENGE: Showed in kinds or view.step in (Step.CHALLENGE, Step.SHOW, Step.ANSWER),
        Topic.RIKI: RikiMoved in kinds,
        Topic.PACK: any(len(player.allies) == FULL_PACK for player in view.players),
        Topic.RISK: Dropped in kinds or view.step is Step.SEND,
    }
    return (topic for topic in Topic if happened[topic] and view.step is not Step.OVER)
