"""One player's pawn, cards and allies."""

from companion.rules.pieces import PASS, Allies, Cards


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
        """Note what the table learns when `card` is shown from the cards `left` in a challenge."""
        if self.shown.count(card) <= self.hand.count(card) - left.count(card):
            self.shown += (card,)

    def known_to(self, seat: int | None) -> Cards:
        """The cards that `seat` has seen to be in this hand."""
        if seat is None or seat != self.giver:
            return tuple(sorted(self.shown))
        seen = set(self.shown + self.received)
        copies = {card: max(self.shown.count(card), self.received.count(card)) for card in seen}
        return tuple(card for card in sorted(seen) for _ in range(copies[card]))
