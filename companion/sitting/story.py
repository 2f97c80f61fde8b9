"""One step of a full game, cut into the passages that tell it. It has facts, and no words.

Facts gather in the passage before them for as long as they are about the same player. Nobody is
told what they have just chosen. A save counts passages, so a change in how they are cut needs a
new `PAGING`.
"""

from typing import NamedTuple

from companion.rules.events import (
    AllyMoved,
    Attacked,
    Drew,
    Dropped,
    Eliminated,
    Ended,
    Event,
    Moved,
    Rallied,
    Redrew,
    Showed,
    Skipped,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.pieces import STAR
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.sitting.so_far import Passage
from companion.words.facts import Aside, Fact, Remark

_GATHER = ("told", "nagareboshi", "joined")  # the kinds of passage that take further facts
_TOLD_BY_A_CHOICE = {"move": Step.MOVE, "go_to": Step.WARP, "swap": Step.SWAP}  # a card's effects


class Story(NamedTuple):
    passages: list[Passage]
    card: str  # the key of a card that has no passage, since the choice that follows tells it


def story(sitting: FullSitting) -> Story:
    """Return the story of the sitting's last step."""
    return _Narrator(sitting).story()


def turn_begins(sitting: FullSitting) -> Passage:
    """Return what begins a turn, when the turn before has left nothing to show."""
    moment = sitting.moment()
    is_to_spin = moment.view.step is Step.SPIN and moment.seat in sitting.people
    fact = Aside(Remark.SPINS_NEXT if is_to_spin else Remark.PLAYS_NEXT, moment.seat)
    return Passage("turn", (fact,), moment.view, moment, len(sitting.told_to(None)))


class _Narrator:
    def __init__(self, sitting: FullSitting) -> None:
        self._sitting = sitting
        self._people = sitting.people
        self._events = sitting.told_to(None)
        self._before = sitting.view_so_far(0)
        self._after = sitting.view(None)
        self._player = self._before.player
        self._passages: list[Passage] = []
        self._card = ""
        self._told = 0  # how many events have been told, with the one at hand

    def story(self) -> Story:
        new_fighter_at = self._sitting.events_to_a_new_fighter()
        for event in self._events:
            self._told += 1
            if self._told == new_fighter_at:
                self._new_fighter(event)
            self._tell(event)
        self._tell_what_comes()
        return Story(self._passages, self._card)

    # Putting passages together

    def _begin(self, kind: str, seat: int, *facts: Fact, ahead: bool = False, **how: bool) -> None:
        """Begin a passage. One that is `ahead` comes before the event at hand has happened."""
        events = self._told - ahead
        before = self._sitting.view_so_far(max(0, self._told - 1))
        moment = self._sitting.moment(events, seat)
        self._passages.append(Passage(kind, facts, before, moment, events, **how))

    def _add(self, fact: Fact, *, waits: bool = False, ahead: bool = False) -> None:
        """Put a fact into the last passage if that takes more, and else into a new one."""
        if not self._passages or self._passages[-1].kind not in _GATHER:
            self._begin("told", self._player, fact, waits=waits, ahead=ahead)
            return
        last, events = self._passages[-1], self._told - ahead
        self._passages[-1] = last._replace(
            facts=(*last.facts, fact),
            moment=self._sitting.moment(events, last.moment.seat),
            events=events,
            waits=last.waits or waits,
        )

    def _begin_with_its_causes(self, kind: str, fact: Fact, *, waits: bool = False) -> None:
        """Begin a passage. In a person's turn it takes in the facts that led to it."""
        self._begin(kind, self._player, fact, waits=waits)
        *earlier, new = self._passages
        if self._player in self._people and earlier and earlier[-1].kind == "told":
            causes = earlier[-1]
            self._passages[-2:] = [new._replace(facts=(*causes.facts, fact), before=causes.before)]

    def _notice(self, kind: str, fact: Aside | Skipped | Eliminated) -> None:
        """Add a passage about one player, who need not be the one whose turn is being told."""
        self._begin(kind, fact.player, fact, waits=fact.player in self._people)

    # The events

    def _was_chosen(self, *steps: Step) -> bool:
        """Return whether a person began this step with such a choice, and nothing is told yet."""
        is_first = self._told <= 1 and not self._sitting.at_start
        return is_first and self._player in self._people and self._sitting.last_decision in steps

    def _fights_alone(self, seat: int) -> bool:
        player = self._after.players[seat]
        return player.fighting and not player.allies

    def _tell(self, event: Event) -> None:
        match event:
            case Started(first=int(first)):
                self._begin("dealt", first, event)
            case Spun(seat) if seat in self._people:
                self._spin(event)
            case Moved() if self._was_chosen(Step.MOVE, Step.WARP):
                pass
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
            case Turn() | Rallied() | Ended():
                pass
            case _:
                self._add(event)

    def _tell_what_comes(self) -> None:
        """Tell why the game has stopped, where the next screen would not."""
        view = self._after
        if view.step is Step.LEAVE:
            self._add(Aside(Remark.DANGER_COSTS, self._player))
        elif view.step is Step.NAGAREBOSHI:
            self._add(Aside(Remark.DRAWS_NEXT, self._player))
        elif view.challenge and not self._sitting.view_so_far(self._told).challenge:
            opponent = view.challenge.seats[1]
            has_a_passage = self._passages and self._passages[-1].kind != "spin"
            # This is left out if a hand's screen follows at once, since that says it too.
            if has_a_passage or self._sitting.asked is None:
                self._add(Aside(Remark.CHALLENGES, self._player, opponent))
            if opponent in self._people and view.players[opponent].out:
                self._notice("still_answers", Aside(Remark.STILL_ANSWERS, opponent))

    def _spin(self, spin: Spun) -> None:
        self._begin("spin", spin.player, spin)
        later = self._events[self._told :]
        if spin.face != STAR and later and not isinstance(later[0], Moved):
            self._add(Aside(Remark.CANNOT_MOVE, spin.player))

    def _drawn_card(self, drew: Drew) -> None:
        view, seat = self._sitting.view_so_far(self._told), drew.player
        card = view.edition.cards_in_deck[drew.card]
        is_asked = self._told == len(self._events) and self._sitting.asked == seat
        steps = [_TOLD_BY_A_CHOICE.get(effect) for effect, _value in card.effects]
        if is_asked and steps == [self._after.step] and not card.text:
            self._card = drew.card
            return
        # Nothing follows a card that has only text, so people must have time to obey it.
        self._begin("nagareboshi", seat, drew, waits=not card.effects)
        if card.riki < 0 and not view.riki:
            self._add(Aside(Remark.RIKI_IS_WELL, seat))
        if card.riki > 0 and view.riki == view.edition.danger:
            self._add(Aside(Remark.RIKI_IS_IN_DANGER, seat))
        if card.go_to == view.players[seat].square:
            self._add(Aside(Remark.IS_THERE_ALREADY, seat))

    def _as_told_to(self, seat: int) -> Event:
        return self._sitting.told_to(seat)[self._told - 1]

    def _changed_hands(self, event: Swapped | Redrew) -> None:
        """Tell a change of hands to everyone if one of them is open, and else to each in secret."""
        seats = (event.player, event.other) if isinstance(event, Swapped) else (event.player,)
        people = [seat for seat in seats if seat in self._people]
        for seat in people:
            if self._after.players[seat].out:
                self._notice("still_answers", Aside(Remark.STILL_SWAPS, seat))
        if open_seats := list(filter(self._sitting.is_open, seats)):
            self._add(self._as_told_to(open_seats[0]), waits=bool(people))
            return
        is_one_card = isinstance(event, Redrew) and event.changed
        if is_one_card or event.player not in people:
            self._add(event)
        for seat in [] if is_one_card else people:
            self._begin("new_hand", seat, self._as_told_to(seat), is_secret=True)

    def _round(self, shown: Showed) -> None:
        is_first = not self._sitting.view_so_far(self._told - 1).challenge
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
            if not self._passages[-1].moment.view.players[seat].allies:
                self._notice("no_allies", Aside(Remark.HAS_NO_ALLIES, seat))
        elif not self._was_chosen(Step.LEAVE):
            self._add(Aside(Remark.DANGER_COSTS, seat))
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
