"""The full game, for two to four players."""

from typing import Literal, Self, assert_never

from companion.errors import AkakabutoError
from companion.rules.allies import can_win, is_rallying, may_fight, to_take
from companion.rules.cards import ANY_TERRITORY, MOST_MOVES_BY_CARDS, Effect
from companion.rules.common import CommonRules, ignore_event
from companion.rules.edition import Edition
from companion.rules.events import (
    AllyMoved,
    Challenged,
    Drew,
    Dropped,
    FacedSquare,
    Moved,
    Rallied,
    Redrew,
    RikiMoved,
    Showed,
    Spun,
    Started,
    Swapped,
)
from companion.rules.fight import attack_power
from companion.rules.live_view import LiveView
from companion.rules.machine import CHANCE, Machine
from companion.rules.pieces import (
    HAND_SIZE,
    MOST_SWAPPED,
    PASS,
    PLAYERS,
    STAR,
    Allies,
    Ally,
    Cards,
    Cell,
    Face,
    Outcome,
    distinct,
    handfuls,
    parties,
    without,
    without_all,
)
from companion.rules.player import Player
from companion.rules.spirit import Challenge, Extreme, card_to_show
from companion.rules.steps import Step
from companion.rules.view import View

# These are module constants because looking a member up on its enum is slow in the hot loop.
_SPIN, _MOVE, _NAGAREBOSHI, _WARP = Step.SPIN, Step.MOVE, Step.NAGAREBOSHI, Step.WARP
_DEAL = Step.DEAL
_SWAP = Step.SWAP
_GIVE = Step.GIVE
_TAKE = Step.TAKE
_CHALLENGE = Step.CHALLENGE
_SHOW = Step.SHOW
_ANSWER = Step.ANSWER


