"""Akakabuto: the weakness grid and the attack deck (R13 to R16, J13 to J15)."""

from collections.abc import Iterable
from functools import lru_cache

from companion.rules.pieces import CELLS, MAX_POWER, NEEDS, Attack, Cell, Outcome, without


def attack_power(powers: Iterable[int]) -> int:
    """Return the sum of the powers, which is 3 at most (R13, J13). The last chance has 3 (R17)."""
    return min(sum(powers), MAX_POWER) or MAX_POWER


def aims(accuracy: float) -> tuple[Cell | None, ...]:
    """Return the cells that can be aimed at, or only None if aiming makes no difference (J14)."""
    return CELLS if accuracy else (None,)


def open_aims(accuracy: float, turned: tuple[Cell, ...]) -> tuple[Cell | None, ...]:
    """Return where the cursor stops. People, the built-in bots and `odds` aim only there (J14)."""
    return tuple(aim for aim in aims(accuracy) if aim not in turned)


def strays(aim: Cell | None, scatter: str) -> tuple[Cell, ...]:
    """Return where Gin may stray: anywhere, or with "near" to a cell beside the aim (J14)."""
    if aim is None or scatter == "anywhere":
        return CELLS
    row, column = divmod(CELLS.index(aim), 3)
    return tuple(c for at, c in enumerate(CELLS) if abs(at // 3 - row) + abs(at % 3 - column) == 1)


@lru_cache(maxsize=64)
def landings(
    aim: Cell | None, accuracy: float, scatter: str
) -> tuple[tuple[Cell, ...], tuple[float, ...]]:
    """Return the cells that Gin may land on, and the chance of each (J14)."""
    if aim is None:
        return CELLS, (1 / 9,) * 9
    if accuracy == 1:
        return (aim,), (1.0,)
    astray = strays(aim, scatter)
    return (aim, *astray), (accuracy, *((1 - accuracy) / len(astray),) * len(astray))


class Fight:
    """One grid and one attack deck, which all fighters share."""

    __slots__ = ("_attacks", "deck", "hits", "turned")

    def __init__(self, attacks: tuple[Attack, ...]) -> None:
        self._attacks = self.deck = attacks
        self.hits: tuple[Cell, ...] = ()
        self.turned: tuple[Cell, ...] = ()

    def copy(self) -> "Fight":
        twin = Fight(self._attacks)
        twin.deck = self.deck
        twin.hits = self.hits
        twin.turned = self.turned
        return twin

    def hiding_places(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in CELLS if cell not in self.hits)

    def hide(self, hit: Cell) -> None:
        self.hits += (hit,)

    def can_turn(self, cell: Cell, power: int) -> bool:
        return NEEDS[cell] <= power and cell not in self.turned

    def strike(self, cell: Cell, power: int) -> Outcome:
        """Strike a cell. Only a strong enough attack turns its card (R14, R15, J15)."""
        if NEEDS[cell] > power:
            return Outcome.TOO_HIGH
        if cell in self.turned:
            return Outcome.STRUCK
        self.turned += (cell,)
        return Outcome.HIT if cell in self.hits else Outcome.MISS

    def discard(self, points: Attack) -> None:
        """Take an attack card out of the deck, which is shuffled anew once it is empty (J3)."""
        self.deck = without(self.deck, points) or self._attacks
