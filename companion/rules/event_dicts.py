"""The types of a full game's events as programs get them. docs/formats.md explains each field.

They are plain dicts. Checking the `event` field tells an editor which type it has. A test holds
them to the same fields as the events in `events.py`.
"""

from typing import Any, Literal, NotRequired, TypedDict


class StartEvent(TypedDict):
    """`Game.apply` leaves out the format, the seed and the edition."""

    event: Literal["start"]
    mode: str
    players: int
    first: int
    hands: list[list[int]]
    hits: list[str]
    format: NotRequired[int]
    seed: NotRequired[int]
    edition: NotRequired[dict[str, Any]]


class _InATurn(TypedDict):
    player: int


class TurnEvent(_InATurn):
    event: Literal["turn", "skip", "rally", "eliminated"]


class SpinEvent(_InATurn):
    event: Literal["spin"]
    face: int | Literal["star"]


class MoveEvent(_InATurn):
    event: Literal["move"]
    to: str


class SquareEvent(_InATurn):
    event: Literal["square"]
    number: int
    card: int | None


class NagareboshiEvent(_InATurn):
    event: Literal["nagareboshi"]
    card: str


class SwapEvent(_InATurn):
    event: Literal["swap"]
    other: int
    gave: list[int]
    got: list[int]


class RedrawEvent(_InATurn):
    event: Literal["redraw"]
    hand: list[int]
    changed: NotRequired[Literal["highest", "lowest"]]
    gave: NotRequired[list[int]]
    got: NotRequired[list[int]]


class RoundEvent(_InATurn):
    event: Literal["round"]
    opponent: int
    cards: list[int]


class ChallengeEvent(_InATurn):
    event: Literal["challenge"]
    opponent: int
    territory: str
    result: Literal["won", "lost", "called_off"]


class RikiEvent(_InATurn):
    event: Literal["riki"]
    level: int
    lowered: NotRequired[bool]


class AllyEvent(_InATurn):
    event: Literal["ally"]
    territory: str
    power: int
    change: Literal["won", "sent", "taken", "removed"]
    name: NotRequired[str]


class AttackEvent(_InATurn):
    event: Literal["attack"]
    points: list[str]
    landed: bool


class AllyDict(TypedDict):
    territory: str
    power: int
    name: NotRequired[str]


class DropEvent(_InATurn):
    event: Literal["drop"]
    allies: list[AllyDict]
    power: int
    aim: str | None
    cell: str
    outcome: Literal["hit", "miss", "too_high", "struck"]


class EndEvent(TypedDict):
    event: Literal["end"]
    winner: int | None


EventDict = (
    StartEvent | TurnEvent | SpinEvent | MoveEvent | SquareEvent | NagareboshiEvent | SwapEvent
    | RedrawEvent | RoundEvent | ChallengeEvent | RikiEvent | AllyEvent | DropEvent | AttackEvent
    | EndEvent
)  # fmt: skip
