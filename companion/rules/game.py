"""The full game, for two to four players."""

from collections.abc import Callable
from typing import Literal, ParamSpec, assert_never

from companion.errors import AkakabutoError
from companion.rules.allies import can_win, to_take
from companion.rules.common import CommonRules
from companion.rules.edition import Edition
from companion.rules.events import (
    KINDS,
    AllyMoved,
    Challenged,
    Drew,
    Dropped,
    Event,
    FacedSquare,
    Moved,
    Redrew,
    RikiMoved,
    Showed,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.fight import attack_power
from companion.rules.machine import CHANCE, Machine
from companion.rules.pace import Pace
from companion.rules.pieces import (
    FULL_PACK,
    HAND_SIZE,
    PASS,
    PLAYERS,
    Allies,
    Ally,
    Cards,
    Cell,
    Face,
    Outcome,
    distinct,
    handfuls,
    less,
    without,
)
from companion.rules.player import Player
from companion.rules.spirit import Challenge, card_to_show
from companion.rules.steps import Nagareboshi, Step
from companion.rules.view import ChallengeView, PlayerView, View

P = ParamSpec("P")
# Looking a member up on its enum is slow, and most steps are these two.
_SPIN, _MOVE = Step.SPIN, Step.MOVE


class Game(CommonRules[Player]):
    """A game from the shuffle to the end. A `silent` one counts its events but builds none."""

    __slots__ = (
        "board", "card", "challenge", "dealt", "first", "gave", "got", "in_pass",
        "nagareboshi_deck", "other", "pace", "riki", "sent", "silent",
        "spirit_deck", "tally", "tokens",
    )  # fmt: skip

    def __init__(self, edition: Edition, players: int, *, silent: bool = False) -> None:
        if players not in PLAYERS:
            raise AkakabutoError(f"the game is for 2 to 4 players, not {players}")
        seated = [Player(seat, players) for seat in range(players)]
        super().__init__(edition, seated, seated[0])
        self.silent = silent
        self.tally = dict.fromkeys(
            (*KINDS, "danger", "as_aimed", "struck"), 0
        )  # for statistics alone
        self.pace = Pace(players)
        self.board = edition.board
        self.first = 0
        self.riki = 0
        self.tokens = dict(edition.tokens)
        self.in_pass: Allies = ()
        self.spirit_deck = tuple(sorted(edition.spirit_cards))
        self.nagareboshi_deck = edition.nagareboshi_deck
        self.dealt: tuple[Cards, ...] = ()  # the starting hands, once set-up is over
        self.challenge: Challenge | None = None
        self.card = 0  # the challenger's, face down
        self.other = 0  # the other seat in a swap
        self.gave: Cards = ()
        self.got: Cards = ()
        self.sent: Allies = ()
        self._ask(Step.FIRST, CHANCE, tuple(range(players)))

    def copy(self) -> "Game":
        """An independent game in the same state."""
        twin = Game.__new__(Game)
        for name in Machine.__slots__ + CommonRules.__slots__ + Game.__slots__:
            setattr(twin, name, getattr(self, name))
        twin.players = [player.copy() for player in self.players]
        twin.player = twin.players[self.player.seat]
        twin.challenge = self.challenge and self.challenge.copy()
        twin.fight, twin.events = self.fight.copy(), []
        twin.tokens, twin.tally, twin.pace = self.tokens.copy(), self.tally.copy(), self.pace.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def view(self, seat: int | None) -> View:
        """What `seat` can see; with None, what an onlooker can."""
        players = [
            PlayerView(p.square, p.allies, p.fighting, p.out, p.loses_turn, p.known_to(seat))
            for p in self.players
        ]
        challenge = None
        if duel := self.challenge:
            challenge = ChallengeView(
                (self.player.seat, duel.opponent),
                (duel.wins, duel.losses),
                (less(duel.hands[0], duel.mine), less(duel.hands[1], duel.theirs)),
            )
        return View(
            self.edition,
            seat,
            self.step,
            self.player.seat,
            () if seat is None else self.players[seat].hand,
            tuple(players),
            self.riki,
            self.tokens.copy(),
            self.in_pass,
            challenge,
            self.other if self.step in ("give", "take") else None,
            self.sent,
            self.cell,
            self.fight.turned,
            self.fight.deck,
            self.fight.hits if self.over else (),
        )

    def _tell(self, kind: Callable[P, Event], *fields: P.args, **named: P.kwargs) -> None:
        self.tally[kind] += 1
        if not self.silent:
            self.events.append(kind(*fields, **named))

    # Set-up and turns

    def _on_first(self, seat: int) -> None:
        """R2"""
        self.first = seat
        self._ask(Step.DEAL, CHANCE, self.spirit_deck)

    def _on_deal(self, card: int) -> None:
        """R1, J6: fill the hands at set-up, or one hand after a redraw."""
        player = self.player
        self.spirit_deck = self.options = without(self.spirit_deck, card)
        player.hand += (card,)
        if len(player.hand) < HAND_SIZE:
            return
        player.hand = tuple(sorted(player.hand))
        if self.dealt:
            self._tell(Redrew, self.player.seat, player.hand)
            self._next_turn()
        elif player.left:
            self.player = self.players[player.left]
        else:
            self._ask_to_hide()

    def _start(self) -> None:
        self.dealt = tuple(player.hand for player in self.players)
        self._tell(Started, "full", len(self.players), self.first, self.dealt, self.fight.hits)
        self.player = self.players[self.first - 1]
        self._next_turn()

    def _begin_turn(self) -> None:
        """R3, R12"""
        player = self.player
        self.pace.turns[player.seat] += 1
        if not player.fighting:
            self.step, self.actor, self.options = _SPIN, CHANCE, self.edition.faces
        elif player.allies:
            self._ask(Step.SEND, player.seat, handfuls(player.allies, FULL_PACK))
        else:
            self._on_send(())

    # Moving

    def _on_spin(self, face: Face) -> None:
        """R3, R4, J1, J2"""
        self._tell(Spun, self.player.seat, face)
        player = self.player
        if not isinstance(face, int):  # the star
            self._ask(Step.NAGAREBOSHI, CHANCE, self.nagareboshi_deck)
        elif squares := self.board[player.square][face]:
            self.step, self.actor, self.options = _MOVE, player.seat, squares
        else:
            self._next_turn()

    def _on_move(self, square: str) -> None:
        player = self.player
        player.square = square
        self._tell(Moved, self.player.seat, square)
        mark = self.edition.squares.get(square)
        if mark is None:
            if square == PASS:
                self._return_to_pass()
            elif square in self.tokens and can_win(
                self.edition, player.allies, self.tokens[square]
            ):
                self._ask(Step.CHALLENGE, player.seat, player.others)
            else:
                self._next_turn()
        elif isinstance(mark, int):
            self._face_square(mark)
        else:  # a star
            self._ask(Step.NAGAREBOSHI, CHANCE, self.nagareboshi_deck)

    def _face_square(self, number: int) -> None:
        """R5, J4"""
        player = self.player
        card = card_to_show(player.hand, number)
        self._tell(FacedSquare, self.player.seat, number, card)
        if card is None:
            self._wound_riki(1)
            return
        if card not in player.shown:
            player.show(card, player.hand)
        self._next_turn()

    # Nagareboshi cards

    def _on_nagareboshi(self, card: Nagareboshi) -> None:
        """R4, R6, J3, J6"""
        player = self.player
        deck = without(self.nagareboshi_deck, card)
        self.nagareboshi_deck = deck or self.edition.nagareboshi_deck
        self._tell(Drew, self.player.seat, card)
        self.pace.stir(self.tally[Turn])
        match card:
            case Nagareboshi.SWAP:
                self._ask(Step.SWAP, player.seat, player.others)
            case Nagareboshi.REDRAW:
                self.spirit_deck = tuple(sorted(self.spirit_deck + player.hand))
                player.take_up(())
                self._ask(Step.DEAL, CHANCE, self.spirit_deck)
            case Nagareboshi.WARP:
                stars = self.edition.stars
                if elsewhere := without(stars, player.square) if player.square in stars else stars:
                    self._ask(Step.WARP, player.seat, elsewhere)
                else:
                    self._next_turn()
            case Nagareboshi.WOUND:
                self._wound_riki(1)
            case Nagareboshi.SPIN_AGAIN:
                self._ask(Step.SPIN, CHANCE, self.edition.faces)
            case Nagareboshi.LOSE_TURN:
                player.loses_turn = True
                self._next_turn()
            case _:
                assert_never(card)

    def _on_warp(self, square: str) -> None:
        self.player.square = square
        self._tell(Moved, self.player.seat, square)
        self._next_turn()

    def _on_swap(self, other: int) -> None:
        """R6"""
        self.other = other
        self._ask(Step.GIVE, self.player.seat, handfuls(self.player.hand, 3))

    def _on_give(self, cards: Cards) -> None:
        """J5: what comes back is drawn blind from the other hand as it was."""
        self.gave, self.got = cards, ()
        self._ask(Step.TAKE, CHANCE, self.players[self.other].hand)

    def _on_take(self, card: int) -> None:
        self.options = kept = without(self.options, card)
        self.got += (card,)
        if len(self.got) < len(self.gave):
            return
        player, other = self.player, self.players[self.other]
        player.take_up(less(player.hand, self.gave), self.got, other.seat)
        other.take_up(kept, self.gave, player.seat)
        self._tell(Swapped, self.player.seat, other.seat, self.gave, self.got)
        self._next_turn()

    # Gathering allies

    def _on_challenge(self, opponent: int) -> None:
        """R7"""
        player = self.player
        self.challenge = Challenge(opponent, player.hand, self.players[opponent].hand)
        self.pace.stir(self.tally[Turn])
        self._ask(Step.SHOW, player.seat, distinct(player.hand))

    def _on_show(self, card: int) -> None:
        """J7: the card lies face down until the opponent has chosen too."""
        assert self.challenge
        self.card = card
        self._ask(Step.ANSWER, self.challenge.opponent, distinct(self.challenge.theirs))

    def _on_answer(self, answer: int) -> None:
        """R7, R8, R10"""
        challenge, player = self.challenge, self.player
        assert challenge
        self._tell(Showed, self.player.seat, challenge.opponent, (self.card, answer))
        player.show(self.card, challenge.mine)
        self.players[challenge.opponent].show(answer, challenge.theirs)
        result = challenge.play_round(self.card, answer, self.edition.one_beats_five_in_challenges)
        if result is None:
            self._ask(Step.SHOW, player.seat, distinct(challenge.mine))
            return
        self.challenge = None
        self._tell(Challenged, self.player.seat, challenge.opponent, player.square, result)
        if result == "won":
            tokens = self.tokens[player.square]
            self.tokens[player.square] = tokens[1:]
            self._gain(tokens[0], "won")
            self._next_turn()
        elif result == "called_off":
            self._next_turn()
        elif self.riki == self.edition.danger:
            self._owe_an_ally()
        else:
            self._wound_riki(2)

    def _gain(self, ally: Ally, change: Literal["won", "taken"]) -> None:
        self.player.allies = tuple(sorted((*self.player.allies, ally)))
        self.pace.gain(self.player.seat)
        self._tell(AllyMoved, self.player.seat, ally.territory, ally.power, change)

    def _lose(self, ally: Ally, change: Literal["sent", "removed"]) -> None:
        self.player.allies = without(self.player.allies, ally)
        self._tell(AllyMoved, self.player.seat, ally.territory, ally.power, change)

    # Riki

    def _wound_riki(self, steps: int) -> None:
        """R9, J10: the meter stops at Danger, and whoever brings it there owes an ally."""
        danger = self.edition.danger
        if self.riki < danger:
            self.riki = min(self.riki + steps, danger)
            self._tell(RikiMoved, self.player.seat, self.riki)
            if self.riki == danger:
                self.tally["danger"] += 1
                self._owe_an_ally()
                return
        self._next_turn()

    def _owe_an_ally(self) -> None:
        """J10: the owner chooses which; with none, nothing is owed."""
        if self.player.allies:
            self._ask(Step.LEAVE, self.player.seat, distinct(self.player.allies))
        else:
            self._next_turn()

    def _on_leave(self, ally: Ally) -> None:
        self.in_pass += (ally,)
        self._lose(ally, "sent")
        self._next_turn()

    def _return_to_pass(self) -> None:
        """R11, R12, J11, J12"""
        player = self.player
        if self.riki:
            self.pace.stir(self.tally[Turn])
            self.riki = 0
            self._tell(RikiMoved, self.player.seat, 0)
        if self.in_pass:
            for ally in to_take(self.edition, player.allies, self.in_pass, self.tokens):
                self.in_pass = without(self.in_pass, ally)
                self.pace.stir(self.tally[Turn])
                self._gain(ally, "taken")
        player.fighting = len(player.allies) == FULL_PACK
        self._next_turn()

    # Akakabuto

    def _on_send(self, allies: Allies) -> None:
        """R13; sending nobody is the last chance of R17."""
        self.sent = allies
        self._ask_to_aim(self.player.seat)

    def _after_landing(self, cell: Cell) -> None:
        power = attack_power(ally.power for ally in self.sent)
        self._strike(cell, power, last_chance=not self.sent)

    def _tell_drop(self, cell: Cell, power: int, outcome: Outcome) -> None:
        self.pace.stir(self.tally[Turn])
        self.pace.drop(self.player.seat)
        self.tally["as_aimed"] += cell == self.aim
        self.tally["struck"] += outcome is Outcome.STRUCK
        self._tell(Dropped, self.player.seat, self.sent, power, self.aim, cell, outcome)

    def _lose_sent_allies(self) -> None:
        """R16, J13"""
        for ally in self.sent:
            self._lose(ally, "removed")
        self._end_attack(any_allies_left=bool(self.player.allies))

    def _end_attack(self, *, any_allies_left: bool) -> None:
        self.sent = ()
        super()._end_attack(any_allies_left=any_allies_left)
