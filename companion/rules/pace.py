"""How lively a game is, for the laboratory. No rule looks at it."""

from copy import copy


class Pace:
    __slots__ = ("_lively_at", "_longest", "fighters", "gained_at", "lively", "turns")

    def __init__(self, players: int) -> None:
        self.turns = [0] * players  # each seat's own
        self.lively = 0  # turns in which more happened than a move or a numbered square
        self.fighters: tuple[int, ...] = ()  # in the order of their first drops
        self.gained_at, self._lively_at, self._longest = [0] * players, 0, 0

    def copy(self) -> "Pace":
        twin = copy(self)
        twin.turns, twin.gained_at = self.turns[:], self.gained_at[:]
        return twin

    def stir(self, turn: int) -> None:
        if turn != self._lively_at:
            self._lively_at = turn
            self.lively += 1

    def gain(self, seat: int) -> None:
        """A new ally or a drop ends a drought."""
        self._longest = max(self._longest, self.turns[seat] - self.gained_at[seat] - 1)
        self.gained_at[seat] = self.turns[seat]

    def drop(self, seat: int) -> None:
        self.gain(seat)
        self.fighters += (seat,) * (seat not in self.fighters)

    @property
    def longest_drought(self) -> int:
        return max(self._longest, *map(int.__sub__, self.turns, self.gained_at))
