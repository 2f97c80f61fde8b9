"""One player's pawn, cards and allies."""

from collections import Counter
from functools import lru_cache

from companion.rules.pieces import HAND_SIZE, PASS, Allies, Cards


class Player:
    __slots__ = (
        "allies", "fighting", "giver", "hand", "left", "loses_turn", "others", "out", "received",
        "seat", "shown", "square",
    )  # fmt: skip

    def __init__(self, seat: int, players: int) -> None:
        self.seat = seat
        self.left = (seat + 1) % players
        self.others = tuple((seat + step) % players for step in range(1, players))
        self.square: str = PASS
        self.allies: Allies = ()
        self.fighting = self.out = self.loses_turn = False
        self.take_up(())

    def copy(self) -> "Player":
        twin = Player.__new__(Player)
        for name in self.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def take_up(self, kept: Cards, received: Cards = (), giver: int | None = None) -> None:
        """Hold a changed hand. Only `giver` knows any of it: the cards that came from them."""
        self.hand: Cards = tuple(sorted(kept + received))
        self.shown: Cards = ()
        self.received, self.giver = received, giver

    def show(self, card: int, left: Cards) -> None:
        """Note what the table learns when `card` is shown out of the cards `left` to show."""
        seen = self.shown
        if len(seen) < HAND_SIZE and seen.count(card) <= self.hand.count(card) - left.count(card):
            self.shown = tuple(sorted((*self.shown, card)))

    def known_to(self, seat: int | None) -> Cards:
        """The cards that `seat` has seen to be in this hand."""
        if seat is None or seat != self.giver:
            return self.shown
        return _either(self.shown, self.received)


@lru_cache(maxsize=1024)
def _either(one: Cards, other: Cards) -> Cards:
    return tuple(sorted((Counter(one) | Counter(other)).elements()))
