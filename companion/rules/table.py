"""Table mode: the spinner and the fight alone, beside a board that it knows nothing of."""

from collections import Counter
from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from companion.rules.common import CommonRules, Fields
from companion.rules.edition import Edition
from companion.rules.events import (
    NOBODY,
    Attacked,
    Counted,
    Dropped,
    Eliminated,
    Event,
    Landed,
    Skipped,
    Spun,
    Started,
    Turn,
    seen_by,
)
from companion.rules.machine import CHANCE
from companion.rules.pieces import (
    DROP,
    HIT,
    LAST_CHANCE,
    MISS,
    NO_ALLIES,
    POWERS,
    Attack,
    Cell,
    Face,
    Outcome,
)
from companion.rules.player import Seat
from companion.rules.steps import Step
from companion.rules.view import TableView

ANYONE: Final = 0


class GiveTurn(NamedTuple):
    """A choice that gives the turn to `seat`, and works out again who has sat out a lost turn.

    With "give" the turn travels from whoever last played, and with "onward" from whoever has it
    now. The usual choice is a bare seat instead, which changes nobody else's lost turn.
    """

    word: Literal["give", "onward"]
    seat: int


class SameAttack(NamedTuple):
    """An attack card that comes again with an undone drop, though the deck no longer has it."""

    word: Literal["again"]
    points: Attack


