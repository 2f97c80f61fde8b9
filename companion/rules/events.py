"""What happened. `plain` gives an event as records and the public API hold it."""

from collections.abc import Callable
from typing import Any, Final, Literal, NamedTuple, TypeVar

from companion.rules.pieces import (
    LAST_CHANCE,
    Allies,
    Ally,
    Attack,
    Cards,
    Cell,
    Face,
    NamedAlly,
    Outcome,
)
from companion.rules.spirit import ChallengeResult, Extreme

NOBODY: Final = -1  # in place of a seat, where table mode knows no players
KINDS: Final[dict[object, str]] = {}
JsonObject = dict[str, Any]
T = TypeVar("T")


def _kind(name: str) -> Callable[[T], T]:
    def declare(event: T) -> T:
        KINDS[event] = name
        return event

    return declare


@_kind("start")
class Started(NamedTuple):
    mode: Literal["full", "table"]
    players: int | None = None
    first: int | None = None
    hands: tuple[Cards, ...] | None = None
    hits: tuple[Cell, ...] | None = None
    drop_only: bool | None = None


@_kind("turn")
class Turn(NamedTuple):
    player: int
    given: bool | None = None  # out of order, in table mode
    resting: tuple[int, ...] | None = None  # who must still sit out, if giving it changed that
    onward: bool | None = None  # The turn was passed over other players, and is no extra turn.


@_kind("skip")
class Skipped(NamedTuple):
    player: int


@_kind("spin")
class Spun(NamedTuple):
    player: int
    face: Face


@_kind("move")
class Moved(NamedTuple):
    player: int
    to: str


@_kind("square")
class FacedSquare(NamedTuple):
    player: int
    number: int
    card: int | None


@_kind("nagareboshi")
class Drew(NamedTuple):
    player: int
    card: str  # its key


@_kind("swap")
class Swapped(NamedTuple):
    player: int
    other: int
    gave: Cards | None = None
    got: Cards | None = None


@_kind("redraw")
class Redrew(NamedTuple):
    player: int
    hand: Cards | None = None
    changed: Extreme | None = None  # which card was given up, if a challenge changed just one (H2)
    gave: Cards | None = None
    got: Cards | None = None


@_kind("rally")
class Rallied(NamedTuple):
    player: int  # the first to fight


@_kind("round")
class Showed(NamedTuple):
    player: int
    opponent: int
    cards: tuple[int, int]


@_kind("challenge")
class Challenged(NamedTuple):
    player: int
    opponent: int
    territory: str
    result: ChallengeResult


@_kind("riki")
class RikiMoved(NamedTuple):
    player: int
    level: int
    lowered: bool | None = None  # by a card


@_kind("ally")
class AllyMoved(NamedTuple):
    player: int
    territory: str
    power: int
    change: Literal["won", "sent", "taken", "removed"]
    name: str | None = None

    @property
    def ally(self) -> Ally:
        return NamedAlly(self.territory, self.power, self.name)


@_kind("drop")
class Dropped(NamedTuple):
    player: int
    allies: Allies | None  # None in table mode
    power: int
    aim: Cell | None
    cell: Cell
    outcome: Outcome
    last_chance: bool | None = None  # only in table mode
    changed_from: str | None = None  # the claim that was made before Gin landed

    @property
    def claim(self) -> str:
        """What the fighter attacked with, as a key of `POWERS`."""
        return LAST_CHANCE if self.last_chance or self.allies == () else f"power_{self.power}"


@_kind("drop")
class Landed(NamedTuple):
    """Gin's landing with Drop only, where real cards decide the rest."""

    player: int
    aim: Cell | None
    cell: Cell
    last_chance: bool | None = None


@_kind("attack")
class Attacked(NamedTuple):
    player: int
    points: Attack
    landed: bool
    again: bool | None = None  # in table mode: it came with an undone drop, and not from the deck


@_kind("allies_left")
class Counted(NamedTuple):
    player: int
    any: bool


@_kind("eliminated")
class Eliminated(NamedTuple):
    player: int
    outcome: Outcome | None = None  # only in table mode


@_kind("end")
class Ended(NamedTuple):
    winner: int | None  # None for Akakabuto


# Events are tuples, and two of different kinds can be equal. Use `match` or `isinstance`.
Event = (
    Started | Turn | Skipped | Spun | Moved | FacedSquare | Drew | Swapped | Redrew | Showed
    | Challenged | RikiMoved | AllyMoved | Dropped | Landed | Attacked | Counted | Eliminated
    | Rallied | Ended
)  # fmt: skip
_MAY_BE_NULL = ("card", "aim", "winner")


def seen_by(seat: int | None, event: Event) -> Event:
    """Return the event without what `seat` may not know; with None, as the whole table sees it."""
    match event:
        case Started():
            return event._replace(hands=None, hits=None)
        case Swapped(player, other) if seat not in (player, other):
            return Swapped(player, other)
        case Redrew(player, changed=changed) if seat != player:
            return Redrew(player, changed=changed)
    return event


def as_json(value: Any) -> Any:
    """Return a value as JSON gives it back.

    An ally becomes a dict, a tuple a list, and a cell a string.
    """
    if type(value) is int:
        return value
    if isinstance(value, Ally):
        return value._asdict() | ({"name": value.name} if value.name else {})
    if isinstance(value, tuple | list):
        return [as_json(each) for each in value]
    return str(value) if isinstance(value, str) else value


def plain(event: Event) -> JsonObject:
    fields: JsonObject = {"event": KINDS[type(event)]}
    for name, value in zip(event._fields, event, strict=True):
        if value != NOBODY and (value is not None or name in _MAY_BE_NULL):
            fields[name] = as_json(value)
    return fields