class FullGame(CommonRules[Player]):
    """A game from the shuffle to the end. A `silent` one builds no events."""

    __slots__ = (
        "board", "card", "challenge", "dealt", "distance", "effects", "first", "gave", "got",
        "in_pass", "moves_by_cards", "nagareboshi_deck", "other", "riki", "sent", "spirit_deck",
        "to_change", "tokens", "under_deck",
    )  # fmt: skip

    def __init__(self, edition: Edition, players: int, *, silent: bool = False) -> None:
        if players not in PLAYERS:
            raise AkakabutoError(f"the game is for 2 to 4 players, not {players}")
        seated = [Player(seat, players) for seat in range(players)]
        super().__init__(edition, seated, seated[0])
        if silent:
            self.listen_with(ignore_event)
        self.board = edition.board
        self.first = 0
        self.riki = 0
        self.tokens = dict(edition.tokens)
        self.in_pass: Allies = ()
        self.spirit_deck = tuple(sorted(edition.spirit_cards))
        self.under_deck: Cards = ()  # H2: in the order in which they will come up
        # H2: the card to change, once the challenge is settled
        self.to_change: Extreme | None = None
        self.nagareboshi_deck = edition.nagareboshi_deck
        self.dealt: tuple[Cards, ...] = ()  # the starting hands, once set-up is over
        self.distance = 0  # of the latest move, and 0 if a card put the pawn there
        self.effects: tuple[Effect, ...] = ()  # of cards, still to be carried out in this turn
        self.moves_by_cards = 0  # in this turn
        self.challenge: Challenge | None = None
        self.card = 0  # the challenger's, face down
        self.other = 0  # the other seat in a swap
        self.gave: Cards = ()
        self.got: Cards = ()
        self.sent: Allies = ()
        self._ask(Step.FIRST, CHANCE, tuple(range(players)))

    def copy(self) -> Self:
        """Return an independent game in the same state."""
        twin = object.__new__(type(self))
        for name in Machine.__slots__ + CommonRules.__slots__ + FullGame.__slots__:
            setattr(twin, name, getattr(self, name))
        twin.players = [player.copy() for player in self.players]
        twin.player = twin.players[self.player.seat]
        twin.challenge = self.challenge and self.challenge.copy()
        twin.fight = self.fight.copy()
        twin.tokens = self.tokens.copy()
        twin.events = []
        twin.listen_with(ignore_event if self._emit is ignore_event else None)
        return twin

    def __repr__(self) -> str:
        if not self.over:
            actor = "chance" if self.actor == CHANCE else f"seat {self.actor}"
            state = f"{actor} to act at {self.step!r}"
        else:
            state = "Akakabuto won" if self.winner is None else f"seat {self.winner} won"
        return f"<Game of {self.edition.name!r}, {len(self.players)} players: {state}>"

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def view(self, seat: int | None) -> View:
        """Return what `seat` can see. With None or `CHANCE`, that is what an onlooker can."""
        if seat == CHANCE:
            seat = None
        elif seat is not None and seat < 0:
            raise AkakabutoError(f"there is no seat {seat}")
        return LiveView(self, seat).frozen()

    # Set-up and turns

    def _on_first(self, seat: int) -> None:
        """Note who starts, and begin to deal (R2)."""
        self.first = seat
        self._ask(_DEAL, CHANCE, self.spirit_deck)

    def _on_deal(self, card: int) -> None:
        """Deal one card, to fill the hands at set-up or one hand after a redraw (R1, J6)."""
        player = self.player
        self.spirit_deck = self.options = without(self.spirit_deck, card)
        player.hand += (card,)
        if len(player.hand) < HAND_SIZE:
            return
        player.hand = tuple(sorted(player.hand))
        if self.dealt:
            self._emit(Redrew, self.player.seat, player.hand)
            self._go_on()
        elif player.left:
            self.player = self.players[player.left]
        else:
            self._ask_to_hide()

    def _start(self) -> None:
        self.dealt = tuple(player.hand for player in self.players)
        self._emit(Started, "full", len(self.players), self.first, self.dealt, self.fight.hits)
        self.player = self.players[self.first - 1]
        self._next_turn()

    def _begin_turn(self) -> None:
        """Ask for a spin, or for a fighter's allies (R3, R12)."""
        player = self.player
        self.moves_by_cards = 0
        if not player.fighting:
            self.step = _SPIN
            self.actor = CHANCE
            self.options = self.edition.faces
        elif player.allies:
            self._ask(Step.SEND, player.seat, parties(player.allies))
        else:
            self._on_send(())

    # Moving

    def _on_spin(self, face: Face) -> None:
        """Ask for the move that a number allows, or draw a card for the star (R3, R4, J1, J2)."""
        player = self.player
        self._emit(Spun, player.seat, face)
        if not isinstance(face, int):  # the star
            self._ask_for_a_card()
        elif squares := self.board[player.square][face]:
            self.distance = face
            self.step = _MOVE
            self.actor = player.seat
            self.options = squares
        else:
            self._go_on()

    def _on_move(self, square: str) -> None:
        player = self.player
        player.square = square
        self._emit(Moved, player.seat, square)
        mark = self.edition.squares.get(square)
        if mark is None:
            if square == PASS:
                self._return_to_pass()
            elif square in self.tokens and can_win(
                self.edition, player.allies, self.tokens[square]
            ):
                self._ask(_CHALLENGE, player.seat, player.others)
            else:
                self._go_on()
        elif isinstance(mark, int):
            self._face_number(mark)
        else:
            self._ask_for_a_card()

    def _face_number(self, number: int) -> None:
        """Show a card that beats the number, or else wound Riki (R5, J4)."""
        player = self.player
        card = card_to_show(player.hand, number)
        self._emit(FacedSquare, player.seat, number, card)
        if card is None:
            self._wound_riki(1)
            return
        if card not in player.shown:
            player.show(card, player.hand)
        self._go_on()

    # Nagareboshi cards

    def _ask_for_a_card(self) -> None:
        self.step = _NAGAREBOSHI
        self.actor = CHANCE
        self.options = self.nagareboshi_deck

    def _on_nagareboshi(self, card: str) -> None:
        """Obey a card, before the rest of any card that led to it (R4, J3, J17)."""
        deck = without(self.nagareboshi_deck, card)
        self.nagareboshi_deck = deck or self.edition.nagareboshi_deck
        self._emit(Drew, self.player.seat, card)
        self.effects = self.edition.card_effects[card] + self.effects
        self._go_on()

    def _go_on(self) -> None:
        """Carry out a card's next effect, or with none left end the turn."""
        if self.to_change:
            self._put_a_card_under(self.to_change)
            return
        if not self.effects:
            self._next_turn()
            return
        effect, value = self.effects[0]
        self.effects = self.effects[1:]
        player = self.player
        match effect:
            case "riki" if value > 0:
                self._wound_riki(value)
            case "riki":
                self._heal_riki(-value)
            case "number":
                self._face_number(value)
            case "redraw":
                self.spirit_deck = tuple(sorted(self.spirit_deck + self.under_deck + player.hand))
                self.under_deck = ()
                player.take_up(())
                self._ask(_DEAL, CHANCE, self.spirit_deck)
            case "swap":
                self._ask(_SWAP, player.seat, player.others)
            case "go_to":
                self._go_to(value)
            case "move":
                self._move_by_card(value)
            case "lose_turn":
                player.loses_turn = True
                self._go_on()
            case "spin_again":
                self._ask(_SPIN, CHANCE, self.edition.faces)
            case _:
                assert_never(effect)

    def _move_by_card(self, distance: int) -> None:
        squares = self.board[self.player.square][distance]
        if squares and self._may_be_moved():
            self.distance = distance
            self._ask(_MOVE, self.player.seat, squares)
        else:
            self._go_on()

    def _go_to(self, where: str) -> None:
        """Send the pawn where a card says. If it is there already, nothing happens (J6)."""
        here = self.player.square
        self.distance = 0
        if where not in (STAR, ANY_TERRITORY):
            if where != here and self._may_be_moved():
                self._on_move(where)
            else:
                self._go_on()
            return
        squares = self.edition.stars if where == STAR else tuple(self.edition.tokens)
        if elsewhere := without(squares, here) if here in squares else squares:
            self._ask(_WARP, self.player.seat, elsewhere)
        else:
            self._go_on()

    def _may_be_moved(self) -> bool:
        """Count one more move by a card, and return whether it is within the turn's limit (J17)."""
        self.moves_by_cards += 1
        return self.moves_by_cards <= MOST_MOVES_BY_CARDS

    def _on_warp(self, square: str) -> None:
        """Go to the chosen square.

        A territory is entered as by a move, but a star draws no card (J6).
        """
        if square in self.tokens:
            self._on_move(square)
            return
        self.player.square = square
        self._emit(Moved, self.player.seat, square)
        self._go_on()

    def _on_swap(self, other: int) -> None:
        """Ask which cards to give to the chosen player (R6)."""
        self.other = other
        self._ask(_GIVE, self.player.seat, handfuls(self.player.hand, MOST_SWAPPED))

    def _on_give(self, cards: Cards) -> None:
        """Draw as many cards as were given, unseen, from the other hand as it was (J5)."""
        self.gave = cards
        self.got = ()
        self._ask(_TAKE, CHANCE, self.players[self.other].hand)

    def _on_take(self, card: int) -> None:
        self.options = kept = without(self.options, card)
        self.got += (card,)
        if len(self.got) < len(self.gave):
            return
        player = self.player
        other = self.players[self.other]
        player.take_up(without_all(player.hand, self.gave), self.got, other.seat)
        other.take_up(kept, self.gave, player.seat)
        self._emit(Swapped, self.player.seat, other.seat, self.gave, self.got)
        self._go_on()

    # Gathering allies

    def _on_challenge(self, opponent: int) -> None:
        """Begin a challenge against the chosen player (R7)."""
        player = self.player
        self.challenge = Challenge(opponent, player.hand, self.players[opponent].hand)
        self._ask(_SHOW, player.seat, distinct(player.hand))

    def _on_show(self, card: int) -> None:
        """Lay the challenger's card face down, until the opponent has chosen too (J7)."""
        assert self.challenge
        self.card = card
        self.step = _ANSWER
        self.actor = self.challenge.opponent
        self.options = distinct(self.challenge.theirs)

    def _on_answer(self, answer: int) -> None:
        """Turn both cards, and end the challenge if that decides it (R7, R8, R10)."""
        challenge = self.challenge
        player = self.player
        assert challenge
        player.show(self.card, challenge.mine)
        self.players[challenge.opponent].show(answer, challenge.theirs)
        result = challenge.play_round(self.card, answer, self.edition.one_beats_five_in_challenges)
        self._emit(Showed, player.seat, challenge.opponent, (self.card, answer))
        if result is None:
            self._ask(_SHOW, player.seat, distinct(challenge.mine))
            return
        self.challenge = None
        self._emit(Challenged, self.player.seat, challenge.opponent, player.square, result)
        if self.edition.hands_change and result != "called_off":
            self.to_change = "highest" if result == "won" else "lowest"
        if result == "won":
            tokens = self.tokens[player.square]
            self.tokens[player.square] = tokens[1:]
            self._gain(tokens[0], "won")
            self._go_on()
        elif result == "called_off":
            self._go_on()
        elif self.riki == self.edition.danger:
            self._owe_an_ally()
        else:
            self._wound_riki(2)

    def _put_a_card_under(self, extreme: Extreme) -> None:
        """Put a card under the deck, and ask for its top one. Nothing is shuffled (H2)."""
        self.under_deck += (self.player.give_up(extreme),)
        self._ask(Step.DRAW, CHANCE, self.spirit_deck or self.under_deck[:1])

    def _on_draw(self, card: int) -> None:
        player = self.player
        changed, gave = self.to_change, self.under_deck[-1:]
        self.to_change = None
        if self.spirit_deck:
            self.spirit_deck = without(self.spirit_deck, card)
        else:
            self.under_deck = self.under_deck[1:]
        player.hand = tuple(sorted((*player.hand, card)))
        self._emit(Redrew, player.seat, player.hand, changed, gave, (card,))
        self._go_on()

    def _gain(self, ally: Ally, change: Literal["won", "taken"]) -> None:
        self.player.allies = tuple(sorted((*self.player.allies, ally)))
        self._emit(AllyMoved, self.player.seat, ally.territory, ally.power, change, ally.name)

    def _lose(self, ally: Ally, change: Literal["sent", "removed"]) -> None:
        self.player.allies = without(self.player.allies, ally)
        self._emit(AllyMoved, self.player.seat, ally.territory, ally.power, change, ally.name)

    # Riki

    def _wound_riki(self, steps: int) -> None:
        """Raise Riki.

        The meter stops at Danger, and whoever brings it there owes an ally (R9, J10).
        """
        danger = self.edition.danger
        if self.riki < danger:
            self.riki = min(self.riki + steps, danger)
            self._emit(RikiMoved, self.player.seat, self.riki)
            if self.riki == danger:
                self._owe_an_ally()
                return
        self._go_on()

    def _heal_riki(self, steps: int) -> None:
        if self.riki:
            self.riki = max(0, self.riki - steps)
            lowered = True
            self._emit(RikiMoved, self.player.seat, self.riki, lowered)
        self._go_on()

    def _owe_an_ally(self) -> None:
        """Ask which ally goes to the Pass, if the player has any (J10)."""
        if self.player.allies:
            self._ask(Step.LEAVE, self.player.seat, tuple(dict.fromkeys(self.player.allies)))
        else:
            self._go_on()

    def _on_leave(self, ally: Ally) -> None:
        self.in_pass += (ally,)
        self._lose(ally, "sent")
        self._go_on()

    def _return_to_pass(self) -> None:
        """Heal Riki and take allies from the Pass.

        With enough of them, the player now fights (R11, R12, J11, J12, H3).
        """
        player = self.player
        if self.riki:
            self.riki = 0
            self._emit(RikiMoved, self.player.seat, 0)
        if self.in_pass:
            for ally in to_take(self.edition, player.allies, self.in_pass, self.tokens):
                self.in_pass = without(self.in_pass, ally)
                self._gain(ally, "taken")
        if may_fight(self.edition, player.allies, self.players):
            was_rallying = is_rallying(self.edition, self.players)
            player.fighting = True
            self.effects = ()  # J17: no card may take a fighter away again.
            if is_rallying(self.edition, self.players) and not was_rallying:
                self._emit(Rallied, player.seat)
        self._go_on()

    # Akakabuto

    def _on_send(self, allies: Allies) -> None:
        """Send allies in (R13). Sending nobody is the last chance (R17)."""
        self.sent = allies
        self._ask_to_aim(self.player.seat)

    def _after_landing(self, cell: Cell) -> None:
        power = attack_power(ally.power for ally in self.sent)
        self._strike(cell, power, last_chance=not self.sent)

    def _emit_drop(self, cell: Cell, power: int, outcome: Outcome) -> None:
        self._emit(Dropped, self.player.seat, self.sent, power, self.aim, cell, outcome)

    def _lose_sent_allies(self) -> None:
        """Take the allies that were sent out of the game (R16, J13)."""
        for ally in self.sent:
            self._lose(ally, "removed")
        self._end_attack(any_allies_left=bool(self.player.allies))

    def _end_attack(self, *, any_allies_left: bool) -> None:
        self.sent = ()
        super()._end_attack(any_allies_left=any_allies_left)