class Table(CommonRules[Seat]):
    """Table mode: the spinner and the fight, beside a real board.

    With `drop_only` the weakness and attack cards are real ones, so a drop ends as it lands, and
    the table may then say that it was a Hit or took the last ally. With `players` it also follows
    whose turn it is, and who is fighting. Without, every turn is that of one nameless player.
    """

    __slots__ = (
        "choices", "claim", "claims", "drop_only", "drops", "first_claim", "last", "played",
        "sat_out", "spins",
    )  # fmt: skip

    def __init__(self, edition: Edition, *, drop_only: bool = False, players: int = 0) -> None:
        seats = range(players)
        super().__init__(edition, [Seat(seat, players) for seat in seats], Seat(NOBODY, 1))
        self.drop_only = drop_only
        self.claims = tuple(POWERS)
        if drop_only:
            self.claims = (DROP, LAST_CHANCE) if players else (DROP,)
        gifts = (GiveTurn(word, seat) for word in ("give", "onward") for seat in seats)
        self.choices = ("spin", *self.claims, *seats, *gifts)
        self.claim = self.first_claim = self.claims[0]
        self.spins: tuple[Face, ...] = ()
        self.drops: Counter[int] = Counter()  # by seat
        self.last: Event = Started("table")
        self.played = self.player  # whoever last finished a turn
        self.sat_out: set[int] = set()  # the seats whose lost turn has gone by since then
        if players:
            self._ask(Step.FIRST, CHANCE, tuple(seats))
        else:
            self._set_up()

    def view(self) -> TableView:
        return TableView(
            edition=self.edition,
            step=self.step,
            claim=self.claim,
            first_claim=self.first_claim,
            spins=self.spins,
            aim=self.aim,
            cell=self.cell,
            turns_card=self.step is Step.LANDED and self._would_turn_card(),
            last=self.last,
            turned=self.fight.turned,
            hits=self.fight.hits if self.over else (),
            seat=self.player.seat,
            bear=(self.player.seat - 1) % len(self.players) if self.players else NOBODY,
            standings=tuple(player.standing for player in self.players),
        )

    def _would_turn_card(self) -> bool:
        assert self.cell
        return self.fight.can_turn(self.cell, POWERS[self.claim])

    def _keep_event(
        self, kind: Callable[Fields, Event], /, *fields: Fields.args, **named: Fields.kwargs
    ) -> None:
        event = kind(*fields, **named)
        self.events.append(event)
        if isinstance(event, Skipped):
            self.sat_out.add(event.player)
        elif not isinstance(event, Turn) or event.given:
            self.last = seen_by(None, event)

    # Set-up and turns

    def _on_first(self, seat: int) -> None:
        self.player = self.played = self.players[seat]
        self._set_up()

    def _set_up(self) -> None:
        if self.drop_only:
            self._start()
        else:
            self._ask_to_hide()

    def _start(self) -> None:
        self._emit(
            Started,
            "table",
            players=len(self.players) or None,
            first=self.player.seat if self.players else None,
            hits=self.fight.hits or None,
            drop_only=self.drop_only or None,
        )
        self._begin_turn()

    def _begin_turn(self) -> None:
        self._ask(Step.TURN, ANYONE, self.choices + self.results)

    @property
    def results(self) -> tuple[str, ...]:
        """What the table may say that its own cards did to the last drop."""
        if not isinstance(self.last, Landed):
            return ()
        return (HIT, NO_ALLIES) if self.players else (HIT,)

    def _next_turn(self) -> None:
        if not self.players:
            self._begin_turn()
            return
        self._finish_turn()
        super()._next_turn()

    def _finish_turn(self) -> None:
        self.played = self.player
        self.sat_out.clear()

    def _on_turn(self, choice: str | int | GiveTurn) -> None:
        if isinstance(choice, GiveTurn):
            self._give_turn_and_recount(choice)
        elif isinstance(choice, int):
            self._give_turn(choice)
        elif choice == HIT:
            self._win_by_a_real_card()
        elif choice == NO_ALLIES:
            self._lose_all_to_a_real_card()
        elif choice == "spin":
            self.player.fighting = self.player.last_chance = False
            self._ask(Step.SPIN, CHANCE, self.edition.faces)
        else:
            self.player.fighting = True
            if choice != LAST_CHANCE:
                self.player.last_chance = False
            self.claim = self.first_claim = choice
            self._ask_to_aim(ANYONE)

    def _on_spin(self, face: Face) -> None:
        self.spins = (face, *self.spins[:2])
        self._emit(Spun, self.player.seat, face)
        self._next_turn()

    # Giving the turn out of order, as a real card may ask

    def choice_to_give(self, seat: int) -> int | GiveTurn:
        """Return the choice that gives the turn to `seat`.

        It neither cancels nor doubles a lost turn.
        """
        if seat == self.player.seat and self.player is not self.played:
            return seat
        resting_now = {player.seat for player in self.players if player.loses_turn}
        unchanged = self._resting_if_given(seat) == resting_now - {seat}
        return seat if unchanged else GiveTurn("give", seat)

    def owes_a_turn(self, seat: int) -> bool:
        """Return whether giving the turn to `seat` would let them off a lost turn."""
        return self.players[seat].loses_turn or (seat in self.sat_out and seat != self.player.seat)

    def would_sit_out_again(self, seat: int) -> tuple[int, ...]:
        """Return whose lost turn has gone by, but is still to come if `seat` has an extra turn."""
        if seat != self.played.seat:
            return ()
        return tuple(sorted(self.sat_out & self._resting_if_given(seat)))

    def _resting_if_given(self, seat: int) -> set[int]:
        """Return who would still have to sit out, if the turn were given to `seat`.

        A lost turn counts as sat out if the turn passes its player on the way from the last one.
        """
        resting = self.sat_out | {player.seat for player in self.players if player.loses_turn}
        passed = self.played.seat
        while passed != seat:
            passed = self.players[passed].left
            resting.discard(passed)
        return resting - {seat}

    def _give_turn_and_recount(self, gift: GiveTurn) -> None:
        seat = gift.seat
        onward = gift.word == "onward"
        if onward:
            self._finish_turn()
        resting = self._resting_if_given(seat)
        for player in self.players:
            if player.loses_turn:
                self.sat_out.add(player.seat)
            player.loses_turn = player.seat in resting
        self.sat_out -= resting
        self._give_turn(seat, tuple(sorted(resting)), onward or None)

    def _give_turn(
        self, seat: int, resting: tuple[int, ...] | None = None, onward: bool | None = None
    ) -> None:
        player = self.player = self.players[seat]
        if player.loses_turn:
            self.sat_out.add(seat)
        if player.out:
            player.last_chance = True
        player.loses_turn = player.out = False
        self._emit(Turn, seat, given=True, resting=resting, onward=onward)
        self._begin_turn()

    # The fight

    def _after_landing(self, cell: Cell) -> None:
        self.drops[self.player.seat] += 1
        if not self.drop_only:
            self._ask(Step.LANDED, ANYONE, ("turn_card", *POWERS))
        elif self.claim == LAST_CHANCE:
            self._emit(Landed, self.player.seat, self.aim, cell, last_chance=True)
            self.played = self.player
            self._ask(Step.LANDED, ANYONE, (MISS, HIT))
        else:
            self._emit(Landed, self.player.seat, self.aim, cell)
            self._next_turn()

    def _on_landed(self, choice: str) -> None:
        if choice in POWERS:  # The power is corrected, and Gin stays where he landed.
            self.claim = choice
            return
        assert self.cell
        self.player.last_chance = False
        if choice == HIT:
            self._win_by_a_real_card()
        elif choice == MISS:
            self._go_out(Outcome.MISS)
        else:
            self._strike(self.cell, POWERS[self.claim], last_chance=self.claim == LAST_CHANCE)

    def _win_by_a_real_card(self) -> None:
        assert self.cell
        self.fight.hide(self.cell)
        self._end(self.played.seat)

    def _lose_all_to_a_real_card(self) -> None:
        """Take the last ally of whoever has just dropped. The turn has already passed on."""
        self.played.run_out_of_allies()
        self._emit(Counted, self.played.seat, False)
        if self.player is self.played:  # Nobody else could play, so it had come round again.
            super()._next_turn()
        else:
            self._begin_turn()

    def _emit_drop(self, cell: Cell, power: int, outcome: Outcome) -> None:
        self._emit(
            Dropped,
            self.player.seat,
            None,
            power,
            self.aim,
            cell,
            outcome,
            last_chance=self.claim == LAST_CHANCE,
            changed_from=self.first_claim if self.first_claim != self.claim else None,
        )

    def _emit_out(self, outcome: Outcome) -> None:
        self._emit(Eliminated, self.player.seat, outcome)

    def _ask_for_an_attack(self) -> None:
        gone = (points for points in self.edition.attacks if points not in self.fight.deck)
        repeats = (SameAttack("again", points) for points in gone)
        self._ask(Step.ATTACK, CHANCE, (*self.fight.deck, *repeats))

    def choice_to_repeat(self, points: Attack) -> Attack | SameAttack:
        return points if points in self.fight.deck else SameAttack("again", points)

    def _on_attack(self, card: Attack | SameAttack) -> None:
        if isinstance(card, SameAttack):
            self._emit(Attacked, self.player.seat, card.points, self.cell in card.points, True)
            self._suffer(card.points)
        else:
            super()._on_attack(card)

    def _lose_sent_allies(self) -> None:
        if self.players:
            self._ask(Step.COUNT, ANYONE, (True, False))
        else:
            self._next_turn()

    def _on_count(self, any_left: bool) -> None:
        self._emit(Counted, self.player.seat, any_left)
        self._end_attack(any_allies_left=any_left)
