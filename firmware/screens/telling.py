"""The pages that tell one step of a full game."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from companion.rules.events import (
    AllyMoved,
    Attacked,
    Challenged,
    Drew,
    Dropped,
    Ended,
    Event,
    Moved,
    Redrew,
    Showed,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.fight import attack_power
from companion.rules.pieces import STAR, Ally, Cards, Outcome
from companion.rules.spirit import beats_card
from companion.sitting.full import FullSitting
from companion.words import Text, Words, _
from companion.words.names import ally_name, card_words, power_name, square_name
from companion.words.narration import tell
from firmware import tunes
from firmware.screens import fight
from firmware.screens.scenes import Bear, Hand, Page, Round, Spin
from firmware.screens.screen import Screen

_LINES = 4
_SHORT_NAME = 11  # letters that leave a sentence on one line
_TUNES = {"won": tunes.SAFE, "lost": tunes.LOST}


class Told(NamedTuple):
    still: Screen
    arrive: Callable[[Screen], Screen]  # adds the motion and sound of its first showing
    passing: bool = False  # it leads on without a press
    secret_of: int | None = None
    upto: int = 0  # how many of the step's events have been told by its end


def _sounding(tune: tunes.Tune, motion: float = 0) -> Callable[[Screen], Screen]:
    return lambda screen: screen.as_result(motion, tunes.after(motion, tune))


class Telling:
    def __init__(self, sitting: FullSitting, name: Callable[[int], Text]) -> None:
        self._sitting, self._people, self._name = sitting, sitting.people, name
        self._view, self._events = sitting.view(None), sitting.told_to(None)
        self._edition = self._view.edition

    def pages(self) -> list[Told]:
        pages: list[Told] = []
        sentences: list[int] = []
        for index, event in enumerate(self._events):
            if self._is_said(event, self._events[index + 1 :]):
                sentences.append(index)
            if shown := [page._replace(upto=index + 1) for page in self._shown(event, index)]:
                pages += [*self._written(sentences), *shown]
                sentences = []
        return [*pages, *self._written(sentences)]

    def _is_said(self, event: Event, later: list[Event]) -> bool:
        match event:
            case Started() | Turn() | Showed() | Dropped() | Attacked() | Ended():
                return False
            case Spun(seat, face) if seat in self._people:
                return face != STAR and bool(later) and not isinstance(later[0], Moved)
            case Drew(seat) | Redrew(seat):
                return seat not in self._people
        return True

    def _shown(self, event: Event, index: int) -> Iterator[Told]:
        """The events that have a picture."""
        view, people = self._view, self._people
        match event:
            case Started(first=int(first)):
                lines = _("Pawns to Futago Pass."), _("{player} starts.", player=self._name(first))
                yield Told(Screen("dealt", Page(_("Full game"), lines)), _sounding(()))
            case Spun(seat, face) if seat in people:
                screen = Screen("spin", Spin(self._edition.faces, face, who=self._name(seat)))
                yield Told(screen, partial(fight.spun, face=face), passing=True)
            case Drew(seat, card) if seat in people:
                name, effect = card_words(card)
                page = Page(name, (effect,), "eyes" if card.secret else "comet")
                yield Told(Screen("nagareboshi", page), _sounding(()))
            case Redrew(seat) if seat in people:
                yield self._new_hand(seat, ())
            case Swapped(seat, other):
                for who in filter(people.__contains__, (seat, other)):
                    swap = self._sitting.told_to(who)[index]
                    assert isinstance(swap, Swapped)
                    yield self._new_hand(who, (swap.got if who == seat else swap.gave) or ())
            case Showed(seat, opponent) if seat in people or opponent in people:
                yield self._round(event)
            case Dropped(seat, cell=cell, outcome=outcome):
                before = view.turned[:-1] if outcome in (Outcome.HIT, Outcome.MISS) else view.turned
                named = self._name(seat), power_name(event.power)
                if seat not in people:  # a person has met him already, while aiming
                    enters = Bear(named[0], (_("faces Akakabuto"),), before, motion="roar")
                    yield Told(Screen("enters", enters), fight.roaring, True)
                yield Told(fight.landing(event.aim, cell, before, named[:1]), fight.leapt, True)
                screen = fight.outcome(event, view.turned, named)
                yield Told(screen, partial(fight.revealed, drop=event), outcome is Outcome.HIT)
            case Attacked(seat) if view.landed:
                sent = attack_power(ally.power for ally in self._sitting.view_so_far(0).sent)
                screen = fight.verdict(
                    event, view.landed, view.turned, (self._name(seat), power_name(sent))
                )
                yield Told(screen, partial(fight.raked, attack=event))

    def _new_hand(self, seat: int, received: Cards) -> Told:
        scene = Hand(self._name(seat), self._sitting.view(seat).hand, received, _("New hand"))
        return Told(Screen("new_hand", scene), _sounding(()), secret_of=seat)

    def _round(self, event: Showed) -> Told:
        (card, answer), rule = event.cards, self._edition.one_beats_five_in_challenges
        won = beats_card(card, answer, rule), beats_card(answer, card, rule)
        scene = Round((self._name(event.player), self._name(event.opponent)), event.cards, won)
        return Told(Screen("round", scene), _sounding(tunes.LANDED, 0.3))

    def _written(self, indices: list[int]) -> Iterator[Told]:
        while indices:
            sizes = accumulate(self._size(self._events[index]) for index in indices)
            fitting = sum(size <= _LINES for size in sizes)
            events, upto = (
                [self._events[index] for index in indices[:fitting]],
                indices[fitting - 1] + 1,
            )
            results = [event.result for event in events if isinstance(event, Challenged)]
            tune = _TUNES.get(results[0], ()) if results else ()
            page = Page(
                self._name(self._sitting.view_so_far(0).player), tuple(map(self._sentence, events))
            )
            yield Told(Screen("told", page), _sounding(tune), upto=upto)
            indices = indices[fitting:]

    def _sentence(self, event: Event) -> Text:
        if isinstance(event, Spun) and event.player in self._people:
            return _("No move: the pawn stays.")
        return tell(event, self._edition, self._name)

    def _size(self, event: Event) -> int:
        """How many lines a sentence may need."""
        name: Words = ""
        if isinstance(event, Moved):
            name = square_name(self._edition, event.to)
        elif isinstance(event, AllyMoved):
            name = ally_name(self._edition, Ally(event.territory, event.power))
        return 2 if isinstance(name, str) and len(name) > _SHORT_NAME else 1
