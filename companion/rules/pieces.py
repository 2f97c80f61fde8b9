"""The things in the box, and the numbers that the rules fix."""

from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import Final, Literal, NamedTuple, TypeVar

T = TypeVar("T")

PASS: Final = "pass"  # Futago Pass, as a square
STAR: Final = "star"  # Nagareboshi, as a spinner face or a square
PLAYERS: Final = range(2, 5)
HAND_SIZE: Final = 5
MOST_SWAPPED: Final = 3  # cards
FULL_PACK: Final = 6  # allies needed to face Akakabuto, by the published rules
MAX_POWER: Final = 3
LAST_CHANCE: Final = "last_chance"
DROP: Final = "drop"  # the claim with Drop only, which needs no power
# With Drop only, the table says these of its own cards.
HIT: Final = "hit"
MISS: Final = "miss"
NO_ALLIES: Final = "no_allies"
POWERS: Final = {"power_3": 3, "power_2": 2, "power_1": 1, LAST_CHANCE: MAX_POWER}  # by claim

Face = int | Literal["star"]
Cards = tuple[int, ...]


class Cell(StrEnum):
    """The nine parts of Akakabuto, row by row."""

    LEFT_ARM = "left_arm"
    HEAD = "head"
    RIGHT_ARM = "right_arm"
    LEFT_FLANK = "left_flank"
    BELLY = "belly"
    RIGHT_FLANK = "right_flank"
    LEFT_LEG = "left_leg"
    GROIN = "groin"
    RIGHT_LEG = "right_leg"


CELLS: Final = tuple(Cell)
NEEDS: Final = {cell: MAX_POWER - index // 3 for index, cell in enumerate(CELLS)}
Attack = tuple[Cell, ...]


class Outcome(StrEnum):
    """What comes of a drop."""

    HIT = "hit"
    MISS = "miss"
    TOO_HIGH = "too_high"
    STRUCK = "struck"


class Ally(NamedTuple):
    """An ally token."""

    territory: str
    power: int

    @property
    def name(self) -> str | None:
        """The dog's own name, if the edition gives each token one."""
        return getattr(self, "_name", None)


class NamedAlly(Ally):
    """A token with a dog of its own. To the rules it equals any other of that place and power."""

    _name: str | None

    def __new__(cls, territory: str, power: int, name: str | None = None) -> "NamedAlly":
        ally = super().__new__(cls, territory, power)
        ally._name = name
        return ally


Allies = tuple[Ally, ...]


def without(pile: tuple[T, ...], one: T) -> tuple[T, ...]:
    """Return the pile less one copy of `one`."""
    rest = [*pile]
    rest.remove(one)
    return tuple(rest)


def without_all(pile: tuple[T, ...], some: tuple[T, ...]) -> tuple[T, ...]:
    """Return the pile less one copy of each of `some`."""
    for one in some:
        pile = without(pile, one)
    return pile


@lru_cache(maxsize=1024)
def distinct(cards: Cards) -> Cards:
    """Return one of each card, since picking between equal cards is no choice."""
    return tuple(dict.fromkeys(cards))


def _picks(pile: tuple[T, ...], most: int) -> tuple[tuple[T, ...], ...]:
    sizes = range(1, most + 1)
    return tuple(dict.fromkeys(some for size in sizes for some in combinations(pile, size)))


@lru_cache(maxsize=512)
def handfuls(numbers: tuple[int, ...], most: int) -> tuple[tuple[int, ...], ...]:
    """Return every different way to pick from one to `most` of some sorted numbers."""
    return _picks(numbers, most)


def parties(allies: Allies) -> tuple[Allies, ...]:
    """Return every different way to send in one or more of a player's allies."""
    return _parties(allies, tuple(ally.name for ally in allies))


@lru_cache(maxsize=512)
def _parties(allies: Allies, names: tuple[str | None, ...]) -> tuple[Allies, ...]:
    """Return `parties`, cached.

    `names` keeps equal allies who are different dogs apart in the cache.
    """
    return _picks(allies, len(allies))
