"""The pages that tell one step of a full game."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from companion.rules.events import Event, public
from companion.rules.pieces import STAR, Ally, Outcome
from companion.rules.spirit import beats_card
from companion.rules.view import View
from companion.words import Text, Words, _
from companion.words.names import CARD_EFFECTS, CARD_NAMES, ally_name, square_name
from companion.words.narration import tell
from firmware import tunes
from firmware.screens import fight
from firmware.screens.scenes import Hand, Page, Round, Spin
from firmware.screens.screen import Screen

_LINES = 4
_SHORT_NAME = 11  # letters that leave a sentence on one line
_TUNES = {"won": tunes.SAFE, "lost": tunes.LOST}


class Told(NamedTuple):
    still: Screen
    arrive: Callable[[Screen], Screen]  # adds the motion and sound of its first showing
    passing: bool = False  # it leads on without a press
    secret_of: int | None = None


def _sounding(tune: tunes.Tune, motion: float = 0) -> Callable[[Screen], Screen]:
    return lambda screen: screen.as_result(motion, tunes.after(motion, tune))


class Telling:
    """`view` gives a seat's view, or an onlooker's, as the game stands after the step."""

    def __init__(
        self, view: Callable[[int | None], View], people: list[int], name: Callable[[int], Text]
    ) -> None:
        self._view_of, self._people, self._name = view, people, name
        self._view = view(None)
        self._edition = self._view.edition

    def pages(self, events: list[Event]) -> list[Told]:
        pages: list[Told] = []
        sentences: list[Event] = []
        for index, event in enumerate(events):
            if self._is_said(event, events[index + 1 :]):
                sentences.append(event)
            if shown := [*self._shown(event)]:
                pages += [*self._written(sentences), *shown]
                sentences = []
        return [*pages, *self._written(sentences)]

    def _is_said(self, event: Event, later: list[Event]) -> bool:
        person = event.get("player") in self._people
        match event["event"]:
            case "start" | "turn" | "round" | "drop" | "attack" | "end":
                return False
            case "spin":
                return not person or (event["face"] != STAR and _stays(later))
            case "nagareboshi" | "redraw":
                return not person
        return True

    def _shown(self, event: Event) -> Iterator[Told]:
        """The events that have a picture."""
        seat, view = event.get("player", 0), self._view
        person = seat in self._people
        match event:
            case {"event": "start", "first": first}:
                lines = (
                    _("Pawns to Futago Pass."),
                    _("{player} starts.", player=self._name(first)),
                )
                yield Told(Screen("dealt", Page(_("Full game"), lines)), _sounding(()))
            case {"event": "spin", "face": face} if person:
                screen = Screen("spin", Spin(self._edition.faces, face, who=self._name(seat)))
                yield Told(screen, partial(fight.spun, face=face), passing=True)
            case {"event": "nagareboshi", "card": card} if person:
                page = Page(CARD_NAMES[card], (CARD_EFFECTS[card],), "comet")
                yield Told(Screen("nagareboshi", page), _sounding(()))
            case {"event": "redraw"} if person:
                yield self._new_hand(seat, [])
            case {"event": "swap", "other": other, "gave": gave, "got": got}:
                for who, cards in ((seat, got), (other, gave)):
                    if who in self._people:
                        yield self._new_hand(who, cards)
            case {"event": "round", "opponent": opponent} if person or opponent in self._people:
                yield self._round(event)
            case {"event": "drop", "outcome": outcome}:
                new = outcome in (Outcome.HIT, Outcome.MISS)
                before = view.turned[:-1] if new else view.turned
                yield Told(
                    fight.landing(event["cell"], before, self._name(seat)), fight.fallen, True
                )
                screen = fight.outcome(event, view.turned)
                yield Told(screen, partial(fight.revealed, drop=event), outcome == Outcome.HIT)
            case {"event": "attack"} if view.landed:
                screen = fight.verdict(event, view.landed, view.turned)
                yield Told(screen, partial(fight.raked, attack=event))

    def _new_hand(self, seat: int, received: list[int]) -> Told:
        scene = Hand(self._name(seat), self._view_of(seat).hand, tuple(received), _("New hand"))
        return Told(Screen("new_hand", scene), _sounding(()), secret_of=seat)

    def _round(self, event: Event) -> Told:
        (card, answer), rule = event["cards"], self._edition.one_beats_five_in_challenges
        names = self._name(event["player"]), self._name(event["opponent"])
        won = beats_card(card, answer, rule), beats_card(answer, card, rule)
        scene = Round(names, (card, answer), won)
        return Told(Screen("round", scene), _sounding(tunes.LANDED, 0.3))

    def _written(self, events: list[Event]) -> Iterator[Told]:
        lines: list[Words] = []
        room, tune = _LINES, tunes.Tune()
        for event in [*events, None]:
            size = self._size(event) if event else 0
            if lines and (event is None or size > room):
                page = Page(self._name(events[0]["player"]), tuple(lines))
                yield Told(Screen("told", page), _sounding(tune))
                lines, room, tune = [], _LINES, ()
            if event:
                lines.append(self._sentence(event))
                room, tune = room - size, _TUNES.get(event.get("result", ""), tune)

    def _sentence(self, event: Event) -> Text:
        if event["event"] == "spin" and event["player"] in self._people:
            return _("No move: the pawn stays.")
        return tell(public(event), self._edition, self._name)

    def _size(self, event: Event) -> int:
        """How many lines a sentence may need."""
        name: Words = ""
        if event["event"] == "move":
            name = square_name(self._edition, event["to"])
        elif event["event"] == "ally":
            name = ally_name(self._edition, Ally(event["territory"], event["power"]))
        return 2 if isinstance(name, str) and len(name) > _SHORT_NAME else 1


def _stays(later: list[Event]) -> bool:
    return bool(later) and later[0]["event"] != "move"
