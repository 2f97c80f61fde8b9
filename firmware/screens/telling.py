"""The pages that tell one step of a full game."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from companion.rules.events import (
    AllyMoved,
    Attacked,
    Challenged,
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
from companion.rules.fight import attack_power
from companion.rules.pieces import STAR, Cards, Outcome
from companion.rules.spirit import beats_card
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.words import Text, Words, _
from companion.words.letters import legible
from companion.words.names import ally_name, power_name, square_name
from companion.words.narration import RALLY, tell
from firmware import tunes
from firmware.parts import Tune
from firmware.screens import fight
from firmware.screens.card_pages import card_pages
from firmware.screens.scenes import Bear, Hand, Page, Round, Spin
from firmware.screens.screen import Screen

_LINES = 4
_ROUND = 1.8  # seconds
_SHORT_NAME = 11  # letters that leave a sentence on one line
_DANGER_COSTS = _("Danger costs an ally.")
_TUNES = {"won": tunes.SAFE, "lost": tunes.LOST}


class NarratedPage(NamedTuple):
    still: Screen
    arrive: Callable[[Screen], Screen]  # adds the motion and sound of its first showing
    passing: bool = False  # It leads on without a press.
    secret_of: int | None = None
    events_told: int = 0  # how many of the step's events have been told by its end
    waits: bool = False  # It is meant for a person, so it waits for a press even in a bot's turn.


class _Sentence(NamedTuple):
    words: Text
    events_told: int
    lines: int = 1  # how many it may need
    tune: Tune = ()


def _with_tune(tune: Tune, motion: float = 0) -> Callable[[Screen], Screen]:
    return lambda screen: screen.as_result(motion, tunes.after(motion, tune))


class Narrator:
    def __init__(self, sitting: FullSitting, name: Callable[[int], Text]) -> None:
        self._sitting = sitting
        self._people = sitting.people
        self._name = name
        self._view = sitting.view(None)
        self._events = sitting.told_to(None)
        self._edition = legible(self._view.edition)

    def pages(self) -> list[NarratedPage]:
        pages: list[NarratedPage] = []
        sentences: list[_Sentence] = []
        for index, event in enumerate(self._events):
            sentences += self._sentences(event, index)
            if shown := [
                page._replace(events_told=index + 1) for page in self._picture_pages(event, index)
            ]:
                pages += [*self._text_pages(sentences), *shown]
                sentences = []
        events_told = len(self._events)
        if self._view.step is Step.LEAVE:
            sentences.append(_Sentence(_DANGER_COSTS, events_told))
        if (challenge := self._view.challenge) and self._challenge_begins(events_told):
            if sentences:  # With no page to put it on, the hand's own screen says it.
                sentences.append(self._challenges(challenge.seats[1], events_told))
            pages += [
                *self._text_pages(sentences),
                *self._out_but_challenged(challenge.seats[1], events_told),
            ]
            sentences = []
        return [*pages, *self._text_pages(sentences)]

    def _sentences(self, event: Event, index: int) -> Iterator[_Sentence]:
        events_told = index + 1
        match event:
            case Showed(opponent=opponent) if index and self._challenge_begins(index):
                yield self._challenges(opponent, index)
            case AllyMoved(change="sent") if index:  # At 0, its owner has just been asked.
                yield _Sentence(_DANGER_COSTS, index)
        if not self._is_said(event, self._events[events_told:]):
            return
        if isinstance(event, Spun) and event.player in self._people:
            yield _Sentence(_("No move: the pawn stays."), events_told)
            return
        if isinstance(event, Redrew) and event.changed and self._may_show_hand_of(event.player):
            event = self._sitting.told_to(event.player)[index]
        tune = _TUNES.get(event.result, ()) if isinstance(event, Challenged) else ()
        yield _Sentence(
            tell(event, self._edition, self._name), events_told, self._line_count(event), tune
        )

    def _may_show_hand_of(self, seat: int) -> bool:
        return self._sitting.setup.open_hands or self._people == [seat]

    def _challenge_begins(self, index: int) -> bool:
        """Return whether the opponent was picked in this step, with no round before `index`."""
        no_round = not any(isinstance(event, Showed) for event in self._events[:index])
        return no_round and not self._sitting.view_so_far(0).challenge

    def _challenges(self, opponent: int, events_told: int) -> _Sentence:
        return _Sentence(_("Challenges {opponent}.", opponent=self._name(opponent)), events_told)

    def _out_but_challenged(self, seat: int, events_told: int) -> Iterator[NarratedPage]:
        if seat in self._people and self._view.players[seat].out:
            news = _("You are out, but your cards still answer a challenge.")
            yield self._notice("still_answers", seat, news)._replace(events_told=events_told)

    def _notice(self, id: str, seat: int, news: Text) -> NarratedPage:
        """Return a page about one player, who need not be the one whose turn is being told."""
        screen = Screen(id, Page(self._name(seat), (news,), "comet"))
        return NarratedPage(screen, _with_tune(()), waits=seat in self._people)

    def _is_said(self, event: Event, later: list[Event]) -> bool:
        match event:
            case Started() | Turn() | Showed() | Dropped() | Attacked() | Ended():
                return False
            case Skipped() | Eliminated() | Rallied():
                return False
            case Spun(seat, face) if seat in self._people:
                return face != STAR and bool(later) and not isinstance(later[0], Moved)
            case Drew(seat) | Redrew(seat, changed=None):
                return seat not in self._people
        return True

    def _picture_pages(self, event: Event, index: int) -> Iterator[NarratedPage]:
        """Yield the events that have a picture."""
        view = self._view
        people = self._people
        match event:
            case Started(first=int(first)):
                lines = _("Pawns to Futago Pass."), _("{player} starts.", player=self._name(first))
                title = _("Open hands") if self._sitting.setup.open_hands else _("Full game")
                yield NarratedPage(Screen("dealt", Page(title, lines)), _with_tune(()))
            case Spun(seat, face) if seat in people:
                screen = Screen("spin", Spin(self._edition.faces, face, who=self._name(seat)))
                yield NarratedPage(screen, partial(fight.spun, face=face), passing=True)
            case Drew(seat, key):
                # Nothing follows a card that has only text, so people must have time to obey it.
                waits = not self._edition.card_effects[key]
                for page in card_pages(self._edition, key, with_effects=seat not in people):
                    yield NarratedPage(Screen("nagareboshi", page), _with_tune(()), waits=waits)
            case Rallied(seat):
                page = Page(_("{player} fights!", player=self._name(seat)), (RALLY,))
                yield NarratedPage(Screen("rally", page), _with_tune(tunes.ROAR), waits=True)
            case Redrew(seat, changed=None) if seat in people:
                yield self._new_hand(seat, ())
            case Swapped(seat, other):
                for who in (each for each in (seat, other) if each in people):
                    swap = self._sitting.told_to(who)[index]
                    assert isinstance(swap, Swapped)
                    if view.players[who].out:
                        news = _("You are out, but others may still swap with your cards.")
                        yield self._notice("still_answers", who, news)
                    yield self._new_hand(who, (swap.got if who == seat else swap.gave) or ())
            case Showed(seat, opponent) if seat in people or opponent in people:
                yield self._round(event)
            case Dropped(seat, cell=cell, outcome=outcome):
                before = view.turned[:-1] if outcome in (Outcome.HIT, Outcome.MISS) else view.turned
                named = self._name(seat), power_name(event.power)
                if seat not in people:  # A person has met him already, while aiming.
                    enters = Bear(named[0], (_("faces Akakabuto"),), before, motion="roar")
                    yield NarratedPage(Screen("enters", enters), fight.roaring, passing=True)
                yield NarratedPage(
                    fight.landing(event.aim, cell, before, named[:1]), fight.leapt, passing=True
                )
                screen = fight.outcome(event, view.turned, named)
                yield NarratedPage(
                    screen, partial(fight.revealed, drop=event), passing=outcome is Outcome.HIT
                )
            case Attacked(seat) if view.landed:
                sent = attack_power(ally.power for ally in self._sitting.view_so_far(0).sent)
                screen = fight.verdict(
                    event, view.landed, view.turned, (self._name(seat), power_name(sent))
                )
                yield NarratedPage(screen, partial(fight.raked, attack=event))
            case AllyMoved(seat, change="removed") if self._lost_the_last_ally(seat, index):
                news = _("No allies are left. Sits out a turn, and then has one last chance.")
                yield self._notice("no_allies", seat, news)
            case Skipped(seat):
                news = _("Loses this turn, as the card said.")
                if view.players[seat].fighting and not view.players[seat].allies:
                    news = _("Has no allies, and loses this turn.")
                yield self._notice("lost_turn", seat, news)
            case Turn(seat) if view.players[seat].fighting and not view.players[seat].allies:
                news = _("The last chance, at power 3. Anything but a Hit, and you are out.")
                if seat not in people:
                    news = _("Takes the last chance, at power 3.")
                yield self._notice("last_chance", seat, news)
            case Eliminated(seat):
                news = _("Failed the last chance, and is out of the game.")
                yield self._notice("out", seat, news)

    def _lost_the_last_ally(self, seat: int, index: int) -> bool:
        return not self._sitting.view_so_far(index + 1).players[seat].allies

    def _new_hand(self, seat: int, received: Cards) -> NarratedPage:
        scene = Hand(self._name(seat), self._sitting.view(seat).hand, received, _("New hand"))
        return NarratedPage(Screen("new_hand", scene), _with_tune(()), secret_of=seat)

    def _round(self, event: Showed) -> NarratedPage:
        (card, answer), rule = event.cards, self._edition.one_beats_five_in_challenges
        won = beats_card(card, answer, rule), beats_card(answer, card, rule)
        scene = Round((self._name(event.player), self._name(event.opponent)), event.cards, won)
        arrive = _with_tune(tunes.LANDED, 0.3)
        if not self._sitting.setup.open_hands:
            return NarratedPage(Screen("round", scene), arrive)
        # Nobody has a card to pick, so the rounds follow each other with no press.
        return NarratedPage(
            Screen("round", scene),
            lambda screen: arrive(screen)._replace(busy=_ROUND),
            passing=True,
        )

    def _text_pages(self, sentences: list[_Sentence]) -> Iterator[NarratedPage]:
        """Yield pages with as many sentences on each as will fit."""
        page: list[_Sentence] = []
        for sentence in sentences:
            if sum(each.lines for each in (*page, sentence)) > _LINES:
                yield self._page(page)
                page = []
            page.append(sentence)
        if page:
            yield self._page(page)

    def _page(self, sentences: list[_Sentence]) -> NarratedPage:
        title = self._name(self._sitting.view_so_far(0).player)
        screen = Screen("told", Page(title, tuple(each.words for each in sentences)))
        tune = next((each.tune for each in sentences if each.tune), ())
        return NarratedPage(screen, _with_tune(tune), events_told=sentences[-1].events_told)

    def _line_count(self, event: Event) -> int:
        """Return how many lines a sentence may need."""
        name: Words = ""
        if isinstance(event, Moved):
            name = square_name(self._edition, event.to)
        elif isinstance(event, AllyMoved):
            name = ally_name(self._edition, event.ally)
        elif isinstance(event, Drew) and event.card in self._edition.cards:
            return 2
        return 2 if isinstance(name, str) and len(name) > _SHORT_NAME else 1
