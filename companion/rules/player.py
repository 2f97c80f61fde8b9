"""A player: their place in the turn order, and in a full game their pawn, cards and allies."""

from collections import Counter
from enum import Enum, auto
from functools import lru_cache

from companion.rules.pieces import HAND_SIZE, PASS, Allies, Cards
from companion.rules.spirit import Extreme, without_extreme


class Standing(Enum):
    """How a player stands with Akakabuto."""

    TRAVELLING = auto()
    FIGHTING = auto()
    RESTING = auto()  # R17: has lost every ally, and must sit out a turn
    LAST_CHANCE = auto()
    OUT = auto()


class Seat:
    """All that the turn order and the fight need to know of a player."""

    __slots__ = ("fighting", "last_chance", "left", "loses_turn", "out", "seat")

    def __init__(self, seat: int, players: int) -> None:
        self.seat = seat
        self.left = (seat + 1) % players  # the seat that plays next
        self.fighting = False
        self.last_chance = False
        self.loses_turn = False
        self.out = False

    def run_out_of_allies(self) -> None:
        """Have the player sit out a turn, and then take a last chance (R17)."""
        self.loses_turn = self.last_chance = True

    @property
    def standing(self) -> Standing:
        if self.out:
            return Standing.OUT
        if self.last_chance:
            return Standing.RESTING if self.loses_turn else Standing.LAST_CHANCE
        return Standing.FIGHTING if self.fighting else Standing.TRAVELLING


class Player(Seat):
    """A player of the full game."""

    __slots__ = ("allies", "giver", "hand", "others", "received", "shown", "square")

    def __init__(self, seat: int, players: int) -> None:
        super().__init__(seat, players)
        self.others = tuple((seat + step) % players for step in range(1, players))
        self.square: str = PASS
        self.allies: Allies = ()
        self.take_up(())

    def copy(self) -> "Player":
        twin = Player.__new__(Player)
        for name in Seat.__slots__ + Player.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def take_up(self, kept: Cards, received: Cards = (), giver: int | None = None) -> None:
        """Hold a changed hand. Only `giver` knows any of it: the cards that came from them."""
        self.hand: Cards = tuple(sorted(kept + received))
        self.shown: Cards = ()
        self.received = received
        self.giver = giver

    def give_up(self, extreme: Extreme) -> int:
        """Remove the highest or lowest card from the hand, and return it.

        The others do not see which card went. They can no longer be sure of the highest or lowest
        one that they had seen, so that is forgotten.
        """
        card = max(self.hand) if extreme == "highest" else min(self.hand)
        self.hand = without_extreme(self.hand, extreme)
        self.shown = without_extreme(self.shown, extreme)
        self.received = without_extreme(tuple(sorted(self.received)), extreme)
        return card

    def show(self, card: int, left: Cards) -> None:
        """Note what the table learns when `card` is shown out of the cards `left` to show."""
        seen = self.shown
        if len(seen) == HAND_SIZE:
            return
        # The table learns of a new card only if each copy that it saw before is already set aside.
        if card not in seen or seen.count(card) <= self.hand.count(card) - left.count(card):
            self.shown = _with_card(seen, card)

    def known_to(self, seat: int | None) -> Cards:
        """Return the cards that `seat` has seen to be in this hand."""
        if seat is None or seat != self.giver:
            return self.shown
        return _known_from_both(self.shown, self.received)


@lru_cache(maxsize=1024)
def _with_card(cards: Cards, card: int) -> Cards:
    return tuple(sorted((*cards, card)))


@lru_cache(maxsize=1024)
def _known_from_both(one: Cards, other: Cards) -> Cards:
    """Return the cards known from two sources.

    A card in both may be the same one, so it counts once.
    """
    return tuple(sorted((Counter(one) | Counter(other)).elements()))
