"""One step of a full game, cut into the passages that tell it. It has facts, and no words.

Facts gather in the passage before them for as long as they are about the same player. Nobody is
told what they have just chosen. A save counts passages, so a change in how they are cut needs a
new `PAGING`.
"""

from typing import NamedTuple, assert_never

from companion.rules.allies import can_win
from companion.rules.events import (
    AllyMoved,
    Attacked,
    Challenged,
    Counted,
    Drew,
    Dropped,
    Eliminated,
    Ended,
    Event,
    FacedSquare,
    Landed,
    Moved,
    Rallied,
    Redrew,
    RikiMoved,
    Showed,
    Skipped,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.pieces import STAR
from companion.rules.steps import Step
from companion.rules.view import View
from companion.sitting.full import FullSitting
from companion.sitting.passage import Beat, Passage
from companion.words.facts import Aside, Fact, Remark

_GATHER = ("told", "nagareboshi", "joined")  # the kinds of passage that take further facts
_ASKS = {"move": Step.MOVE, "go_to": Step.WARP, "swap": Step.SWAP}  # by a card's effect


class Story(NamedTuple):
    passages: list[Passage]
    # This leads up to what is asked next. It takes no press, and so no save counts it.
    lead_in: Passage | None


def story(sitting: FullSitting) -> Story:
    """Return the story of the sitting's last step."""
    return _Narrator(sitting).story()


def turn_begins(sitting: FullSitting) -> Passage:
    """Return what begins a turn, when the turn before has left nothing to show."""
    moment = sitting.moment()
    is_to_spin = moment.view.step is Step.SPIN and moment.seat in sitting.people
    fact = Aside(Remark.SPINS_NEXT if is_to_spin else Remark.PLAYS_NEXT, moment.seat)
    events = len(sitting.events_for(None))
    return Passage("turn", (Beat(fact, moment.view, moment),), events, events)


def why_no_challenge(view: View, seat: int, square: str) -> Aside | None:
    """Return why a player can win nothing on a square, if it is such a territory (J9)."""
    allies, tokens = view.players[seat].allies, view.tokens.get(square)
    if tokens is None or can_win(view.edition, allies, tokens):
        return None
    if len(allies) == view.edition.allies_needed:
        return Aside(Remark.HAS_ENOUGH_ALLIES, seat)
    return Aside(Remark.HAS_ONE_FROM_HERE if tokens else Remark.NONE_LEFT_HERE, seat)


class _Narrator:
    def __init__(self, sitting: FullSitting) -> None:
        self._sitting = sitting
        self._view = sitting.view_after
        self._people = sitting.people
        self._events = sitting.events_for(None)
        self._player = self._view(0).player
        self._after = sitting.view(None)
        self._passages: list[Passage] = []
        self._lead_in: Passage | None = None
        self._count = 0  # how many events have happened, with the one at hand

    def story(self) -> Story:
        for event in self._events:
            self._count += 1
            was, now = (self._view(self._count - back).players[self._player] for back in (1, 0))
            if now.fighting and not was.fighting:  # It has no event of its own.
                self._new_fighter(event)
            self._narrate(event)
        self._what_comes()
        return Story(self._passages, self._lead_in)

    # Putting passages together

    def _passage(self, kind: str, seat: int, fact: Fact, ahead: bool = False) -> Passage:
        """Return a passage of one fact. One that is `ahead` comes before the event at hand."""
        start, events = max(0, self._count - 1), self._count - ahead
        beat = Beat(fact, self._view(start), self._sitting.moment(events, seat))
        return Passage(kind, (beat,), start, events)

    def _begin(
        self, kind: str, seat: int, fact: Fact, ahead: bool = False, waits: bool = False
    ) -> None:
        self._passages.append(self._passage(kind, seat, fact, ahead)._replace(waits=waits))

    def _add(self, fact: Fact, *, waits: bool = False, ahead: bool = False) -> None:
        """Put a fact into the last passage if that takes more, and else into a new one."""
        self._begin("told", self._player, fact, ahead, waits=waits)
        if self._passages[1:] and self._passages[-2].kind in _GATHER:
            self._join_the_last_two(self._passages[-2].kind)

    def _begin_with_its_causes(self, kind: str, fact: Fact, *, waits: bool = False) -> None:
        """Begin a passage. In a person's turn it takes in the facts that led to it."""
        self._begin(kind, self._player, fact, waits=waits)
        if (
            self._player in self._people
            and self._passages[1:]
            and self._passages[-2].kind == "told"
        ):
            self._join_the_last_two(kind)

    def _join_the_last_two(self, kind: str) -> None:
        one, other = self._passages[-2:]
        waits = one.waits or other.waits
        self._passages[-2:] = [
            Passage(kind, one.beats + other.beats, one.start, other.events, waits)
        ]

    def _notice(self, kind: str, fact: Aside | Skipped | Eliminated) -> None:
        """Add a passage about one player, who need not be the one whose turn is being told."""
        self._begin(kind, fact.player, fact, waits=fact.player in self._people)

    # The events

    def _was_chosen(self, *steps: Step) -> bool:
        """Return whether a person began this step with such a choice, and nothing is told yet."""
        is_first = self._count <= 1 and not self._sitting.at_start
        return is_first and self._player in self._people and self._sitting.last_decision in steps

    def _fights_alone(self, seat: int) -> bool:
        player = self._after.players[seat]
        return player.fighting and not player.allies

    def _narrate(self, event: Event) -> None:
        match event:
            case Started(first=first):
                self._begin("dealt", first or 0, event)
            case Spun(seat) if seat in self._people:
                self._spin(event)
            case Spun() | FacedSquare() | Challenged() | RikiMoved():
                self._add(event)
            case Moved():
                self._move(event)
            case Drew():
                self._drawn_card(event)
            case Swapped() | Redrew():
                self._changed_hands(event)
            case Showed():
                self._round(event)
            case AllyMoved():
                self._ally(event)
            case Dropped():
                self._drop(event)
            case Attacked(seat):
                self._begin("verdict", seat, event)
            case Skipped(seat):
                fact = Aside(Remark.SITS_OUT, seat) if self._fights_alone(seat) else event
                self._notice("lost_turn", fact)
            case Turn(seat) if self._fights_alone(seat):
                self._notice("last_chance", Aside(Remark.HAS_LAST_CHANCE, seat))
            case Eliminated():
                self._notice("out", event)
            case Turn() | Rallied() | Ended() | Landed() | Counted():
                pass
            case _:
                assert_never(event)

    def _what_comes(self) -> None:
        """Add why the game has stopped, where the next screen would not say."""
        view = self._after
        if view.step is Step.LEAVE:
            self._add(Aside(Remark.DANGER_COSTS, self._player))
        elif view.step is Step.NAGAREBOSHI:
            self._add(Aside(Remark.DRAWS_NEXT, self._player))
        elif view.challenge and not self._view(self._count).challenge:
            opponent = view.challenge.seats[1]
            has_a_passage = self._passages and self._passages[-1].kind != "spin"
            # This is left out if a hand's screen follows at once, since that says it too.
            if has_a_passage or self._sitting.asked is None:
                self._add(Aside(Remark.CHALLENGES, self._player, opponent))
            if opponent in self._people and view.players[opponent].out:
                self._notice("still_answers", Aside(Remark.STILL_ANSWERS, opponent))

    def _spin(self, spin: Spun) -> None:
        self._begin("spin", spin.player, spin)
        later = self._events[self._count :]
        if spin.face != STAR and later and not isinstance(later[0], Moved):
            self._add(Aside(Remark.CANNOT_MOVE, spin.player))

    def _move(self, moved: Moved) -> None:
        why = why_no_challenge(self._view(self._count), moved.player, moved.to)
        if not self._was_chosen(Step.MOVE, Step.WARP):
            self._add(moved)
        elif why and all(isinstance(later, Turn) for later in self._events[1:]):
            self._lead_in = self._passage("told", moved.player, why)
            return
        if why:
            self._add(why)

    def _drawn_card(self, drew: Drew) -> None:
        view, seat = self._view(self._count), drew.player
        card = view.edition.cards_in_deck[drew.card]
        is_asked = self._count == len(self._events) and self._sitting.asked == seat
        steps = [_ASKS.get(effect) for effect, _value in card.effects]
        if is_asked and steps == [self._after.step] and not card.text:
            self._lead_in = self._passage("nagareboshi", seat, drew)
            return
        # Nothing follows a card that has only text, so people must have time to obey it.
        self._begin("nagareboshi", seat, drew, waits=not card.effects)
        if card.riki < 0 and not view.riki:
            self._add(Aside(Remark.RIKI_IS_WELL, seat))
        if card.riki > 0 and view.riki == view.edition.danger:
            self._add(Aside(Remark.RIKI_IS_IN_DANGER, seat))
        if card.go_to == view.players[seat].square:
            self._add(Aside(Remark.IS_THERE_ALREADY, seat))

    def _as_seen_by(self, seat: int) -> Event:
        return self._sitting.events_for(seat)[self._count - 1]

    def _changed_hands(self, event: Swapped | Redrew) -> None:
        """Tell a change of hands to everyone if one of them is open, and else to each in secret."""
        seats = (event.player, event.other) if isinstance(event, Swapped) else (event.player,)
        people = [seat for seat in seats if seat in self._people]
        for seat in people:
            if self._after.players[seat].out:
                self._notice("still_answers", Aside(Remark.STILL_SWAPS, seat))
        if open_seats := list(filter(self._sitting.is_open, seats)):
            self._add(self._as_seen_by(open_seats[0]), waits=bool(people))
            return
        is_one_card = isinstance(event, Redrew) and event.changed
        if is_one_card or event.player not in people:
            self._add(event)
        for seat in [] if is_one_card else people:
            self._begin("new_hand", seat, self._as_seen_by(seat))

    def _round(self, shown: Showed) -> None:
        is_first = not self._view(self._count - 1).challenge
        if is_first and not self._was_chosen(Step.CHALLENGE):
            self._add(Aside(Remark.CHALLENGES, shown.player, shown.opponent), ahead=True)
        if shown.player in self._people or shown.opponent in self._people:
            self._begin("round", shown.player, shown)

    def _ally(self, moved: AllyMoved) -> None:
        seat = moved.player
        if moved.change in ("won", "taken"):
            self._begin_with_its_causes("joined", moved)
        elif moved.change == "removed":
            self._add(moved)
            if not self._view(self._count).players[seat].allies:
                self._notice("no_allies", Aside(Remark.HAS_NO_ALLIES, seat))
        elif not self._was_chosen(Step.LEAVE):
            self._add(Aside(Remark.DANGER_COSTS, seat), ahead=True)
            self._add(moved)

    def _new_fighter(self, event: Event) -> None:
        if isinstance(event, Rallied):
            self._begin_with_its_causes("rally", event, waits=True)
        else:
            fights = Aside(Remark.FIGHTS, self._player)
            self._begin_with_its_causes("fights", fights, waits=self._player in self._people)

    def _drop(self, drop: Dropped) -> None:
        if drop.player not in self._people:  # A person has met him already, while aiming.
            self._begin("enters", drop.player, drop, ahead=True)
        self._begin("landed", drop.player, drop, ahead=True)
        self._begin(drop.outcome.value, drop.player, drop)
